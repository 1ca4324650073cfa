#!/usr/bin/env bash
# Writes the runtime and the config library as one source file each, with their headers.
source "$(dirname "$0")/scripts/common.sh"

usage="usage: tools/fuse.sh FOLDER, which gets yure.c, yure-config.c and yure/"
case ${1:-} in
-h | --help) echo "$usage" && exit ;;
"" | -*) refuse "$usage" ;;
esac
(($# == 1)) || refuse "$usage"

folder=$(absolute "$1")
if ! mkdir -p "$folder/yure" 2>/dev/null || [[ ! -w $folder ]]; then
    refuse "cannot make the folder $folder/yure; choose another folder"
fi
[[ ! -e $folder/yure/premake5.lua && $folder != "$(pwd -P)/include" ]] ||
    refuse "$folder/yure is Yure's own source; choose another folder"

need_packages python3 cpp libcglm-dev libjsmn-dev
python3 tools/scripts/fuse.py "$folder" "$(version)"
echo "Wrote Yure $(version) to $folder: yure.c, yure-config.c and yure/"
