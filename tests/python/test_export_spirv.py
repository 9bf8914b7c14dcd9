"""All exported SPIR-V passes spirv-val."""

import itertools
import subprocess

import pytest
from export_support import EXAMPLES, SAMPLES, STAGES, seeds_for_shaders
from generator.kernels import RandomKernel

import seengpu as sg

pytestmark = [pytest.mark.once, pytest.mark.posix]


def validate(kernel, **widths):
    done = subprocess.run(
        ["spirv-val", "--target-env", "vulkan1.2", "-"],
        input=kernel.spirv(**widths),
        capture_output=True,
        check=False,
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b""), kernel.source


@pytest.mark.parametrize("name", SAMPLES)
def test_samples(name):
    validate(SAMPLES[name]().kernel)


@pytest.mark.parametrize("bits", [32, 64])
def test_examples_and_stages(bits):
    modules = [sg.compile(STAGES), *map(sg.compile_file, sorted(EXAMPLES.rglob("*.seen")))]
    members = [member for module in modules for member in vars(module).values()]
    kernels = [member for member in members if isinstance(member, sg.Kernel)]
    assert {kernel.stage for kernel in kernels} == {"compute", "vertex", "fragment"}
    for kernel in kernels:
        if not any(each["type"].startswith("Append") for each in kernel.parameters):
            validate(kernel, float=bits, int=bits)


def test_random_kernels(long_run):
    for seed in itertools.islice(seeds_for_shaders(), 1000 if long_run else 30):
        kernel = sg.compile(RandomKernel(seed, is_exported=True).source).random
        validate(kernel, float=32 << seed % 2, int=32 << seed // 2 % 2)
