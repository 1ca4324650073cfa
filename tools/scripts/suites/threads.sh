#!/usr/bin/env bash
# The test of many nodes on several threads, under ThreadSanitizer.
source "$(dirname "$0")/../common.sh"

need_packages gcc libc6-dev

say "Building build/threads"
tools/fuse.sh build/threads >/dev/null
gcc -std=c11 -g1 -fsanitize=thread -w -Dalways_inline= -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE \
    -DYURE_TEST_SANITIZED -Iinclude -Itests -Itests/threads build/threads/yure.c \
    tests/runtime/scenes/{build,features,maths,play,random_rig}.c tests/support/paths.c \
    tests/runtime/node/test_threads.c -lm -o build/threads/test

# ThreadSanitizer cannot start under the wide address randomisation of some kernels.
launch=(setarch --addr-no-randomize)
"${launch[@]}" true 2>/dev/null || launch=()
"${launch[@]}" build/threads/test || fail "the test failed, or ThreadSanitizer found a race"
