# shellcheck shell=bash
# Sourced after common.sh by scripts that run Node.js.

# Any Node.js on PATH will do. Debian 12's is version 18.
need_node() {
    command -v node >/dev/null || need_packages nodejs
}

# need_npm_packages FOLDER: installs what its package-lock.json lists, unless that is there.
need_npm_packages() {
    local installed=$1/node_modules/.installed-lock.json
    need_node
    command -v npm >/dev/null || need_packages npm
    cmp -s "$1/package-lock.json" "$installed" && return
    say "Installing the npm packages of $1"
    (cd "$1" && npm ci --no-audit --no-fund --loglevel=error >&2)
    cp "$1/package-lock.json" "$installed"
}
