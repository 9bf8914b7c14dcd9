#!/bin/sh
# Usage: test-sanitizers.sh FOLDER PYTHON. Builds under the sanitizers, and runs the core of the
# suite. Any report fails the run.
set -eu
folder=$(realpath -m "$1")
python=$2
export SEENGPU_BACKEND=cpu SEENGPU_CACHE_DIR="$folder/cache"
export CC=none # native code has no checks in it, and would arrive at a different time in each run
export LUA_PATH_5_4="tests/embedding/?.lua;$LUA_PATH_5_4"

build() { # NAME SANITIZERS OPTION...
    name=$1 sanitizers=$2
    shift 2
    cmake -S . -B "$folder/$name" -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER=gcc \
        -DSEENGPU_LUA=ON -DSEENGPU_SANITIZE="$sanitizers" "$@"
    cmake --build "$folder/$name" -- --quiet
}

build thread thread -DSEENGPU_VULKAN=OFF
"$folder/thread/embedding_host" tests/embedding/threads.lua
"$folder/thread/library_test" >/dev/null

build address address,undefined -DSEENGPU_VULKAN=ON -DSEENGPU_PYTHON=ON \
    -DPython_EXECUTABLE="$(realpath -s "$python")"
for script in threads allocations; do
    "$folder/address/embedding_host" tests/embedding/$script.lua
done
SEENGPU_DISABLE_VULKAN=1 "$folder/address/library_test" >/dev/null
"$folder/address/launch_test"

# Python keeps memory to the end on purpose, so leaks are only looked for above.
rm -rf "$folder/python" && mkdir "$folder/python"
cp -r bindings/python/seengpu "$folder/python"
cp --remove-destination "$folder/address/bindings/python/_core.abi3.so" "$folder/python/seengpu"

pytest() { # SELECTION TOPIC...
    selection=$1
    shift
    # shaderc throws, and the sanitizer looks for that function as it starts.
    PYTHONPATH="$folder/python" LD_PRELOAD="$(gcc -print-file-name=libasan.so) libstdc++.so.6" \
        ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 \
        "$python" -m pytest -q -n "$(nproc)" --capture=sys -k "$selection" \
        $(printf 'tests/python/test_%s.py ' "$@")
}

on_cpu='not (gpu or back_ends)'
SEENGPU_CPU_TIER=interpreter pytest "$on_cpu" launching laziness views joining reductions checker \
    language_errors language_compounds language_cooperation language_syntax language_types ndarray \
    elements algorithms
# With any other tier, the algorithms run their routines.
pytest "$on_cpu" algorithms statistics lowering graphs numpy_functions numpy_cases numpy_random \
    halves_and_complex products sparse gradients kernel_gradients random_gradients
pytest "$on_cpu and not native" exact_sums lists # There is no compiler here.
unset SEENGPU_BACKEND
pytest '(gpu or foreign or recovery or troubled) and not each_turn' \
    graphs transfers streams shared_memory foreign recovery parking
