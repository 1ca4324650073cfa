#!/usr/bin/env bash
# Builds the playground into build/playground, as static files that any web server can serve.
source "$(dirname "$0")/../../scripts/common.sh"

tools/build.sh release yure
tools/web/build.sh

source=tools/web/playground
modules=tools/web/node_modules
site=build/playground
mkdir -p "$site/draco"
rm -f "$site"/example.*
build/release/yure bake -o "$site/example.glb" >/dev/null
build/release/yure rig >"$site/example.rig.json"
cp "$source"/{index.html,logo.svg} "$site"
cp "$modules"/three/examples/jsm/libs/draco/gltf/draco_{wasm_wrapper.js,decoder.wasm} "$site/draco"
"$modules/.bin/esbuild" main="$source/main.ts" style="$source/styles/style.css" --outdir="$site" \
    --bundle --format=esm --target=es2022 --minify --log-level=warning
