# shellcheck shell=bash
# Sourced after common.sh by each part of the lint suite.

# Node.js's linters otherwise spend a fifth of their time on collecting garbage.
export NODE_OPTIONS="${NODE_OPTIONS:-} --max-semi-space-size=128"

# select_files REGEX [PATH...]: sets `files` to the project's files that match, among or under the
# paths if there are any. Ends the script if there is nothing to check.
select_files() {
    local pattern=$1 path
    shift
    for path; do
        [[ -e $path ]] || refuse "there is no '$path'; give paths from the top of the checkout"
    done
    mapfile -t files < <(
        if (($#)); then
            realpath --relative-to=. -- "$@" | xargs -d '\n' -I{} find {} -type f |
                sed 's|^\./||' | grep -Fxf <(project_files)
        else
            project_files
        fi | grep -E "$pattern"
    )
    ((${#files[@]})) || exit 0
    say "$(basename "$0" .sh): ${#files[@]} files"
}
