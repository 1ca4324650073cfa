#!/usr/bin/env bash
# The test of many nodes on several threads, under ThreadSanitizer.
source "$(dirname "$0")/../common.sh"

need_packages gcc libc6-dev libcglm-dev

mkdir -p build/threads
say "Building build/threads"
gcc -std=c11 -Og -g1 -fsanitize=thread -ffp-contract=off -Dalways_inline= -D_XOPEN_SOURCE=700 \
    -D_DEFAULT_SOURCE -Iinclude -Iruntime -Itests -Itests/threads runtime/**/*.c \
    tests/runtime/scenes/{build,features,maths,play,random_rig}.c tests/support/paths.c \
    tests/runtime/node/test_threads.c -lm -o build/threads/test

# ThreadSanitizer cannot start under the wide address randomisation of some kernels.
launch=(setarch --addr-no-randomize)
"${launch[@]}" true 2>/dev/null || launch=()
"${launch[@]}" build/threads/test || fail "the test failed, or ThreadSanitizer found a race"
