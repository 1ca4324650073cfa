#!/usr/bin/env bash
# Checks the format of the page that `yure compare --html` writes.
source "$(dirname "$0")/../../common.sh"
source tools/scripts/lint.sh
source tools/scripts/node.sh

select_files '^tools/cli/report/.*\.(js|css|html)$|^tools/web/tests/report\.test\.js$' "$@"
need_npm_packages tools/web

tools/web/node_modules/.bin/prettier --log-level warn --check "${files[@]}"
