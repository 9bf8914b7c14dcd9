#!/bin/sh
# Builds the last commit as an sdist, one abi3 manylinux wheel and a binary rock, and audits the wheel.
#
# Usage: build-packages.sh FOLDER
set -eu

PLATFORM=manylinux_2_34_$(uname -m) # what Debian 12's static shaderc needs
MOST_BYTES=10000000

root=$(git rev-parse --show-toplevel)
mkdir -p "$1"
packages=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset PYTHONPATH LUA_PATH_5_4 LUA_CPATH_5_4
git clone --quiet "$root" source

quietly() {
    "$@" >"$work/log" 2>&1 || { cat "$work/log"; exit 1; }
}

# The wheel is built from the sdist, which shows that the sdist is whole.
quietly python -m build --outdir built source
if grep --quiet "building for the CPU only" log; then
    echo "$0: the wheel would have no Vulkan; run make system-packages" >&2
    exit 1
fi
quietly auditwheel repair --plat "$PLATFORM" --only-plat --wheel-dir ready built/*.whl
abi3audit --strict --summary ready/*.whl
if [ "$(stat --format=%s ready/*.whl)" -ge $MOST_BYTES ]; then
    echo "$0: the wheel has $MOST_BYTES bytes or more" >&2
    exit 1
fi

(cd source && quietly luarocks --lua-version 5.4 --tree "$work/rocks" make)
quietly luarocks --lua-version 5.4 --tree "$work/rocks" pack seengpu

rm -f "$packages"/seengpu-*
cp built/*.tar.gz ready/*.whl ./*.linux-*.rock "$packages"
du --apparent-size --si "$packages"/seengpu-*
