# shellcheck shell=bash
# Sourced by every script. Stops at the first error and moves to the top of the checkout.

set -euo pipefail
shopt -s nullglob globstar
unset CDPATH

called_from=$PWD
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
export JOBS=${JOBS:-$(nproc)}

say() {
    printf '%s\n' "$*" >&2
}

# fail MESSAGE: a check did not hold.
fail() {
    say "error: $*"
    exit 1
}

# refuse MESSAGE: the script was called wrongly, or cannot run here.
refuse() {
    say "error: $*"
    exit 2
}

# need_packages NAME...: installs the Debian packages that are missing. Other systems name theirs
# differently, so there it only lists them, and lets the build find out what is absent.
need_packages() {
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        say "note: this needs your system's equivalents of the Debian packages: $*"
        return
    fi
    local name missing=()
    for name; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed* ]] ||
            missing+=("$name")
    done
    ((${#missing[@]})) || return 0

    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
    local by_hand="as root, run: apt-get update && apt-get install ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || refuse "packages are missing and so is sudo; $by_hand"
        apt=(sudo "${apt[@]}")
    fi
    say "Installing ${missing[*]}"
    local install=("${apt[@]}" install -y --no-install-recommends "${missing[@]}")
    mkdir -p build
    (
        flock 9 # Two scripts may run at once.
        "${install[@]}" 2>/dev/null && exit
        "${apt[@]}" update >&2 || say "warning: could not refresh the package lists"
        "${install[@]}"
    ) 9>build/.packages.lock </dev/null >/dev/null || refuse "could not install packages; $by_hand"
}

# absolute PATH: prints a path that the user gave, which is relative to where they were.
absolute() {
    (cd "$called_from" && realpath --canonicalize-missing -- "$1")
}

# version: prints major.minor.patch.
version() {
    sed -n 's/^#define YURE_VERSION_STRING "\(.*\)".*/\1/p' include/yure/base.h
}

# project_files: prints each file of the project on a line, in a clone or an unpacked archive.
project_files() {
    find . \( -path ./build -o -name .git -o -name node_modules -o -name dist -o -name .godot \) \
        -prune -o -type f -printf '%P\n' | LC_ALL=C sort
}
