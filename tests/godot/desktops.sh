# shellcheck shell=bash
# Sourced by the godot suite: runs the cross-compiled libraries, on an x86-64 host.

# expect_pinned_motion DESKTOP LIBRARY LAUNCHER...: plays the scenes of tests/cross on the addon's
# library, which holds the whole runtime. LIBRARY is what the linker takes for it.
expect_pinned_motion() {
    local folder=build/desktops/$1
    desktop_cc "$1" -Itests tests/cross/*.c "$folder/$2" -lm -o "$folder/scenes.exe"
    LD_LIBRARY_PATH=$folder "${@:3}" "$folder/scenes.exe" | tr -d '\r' |
        diff tests/cross/hashes.txt - || fail "the library for $1 moves otherwise"
    say "godot: the library for $1 gives the pinned motion"
}

check_desktops() {
    local -x WINEPREFIX=$PWD/build/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
    need_packages libc6-arm64-cross qemu-user wine wine64
    build_addon_for_all
    stage_project tests/godot/game tests
    check_cases || fail "see build/godot/tests.log"
    expect_pinned_motion linux-arm64 libyure-godot.linux-arm64.so \
        qemu-aarch64 -L /usr/aarch64-linux-gnu
    wineboot --init 2>/dev/null
    expect_pinned_motion windows-x86_64 libyure-godot.windows-x86_64.lib wine
    wineserver --wait
}
