#!/usr/bin/env bash
# Checks the format, the style and the types of the page that `yure compare --html` writes.
source "$(dirname "$0")/../../common.sh"
source tools/scripts/lint.sh
source tools/scripts/node.sh

select_files '^tools/cli/report/.*\.(js|css|html)$|^tools/web/tests/report\.test\.js$' "$@"
need_npm_packages tools/web
PATH=$PWD/tools/web/node_modules/.bin:$PATH

prettier --log-level warn --check "${files[@]}"
eslint --config tools/web/eslint.config.js --max-warnings 0 tools/cli/report tools/web/tests/report.test.js
tsc --project tools/cli/report
