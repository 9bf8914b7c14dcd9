"""Pickles that cross between platforms: `write FILE` on each, and then `read FILE...` on each."""

import pickle
import sys
from pathlib import Path

import numpy

import seengpu as sg
import seengpu.numpy as np

SOURCE = """
const SHIFT = 1
struct Body { mass: Float64, tag: UInt8, at: Vec2 }
@compute fun shift(x: Buffer<Int64>) { x[global_invocation_id.x] += SHIFT }
@compute fun weigh(bodies: Buffer<Body>) { bodies[global_invocation_id.x].mass *= 2 }
"""
TYPES = ["bool", "int8", "uint16", "int32", "int64", "uint64", "float32", "float64"]
VALUES = numpy.arange(24).reshape(2, 3, 4) % 5
BODY = {"mass": 1.5, "tag": 7, "at": [1.0, 2.0]}


def computed():
    return sg.sin(sg.normal(10_000, seed=1) * 100).cumsum()


def write(path):
    module = sg.compile(SOURCE, "größe.seen", {"SHIFT": 2**40})
    everything = {
        "arrays": [sg.upload(VALUES.astype(dtype)) for dtype in TYPES],
        "ndarrays": [np.asarray(VALUES.astype(dtype)) for dtype in ["float16", "complex64"]],
        "module": module,
        "bodies": sg.upload([BODY], module.Body),
        "op": sg.Add(2**40),
        "computed": computed(),
        "spirv": module.weigh.spirv(),
    }
    path.write_bytes(pickle.dumps(everything))


def read(path):
    stored = pickle.loads(path.read_bytes())
    types = [*TYPES, "float16", "complex64"]
    for array, dtype in zip(stored["arrays"] + stored["ndarrays"], types, strict=True):
        numpy.testing.assert_array_equal(numpy.asarray(array), VALUES.astype(dtype), strict=True)
    stored["module"].shift(x := sg.upload([1], "int64"))
    assert x.map(stored["op"]).tolist() == [1 + 2**41]
    stored["module"].weigh(stored["bodies"])
    assert stored["bodies"].tolist() == [BODY | {"mass": 3.0}]
    assert stored["computed"].tobytes() == computed().tobytes()
    assert stored["spirv"] == stored["module"].weigh.spirv()
    print(f"  {path.name} loads, and has the bits and the SPIR-V that are made here")


if __name__ == "__main__":
    for name in sys.argv[2:]:
        {"write": write, "read": read}[sys.argv[1]](Path(name))
