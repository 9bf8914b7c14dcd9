#!/bin/sh
# Installs the last commit in each way that a user can, into clean environments outside the
# checkout, and runs the main job there.
#
# Usage: test-install.sh FOLDER, which has what build-packages.sh made
set -eu

root=$(git rev-parse --show-toplevel)
packages=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset PYTHONPATH LUA_PATH_5_4 LUA_CPATH_5_4

cat >job.py <<'JOB'
import sys
import seengpu as sg

with sg.using(backend="prefer_gpu", min_len=0):
    x = sg.upload([1, 2, 3])
    sg.compile("@compute fun f(x: Buffer<Int>) { x[global_invocation_id.x] *= 2 }").f(x)
    assert x.mapGPU(sg.Add(10)).reduceGPU(sg.Sum) == 42
assert sg.report()[-1]["backend"] == sys.argv[1], sg.report()
print("  ran on", sys.argv[1], "-", sg.report()[-1]["reason"])
JOB

cat >job.lua <<'JOB'
local sg = require "seengpu"
sg.configure { backend = "gpu" }
local x = sg.upload { 1, 2, 3 }
sg.compile("@compute fun f(x: Buffer<Int>) { x[global_invocation_id.x] *= 2 }").f(x)
assert(x:mapGPU(sg.Add(10)):reduceGPU(sg.Sum) == 42)
print("  ran on " .. sg.report()[1].backend)
JOB

pip_install() {
    python3 -m venv --clear env
    env/bin/pip install --quiet --disable-pip-version-check "$@"
}

echo "A wheel"
pip_install "$packages"/*manylinux*"$(uname -m)".whl
env/bin/python job.py vulkan
env/bin/seengpu --version

echo "The wheel with no Vulkan loader"
mkdir hidden && : >hidden/libvulkan.so.1
LD_LIBRARY_PATH=$work/hidden env/bin/python job.py interpreter

echo "A git URL"
pip_install "git+file://$root"
env/bin/python job.py vulkan

echo "The sdist, in a build that finds no Vulkan headers"
pip_install "$packages"/*.tar.gz --config-settings=cmake.define.CMAKE_IGNORE_PATH=/usr/include
env/bin/python -W always job.py interpreter 2>warnings
[ "$(grep --count "built without Vulkan" warnings)" = 1 ]

echo "A rock"
luarocks --lua-version 5.4 --tree "$work/rocks" install "$packages"/*.rock >/dev/null
eval "$(luarocks --lua-version 5.4 --tree "$work/rocks" path)"
lua5.4 job.lua
