"""Reductions along an axis whose results are used on the same elements."""

from collections.abc import Callable

from .definition import PROGRAMS, Array, Floats, Input, Module, Program, program

ROW_LENGTHS = (64, 100, 256, 1000, 1024, 4096)
ELEMENTS = 1 << 24  # of each row that is compared with a copy


@program(lambda n: [Floats((n, 1024), -5, 5)], n=16384)
def softmax(np: Module, x: Array) -> Array:
    e = np.exp(x - np.max(x, axis=-1, keepdims=True))
    return e / e.sum(axis=-1, keepdims=True)


@program(lambda n: [Floats((n, 32000), -5, 5)], n=512)
def log_softmax(np: Module, x: Array) -> Array:
    shifted = x - np.max(x, axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


@program(lambda n: [Floats((8, n, 768), -1, 3), Floats(768), Floats(768)], n=2560)
def layer_norm(np: Module, x: Array, gain: Array, bias: Array) -> Array:
    mean = x.mean(axis=-1, keepdims=True)
    variance = np.var(x, axis=-1, keepdims=True)
    return (x - mean) / np.sqrt(variance + 1e-5) * gain + bias


@program(lambda n: [Floats((n, 4096)), Floats((n, 4096)), Floats(4096)], n=2560)
def rms_norm(np: Module, x: Array, residual: Array, gain: Array) -> Array:
    h = x + residual
    return h / np.sqrt((h**2).mean(axis=-1, keepdims=True) + 1e-6) * gain


@program(lambda n: [Floats((n, 512), -1, 3), Floats(512), Floats(512)], n=24576, tolerance=1e-3)
def batch_norm(np: Module, x: Array, gain: Array, bias: Array) -> Array:
    normal = (x - x.mean(axis=0)) / np.sqrt(np.var(x, axis=0) + 1e-5)
    return np.maximum(normal * gain + bias, 0)


@program(lambda n: [Floats((n, 20), 0, 100, "float64")], n=300_000, tolerance=1e-9)
def standardise(np: Module, table: Array) -> Array:
    return (table - table.mean(axis=0)) / np.std(table, axis=0)


@program(lambda n: [Floats((n, 3))], n=1 << 22)
def unit_vectors(np: Module, v: Array) -> Array:
    return v / np.sqrt((v * v).sum(axis=1, keepdims=True))


def _copy(np: Module, source: Array, target: Array) -> Array:
    np.copyto(target, source)
    return target


def _rows_of(length: int, parameters: int) -> Callable[[int], list[Input]]:
    return lambda n: [Floats((max(1, n // length), length), -1, 3), *[Floats(length)] * parameters]


COPY = PROGRAMS["copy"] = Program("copy", _copy, lambda n: [Floats(n)] * 2, ELEMENTS, row_length=1)

for _function, _parameters in ((softmax, 0), (layer_norm, 2)):
    for _length in ROW_LENGTHS:
        _name, _inputs = f"{_function.__name__}_{_length}", _rows_of(_length, _parameters)
        PROGRAMS[_name] = Program(_name, _function, _inputs, ELEMENTS, row_length=_length)
