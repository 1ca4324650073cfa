#!/usr/bin/env bash
# Writes build/dotnet/Yure: the C# scripts, and the native library for this system. With --all it
# has one for each desktop, and is packed as build/dotnet/yure-dotnet-VERSION.zip.
source "$(dirname "$0")/../scripts/common.sh"
source tools/scripts/desktops.sh
source tools/scripts/make.sh

usage="usage: tools/dotnet/build.sh [--all]"
case $* in
"" | --all) ;;
-h | --help) echo "$usage" && exit ;;
*) refuse "$usage" ;;
esac

need_packages python3
out=build/dotnet/Yure
rm -rf "$out"
mkdir -p "$out"
python3 tools/dotnet/generate.py include/yure >"$out/Native.cs"
cp tools/dotnet/*.cs "$out"
copy_licences "$out"

if (($# == 0)); then
    need_build_packages
    build release yure-static yure-config-static
    mkdir "$out/$(this_desktop)"
    "${CC:-cc}" -shared -Wl,--whole-archive build/release/libyure{-config,}.a \
        -Wl,--no-whole-archive -lm -o "$out/$(this_desktop)/libyure_native.so"
    echo "$out"
    exit
fi

need_packages zip
for desktop in "${desktops[@]}"; do
    name=libyure_native.$(library_suffix "$desktop")
    [[ $desktop != windows-* ]] || name=${name#lib}
    mkdir "$out/$desktop"
    desktop_library "$desktop" "$out/$desktop/$name"
done
archive=yure-dotnet-$(version).zip
(cd build/dotnet && rm -f "$archive" && zip -qrX "$archive" Yure)
echo "build/dotnet/$archive"
