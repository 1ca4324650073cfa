#!/usr/bin/env bash
# Builds the npm package into tools/web/dist. `npm pack` in tools/web runs this first.
source "$(dirname "$0")/../scripts/common.sh"
source tools/scripts/node.sh

need_packages make pkgconf libcglm-dev libjsmn-dev clang lld wasi-libc libclang-rt-dev-wasm32
need_npm_packages tools/web
make --silent --jobs "$JOBS" --file tools/web/wasm/Makefile >&2

cd tools/web
inputs=(../../build/web/yure.wasm src build.sh package-lock.json)
[[ -f dist/index.js && -z $(find "${inputs[@]}" -newer dist/index.js) ]] && exit
rm -rf dist
mkdir dist
{
    cat ../../LICENSE
    # What the module is compiled with, but for compiler-rt, whose licence asks for no notice there.
    for package in libcglm-dev libjsmn-dev wasi-libc; do
        printf '\n\nThe WebAssembly in this package includes parts of %s:\n\n' "$package"
        cat "/usr/share/doc/$package/copyright"
    done
} >dist/LICENSE
node_modules/.bin/tsc --project src

# The module goes into the script as text, so that no bundler or server needs to be told of it.
node_modules/.bin/esbuild src/index.ts --bundle --format=esm --target=es2022 --external:three \
    --alias:yure.wasm=../../build/web/yure.wasm --loader:.wasm=base64 --main-fields=module \
    --log-level=warning --outfile=dist/index.js
