# shellcheck shell=bash
# Sourced after common.sh by scripts that need a program newer than Debian 12's. It is unpacked from
# the unstable suite into a cache, and run with its own libraries: nothing of it is installed.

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

# download_unstable FOLDER PACKAGE...: fetches into FOLDER/archives, with an apt state of its own.
download_unstable() {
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
            install "${@:2}" >&2
}

# unpack_unstable CACHE FINISH PACKAGE...: makes CACHE/debian, once. Its folder root/ holds the
# packages and all that they need. `FINISH FOLDER` adds launchers. It is filled under another name,
# so that an interrupted download is never used.
unpack_unstable() {
    local partial=$1/partial
    command -v apt-get >/dev/null && mkdir -p "$1" || return 1
    (
        flock 9
        [[ -d $1/debian ]] && exit
        say "Fetching ${*:3} from Debian's unstable suite into $1, once"
        rm -rf "$partial"
        download_unstable "$partial/apt" "${@:3}" && mkdir "$partial/root" &&
            printf '%s\0' "$partial"/apt/archives/*.deb |
            xargs -0 -P "$JOBS" -I{} dpkg-deb --extract {} "$partial/root" &&
            rm -rf "$partial/apt" && "$2" "$partial" && mv "$partial" "$1/debian"
    ) 9>"$1/lock"
}

# write_launcher FOLDER PROGRAM SETUP [OPTION]: a script that runs an unpacked program on the unpacked
# libraries. The program takes their loader for its own executable, which the shell code SETUP can
# make up for: it sees $root and $loader.
write_launcher() {
    cat >"$1/$2" <<END
#!/bin/sh
root=\$(dirname "\$0")/root
lib=\$(echo "\$root"/usr/lib/*-linux-gnu)
for loader in "\$lib"/ld-linux*; do break; done
$3
exec "\$loader" --library-path "\$lib:\$lib/pulseaudio:\$lib/blas:\$lib/lapack:\$root/usr/lib" \\
    "\$root/usr/bin/$2" ${4:-} "\$@"
END
    chmod +x "$1/$2"
}
