#!/usr/bin/env bash
# Measures how many of runtime/'s lines the Criterion tests run, and writes a page that shows which.
source "$(dirname "$0")/../common.sh"
source tools/scripts/make.sh

least_percent=95
report=build/coverage/report

need_packages gcovr
mkdir -p "$report"
rm -f build/coverage/objects/**/*.gcda
# Some tests limit the size of the tool's files, and expect its own message alone.
# Threads would race on the counters, and the manual's programs link the counting libraries.
GCOV_ERROR_FILE=/dev/null YURE_TEST_LDFLAGS=--coverage run_criterion coverage \
    --filter '!(*threads*)' "$@"

# A kernel is compiled once for each back end, and its line counts as run if any of them ran it.
gcovr --filter runtime/ --object-directory build/gmake-coverage --html-details "$report/index.html" \
    --print-summary --fail-under-line "$least_percent" \
    build/coverage/objects/coverage/yure-static ||
    fail "under $least_percent% of runtime/ is run; see $report/index.html"
