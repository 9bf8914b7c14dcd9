#!/bin/sh
# Runs pytest on each supported Python, all with the one extension that is already built. They are
# fetched into FOLDER once, with micromamba.
#
# Usage: test-pythons.sh FOLDER [PYTEST ARGUMENTS]
set -eu

if [ $# -lt 1 ]; then
    echo "usage: $0 FOLDER [PYTEST ARGUMENTS]" >&2
    exit 2
fi
mkdir -p "$1"
folder=$(cd "$1" && pwd)
shift

status=0
for version in 3.11 3.12 3.13 3.14 3.15; do
    prefix=$folder/$version
    if [ ! -f "$prefix/installed" ]; then
        if ! command -v micromamba >/dev/null; then
            echo "$0: micromamba is needed to fetch Python $version" >&2
            exit 1
        fi
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "python=$version" pip
        "$prefix/bin/python" -m pip install --quiet "numpy>=2" pytest hypothesis ipython
        touch "$prefix/installed"
    fi
    "$prefix/bin/python" --version
    "$prefix/bin/python" -m pytest "$@" || status=1
done
exit $status
