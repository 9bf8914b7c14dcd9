#!/bin/sh
# Runs the Python tests on two more software Vulkan drivers, whose faults differ from those of
# Debian's lavapipe. They are fetched into FOLDER once, with micromamba and apt-get.
#
# Usage: test-drivers.sh FOLDER PYTHON [PYTEST OPTIONS]
set -eu

if [ $# -lt 2 ]; then
    echo "usage: $0 FOLDER PYTHON [PYTEST OPTIONS]" >&2
    exit 2
fi
mkdir -p "$1"
folder=$(cd "$1" && pwd)
python=$2
shift 2

need() {
    command -v "$1" >/dev/null && return
    echo "$0: $1 is needed to fetch $2" >&2
    exit 1
}

# It fuses fma and flushes subnormals, as most GPUs do.
lavapipe=$folder/lavapipe/share/vulkan/icd.d/lvp_icd.$(uname -m).json
if [ ! -f "$lavapipe" ]; then
    need micromamba "Mesa 26.2's lavapipe"
    micromamba create --yes --quiet --prefix "$folder/lavapipe" --channel conda-forge mesa-lavapipe=26.2
fi

# It has subgroups of 4 and no 64-bit or 8-bit types, like a small device.
swiftshader=$folder/swiftshader/usr/lib/chromium/vk_swiftshader_icd.json
if [ ! -f "$swiftshader" ]; then
    need apt-get "SwiftShader, which is in Debian's chromium-common"
    download=$(mktemp -d)
    trap 'rm -rf "$download"' EXIT
    (cd "$download" && apt-get download --quiet chromium-common)
    dpkg-deb --extract "$download"/chromium-common_*.deb "$folder/swiftshader"
fi

status=0
echo "Mesa 26.2's lavapipe"
VK_DRIVER_FILES=$lavapipe "$python" -m pytest "$@" || status=1
echo "SwiftShader"
VK_DRIVER_FILES=$swiftshader "$python" -m pytest --small-device "$@" || status=1
exit $status
