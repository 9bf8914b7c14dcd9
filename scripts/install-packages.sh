#!/bin/sh
# Installs the Debian or Ubuntu packages that building, testing and linting need, if any is missing.
set -eu

packages="build-essential cmake ninja-build git python3-dev python3-venv
    libvulkan-dev libshaderc-dev glslang-dev spirv-tools mesa-vulkan-drivers vulkan-validationlayers
    glslc pkg-config lua5.4 liblua5.4-dev lua-busted lua-check luarocks clang libclang-rt-dev clang-format clang-tidy
    mingw-w64-x86-64-dev $*"

if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu; make sure that you have the equivalents of:" $packages
    exit 0
fi

missing=
for package in $packages; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

[ "$(id -u)" = 0 ] && sudo= || sudo=sudo
echo "Installing$missing"
$sudo apt-get update --quiet
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install --quiet --yes --no-install-recommends $missing
