#!/usr/bin/env bash
# Runs what build.sh made for Windows under Wine: Lua's main job, the C library, `seengpu check` with
# no compiler, and the Python suite with MinGW's GCC as the compiler.
#
# Usage: xvfb-run -a test-windows.sh FOLDER [PYTEST OPTIONS]
set -euo pipefail
. scripts/cross/platforms.sh

all=$1
folder=$(cd "$1/windows" && pwd)
installed=$folder/installed
shift
choose_platform windows
start_wine "$folder"
scripts/cross/python.sh "$all" windows --install

export LUA_PATH_5_4="$installed/share/lua/5.4/?.lua;$installed/share/lua/5.4/?/init.lua"
export LUA_CPATH_5_4="$installed/lib/lua/5.4/?.dll"
export WINEPATH="Z:$folder/lua;Z:$installed/bin"
for backend in interpreter vulkan; do in_wine lua5.4.exe tests/platforms/main_job.lua $backend; done

sed -n '/^#include <seen_gpu.h>/,/^}/p' docs/c.md >"$folder/manual.c"
quietly python-zig cc -target "$target" -O2 -s -I"$installed/include" -o "$folder/manual.exe" \
    "$folder/manual.c" "$installed/lib/libseengpu.dll.a"
in_wine "$folder/manual.exe" | grep "^10 20 30"

scripts/cross/python.sh "$all" windows -m seengpu check

mkdir -p "$folder/compiler"
x86_64-w64-mingw32-gcc -O2 -municode -o "$folder/compiler/gcc.exe" tests/platforms/gcc.c
export WINEPATH="$WINEPATH;Z:$folder/compiler"
cp "$folder/lua/lua5.4.exe" "$folder/lua/lua5.4" # Windows takes the 4 for its extension.
# Dask waits for ever for a clock that ticks as coarsely as that of Windows.
scripts/cross/python.sh "$all" windows -m pytest --ignore tests/python/test_dask.py "$@"
