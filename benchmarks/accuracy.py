"""Prints each maths function's worst error, as the table in docs/promise.md."""

import argparse
import sys
from pathlib import Path

import numpy as np

import seengpu as sg

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "python"))
import maths_oracle as oracle

BATCH = 2**18


def worst_error(name, dtype, count):
    if (name, dtype) == ("erf", "float64"):
        count //= 16  # only mpmath knows it, and is slow
    function = sg.Array.__pow__ if name == "pow" else getattr(sg, name)
    worst = 0.0
    for seed in range(max(count // BATCH, 1)):
        arguments = oracle.hard_inputs(name, dtype, min(count, BATCH), seed)
        actual = np.asarray(function(*map(sg.upload, arguments)))
        worst = max(worst, oracle.ulp_errors(actual, oracle.by_wider_floats(name, arguments)).max())
    return worst


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("functions", nargs="*", default=list(oracle.LIMITS))
    parser.add_argument("--inputs", type=int, default=2**22, help="for each function and type")
    options = parser.parse_args()
    print("| Function | float32 | float64 |\n|---|---|---|")
    for name in options.functions:
        narrow, wide = (worst_error(name, t, options.inputs) for t in ("float32", "float64"))
        print(f"| `{name}` | {narrow:.2f} | {wide:.2f} |", flush=True)


if __name__ == "__main__":
    main()
