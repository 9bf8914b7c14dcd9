#!/bin/sh
# Runs tests/compilers with AMD's real shader compiler, RADV, for several generations of GPU. Under it
# lies a kernel driver that runs nothing, so no hardware is needed. Both come from Debian 12's
# backports, and are unpacked into FOLDER once.
#
# Usage: test-compilers.sh FOLDER PYTHON [PYTEST OPTIONS]
set -eu
. scripts/debian.sh

if [ $# -lt 2 ]; then
    echo "usage: $0 FOLDER PYTHON [PYTEST OPTIONS]" >&2
    exit 2
fi
mkdir -p "$1"
folder=$(cd "$1" && pwd)
python=$2
shift 2

libraries=$folder/usr/lib/$(uname -m)-linux-gnu
shim=$libraries/libamdgpu_noop_drm_shim.so

unpack_backports() {
    download=$(mktemp -d)
    trap 'rm -rf "$download"' EXIT
    (cd "$download" && apt_get_from deb bookworm-backports -t bookworm-backports download \
        mesa-vulkan-drivers mesa-drm-shim libdrm2 libdrm-amdgpu1 libwayland-client0)
    for package in "$download"/*.deb; do dpkg-deb --extract "$package" "$folder"; done
}
[ -f "$shim" ] || unpack_backports

status=0
for gpu in ${GPUS:-polaris10 vega10 renoir navi10 navi21 navi31}; do
    echo "RADV for $gpu"
    case $gpu in
    navi2* | navi3*) findings=runs_nothing ;;
    *) findings="runs_nothing unfused" ;; # Mesa splits a float32 fma before RDNA 2.
    esac
    AMDGPU_GPU_ID=$gpu SEENGPU_TEST_DEVICE=$findings LD_LIBRARY_PATH=$libraries LD_PRELOAD=$shim \
        VK_DRIVER_FILES=$(ls "$folder"/usr/share/vulkan/icd.d/radeon_icd*.json) \
        "$python" -m pytest tests/compilers "$@" || status=1
done
exit $status
