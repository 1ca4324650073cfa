#!/usr/bin/env bash
# Tests the npm package under Node.js: against the tool and three-vrm, and from its tarball.
source "$(dirname "$0")/../../common.sh"

tools/build.sh release yure
tools/web/build.sh
cd tools/web
npx tsx --test --test-reporter=spec tests/package/*.test.ts
