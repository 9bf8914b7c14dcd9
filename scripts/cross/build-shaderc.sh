#!/bin/sh
# Builds shaderc from Debian's sources into FOLDER/PLATFORM/sdk, unless it is there already.
#
# Usage: build-shaderc.sh FOLDER PLATFORM
set -eu
. scripts/debian.sh
. scripts/cross/platforms.sh

choose_platform "$2"
mkdir -p "$1/sources/include"
sources=$(cd "$1/sources" && pwd)
folder=$(dirname "$sources")/$2
[ -f "$folder/sdk/lib/libshaderc_combined.a" ] && exit

for package in shaderc glslang spirv-tools; do unpack_source $package "$sources/$package"; done
cp --recursive --dereference /usr/include/spirv /usr/include/vulkan /usr/include/vk_video "$sources/include"

echo "Building shaderc for $2"
quietly cmake -S cmake/shaderc -B "$folder/shaderc" -G Ninja --toolchain "$PWD/cmake/Zig.cmake" \
    -DZIG_TARGET="$target" -DSOURCES="$sources"
quietly cmake --build "$folder/shaderc" --parallel "$(nproc)"
quietly cmake --install "$folder/shaderc" --prefix "$folder/sdk"
rm -r "$folder/shaderc"
