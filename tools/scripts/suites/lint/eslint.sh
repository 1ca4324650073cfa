#!/usr/bin/env bash
# Runs ESLint on all TypeScript and JavaScript.
source "$(dirname "$0")/../../common.sh"
source tools/scripts/lint.sh
source tools/scripts/node.sh

select_files '\.[cm]?[jt]s$' "$@"
need_npm_packages tools/web
tools/web/node_modules/.bin/eslint --config tools/web/eslint.config.js --max-warnings 0 "${files[@]}"
