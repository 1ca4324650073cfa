#!/usr/bin/env bash
# Checks the format of all TypeScript, JavaScript, CSS and HTML.
source "$(dirname "$0")/../../common.sh"
source tools/scripts/lint.sh
source tools/scripts/node.sh

select_files '\.([cm]?[jt]s|css|html)$' "$@"
need_npm_packages tools/web

tools/web/node_modules/.bin/prettier --log-level warn --check "${files[@]}"
