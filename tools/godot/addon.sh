# shellcheck shell=bash
# Sourced after common.sh by scripts that build the addon, or run a project on it.
source tools/scripts/make.sh
source tools/godot/engine.sh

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
        -Iinclude -isystem build/godot/include "${flags[@]}" tools/godot/extension/*.c \
        build/release/libyure{-config,}.a -lm \
        -Wl,--exclude-libs,ALL,--no-undefined -o "$1"
}

# is_current OUTPUT INPUT...
is_current() {
    [[ -f $1 && -z $(find "${@:2}" -newer "$1" -print -quit) ]]
}

# build_addon: brings build/godot/addons/yure up to date, after find_godot.
build_addon() {
    local addon=build/godot/addons/yure library package
    library=$addon/bin/libyure-godot.linux.$(uname -m).so
    need_build_packages
    build release yure-static yure-config-static
    dump_godot_header
    mkdir -p "$addon/bin"
    is_current "$library" build/release/libyure{,-config}.a tools/godot/{extension,addon.sh} ||
        compile_extension "$library"
    cp tools/godot/addon/* LICENSE "$addon"
    for package in cglm jsmn; do
        if [[ -f /usr/share/doc/lib$package-dev/copyright ]]; then
            cp "/usr/share/doc/lib$package-dev/copyright" "$addon/LICENSE.$package"
        fi
    done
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
