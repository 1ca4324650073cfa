# shellcheck shell=bash
# Sourced after common.sh by scripts that need Godot 4.
#
# $GODOT, or a godot on PATH, is used if it is new enough. Otherwise Debian's unstable suite's is.
source tools/scripts/unstable.sh

godot_cache=${YURE_GODOT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/yure/godot}
oldest_godot=4.6

# is_usable_godot PROGRAM
is_usable_godot() {
    local found
    found=$("$1" --headless --version 2>/dev/null | tail -n 1) || return 1
    [[ $found == 4.* ]] && printf '%s\n' "$oldest_godot" "$found" | sort --version-sort --check=quiet
}

# Godot takes the loader for its own executable, which YURE_GODOT_RUN_FROM moves to a folder.
# shellcheck disable=SC2016 # The launcher expands it.
write_launchers() {
    local setup='if [ -n "$YURE_GODOT_RUN_FROM" ]; then
    cp "$loader" "$YURE_GODOT_RUN_FROM/game" && loader=$YURE_GODOT_RUN_FROM/game
fi'
    write_launcher "$1" godot "$setup" && write_launcher "$1" godot-template-release "$setup"
}

# find_program NAME CHOSEN: prints the path of CHOSEN, of NAME on PATH, or of NAME in the cache.
find_program() {
    local cached=$godot_cache/debian/$1
    if [[ $2 ]]; then
        is_usable_godot "$2" || refuse "'$2' is not Godot $oldest_godot or later; unset it to fetch one"
        command -v "$2"
    elif is_usable_godot "$1"; then
        command -v "$1"
    else
        unpack_unstable "$godot_cache" write_launchers godot godot-template-release || return 1
        is_usable_godot "$cached" && echo "$cached"
    fi
}

# find_godot: sets `godot` to the editor. Returns 1 if it cannot be had.
find_godot() {
    # shellcheck disable=SC2034 # For the caller.
    godot=$(find_program godot "${GODOT:-}") || { (($? == 1)) && return 1 || exit 2; }
}

# find_godot_template: sets `godot_template` to the release export template, likewise.
find_godot_template() {
    # shellcheck disable=SC2034 # For the caller.
    godot_template=$(find_program godot-template-release "${GODOT_TEMPLATE:-}") ||
        { (($? == 1)) && return 1 || exit 2; }
}

# shellcheck disable=SC2034 # For the caller.
no_godot="Godot $oldest_godot or later is not in \$GODOT or on PATH, and could not be fetched"

# run_as_game FOLDER ARGUMENT...: runs the release template, after find_godot_template. A template
# loads only the project, or the pack game.pck, that lies beside its executable.
run_as_game() {
    if [[ $godot_template == "$godot_cache"/* ]]; then
        YURE_GODOT_RUN_FROM=$1 "$godot_template" "${@:2}"
    else
        cp "$godot_template" "$1/game" && "$1/game" "${@:2}"
    fi
}
