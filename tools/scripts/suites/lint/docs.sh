#!/usr/bin/env bash
# Checks that what the pages link to, show or name exists, and that each paragraph is one line.
source "$(dirname "$0")/../../common.sh"
source tools/scripts/lint.sh

select_files '\.md$' "$@"
need_packages cmark-gfm

# Every page is read, for its headings.
{
    project_files | sed 's/^/file /'
    grep -rhoP --include='*.c' '^Test\(\K\w+, *\w+' tests | sed 's|, *|/|; s/^/test /'
    printf 'chosen %s\n' "${files[@]}"
    for page in $(project_files | grep '\.md$'); do
        echo "page $page"
        cmark-gfm --extension table --sourcepos --to xml "$page" | sed 's/^/ /'
    done
} | awk -f tools/scripts/suites/lint/docs.awk >&2
