"""What the checker costs over the plain interpreter, on the example kernels."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from harness import Way, compare

import seengpu as sg

KERNELS = Path(__file__).parent.parent / "examples" / "kernels"


def _compare(name: str, launch: Callable[[Any, sg.Array], None], out: Any) -> None:
    """`launch` fills a fresh copy of `out`."""
    lib = sg.compile_file(KERNELS / f"{name}.seen")

    def run(**settings: object) -> sg.Array:
        result = sg.upload(out, lib.Particle if name == "particles" else None)
        with sg.using(cpu_tier="interpreter", **settings):
            launch(lib, result)
        return result

    ways = [
        Way("interpreter, 1 thread", lambda: run(threads=1), sg.Array.tobytes),
        Way("checker, which has 1 thread", lambda: run(check=True), sg.Array.tobytes),
    ]
    compare(f"{name}.seen", ways, run().tobytes())


def slowdown() -> None:
    rng = np.random.default_rng(0)
    n = 1 << 20
    floats = sg.upload(rng.random(n, np.float32))
    ints = sg.upload(rng.integers(99, size=n, dtype="int32"))
    data = sg.upload(rng.binomial(255, 0.5, n).astype("uint8"))
    image = sg.upload(rng.random((256, 256, 3), np.float32))
    forces = {"gravity": (0, -9.8, 0), "bounciness": 0.8}
    particle = sg.compile_file(KERNELS / "particles.seen").Particle.dtype
    _compare(
        "tree_reduction",
        lambda lib, out: lib.block_sums.launch(floats, floats, out),
        np.zeros(n // 256, "float32"),
    )
    _compare(
        "prefix_sum",
        lambda lib, out: lib.row_prefix_sums.dispatch(1024, ints, out, 1024),
        np.zeros(n, "int32"),
    )
    _compare(
        "matmul",
        lambda lib, out: lib.matmul.launch((256, 256), floats, floats, out, 256, 256, 256),
        np.zeros((256, 256), "float32"),
    )
    _compare(
        "histogram", lambda lib, out: lib.histogram.launch(data, data, out), np.zeros(256, "uint32")
    )
    _compare("blur", lambda lib, out: lib.blur(image, out), np.zeros((256, 256, 3), "float32"))
    _compare(
        "particles", lambda lib, out: lib.advance(out, forces, 0.05), np.zeros(n // 4, particle)
    )
