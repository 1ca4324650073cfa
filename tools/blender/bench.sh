#!/usr/bin/env bash
# Prints what sway on 192 bones adds to a frame, in Debian 12's Blender and in a current one.
source "$(dirname "$0")/../scripts/common.sh"
source tools/blender/addon.sh
source tools/blender/program.sh

build_host_zip
for program in "$(debian_blender)" $(current_blender); do
    run_blender "$program" build/blender/bench --background --threads 1 \
        --python tools/blender/benchmark.py -- "$PWD/$host_zip" | grep ' ms '
done
