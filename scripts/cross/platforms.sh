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
