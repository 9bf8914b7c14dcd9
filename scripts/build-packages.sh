#!/bin/sh
# Builds the last commit as an sdist, a binary rock, and an audited wheel for each platform.
# CROSS is where scripts/cross keeps shaderc.
#
# Usage: build-packages.sh FOLDER CROSS PLATFORM...
set -eu
. scripts/cross/platforms.sh

root=$(git rev-parse --show-toplevel)
mkdir -p "$1" "$2"
packages=$(cd "$1" && pwd)
cross=$(cd "$2" && pwd)
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset PYTHONPATH LUA_PATH_5_4 LUA_CPATH_5_4
git clone --quiet "$root" "$work/source"

quietly python -m build --sdist --outdir "$work/ready" "$work/source"
# The wheels are built from the sdist, which shows that it is whole.
for platform; do
    mkdir "$work/$platform"
    tar --extract --file "$work"/ready/*.tar.gz --strip-components=1 --directory "$work/$platform"
    scripts/cross/build.sh "$cross" "$platform" "$work/$platform"
    cp "$cross/$platform"/wheel/*.whl "$work/ready"
done

(cd "$work/source" && quietly luarocks --lua-version 5.4 --tree "$work/rocks" make)
(cd "$work/ready" && quietly luarocks --lua-version 5.4 --tree "$work/rocks" pack seengpu)

rm -f "$packages"/seengpu-*
cp "$work"/ready/seengpu-* "$packages"
du --apparent-size --si "$packages"/seengpu-*
