#!/usr/bin/env bash
# Structs can grow. Builds the libraries with one more member in every struct that has a size, and
# runs the programs of tests/compatibility on them, under AddressSanitizer.
source "$(dirname "$0")/../common.sh"
source tools/scripts/make.sh

need_build_packages clang
build release yure-shared yure-config-shared
out=$PWD/build/growth
rm -rf "$out"
tools/fuse.sh "$out" >/dev/null

for header in include/yure/*.h; do
    awk '/^typedef struct .*\{$/ { grows = $3 ~ /^yure_(counters|(rig|chain|particle|link)_info)$/ }
        /^    uint32_t size;/ { grows = 1 }
        /^\} yure_/ && grows { print "    double grown[3];"; grows = 0 }
        { print }' "$header" >"$out/yure/${header##*/}"
done
grown=$(cat "$out"/yure/*.h | grep -c 'grown\[')
((grown > 20)) || fail "only $grown structs have grown"

# A member in what was padding would leave a struct's size as it was, and so go unnoticed.
members() {
    printf '#include <yure/config.h>\n#include <yure/yure.h>\n' |
        clang -I"$1" -fsyntax-only -Xclang -fdump-record-layouts-complete -x c - |
        awk '/\| struct / { name = $4; sized = 0 }
            /^ *0 \|   uint32_t size$/ { sized = 1 }
            sized && /\|   [^ ]/ { print name, $NF, $1 }
            sized && /sizeof=/ { split($2, parts, /[=,]/); print name, "sizeof", parts[2] }'
}
for release in tests/compatibility/v*; do
    hidden=$(awk 'NR == FNR { old[$1, $2] = $3; next }
        !(($1, $2) in old) && $2 != "padding" && $3 < old[$1, "sizeof"] + 0 { print $1 "." $2 }' \
        <(members "$release") <(members include))
    [[ -z $hidden ]] || fail "these lie within the struct of $release; put them last: $hidden"
done

flags=(-std=c11 -ffp-contract=off -fsanitize=address -g1)
(cd "$out" && gcc "${flags[@]}" -Dalways_inline= -w -c yure.c yure-config.c)

for program in tests/compatibility/v*/*.c; do
    release=$(dirname "$program")
    gcc -Iinclude "$program" -Lbuild/release -lyure-config -lyure -o "$out/plain"
    expected=$(cd "$release" && LD_LIBRARY_PATH=$out/../release "$out/plain")
    for headers in "$release" include; do
        gcc "${flags[@]}" -I"$headers" "$program" "$out"/*.o -lm -o "$out/grown"
        result=$(cd "$release" && "$out/grown") || fail "$program fails with $headers"
        [[ $result == "$expected" ]] || fail "$program gives '$result', not '$expected'"
    done
    gcc -I"$out" "$program" -Lbuild/release -lyure-config -lyure -o "$out/newer"
    result=$(cd "$release" && LD_LIBRARY_PATH=$out/../release "$out/newer") ||
        fail "$program fails when its structs are the larger"
    [[ $result == "$expected" ]] || fail "$program gives '$result' with the larger structs"
    say "$program: the same with $grown grown structs"
done
