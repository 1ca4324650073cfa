# shellcheck shell=bash
# Sourced after common.sh by scripts that need Godot 4.
#
# $GODOT, or a godot on PATH, is used if it is new enough. Otherwise Debian's unstable suite is
# unpacked into a cache folder, and run with its own libraries: nothing of it is installed.

godot_cache=${YURE_GODOT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/yure/godot}
oldest_godot=4.6

# is_usable_godot PROGRAM
is_usable_godot() {
    local found
    found=$("$1" --headless --version 2>/dev/null | tail -n 1) || return 1
    [[ $found == 4.* ]] && printf '%s\n' "$oldest_godot" "$found" | sort --version-sort --check=quiet
}

# debian_mirror: prints the address from which this system gets Debian's packages.
# Before the first `apt-get update` no source has a label, so the release's name has to do.
# shellcheck disable=SC2016 # $(REPO_URI) is apt's.
debian_mirror() {
    local list=(apt-get indextargets --format '$(REPO_URI)' 'Identifier: Packages')
    {
        "${list[@]}" 'Label: Debian'
        "${list[@]}" --no-release-info 'Component: main' \
            "Release: $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)"
    } | sed -n 1p
}

# download_godot FOLDER: fetches the packages into FOLDER/archives, with an apt state of its own.
download_godot() {
    local mirror keyring=/usr/share/keyrings/debian-archive-keyring.gpg
    mirror=$(debian_mirror)
    [[ $mirror ]] || return 1
    mkdir -p "$1"/{lists,archives}/partial
    : >"$1/status"
    echo "deb [signed-by=$keyring] $mirror unstable main" >"$1/sources.list"
    cat >"$1/apt.conf" <<END
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
#clear Acquire::IndexTargets::deb::DEP-11;
Acquire::Languages "none";
APT::Sandbox::User "$(id -un)";
APT::Update::Error-Mode "any";
Dir::Cache "$1";
Dir::Etc::sourcelist "$1/sources.list";
Dir::Etc::sourceparts "-";
Dir::State::lists "$1/lists";
Dir::State::status "$1/status";
END
    apt-get -qq -c "$1/apt.conf" update >&2 &&
        apt-get -qq -c "$1/apt.conf" --yes --download-only --no-install-recommends \
            install godot godot-template-release >&2
}

# write_launcher FOLDER PROGRAM: a script that runs an unpacked program on the unpacked libraries.
# Godot takes their loader for its own executable, which YURE_GODOT_RUN_FROM moves to a folder.
write_launcher() {
    cat >"$1/$2" <<'END'
#!/bin/sh
root=$(dirname "$0")/root
libraries=$(echo "$root"/usr/lib/*-linux-gnu)
for loader in "$libraries"/ld-linux*; do break; done
if [ -n "$YURE_GODOT_RUN_FROM" ]; then
    cp "$loader" "$YURE_GODOT_RUN_FROM/game" && loader=$YURE_GODOT_RUN_FROM/game
fi
exec "$loader" --library-path "$libraries:$libraries/pulseaudio" \
    "$root/usr/bin/$(basename "$0")" "$@"
END
    chmod +x "$1/$2"
}

# Fills the cache under another name first, so that an interrupted download is never used.
fill_godot_cache() {
    local partial=$godot_cache/partial
    command -v apt-get >/dev/null || return 1
    say "Fetching Godot from Debian's unstable suite into $godot_cache (180 MB, once)"
    rm -rf "$partial" "$godot_cache/debian"
    download_godot "$partial/apt" || return 1
    mkdir "$partial/root"
    printf '%s\0' "$partial"/apt/archives/*.deb |
        xargs -0 -P "$JOBS" -I{} dpkg-deb --extract {} "$partial/root" || return 1
    rm -rf "$partial/apt"
    write_launcher "$partial" godot
    write_launcher "$partial" godot-template-release
    mv "$partial" "$godot_cache/debian"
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
        mkdir -p "$godot_cache" || return 1
        (flock 9 && { [[ -x $cached ]] || fill_godot_cache; }) 9>"$godot_cache/lock" || return 1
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
