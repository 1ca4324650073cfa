#!/usr/bin/env bash
# Checks that includes run one way: no circle among files or folders, and none up the layers.
source "$(dirname "$0")/../../common.sh"

# Each may use those after it.
layers=(tools/cli tools/formats tools/authoring tools/config)

# Prints "FILE INCLUDED" for each quoted include. A bare name is beside the file, and a path starts
# from tools/ or runtime/.
list_includes() {
    project_files | grep -E '^(tools|runtime)/.*\.(c|h|inl)$' | xargs grep -H '^#include "' |
        sed -E 's|^(.*)/([^/]*):#include "([^/"]*)".*|\1/\2 \1/\3|
                s|^([^/]*)/(.*):#include "([^"]*)".*|\1/\2 \1/\3|'
}

# check WHAT: reads pairs, and fails with the members of a circle among them.
check() {
    local circle
    circle=$(tsort 2>&1 >/dev/null) || fail "includes run in a circle among $1:"$'\n'"$circle"
}

includes=$(list_includes)
check files <<<"$includes"

# The runtime's back ends compile kernels that lie beside their stages, and stages call each other.
# So there only headers count.
grep -vE '^runtime/[^ ]*\.(c|inl) ' <<<"$includes" | sed -E 's#/[^/ ]*( |$)#\1#g' | check folders

{
    sed -E 's#([^/ ]*/[^/ ]*)[^ ]*#\1#g' <<<"$includes" | grep '^tools/'
    for ((i = 1; i < ${#layers[@]}; ++i)); do echo "${layers[i - 1]} ${layers[i]}"; done
} | check "the layers (${layers[*]})"
