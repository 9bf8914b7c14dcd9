# Sourced by scripts that take from Debian 12's archive what they do not install.

# Runs apt-get with one line of sources, such as `deb-src bookworm`. It uses this machine's mirror
# and lists of its own, so that the system is left alone.
#
# Usage: apt_get_from KIND SUITE ARGUMENTS...
apt_get_from() (
    mirror=$(apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
        sed -n 's/^bookworm //p' | head -1)
    [ -n "$mirror" ] || { echo "$0: this needs Debian 12" >&2; exit 1; }
    state=$(mktemp -d)
    trap 'rm -rf "$state"' EXIT
    mkdir -p "$state/lists/partial" "$state/none"
    echo "$1 $mirror $2 main" >"$state/sources.list"
    shift 2
    apt="apt-get -qq -oDir::Etc::SourceList=$state/sources.list -oDir::Etc::SourceParts=$state/none
        -oDir::State::Lists=$state/lists -oDir::Cache=$state -oAPT::Sandbox::User=$(id -un)"
    $apt update
    $apt "$@"
)

# Unpacks the upstream source of a package, without Debian's changes.
#
# Usage: unpack_source PACKAGE FOLDER
unpack_source() (
    [ -d "$2" ] && exit
    download=$(mktemp -d)
    trap 'rm -rf "$download"' EXIT
    (cd "$download" && apt_get_from deb-src bookworm source --download-only "$1")
    mkdir -p "$download/source" "$(dirname "$2")"
    tar --extract --file "$download"/*.orig.tar.gz --strip-components=1 --directory "$download/source"
    mv "$download/source" "$2"
)
