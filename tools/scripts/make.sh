# shellcheck shell=bash
# Sourced after common.sh by scripts that compile the project through Premake.

need_build_packages() {
    local packages=(gcc libc6-dev make libcglm-dev libjansson-dev libjsmn-dev libcsv-dev
        libmeshoptimizer-dev libassimp-dev)
    command -v premake5 >/dev/null || packages+=(premake4)
    need_packages "${packages[@]}" "$@"
}

premake_command() {
    command -v premake5 || echo premake4
}

# generate CONFIGURATION: writes build/gmake-CONFIGURATION, and the embedded files to build/generated.
generate() {
    local output
    output=$("$(premake_command)" --file=premake5.lua --yure-only="$1" gmake 2>&1) ||
        fail "Premake failed: $output"
}

# changed STAMP TEXT: whether TEXT differs from the last time, which the file STAMP remembers.
changed() {
    local before=$2
    if [[ -f $1 ]]; then before=$(<"$1"); fi
    printf '%s\n' "$2" >"$1"
    [[ $before != "$2" ]]
}

# Make notices a changed source, but neither a changed flag nor a deleted source.
discard_stale_output() {
    local folder=build/$1 makefile project flags
    mkdir -p "$folder/stamps"
    for makefile in "build/gmake-$1"/*.make; do
        project=$(basename "$makefile" .make)
        flags="$(grep -E '(FLAGS|DEFINES|INCLUDES|LIBS) *\+=' "$makefile" | cksum)"
        flags+=" ${CC:-} ${CFLAGS:-} ${CPPFLAGS:-} ${LDFLAGS:-}"
        if changed "$folder/stamps/$project" "$flags"; then
            rm -rf "$folder/objects/$1/$project"
        fi
    done
    if changed "$folder/stamps/sources" "$(grep -ho '[^ ]*\.c$' "build/gmake-$1"/*.make | cksum)"; then
        find "$folder" -maxdepth 1 -type f \( -name 'lib*' -o -executable \) -delete
    fi
}

# build CONFIGURATION PROJECT...: brings those projects of premake5.lua up to date.
build() {
    mkdir -p build
    (
        flock 9 # Two scripts may run at once.
        generate "$1"
        discard_stale_output "$1"
        for project in "${@:2}"; do
            [[ -f build/gmake-$1/$project.make ]] || refuse "premake5.lua has no project '$project'"
        done
        make -s -C "build/gmake-$1" -j"$JOBS" config="$1" "${@:2}" >/dev/null
    ) 9>"build/.$1.lock"
}

# run_criterion CONFIGURATION [OPTION...]: builds the tests and the tool, and runs the tests.
run_criterion() {
    need_build_packages libcriterion-dev assimp-testmodels
    say "Building build/$1"
    build "$1" yure yure-reference yure-scenes yure-tests
    "build/$1/yure-tests" --jobs "$JOBS" "${@:2}"
}

# declared_functions HEADER...: prints the names of their public functions, sorted.
declared_functions() {
    grep -h '^YURE_API' "$@" | grep -oE 'yure_[a-z0-9_]+\(' | tr -d '(' | sort
}

# fuzz_targets: prints their names, each of which is in tests/fuzz/fuzz_NAME.c.
fuzz_targets() {
    basename -s .c tests/fuzz/fuzz_*.c | cut -c 6-
}

# clang_version: prints its major version, which Debian's related packages have in their names.
clang_version() {
    clang -dumpversion | cut -d . -f 1
}
