# shellcheck shell=bash
# Sourced after common.sh by scripts that run Node.js.

# Any Node.js on PATH will do. Debian 12's is version 18.
need_node() {
    command -v node >/dev/null || need_packages nodejs
}

# need_npm_packages FOLDER: installs what its package-lock.json lists, unless that is there.
# The tests of tools/NAME, in tests/NAME, find those packages and the package itself through links.
need_npm_packages() {
    local installed=$1/node_modules/.installed-lock.json
    need_node
    command -v npm >/dev/null || need_packages npm
    mkdir -p build
    (
        flock 9 # Two scripts may run at once.
        if ! cmp -s "$1/package-lock.json" "$installed"; then
            say "Installing the npm packages of $1"
            (cd "$1" && npm ci --no-audit --no-fund --loglevel=error >&2)
            cp "$1/package-lock.json" "$installed"
        fi
        [[ -L $1/node_modules/yure ]] || ln -s .. "$1/node_modules/yure"
        [[ -L tests/${1##*/}/node_modules ]] || ln -s "../../$1/node_modules" "tests/${1##*/}"
    ) 9>build/.npm.lock
}

# run_node_tests FILE...: JavaScript or TypeScript, after need_npm_packages.
run_node_tests() {
    tools/web/node_modules/.bin/tsx --test --test-reporter=spec "$@"
}
