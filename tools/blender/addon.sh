# shellcheck shell=bash
# Sourced after common.sh by scripts that make the add-on's zip.
source tools/scripts/make.sh
source tools/scripts/desktops.sh

bridge_sources=(tools/blender/bridge/*.c)
bridge_flags=(-Wall -Wextra -Wpedantic -Wshadow -Wmissing-prototypes -Wvla)

# host_library DESKTOP OUTPUT ARGUMENT...: as desktop_library, from the usual build's objects.
host_library() {
    local flags
    read -ra flags <<<"${CFLAGS:-} ${LDFLAGS:-}"
    need_build_packages
    build release yure-static yure-config-static yure-authoring
    "${CC:-cc}" -std=c11 -O2 -fPIC -fvisibility=hidden -ffp-contract=off -shared -Iinclude -Itools \
        "${flags[@]}" "${@:3}" build/release/libyure{-authoring,-config,}.a -lm -o "$2"
}

# build_zip OUTPUT LINK DESKTOP...: packs the add-on, with a library from LINK for each desktop.
build_zip() {
    local zip=$PWD/$1 folder=${1%.zip}/yure desktop
    need_packages zip
    rm -rf "$zip" "$folder"
    mkdir -p "$folder/lib"
    for desktop in "${@:3}"; do
        "$2" "$desktop" "$folder/lib/yure.$desktop.$(library_suffix "$desktop")" \
            "${bridge_flags[@]}" "${bridge_sources[@]}"
    done
    cp tools/blender/bridge/bridge.h "$folder/lib"
    cp tools/blender/yure/*.py "$folder"
    sed "s/(0, 0, 0),.*/($(version | sed 's/\./, /g')),/" tools/blender/yure/__init__.py \
        >"$folder/__init__.py"
    copy_licences "$folder"
    (cd "$folder/.." && zip --quiet --recurse-paths "$zip" yure)
}

host_zip=build/blender/yure-blender-host.zip

build_host_zip() {
    build_zip "$host_zip" host_library "$(this_desktop)"
}
