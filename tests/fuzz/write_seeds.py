"""Writes the fuzzer's starting inputs and its dictionary into the folder that is given."""

import ast
import re
import sys
from itertools import islice, product
from pathlib import Path

import numpy as np
from export_support import seeds_for_webgpu
from generator.kernels import RandomKernel

ROOT = Path(__file__).parents[2]
AROUND_STATEMENTS = """@compute fun f(x: Buffer<Float>, out: Buffer<Int>, n: Int) {
let i = global_invocation_id.x
%s
}"""


def kernels_in_tests():
    for path in sorted(ROOT.glob("tests/python/*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                if re.search("@(compute|vertex|fragment)", node.value):
                    yield node.value
                elif re.search(r"\b(let|var) \w+|\] [-+*]?= ", node.value):
                    yield AROUND_STATEMENTS % node.value


def seeds():
    for folder in ["examples", "shaders", "benchmarks"]:
        yield from (path.read_text() for path in sorted((ROOT / folder).rglob("*.seen")))
    yield from (RandomKernel(seed).source for seed in range(100))
    yield from (RandomKernel(seed).source for seed in islice(seeds_for_webgpu(), 50))
    yield from kernels_in_tests()


def words():
    """The names and marks that the front end knows, and numbers at the edges."""
    for path in ROOT.glob("core/lang/*.[ch]"):
        yield from re.findall(r'"([^\s"\\%]{1,32})"', path.read_text())
    for path in ROOT.glob("shaders/builtins/*.seen"):
        yield from re.findall(r"fun (\w+\()", path.read_text())
    yield from (str(2**bits + off) for bits in (5, 8, 10, 16, 31, 32, 63, 64) for off in (-1, 0))
    yield from ["1e38", "1e-45", "1e308", "0.0", "0x80000000u", "@shared var "]
    yield from ["@compute ", "@vertex ", "@fragment "]


def write_npy_files(folder):
    arrays = [np.ones((2, 3), ">f4", "F"), np.ones((), "c16"), np.ones((0, 9), "?")]
    arrays += [np.ones(2, "f4,i2"), np.ones(1, object), np.ones(1, "U3")]
    for number, (array, major) in enumerate(product(arrays, (1, 2, 3))):
        with (folder / f"{number}.npy").open("wb") as file:
            np.lib.format.write_array(file, array, (major, 0))


def main(folder):
    for name in ["seeds", "corpus", "npy"]:
        (folder / name).mkdir(exist_ok=True)
    write_npy_files(folder / "npy")
    for number, source in enumerate(seeds()):
        (folder / "seeds" / f"{number}.seen").write_bytes(source.encode(errors="replace"))
    (folder / "words.dict").write_text("".join(f'"{word}"\n' for word in sorted(set(words()))))


main(Path(sys.argv[1]))
