#!/usr/bin/env bash
# Installs the add-on's zip in Debian 12's Blender and in a current one, and runs its tests.
# With arguments, runs only the tests whose names contain one. `interface` runs those in a window.
source "$(dirname "$0")/../common.sh"
source tools/blender/addon.sh
source tools/blender/program.sh

# check PROGRAM ARGUMENT...
check() {
    local home=build/blender/home
    rm -rf "$home"
    say "blender: $("$1" --version 2>/dev/null | grep '^Blender')"
    if [[ ${2:-} == interface ]]; then
        run_blender "$1" "$home" --enable-event-simulate --window-geometry 0 0 1280 1000 \
            --python tests/blender/interface.py -- "$host_zip"
    else
        run_blender "$1" "$home" --background --threads 1 \
            --python tests/blender/run.py -- "$host_zip" "${@:2}"
    fi >build/blender/tests.log || fail "Blender's own output is in build/blender/tests.log"
}

build_host_zip
build release yure
debian=$(debian_blender)
check "$debian" "$@"
if current=$(current_blender); then
    check "$current" "$@"
else
    say "blender: SKIPPED a current Blender: it is not in \$BLENDER, and could not be fetched"
fi
say "blender: passed"
