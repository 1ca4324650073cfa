#!/usr/bin/env bash
# Runs clang-tidy on C. Headers and kernels (.inl) are checked through the files that include them.
source "$(dirname "$0")/../../common.sh"
source tools/scripts/lint.sh
source tools/scripts/make.sh

select_files '\.(c|inl)$' "$@"
need_build_packages clang clang-tidy libcriterion-dev wasi-libc
generate lint

# The Godot extension includes a header that only Godot can write.
if [[ ${files[*]} == *tools/godot/* ]]; then
    source tools/godot/addon.sh
    if find_godot; then
        dump_godot_header
    else
        say "tidy: SKIPPED tools/godot: $no_godot"
        mapfile -t files < <(printf '%s\n' "${files[@]}" | grep -v ^tools/godot/)
        ((${#files[@]})) || exit 0
    fi
fi

# tidy FILE. A folder whose code needs more flags lists them in .tidy-flags, one a line.
tidy() {
    local flags=(-std=c11 -Wall -Wextra -Wpedantic -Wshadow -Iinclude) folder=$1 output
    case $1 in
    runtime/*) flags+=(-Iruntime) ;;
    *) flags+=(-Itools -Ibuild/generated -Itests -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE) ;;
    esac
    # cglm would bring in the intrinsics, and checking those takes longer than most files do.
    [[ $1 == runtime/simd/* ]] || grep -q mmintrin "$1" || flags+=(-U__SSE__ -U__SSE2__)
    while [[ $folder == */* ]]; do
        folder=${folder%/*}
        if [[ -f $folder/.tidy-flags ]]; then
            mapfile -t -O "${#flags[@]}" flags <"$folder/.tidy-flags"
        fi
    done
    output=$(clang-tidy --quiet "$1" -- "${flags[@]}" 2>&1) && return
    grep -vE '^[0-9]+ warnings? generated' <<<"$output" >&2
    return 1
}
export -f tidy

# shellcheck disable=SC2016 # The inner shell expands $1.
printf '%s\n' "${files[@]}" | sed 's|^runtime/.*\.inl$|runtime/simd/scalar.c|' |
    grep '\.c$' | sort -u | xargs -d '\n' -n 1 -P "$JOBS" bash -c 'tidy "$1"' tidy
