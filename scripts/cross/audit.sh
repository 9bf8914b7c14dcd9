#!/bin/sh
# Checks that a wheel keeps to Python's stable ABI, and needs only what its platform always has.
# The wheel that passes goes to FOLDER.
#
# Usage: audit.sh PLATFORM WHEEL FOLDER
set -eu
. scripts/cross/platforms.sh

choose_platform "$1"
case $1 in
linux-*) quietly auditwheel repair --plat "$tag" --only-plat --wheel-dir "$3" "$2" ;;
windows) quietly delvewheel repair --wheel-dir "$3" "$2" ;;
macos) quietly delocate-wheel --require-archs arm64 --wheel-dir "$3" "$2" ;;
esac
abi3audit --strict --summary "$3"/*.whl
