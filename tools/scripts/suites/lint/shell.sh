#!/usr/bin/env bash
# Checks the scripts.
source "$(dirname "$0")/../../common.sh"
source tools/scripts/lint.sh

select_files '\.sh$|^\.ci/run$' "$@"
need_packages shellcheck
shellcheck --external-sources "${files[@]}"
