#!/usr/bin/env bash
# Runs each libFuzzer target of tests/fuzz under AddressSanitizer and UBSan, starting from its seeds
# and its past findings.
#
# usage: tools/test.sh fuzz [SECONDS [TARGET...]]
source "$(dirname "$0")/../common.sh"
source tools/scripts/make.sh

seconds=${1:-3}
[[ $seconds =~ ^[1-9][0-9]*$ ]] || refuse "usage: tools/test.sh fuzz [SECONDS [TARGET...]]"
targets=("${@:2}")
((${#targets[@]})) || mapfile -t targets < <(fuzz_targets)
for target in "${targets[@]}"; do
    [[ -f tests/fuzz/fuzz_$target.c ]] || refuse "there is no tests/fuzz/fuzz_$target.c"
done

need_build_packages clang
need_packages "libclang-rt-$(clang_version)-dev" "llvm-$(clang_version)"
CC=clang build fuzz "${targets[@]/#/fuzz_}"

# fuzz TARGET SECONDS. The corpus in build/ grows from run to run.
fuzz() {
    local work=build/fuzz/work/$1 inputs
    mkdir -p "$work/corpus"
    case $1 in
    baseline) cp tests/compatibility/*/*.baseline.json "$work/corpus" ;;
    model) cp tests/cases/chain.glb "$work/corpus" ;;
    rig_file) cp tests/compatibility/*/*.rig.json "$work/corpus" ;;
    esac
    mapfile -t inputs < <(find tests/fuzz -type d -name "$1")
    if "build/fuzz/fuzz_$1" -max_total_time="$2" -timeout=60 -rss_limit_mb=4096 -max_len=16384 \
        -close_fd_mask=3 -artifact_prefix="$work/" "$work/corpus" "${inputs[@]}" 2>"$work/log"; then
        echo "$1: $(tail -n 1 "$work/log")"
    else
        grep -vE '^#[0-9]+\s' "$work/log" | tail -n 60 >&2
        echo "error: $1 found a fault. Mend it, and keep the input in tests/fuzz/findings/$1." >&2
        return 1
    fi
}
export -f fuzz

# shellcheck disable=SC2016 # The inner shell expands them.
printf '%s\n' "${targets[@]}" | xargs -P "$JOBS" -I{} bash -c 'fuzz "$1" "$2"' fuzz {} "$seconds"
