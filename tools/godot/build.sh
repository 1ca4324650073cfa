#!/usr/bin/env bash
# Builds the addon into build/godot/addons/yure, and the demo project into build/godot/demo.
source "$(dirname "$0")/../scripts/common.sh"
source tools/godot/addon.sh

(($# == 0)) || refuse "usage: tools/godot/build.sh"
find_godot || refuse "$no_godot"
build_addon
stage_project tools/godot/demo demo
say "Copy build/godot/addons into your project, or see the demo:"
say "  $godot --path build/godot/demo"
