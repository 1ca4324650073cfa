#!/usr/bin/env bash
# Redraws the pictures of docs/tuning.md with today's solver.
source "$(dirname "$0")/../scripts/common.sh"

tools/build.sh release yure-static
"${CC:-cc}" -std=c11 -Iinclude tools/pictures/*.c build/release/libyure.a -lm -o build/pictures
cd docs/images
../../build/pictures
