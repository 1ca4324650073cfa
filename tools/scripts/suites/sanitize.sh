#!/usr/bin/env bash
# The Criterion tests, and the tool that they run, under AddressSanitizer and UBSan. Without
# arguments, each fuzz target then replays its inputs.
source "$(dirname "$0")/../common.sh"
source tools/scripts/make.sh

# Criterion ignores a test's exit code once it has passed, which is when leaks are reported. So
# reports go to files, and any file is a failure.
reports=$PWD/build/sanitize/reports
rm -rf "$reports"
mkdir -p "$reports"
export ASAN_OPTIONS="log_path='$reports/report':allocator_may_return_null=1"
export UBSAN_OPTIONS="log_path='$reports/report':print_stacktrace=1"

trap 'cat /dev/null "$reports"/* >&2' EXIT
# The manual's commands are long runs of what other tests run in short.
run_criterion sanitize "${@:---filter=!(manual/*commands*)}"
if (($# == 0)); then
    mapfile -t targets < <(fuzz_targets)
    build sanitize "${targets[@]/#/fuzz_}"
    # Each gets the others' inputs too: to it they are files of the wrong kind, or random choices.
    inputs=(tests/fuzz/{seeds,findings}/*/* tests/compatibility/*/*.json tests/cases/chain.glb)
    for target in "${targets[@]}"; do
        "build/sanitize/fuzz_$target" "${inputs[@]}" &>build/sanitize/replay.log ||
            fail "fuzz_$target failed on $(sed -n 's/^replaying //p' build/sanitize/replay.log | tail -n 1)"
    done
    say "${#targets[@]} fuzz targets replayed ${#inputs[@]} inputs"
fi
if grep -qsE 'ERROR|runtime error' /dev/null "$reports"/*; then
    fail "the sanitizers reported:"
fi
