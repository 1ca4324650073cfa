#!/usr/bin/env bash
# Checks imports and bakes against three-vrm, three.js and Khronos's glTF validator.
source "$(dirname "$0")/../../common.sh"
source tools/scripts/node.sh

need_packages assimp-testmodels
need_npm_packages tools/web
tools/build.sh release yure
run_node_tests tests/web/assets/*.test.ts
