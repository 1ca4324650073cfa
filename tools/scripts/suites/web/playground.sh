#!/usr/bin/env bash
# Works the playground in Chromium, and runs the tool on the rigs that it saves.
source "$(dirname "$0")/../../common.sh"

need_packages chromium fonts-dejavu-core
tools/web/playground/build.sh
cd tools/web
npx tsx --test --test-reporter=spec tests/playground/*.test.ts
