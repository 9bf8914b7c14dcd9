#!/bin/sh
# Builds the Python module for aarch64 and runs it under qemu-user: both CPU tiers must give this
# machine's bits, and the oracle's on random kernels. Python is fetched into FOLDER with micromamba.
#
# Usage: test-aarch64.sh FOLDER PYTHON
set -eu

scripts/install-packages.sh gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
mkdir -p "$1"
folder=$(cd "$1" && pwd)
python=$2
prefix=$folder/python

[ -d "$prefix" ] || micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge \
    --platform linux-aarch64 --no-pyc python=3.13 numpy pytest hypothesis
cmake -S . -B "$folder/cmake" -G Ninja -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DSEENGPU_VULKAN=OFF -DSEENGPU_WERROR=ON \
    -DSEENGPU_PYTHON=ON -DPython_INCLUDE_DIRS="$prefix/include/python3.13"
cmake --build "$folder/cmake"
cp -r bindings/python/seengpu "$folder"
cp "$folder"/cmake/bindings/python/_core*.so "$folder/seengpu/_core.abi3.so"

emulated() {
    CC=aarch64-linux-gnu-gcc PYTHONPATH=$folder \
        qemu-aarch64 -L /usr/aarch64-linux-gnu "$prefix/bin/python3.13" "$@"
}

"$python" tests/python/fingerprint.py >"$folder/expected"
for tier in interpreter native; do
    export SEENGPU_CPU_TIER=$tier
    emulated tests/python/fingerprint.py | diff "$folder/expected" -
    echo "aarch64, $tier: the same bits in $(wc -l <"$folder/expected") arrays"
    # Under qemu, NumPy's own matmul raises floating-point flags.
    emulated -m pytest -q -W ignore::RuntimeWarning:test_example_kernels -k "not gpu and not checked" \
        tests/python/test_example_kernels.py tests/python/test_differential.py::test_kernels_on_the_cpu\[0\] \
        tests/python/test_differential.py::test_kernels_on_the_cpu\[1\]
done
