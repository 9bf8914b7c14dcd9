"""Training gives the same weights on every back end, with any number of threads, in both hosts."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import run_python

pytestmark = pytest.mark.once

ROOT = Path(__file__).parents[2]
ON_GPU = {"SEENGPU_BACKEND": "prefer_gpu", "SEENGPU_MIN_LEN": "0"}
SIDES = [ON_GPU, *({"SEENGPU_BACKEND": "cpu", "SEENGPU_THREADS": count} for count in "15")]

TRANSFORMER = f"""
import hashlib, sys
sys.path.insert(0, {str(ROOT / "benchmarks")!r})
from models import *
model = transformer(*SIZES)
training = Training(model)
for _ in range(200):
    training.step()
weights = b"".join(numpy.asarray(w).tobytes() for w in training.weights.values())
loss = model.loss(np, training.weights, np.array(model.inputs), np.array(model.labels)).item()
print(hashlib.sha256(weights).hexdigest(), loss, sg.report()[-1]["backend"])
"""


def digest_of_digits(settings, *command):
    printed = subprocess.check_output(command, env=os.environ | settings, text=True)
    assert ("vulkan" in printed) == (settings is ON_GPU)
    return re.search(r"digest: (\w{8})", printed)[1]


@pytest.mark.lua
def test_the_network_has_the_same_weights_after_1000_steps(tmp_path):
    in_python = [sys.executable, ROOT / "examples/digits.py"]
    in_lua = ["lua5.4", ROOT / "examples/digits.lua", "--input", tmp_path / "digits.csv"]
    found = [
        digest_of_digits(side, *command, "--size", "medium", "--out", tmp_path)
        for command in (in_python, in_lua)
        for side in SIDES
    ]
    assert len(set(found)) == 1, found


def test_the_transformer_has_the_same_weights_after_200_steps(long_run):
    script = f"SIZES = {() if long_run else (2, 8, 16, 32)}{TRANSFORMER}"
    digests, losses, backends = zip(*(run_python(script, **s).split() for s in SIDES), strict=True)
    assert len(set(digests)) == 1
    assert backends[0] == "vulkan"
    assert float(losses[0]) < 1  # from over 3, so it has learnt its batch
