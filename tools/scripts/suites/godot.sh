#!/usr/bin/env bash
# Runs the addon in a headless Godot. With an argument, runs only the cases whose names contain it.
# With --all, builds the addon for each desktop instead, and runs what can be run here.
source "$(dirname "$0")/../common.sh"
source tools/godot/addon.sh
source tests/godot/desktops.sh
source tests/godot/frame_rates.sh

# The cases provoke warnings, and check each one, so those are not shown.
check_cases() {
    run_godot tests --fixed-fps 60 --quit-after 100000 -- "$@" |
        sed -E '/^(WARNING:|\s+(at:|GDScript backtrace|\[[0-9]))/d' &&
        grep -q ' tests, 0 failed' build/godot/tests.log
}

check_library_stands_alone() {
    local library needs exports
    library=$(echo build/godot/addons/yure/bin/*.so)
    needs=$(objdump -p "$library" | awk '$1 == "NEEDED" && $2 !~ /^(lib[cm]\.|ld-linux)/ { print $2 }')
    exports=$(nm --dynamic --defined-only --just-symbols "$library")
    [[ -z $needs ]] || fail "the addon needs $needs"
    [[ $exports == yure_godot_init ]] || fail "the addon exports $exports"
}

# In a project that has never been opened, so the editor must find the addon by itself.
check_editor() {
    stage_project tests/godot/editor editor
    rm -r build/godot/editor/.godot
    cp "$recordings/character.glb" build/godot/editor
    run_godot editor --editor --quit-after 10000 main.tscn -- probe | grep -E '^(editor|FAILED)|ERROR' &&
        grep -q '^editor: as expected' build/godot/editor.log
}

check_exported_game() {
    local game=$PWD/build/godot/exported
    if ! find_godot_template; then
        say "godot: SKIPPED the exported game: there is no release template"
        return
    fi
    rm -rf "$game"
    mkdir -p "$game"
    run_godot editor --export-pack Linux "$game/game.pck" >/dev/null &&
        cp build/godot/addons/yure/bin/*.so "$game" &&
        run_as_game "$game" --headless --no-header --fixed-fps 60 --quit-after 100 |
        grep '^exported game'
}

check_export_without_library() {
    run_godot editor --export-pack Web "$PWD/build/godot/exported/web.pck" >/dev/null &&
        [[ $(grep -c '^WARNING.*library' build/godot/editor.log) == 1 ]] &&
        grep '^WARNING: Yure: There is no library for the preset "Web"' build/godot/editor.log
}

check_demo() {
    stage_project tools/godot/demo demo
    run_godot demo --fixed-fps 60 --quit-after 300 && [[ ! -s build/godot/demo.log ]]
}

find_godot || { say "godot: SKIPPED: $no_godot" && exit 0; }
if [[ $* == --all ]]; then
    check_desktops
    exit
fi
build_addon
stage_project tests/godot/game tests
check_cases "$@" || fail "see build/godot/tests.log"
(($# == 0)) || exit 0

build release yure
check_all_frame_rates
check_library_stands_alone
check_editor || fail "the editor test failed; see build/godot/editor.log"
check_exported_game || fail "the exported game failed; see build/godot/editor.log"
check_export_without_library || fail "no one clear message; see build/godot/editor.log"
check_demo || fail "the demo does not run cleanly"
say "godot: passed"
