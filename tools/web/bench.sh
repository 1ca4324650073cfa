#!/usr/bin/env bash
# Times three-vrm and the npm package, and prints "NAME NS_PER_BONE_FRAME".
# usage: tools/web/bench.sh [AVATAR.vrm]
source "$(dirname "$0")/../scripts/common.sh"

avatar=()
if (($#)); then
    avatar=("$(absolute "$1")")
    [[ -f ${avatar[0]} ]] || refuse "there is no file '$1'; give the path of a .vrm"
fi
tools/web/build.sh
cd tools/web

# Bundled, so that no TypeScript loader is in the process that is timed.
node_modules/.bin/esbuild bench/main.ts --bundle --platform=node --format=esm --log-level=warning \
    --outfile=../../build/web/bench.mjs
node ../../build/web/bench.mjs "${avatar[@]}"
