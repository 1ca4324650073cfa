#!/usr/bin/env bash
# Makes the Blender add-on's zip, with a library for each desktop, and prints its path.
source "$(dirname "$0")/../scripts/common.sh"
source tools/blender/addon.sh

usage="usage: tools/blender/build.sh [--host]. With --host it is for this system alone, and quick."
case $* in
"")
    zip=build/blender/yure-blender-$(version).zip
    build_zip "$zip" desktop_library "${desktops[@]}"
    ;;
--host) zip=$host_zip && build_host_zip ;;
-h | --help) echo "$usage" && exit ;;
*) refuse "$usage" ;;
esac
echo "$PWD/$zip"
