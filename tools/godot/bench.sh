#!/usr/bin/env bash
# Times the hero workload in Godot's release template, and prints NAME NS_PER_BONE_FRAME for the
# built-in spring bones and for Yure. Exits 77 if Godot cannot be had.
source "$(dirname "$0")/../scripts/common.sh"
source tools/godot/addon.sh

skip() {
    say "$*"
    exit 77
}

find_godot || skip "$no_godot"
find_godot_template ||
    skip "Godot's release template is not in \$GODOT_TEMPLATE or on PATH, and could not be fetched"
build_addon
stage_project tools/godot/bench bench
# A script that fails leaves Godot running, so --quit-after bounds the frames.
run_as_game build/godot/bench --headless --no-header --fixed-fps 60 --quit-after 10000 |
    grep '^godot-' || fail "the benchmark gave no figures"
