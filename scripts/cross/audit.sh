#!/bin/sh
# Checks that a wheel keeps to Python's stable ABI, and needs only what its platform always has.
# The wheel that passes goes to FOLDER.
#
# Usage: audit.sh PLATFORM WHEEL FOLDER
set -eu
. scripts/cross/platforms.sh

choose_platform "$1"
case $1 in
linux-*) # Its `repair` would not take a wheel for another processor.
    auditwheel show "$2" | tr '\n' ' ' | grep --quiet -E 'following platform tag: "manylinux_2_(1[0-9]|2[0-8])_' ||
        { auditwheel show "$2" && exit 1; }
    mkdir -p "$3" && cp "$2" "$3"
    ;;
windows) quietly delvewheel repair --wheel-dir "$3" "$2" ;;
macos) quietly delocate-wheel --require-archs arm64 --wheel-dir "$3" "$2" ;;
esac
abi3audit --strict --summary "$3"/*.whl
