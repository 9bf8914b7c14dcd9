"""The kernels of kernels/ for Taichi's CPU back end, without its fast maths."""

import taichi as ti

ti.init(arch=ti.cpu, fast_math=False, log_level=ti.ERROR)
Array = ti.types.ndarray()


@ti.kernel
def mandelbrot(steps: Array, size: int, limit: int):
    for row, column in steps:
        real = column * (3.0 / size) - 2.0
        imaginary = row * (3.0 / size) - 1.5
        x, y, taken = 0.0, 0.0, 0
        while taken < limit and x * x + y * y <= 4.0:
            x, y = x * x - y * y + real, 2.0 * x * y + imaginary
            taken += 1
        steps[row, column] = taken


@ti.kernel
def nbody(bodies: Array, accelerations: Array):
    for i in range(bodies.shape[0]):
        total = ti.Vector([0.0, 0.0, 0.0])
        for j in range(bodies.shape[0]):
            d = ti.Vector([bodies[j, k] - bodies[i, k] for k in ti.static(range(3))])
            squared = d.x * d.x + d.y * d.y + d.z * d.z + 0.01
            total += d * (bodies[j, 3] / (squared * ti.sqrt(squared)))
        for k in ti.static(range(3)):
            accelerations[i, k] = total[k]


@ti.kernel
def stencil(cells: Array, out: Array, size: int):
    for y in range(1, size - 1):
        for x in range(1, size - 1):
            out[y, x] = 0.2 * (
                cells[y, x] + cells[y, x - 1] + cells[y, x + 1] + cells[y - 1, x] + cells[y + 1, x]
            )


@ti.func
def _below(d):
    k = 1.0 / (1.0 + 0.2316419 * abs(d))
    series = 1.781477937 + k * (-1.821255978 + k * 1.330274429)
    series = k * (0.31938153 + k * (-0.356563782 + k * series))
    tail = 0.3989422804014327 * ti.exp(-0.5 * d * d) * series
    return ti.select(d > 0, 1.0 - tail, tail)


@ti.kernel
def black_scholes(price: Array, strike: Array, years: Array, call: Array):
    for i in price:
        spread = 0.3 * ti.sqrt(years[i])
        d = (ti.log(price[i] / strike[i]) + 0.065 * years[i]) / spread
        call[i] = price[i] * _below(d) - strike[i] * ti.exp(-0.02 * years[i]) * _below(d - spread)
