#!/usr/bin/env bash
# Runs tsc on each folder of the source that has a tsconfig.json. Tests are only linted.
source "$(dirname "$0")/../../common.sh"
source tools/scripts/lint.sh
source tools/scripts/node.sh

select_files '\.[cm]?[jt]s$|/tsconfig\.json$' "$@"
need_npm_packages tools/web
status=0
for project in $(project_files | grep '^tools/.*/tsconfig\.json$'); do
    [[ " ${files[*]}" == *" ${project%/*}/"* ]] || continue
    tools/web/node_modules/.bin/tsc --project "$project" || status=1
done
exit "$status"
