#!/usr/bin/env bash
# Tests the npm package under Node.js: against the tool and three-vrm, and from its tarball.
source "$(dirname "$0")/../../common.sh"
source tools/scripts/node.sh

tools/build.sh release yure
tools/web/build.sh
run_node_tests tests/web/package/*.test.ts
