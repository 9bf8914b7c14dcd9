#!/bin/sh
# Builds and audits the wheel for a platform, in FOLDER/PLATFORM/wheel. The Lua module and the C
# library go to FOLDER/PLATFORM/installed. SOURCE is this checkout, unless it is given.
#
# Usage: build.sh FOLDER PLATFORM [SOURCE]
set -eu
. scripts/debian.sh
. scripts/cross/platforms.sh

MOST_BYTES=10000000

platform=$2
source=${3:-.}
choose_platform "$platform"
scripts/cross/build-shaderc.sh "$1" "$platform"
sources=$(cd "$1/sources" && pwd)
folder=$(cd "$1/$platform" && pwd)
build=$folder/cmake
[ $# -lt 3 ] || build=$source/build

# The oldest Python that the wheel serves: the headers of later ones assume more than its ABI has.
[ -d "$folder/python" ] || quietly micromamba create --yes --prefix "$folder/python" \
    --channel conda-forge --platform "$subdir" --no-pyc python=3.11
python_headers=$(dirname "$(find "$folder/python/include" -name Python.h)")

unpack_source lua5.4 "$sources/lua"
if [ "$platform" = windows ] && [ ! -f "$folder/lua/lua5.4.exe" ]; then
    mkdir -p "$folder/lua"
    cc="python-zig cc -target $target -O2 -s -DLUA_BUILD_AS_DLL"
    quietly $cc -shared -o "$folder/lua/lua54.dll" "-Wl,--out-implib,$folder/lua/liblua54.dll.a" \
        $(ls "$sources"/lua/src/*.c | grep -v -e '/lua\.c' -e '/luac\.c')
    quietly $cc -o "$folder/lua/lua5.4.exe" "$sources/lua/src/lua.c" "$folder/lua/liblua54.dll.a"
fi

echo "Building for $platform"
rm -rf "$folder/built" "$folder/wheel"
VULKAN_SDK=$folder/sdk quietly python -m build --wheel --no-isolation --outdir "$folder/built" "$source" \
    -Cbuild-dir="$build" -Cwheel.tags="cp311-abi3-$tag" -Cinstall.strip=false \
    -Ccmake.toolchain-file="$PWD/cmake/Zig.cmake" -Ccmake.define.ZIG_TARGET="$target" \
    -Ccmake.define.SEENGPU_VULKAN=REQUIRED -Ccmake.define.SEENGPU_WERROR=ON -Ccmake.define.SEENGPU_ASSERTS=OFF \
    -Ccmake.define.Python_INCLUDE_DIRS="$python_headers" -Ccmake.define.SEENGPU_C=ON \
    -Ccmake.define.SEENGPU_LUA=ON -Ccmake.define.LUA_INCDIR="$sources/lua/src" -Ccmake.define.LUA_LIBDIR="$folder/lua"
for component in lua c; do
    quietly cmake --install "$build" --component $component --prefix "$folder/installed"
done

if [ "$platform" = macos ] && [ ! -d "$folder/tools" ]; then # Apple's, which delocate calls
    quietly micromamba create --yes --prefix "$folder/tools" --channel conda-forge cctools_impl_osx-arm64
    for tool in otool lipo; do ln -s "$folder"/tools/bin/arm64-*-$tool "$folder/tools/bin/$tool"; done
fi
PATH=$PATH:$folder/tools/bin scripts/cross/audit.sh "$platform" "$folder"/built/*.whl "$folder/wheel"
if [ "$(stat --format=%s "$folder"/wheel/*.whl)" -ge $MOST_BYTES ]; then
    echo "$0: the wheel has $MOST_BYTES bytes or more" >&2
    exit 1
fi
du --apparent-size --si "$folder"/wheel/*.whl
