# shellcheck shell=bash
# Sourced after common.sh by scripts that build the addon, or run a project on it.
source tools/scripts/make.sh
source tools/scripts/desktops.sh
source tools/godot/engine.sh

addon=build/godot/addons/yure
static_libraries=(build/release/libyure{-authoring,-config,}.a)

# dump_godot_header: writes build/godot/include/gdextension_interface.h, after find_godot.
dump_godot_header() {
    local folder=build/godot/include
    [[ -s $folder/gdextension_interface.h ]] && return
    mkdir -p "$folder"
    (cd "$folder" && "$godot" --headless --dump-gdextension-interface >/dev/null) ||
        fail "$godot could not write its interface header"
}

# Yure is linked in and hidden, so the addon needs only the C library, and cannot clash with another
# extension's copy.
compile_extension() {
    local flags
    read -ra flags <<<"${CFLAGS:-} ${LDFLAGS:-}"
    "${CC:-cc}" -std=c11 -O2 -fPIC -fvisibility=hidden -ffp-contract=off -shared \
        -Wall -Wextra -Wpedantic -Wshadow -Wmissing-prototypes -Wvla \
        -Iinclude -Itools -isystem build/godot/include "${flags[@]}" \
        tools/godot/extension/{,*/}*.c "${static_libraries[@]}" -lm \
        -Wl,--exclude-libs,ALL,--no-undefined -o "$1"
}

# is_current OUTPUT INPUT...
is_current() {
    [[ -f $1 && -z $(find "${@:2}" -newer "$1" -print -quit) ]]
}

# library_of DESKTOP: prints its path in the addon.
library_of() {
    echo "bin/libyure-godot.$1.$(library_suffix "$1")"
}

# describe_extension DESKTOP...: prints yure.gdextension. It lists no library that is not there,
# since Godot would try to export it.
describe_extension() {
    local desktop class
    printf '[configuration]\n\nentry_symbol = "yure_godot_init"\ncompatibility_minimum = "%s"\n' \
        "$oldest_godot"
    printf '\n[libraries]\n\n'
    for desktop; do
        echo "${desktop/-/.single.} = \"$(library_of "$desktop")\""
    done
    printf '\n[icons]\n\nYureCollider3D = "collider.svg"\n'
    for class in Modifier3D Rig Chain; do
        echo "Yure$class = \"icon.svg\""
    done
}

# fill_addon DESKTOP...: all but their libraries.
fill_addon() {
    cp -R tools/godot/addon/. "$addon"
    echo "version=\"$(version)\"" >>"$addon/plugin.cfg"
    copy_licences "$addon"
    describe_extension "$@" >"$addon/yure.gdextension"
}

# build_addon: brings the addon up to date for this machine, after find_godot.
build_addon() {
    local library=build/godot/libyure-godot.so
    need_build_packages
    build release yure-static yure-config-static yure-authoring
    dump_godot_header
    is_current "$library" "${static_libraries[@]}" tools/godot/{extension,addon.sh} ||
        compile_extension "$library"
    rm -rf "$addon"
    mkdir -p "$addon/bin"
    cp "$library" "$addon/$(library_of "$(this_desktop)")"
    fill_addon "$(this_desktop)"
}

# build_addon_for_all: the same for every desktop, and a zip in the Asset Library's layout.
build_addon_for_all() {
    local desktop
    zip_file=build/godot/yure-godot-$(version).zip
    need_packages zip
    dump_godot_header
    rm -rf "$addon" "$zip_file"
    mkdir -p "$addon/bin"
    for desktop in "${desktops[@]}"; do
        desktop_library "$desktop" "$addon/$(library_of "$desktop")" \
            -isystem build/godot/include tools/godot/extension/{,*/}*.c
    done
    fill_addon "${desktops[@]}"
    (cd build/godot && zip -qrX "${zip_file##*/}" addons)
}

# stage_project SOURCE NAME: copies a project to build/godot/NAME, with the built addon in it.
# The two lists are what the editor would write on first opening it.
stage_project() {
    local project=build/godot/$2
    rm -rf "$project"
    mkdir -p "$project/.godot"
    cp -R "$1/." build/godot/addons "$project"
    echo res://addons/yure/yure.gdextension >"$project/.godot/extension_list.cfg"
    echo "list=[]" >"$project/.godot/global_script_class_cache.cfg"
}

# run_godot NAME ARGUMENT...: runs a staged project headless, away from the user's own settings.
# Godot exits with 0 after most errors, so any that it prints is a failure too.
run_godot() {
    local home=$PWD/build/godot/home log=build/godot/$1.log
    XDG_CONFIG_HOME=$home XDG_DATA_HOME=$home XDG_CACHE_HOME=$home \
        timeout 300 "$godot" --headless --no-header --path "build/godot/$1" "${@:2}" 2>&1 |
        tee "$log" && ! grep -qE '^(SCRIPT )?ERROR|leaked' "$log"
}
