#!/usr/bin/env bash
# Checks the layout of C and C++. To mend it: clang-format -i FILE.
source "$(dirname "$0")/../../common.sh"
source tools/scripts/lint.sh

select_files '\.(c|h|inl|cpp|hpp)$' "$@"
need_packages clang-format
clang-format --dry-run --Werror "${files[@]}"
