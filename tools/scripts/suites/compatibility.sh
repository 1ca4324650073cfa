#!/usr/bin/env bash
# Holds today's libraries to each released version in tests/compatibility: its headers, programs
# written against them, and the files that those read.
source "$(dirname "$0")/../common.sh"
source tools/scripts/make.sh

need_build_packages clang
build release yure yure-shared yure-config-shared
out=$PWD/build/compatibility
mkdir -p "$out"

# Each of these reads all.c, and prints a line for each fact that a compiled program relies on.

prototypes() {
    gcc -I"$1" -fsyntax-only -aux-info "$out/prototypes" "$out/all.c"
    sed -n 's|^/\*.*\*/ extern \(.*yure_.*\)|\1|p' "$out/prototypes"
}

# A member's offset and type. Members of a member are indented further, and left to its own struct.
layouts() {
    clang -I"$1" -fsyntax-only -Xclang -fdump-record-layouts-complete "$out/all.c" |
        awk '/\| struct / { name = $4 } /\|   [^ ]/ && name ~ /^yure_/ { $1 = $1; print name, $0 }' |
        grep -v ' reserved$'
}

callbacks() {
    clang -I"$1" -fsyntax-only -Xclang -ast-dump -fno-color-diagnostics "$out/all.c" |
        sed -n "s/.*TypedefDecl.* \(yure_[a-z_]*_fn '[^']*'\).*/\1/p"
}

# Limits and versions may rise. Every other constant keeps its value.
constants() {
    {
        cat "$out/all.c"
        echo 'int printf(const char *, ...); int main(void) {'
        gcc -I"$1" -E -P "$out/all.c" | grep -oE '\bYURE_[A-Z0-9_]+' |
            grep -vE '^YURE_MAX_|VERSION' | sort -u | sed 's/.*/printf("& = %d\\n", &);/'
        echo '}'
    } | gcc -I"$1" -x c - -o "$out/constants"
    "$out/constants"
}

check_headers() {
    local kind lost
    for header in "$1"/yure/*.h; do echo "#include <yure/${header##*/}>"; done >"$out/all.c"
    for kind in prototypes layouts callbacks constants; do
        "$kind" "$1" | sort >"$out/then"
        "$kind" include | sort >"$out/now"
        lost=$(comm -23 "$out/then" "$out/now")
        [[ -z $lost ]] || fail "include/yure has changed or lost these $kind of $1:"$'\n'"$lost"
        [[ -s $out/then ]] || fail "found no $kind in $1"
        say "$1: $(wc -l <"$out/then") $kind are unchanged"
    done
}

# run_program SOURCE HEADERS: links with today's shared libraries, and runs in the source's folder.
run_program() {
    gcc -std=c11 -Wall -Wextra -Werror -I"$2" "$1" -Lbuild/release -lyure-config -lyure \
        -o "$out/program" &&
        (cd "$(dirname "$1")" && LD_LIBRARY_PATH=$out/../release "$out/program")
}

for release in tests/compatibility/v*; do
    check_headers "$release"
    for program in "$release"/*.c; do
        old=$(run_program "$program" "$release") || fail "$program fails as it was compiled then"
        new=$(run_program "$program" include) || fail "$program fails with today's headers"
        [[ $old == "$new" ]] || fail "$program gives '$old', but '$new' when compiled again"
        say "$program: $old"
    done
    build/release/yure compare tests/cases/chain.glb --rig tests/cases/chain.rig.json \
        --component component --baseline "$release/chain.baseline.json" >"$out/baseline.txt" ||
        fail "$release/chain.baseline.json no longer passes; see $out/baseline.txt"
    say "$release/chain.baseline.json: passes"
done
