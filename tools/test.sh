#!/usr/bin/env bash
# Runs the Criterion tests, or a heavier suite from tools/scripts/suites.
source "$(dirname "$0")/scripts/common.sh"

suites=tools/scripts/suites

# A suite is NAME.sh, or a folder NAME whose scripts are its parts.
list_suites() {
    local file
    for file in "$suites"/*.sh "$suites"/*/; do basename "$file" .sh; done | sort -u
}

usage() {
    cat <<END
usage: tools/test.sh [OPTION...]            the Criterion tests, such as --filter 'clock/*'
       tools/test.sh SUITE [ARGUMENT...]    one of: $(list_suites | xargs)
       tools/test.sh SUITE/PART             one part of a suite, such as lint/shell
       tools/test.sh --suites               the suites' names, one a line
END
}

# Every part runs even if one fails, so that one run shows all that is wrong.
run_parts() {
    local suite=$1 part failed=()
    shift
    for part in "$suites/$suite"/*.sh; do
        bash "$part" "$@" || failed+=("$suite/$(basename "$part" .sh)")
    done
    ((${#failed[@]} == 0)) || fail "failed: ${failed[*]}"
}

case ${1:-} in
-h | --help) usage ;;
--suites) list_suites ;;
"" | -*)
    source tools/scripts/make.sh
    run_criterion release "$@"
    ;;
*)
    if [[ -f $suites/$1.sh ]]; then
        bash "$suites/$1.sh" "${@:2}"
    elif [[ -d $suites/$1 ]]; then
        run_parts "$@"
    else
        refuse "there is no suite '$1'; choose one of: $(list_suites | xargs)"
    fi
    ;;
esac
