# Sourced by the scripts beside it, which run from the top of a checkout with Zig on their PATH.

# Sets Zig's `target`, the wheel's `tag` and conda-forge's `subdir` for a platform.
choose_platform() {
    case $1 in
    linux-x86_64) target=x86_64-linux-gnu.2.28 tag=manylinux_2_28_x86_64 subdir=linux-64 ;;
    linux-aarch64) target=aarch64-linux-gnu.2.28 tag=manylinux_2_28_aarch64 subdir=linux-aarch64 ;;
    windows) target=x86_64-windows-gnu tag=win_amd64 subdir=win-64 ;;
    macos) target=aarch64-macos.12.0 tag=macosx_12_0_arm64 subdir=osx-arm64 ;;
    *)
        echo "$0: the platform is linux-x86_64, linux-aarch64, windows or macos, not '$1'" >&2
        exit 2
        ;;
    esac
}

# Shows a command's output only if it fails.
quietly() {
    log=$(mktemp)
    "$@" >"$log" 2>&1 || { cat "$log"; rm "$log"; exit 1; }
    rm "$log"
}

# Points Wine at a Windows 10 of its own in FOLDER, which is made on first use. Vulkan needs a
# display there, as xvfb-run gives.
#
# Usage: start_wine FOLDER
start_wine() {
    # No offers to install .NET or a browser, no debugger, and Python's copy of Microsoft's C runtime.
    export WINEDLLOVERRIDES="mscoree=;mshtml=;winedbg.exe=;ucrtbase=n,b"
    export WINEPREFIX="$1/wine" WINEDEBUG=-all LC_ALL=C.UTF-8 PYTHONUTF8=1
    missing=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [ -f "$missing" ] && return
    quietly in_wine winecfg -v win10
    quietly python-zig cc -target x86_64-windows-gnu -O2 -s -shared -o "$missing" \
        tests/platforms/bcryptprimitives.c -ladvapi32
}

# Through a pipe, as Python under Wine cannot write to a file that its shell has opened.
in_wine() (
    set -o pipefail
    wine "$@" </dev/null 2>&1 | cat
)
