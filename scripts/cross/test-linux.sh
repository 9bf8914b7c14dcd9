#!/bin/sh
# Runs a manylinux wheel on glibc 2.28, under qemu-user if it is for another processor. Both CPU tiers
# must give the committed digests, this checkout's bits, and the oracle's on random kernels.
#
# Usage: test-linux.sh FOLDER PLATFORM COMPILER
set -eu

platform=$2
its_python="scripts/cross/python.sh $1 $platform"
export CC="$3" SEENGPU_DISABLE_VULKAN=1 # This machine's drivers need its own glibc.

$its_python --install
$its_python -c "import os; print(os.uname().machine, os.confstr('CS_GNU_LIBC_VERSION'))"
$its_python -m seengpu check

expected=$1/$platform/expected
CC='' python tests/python/fingerprint.py >"$expected"
for tier in interpreter native; do
    export SEENGPU_CPU_TIER=$tier
    $its_python tests/python/fingerprint.py | diff "$expected" -
    echo "$platform, $tier: the same bits in $(wc -l <"$expected") arrays"
    # Under qemu, NumPy's own matmul raises floating-point flags.
    $its_python -m pytest -q -W ignore::RuntimeWarning:test_example_kernels -k "not gpu and not checked" \
        tests/python/test_example_kernels.py tests/python/test_differential.py::test_kernels_on_the_cpu\[0\] \
        tests/python/test_differential.py::test_kernels_on_the_cpu\[1\]
done
