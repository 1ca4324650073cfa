#!/usr/bin/env bash
# Checks that the fused files compile without a warning, as C and as C++. docs/building.md says what
# that asks of their source.
source "$(dirname "$0")/../../common.sh"
source tools/scripts/lint.sh

select_files '^(runtime|include|tools/config|tools/scripts/fuse)' "$@"
need_packages gcc g++ clang
tools/fuse.sh build/fused >/dev/null
for compiler in "gcc -Wpedantic" "g++ -x c++" "clang++ -x c++"; do
    $compiler -fsyntax-only -Wall -Wextra -Wshadow -Werror build/fused/*.c ||
        fail "$compiler does not take the fused source; a line '// ---- FILE' above names the file"
done
