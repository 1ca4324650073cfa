#!/usr/bin/env bash
# Builds the addon into build/godot/addons/yure, and the demo project into build/godot/demo.
# With --all, the addon has a library for each desktop, and is zipped too.
source "$(dirname "$0")/../scripts/common.sh"
source tools/godot/addon.sh

[[ $* == "" || $* == --all ]] || refuse "usage: tools/godot/build.sh [--all]"
find_godot || refuse "$no_godot"
if (($#)); then
    build_addon_for_all
    say "Wrote $zip_file"
else
    build_addon
fi
stage_project tools/godot/demo demo
say "Copy build/godot/addons into your project, or see the demo:"
say "  $godot --path build/godot/demo"
