#!/bin/sh
# Has each platform that can be run here load the pickles of all. Their wheels must be installed.
#
# Usage: test-pickles.sh FOLDER
set -eu

platforms="linux-x86_64 linux-aarch64 windows"
export SEENGPU_DISABLE_VULKAN=1
for platform in $platforms; do
    scripts/cross/python.sh "$1" $platform tests/platforms/exchange.py write "$1/$platform.pickle"
done
for platform in $platforms; do
    echo "On $platform"
    scripts/cross/python.sh "$1" $platform tests/platforms/exchange.py read "$1"/*.pickle
done
