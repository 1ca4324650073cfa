#!/usr/bin/env bash
# Uses Yure from outside the checkout in each way that docs/building.md offers.
source "$(dirname "$0")/../common.sh"
source tools/scripts/make.sh

need_build_packages g++ git cmake pkg-config binutils
checkout=$PWD
version=$(version)
work=$(mktemp -d)
clone="$work/a clone"
source="$work/the source"
trap 'rm -rf "$work"' EXIT
set -o errtrace
trap 'say "error: in $PWD, this failed: $BASH_COMMAND"' ERR
strict=(-Wall -Wextra -Wpedantic -Werror)

# The archive comes from a repository of the files as they are now, committed or not.
unpack_release() {
    mkdir "$clone"
    project_files | tar -c -T - | tar -x -C "$clone"
    git -C "$clone" init -q --initial-branch=main
    git -C "$clone" add -A
    git -C "$clone" -c user.name=test -c user.email= -c commit.gpgsign=false commit -qm Test
    tar -x -C "$work" -f "$("$clone/tools/release.sh" --source-only "$work")"
    (cd "$work" && sha256sum --quiet --check "yure-$version.tar.gz.sha256")
    mv "$work/yure-$version" "$source"
}

# The archive's source is the checkout's, so it borrows those objects. Make still compiles any whose
# source or headers the archive lacks, and links everything.
lend_objects() {
    tools/build.sh
    mkdir -p "$source/build/release"
    cp -R build/generated "$source/build"
    cp -R build/release/objects "$source/build/release"
}

# enter_project NAME: makes a folder with our example programs, as C and as C++, and goes there.
enter_project() {
    mkdir "$work/$1"
    cd "$work/$1"
    cp "$checkout"/tests/install/* "$checkout"/tests/compatibility/v1/*.{c,json,ini} .
    cp sway.c sway.cpp
    cp load.c load.cpp
}

# However it was built, a program must print what the first one did, to the last bit.
expect_sway() {
    local output
    output=$("$@") || fail "$* failed in $PWD"
    [[ $output == "Yure $version:"* && $output == "${first_sway:=$output}" ]] ||
        fail "$* printed '$output' in $PWD, and the first program '$first_sway'"
}

check_library() {
    local library=$1/lib/$2 exported strays
    [[ $(readelf -d "$library.so") == *"soname: [$2.so.${version%%.*}]"* ]] ||
        fail "$2.so has no versioned soname"

    exported=$(nm --dynamic --defined-only --just-symbols "$library.so" | sort)
    diff <(declared_functions "${@:3}") - <<<"$exported" >&2 ||
        fail "$2.so does not export exactly what its headers declare"

    # A static library's internal names meet the game's own.
    [[ -f $library.a ]] || return 0
    strays=$(nm --extern-only --defined-only --just-symbols "$library.a" | grep -v '^yure_' || true)
    [[ -z $strays ]] || fail "$2.a has symbols without the prefix yure_: $(xargs <<<"$strays")"
}

check_libraries() {
    local needs
    # shellcheck disable=SC2046 # The names of our headers hold no spaces.
    check_library "$1" libyure $(printf '%s\n' include/yure/*.h | grep -vE '/(config|fit).h')
    check_library "$1" libyure-config include/yure/config.h
    check_library "$1" libyure-fit include/yure/fit.h
    needs=$(readelf -d "$1/lib/libyure.so" | grep NEEDED | grep -vE '\[lib[cm]\.so' || true)
    [[ -z $needs ]] || fail "libyure.so needs more than the C library: $needs"
}

# link_with PKG_CONFIG_ARGUMENTS COMMAND...
link_with() {
    local flags
    # shellcheck disable=SC2086,SC2162 # pkg-config escapes spaces with backslashes.
    read -a flags <<<"$(pkg-config --cflags --libs $1)"
    "${@:2}" "${strict[@]}" "${flags[@]}"
}

use_pkg_config() {
    local -x PKG_CONFIG_PATH=$1/lib/pkgconfig LD_LIBRARY_PATH=$1/lib
    pkg-config --exact-version="$version" yure || fail "yure.pc has the wrong version"
    link_with yure gcc -std=c11 sway.c -o sway-c
    link_with yure g++ -std=c++11 sway.cpp -o sway-cpp
    link_with "--static yure" gcc -static sway.c -o sway-static
    link_with yure-config gcc load.c -o load-c
    link_with "--static yure-config" g++ -static load.cpp -o load-static
    for program in sway-{c,cpp,static}; do expect_sway "./$program"; done
    for program in load-{c,static}; do "./$program" >/dev/null; done
}

use_cmake() {
    cmake -B cmake -DCMAKE_PREFIX_PATH="$1" >/dev/null
    cmake --build cmake --parallel "$JOBS" >/dev/null
    for program in sway-{shared,static}; do expect_sway "cmake/$program"; done
    for program in load-{shared,static}; do "cmake/$program" >/dev/null; done
}

# The source's build is deleted and the prefix moved before any use.
use_installed() {
    say "Installing from the release archive"
    local prefix="$work/moved prefix"
    (cd "$work" && for _ in 1 2; do "$source/tools/install.sh" "a prefix" >/dev/null; done)
    rm -r "$source/build"
    mv "$work/a prefix" "$prefix"

    check_libraries "$prefix"
    enter_project game
    use_pkg_config "$prefix"
    use_cmake "$prefix"
    "$prefix/bin/yure" compare --seconds 2 --rates 30,144 --html report.html >compare.txt
    grep -q 144 compare.txt || fail "the installed yure compare printed no row for 144 fps"
    [[ -s report.html ]] || fail "the installed yure compare wrote no report"
    cd "$checkout"
}

use_fused() {
    say "Building the fused source"
    enter_project fused
    "$source/tools/fuse.sh" "third party" >/dev/null
    gcc -w -Dalways_inline= -c "third party/yure.c"
    gcc -I"third party" sway.c yure.o -lm -o sway
    expect_sway ./sway
    for compiler in gcc "g++ -O1 -ffast-math"; do
        $compiler -c "third party/yure-config.c"
        gcc -I"third party" load.c yure-config.o yure.o -lm -o load
        [[ $(./load) == "$(../game/load-static)" ]] || fail "yure-config.c differs with $compiler"
    done
}

use_fetch_content() {
    say "Building with CMake's FetchContent"
    enter_project fetched
    cmake -B cmake -DYURE_URL="file://$clone" -DCMAKE_C_FLAGS="-ffast-math -Dalways_inline= -w" \
        -DCMAKE_UNITY_BUILD=ON >/dev/null
    cmake --build cmake --parallel "$JOBS" >/dev/null
    expect_sway cmake/sway-fetched
    cmake/load-fetched >/dev/null
}

use_source() {
    say "Building the source in an engine's Premake workspace"
    enter_project engine
    mv "$source" yure
    "$(premake_command)" --file=premake5.lua gmake >/dev/null
    CFLAGS="${CFLAGS:-} -Dalways_inline=" make -s -C premake -j"$JOBS" sway >/dev/null
    expect_sway premake/sway
}

unpack_release
lend_objects
use_installed
use_fused
use_fetch_content
use_source
say "Every way gave the same result: $first_sway"
