#!/bin/sh
# Builds from source on musl, for the CPU alone, and runs the result in a Lua built the same way.
#
# Usage: test-musl.sh FOLDER
set -eu
. scripts/debian.sh
. scripts/cross/platforms.sh

mkdir -p "$1/musl"
folder=$(cd "$1/musl" && pwd)
lua_sources=$folder/../sources/lua/src
export CC=musl-gcc

unpack_source lua5.4 "$folder/../sources/lua"
[ -f "$folder/lua" ] || $CC -O2 -DLUA_USE_LINUX -Wl,-E -o "$folder/lua" $(ls "$lua_sources"/*.c | grep -v /luac.c)
quietly cmake -S . -B "$folder/cmake" -G Ninja -DSEENGPU_LUA=ON -DLUA_INCDIR="$lua_sources" \
    -DSEENGPU_VULKAN=OFF -DSEENGPU_WERROR=ON -DSEENGPU_LTO=OFF
quietly cmake --build "$folder/cmake"

export LUA_PATH_5_4="bindings/lua/?.lua;bindings/lua/?/init.lua" LUA_CPATH_5_4="$folder/cmake/bindings/lua/?.so"
for backend in interpreter native; do "$folder/lua" tests/platforms/main_job.lua $backend; done
"$folder/lua" -e 'local found = require "seengpu".check() io.write(found.report) os.exit(found.ok)'

# Such a build says once what it lacks.
SEENGPU_BACKEND=prefer_gpu "$folder/lua" -e 'for _ = 1, 3 do require "seengpu".arange(1 << 20):sum() end' \
    2>"$folder/warnings"
cat "$folder/warnings"
[ "$(grep --count "built without Vulkan" "$folder/warnings")" = 1 ]
