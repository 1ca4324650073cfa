#!/usr/bin/env bash
# Checks Python's layout with Black, lints it with Flake8, and checks its types with mypy.
source "$(dirname "$0")/../../common.sh"
source tools/scripts/lint.sh

select_files '\.py$' "$@"
need_packages black flake8 mypy

status=0
black --quiet --check --diff --line-length 100 "${files[@]}" || status=1
flake8 "${files[@]}" || status=1
if [[ ${files[*]} == *tools/blender/* ]]; then
    mypy --config-file tools/blender/mypy.ini --cache-dir build/mypy --no-error-summary \
        tools/blender/yure tools/blender/*.py || status=1
fi
if [[ ${files[*]} =~ tools/(scripts|dotnet)/ ]]; then
    mypy --strict --cache-dir build/mypy-scripts --no-error-summary tools/{scripts,dotnet}/*.py ||
        status=1
fi
exit "$status"
