# shellcheck shell=bash
# Sourced after common.sh by scripts that ship a shared library for each desktop.
#
# Zig's C compiler brings each system's headers and linker, so it needs no SDK. It also keeps what
# it has compiled, by content, so Yure's own objects are made once for all add-ons. Debian
# has neither Zig nor a way to fetch it, so there Debian's Clang stands in.

# shellcheck disable=SC2034 # For the caller.
desktops=(linux-x86_64 linux-arm64 windows-x86_64 macos-x86_64 macos-arm64)

# The oldest systems that Godot 4.6 and Blender 4 run on.
declare -A zig_targets=(
    ["linux-x86_64"]=x86_64-linux-gnu.2.28
    ["linux-arm64"]=aarch64-linux-gnu.2.28
    ["windows-x86_64"]=x86_64-windows-gnu
    ["macos-x86_64"]=x86_64-macos.11.0
    ["macos-arm64"]=aarch64-macos.11.0
)
zig_version=0.13.0

# Debian has no headers for macOS. Yure calls only standard C, so musl's declare it, and the linker
# refuses any name that libSystem.tbd does not list.
as_macos="-nostdlibinc -idirafter /usr/include/$(uname -m)-linux-musl -nostdlib \
    -Wl,tools/scripts/libSystem.tbd"
# MinGW's default C library is short of C11.
as_windows="-D_UCRT -lucrt -static-libgcc -L/usr/lib/gcc/x86_64-w64-mingw32/12-win32"
declare -A clang_targets=(
    ["linux-x86_64"]=x86_64-linux-gnu
    ["linux-arm64"]=aarch64-linux-gnu
    ["windows-x86_64"]="x86_64-w64-mingw32 $as_windows"
    ["macos-x86_64"]="x86_64-apple-macos11 $as_macos"
    ["macos-arm64"]="arm64-apple-macos11 $as_macos"
)

this_desktop() {
    uname -sm | sed 's/^Linux /linux-/; s/^Darwin /macos-/; s/aarch64/arm64/'
}

# library_suffix DESKTOP
library_suffix() {
    case $1 in
    windows-*) echo dll ;;
    macos-*) echo dylib ;;
    *) echo so ;;
    esac
}

need_clang() {
    local other=arm64
    [[ $(uname -m) == x86_64 ]] || other=amd64
    need_packages clang lld libc6-dev {libc6-dev,libgcc-12-dev}-$other-cross \
        gcc-mingw-w64-x86-64-win32 musl-dev
}

# need_cross_compiler: sets `zig` to $ZIG, or else to conda-forge's, which it installs in a cache.
# With no program that can do so, it leaves `zig` empty, and installs Clang.
need_cross_compiler() {
    local folder=${XDG_CACHE_HOME:-$HOME/.cache}/yure/zig-$zig_version installer
    zig=${ZIG:-$folder/bin/zig}
    command -v "$zig" >/dev/null && return
    [[ -z ${ZIG:-} ]] || refuse "\$ZIG is '$ZIG', which is no program; unset it to fetch one"
    installer=$(command -v micromamba mamba conda | sed -n 1p) || true
    if [[ $installer ]]; then
        say "Fetching Zig from conda-forge into $folder, once"
        "$installer" create --quiet --yes --prefix "$folder" --override-channels \
            --channel conda-forge "zig=$zig_version" >&2 ||
            refuse "could not install Zig; set \$ZIG to one"
    elif command -v apt-get >/dev/null; then
        zig=
        need_clang
    else
        refuse "cross-compiling needs Zig $zig_version: set \$ZIG, or install micromamba to fetch it"
    fi
}

# desktop_cc DESKTOP ARGUMENT...: the compiler, with the flags that give the same bits everywhere.
desktop_cc() {
    local cc=("$zig" cc -target "${zig_targets[$1]}")
    [[ $zig ]] || read -ra cc <<<"clang -fuse-ld=lld -Qunused-arguments -target ${clang_targets[$1]}"
    ZIG_LOCAL_CACHE_DIR=build/desktops/cache "${cc[@]}" \
        -std=c11 -O2 -g0 -fPIC -fvisibility=hidden -ffp-contract=off -fno-math-errno \
        -DYURE_EXACT_FLAGS -Iinclude -Itools -isystem build/desktops/include "${@:2}"
}

# desktop_objects DESKTOP: sets `objects` to the runtime, rig files and tools/authoring, compiled.
desktop_objects() {
    local file calls=()
    need_packages libcglm-dev libjsmn-dev
    need_cross_compiler
    mkdir -p build/desktops/{include,"$1"}
    ln -sf /usr/include/{cglm,jsmn.h} build/desktops/include # The rest of that folder is Linux's.
    objects=()
    for file in runtime/**/*.c tools/{config,authoring}/**/*.c; do
        objects+=("build/desktops/$1/${file//\//.}.o")
        calls+=("$file" -o "${objects[-1]}")
    done
    say "Compiling for $1"
    printf '%s\0' "${calls[@]}" | xargs -0 -n 3 -P "$JOBS" \
        bash -c "$(declare -p zig {zig,clang}_targets && declare -f desktop_cc)"'; desktop_cc "$@"' \
        - "$1" -Iruntime -DYURE_BUILD_SHARED -c
}

# desktop_library DESKTOP OUTPUT ARGUMENT...: links those objects and the caller's sources into one
# library, which needs only the system's own. It exports what is marked YURE_API or YURE_EXPORT.
desktop_library() {
    local objects linked=build/desktops/$1/${2##*/} flags=()
    [[ $1 != linux-* ]] || flags=("-Wl,-Bsymbolic,--no-undefined" -lm)
    [[ $1 != macos-* ]] || flags=("-Wl,-install_name,@rpath/${2##*/}")
    desktop_objects "$1"
    [[ $1 != windows-* ]] || flags=("-Wl,--out-implib,${linked%.dll}.lib")
    [[ $1 == macos-* && -z $zig ]] || flags+=(-s) # Clang's linker for macOS has no such option.
    desktop_cc "$1" -shared -DYURE_BUILD_SHARED "${@:3}" "${objects[@]}" "${flags[@]}" -o "$linked"
    cp "$linked" "$2" # Windows' linker leaves an import library beside it.
}

# copy_licences FOLDER: Yure's, and those of the headers that are compiled into such a library.
copy_licences() {
    local package
    cp LICENSE "$1"
    for package in cglm jsmn; do
        if [[ -f /usr/share/doc/lib$package-dev/copyright ]]; then
            cp "/usr/share/doc/lib$package-dev/copyright" "$1/LICENSE.$package"
        fi
    done
}
