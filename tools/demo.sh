#!/usr/bin/env bash
# Builds the tool and compares the built-in character's sway across frame rates.
source "$(dirname "$0")/scripts/common.sh"

tools/build.sh release yure
build/release/yure compare --html build/report.html "$@"
printf '\nTo watch it, open %s in a browser.\n' "$PWD/build/report.html"
