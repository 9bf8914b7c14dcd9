#!/usr/bin/env bash
# Runs the Python of a platform that build.sh has built for, under an emulator if it needs one.
# `--install` first gives it the wheel and what the tests need.
#
# Usage: python.sh FOLDER PLATFORM --install | ARGUMENTS...
set -euo pipefail
. scripts/cross/platforms.sh

choose_platform "$2"
folder=$(cd "$1/$2" && pwd)
platform=$2
shift 2
unset PYTHONPATH

install_for_windows() {
    start_wine "$folder"
    rm -rf "$folder/python/lib" # micromamba's pip, in a folder that Windows would take for Lib
    quietly in_wine "$folder/python/python.exe" -m ensurepip
    pip="in_wine $folder/python/python.exe -m pip install"
    quietly $pip -r requirements-dev.txt
    quietly $pip --force-reinstall --no-deps "$folder"/wheel/*.whl
}

# The wheel has to run on the oldest glibc that it names.
install_for_linux() {
    [ -d "$folder/glibc" ] || quietly micromamba create --yes --prefix "$folder/glibc" \
        --channel conda-forge --platform "$subdir" "sysroot_$subdir=2.28" libstdcxx
    rm -rf "$folder/site"
    quietly python -m pip install --target "$folder/site" --only-binary :all: --python-version 3.11 \
        --platform "$tag" --platform "manylinux2014_${platform#linux-}" "$folder"/wheel/*.whl pytest hypothesis
}

run_on_linux() {
    root=$(echo "$folder"/glibc/*-conda-linux-gnu/sysroot)
    emulator=qemu-${platform#linux-}
    [ "$platform" != "linux-$(uname -m)" ] || emulator=
    PYTHONPATH=$folder/site exec $emulator "$root"/lib64/ld-linux-*.so.? \
        --library-path "$root/lib64:$folder/glibc/lib" "$folder/python/bin/python3.11" "$@"
}

case $platform-$1 in
windows---install) install_for_windows ;;
windows-*) start_wine "$folder" && in_wine "$folder/python/python.exe" "$@" ;;
linux-*---install) install_for_linux ;;
linux-*) run_on_linux "$@" ;;
*) echo "$0: nothing here can run $platform" >&2 && exit 2 ;;
esac
