#!/usr/bin/env bash
# Works the playground in Chromium, and runs the tool on the rigs that it saves.
source "$(dirname "$0")/../../common.sh"
source tools/scripts/node.sh

need_packages chromium fonts-dejavu-core
tools/web/playground/build.sh
run_node_tests tests/web/playground/*.test.ts
