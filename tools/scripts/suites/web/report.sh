#!/usr/bin/env bash
# Opens the page of `yure compare --html` in Chromium, and works its controls.
source "$(dirname "$0")/../../common.sh"
source tools/scripts/node.sh

need_packages chromium fonts-dejavu-core
need_npm_packages tools/web
tools/build.sh release yure
run_node_tests tests/web/report.test.js
