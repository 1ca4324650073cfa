#!/usr/bin/env bash
# Runs tsc on each folder that has a tsconfig.json.
source "$(dirname "$0")/../../common.sh"
source tools/scripts/lint.sh
source tools/scripts/node.sh

select_files '\.[cm]?[jt]s$|/tsconfig\.json$' "$@"
need_npm_packages tools/web
status=0
for project in $(project_files | grep '/tsconfig\.json$'); do
    [[ " ${files[*]}" == *" ${project%/*}/"* ]] || continue
    tools/web/node_modules/.bin/tsc --project "$project" || status=1
done
exit "$status"
