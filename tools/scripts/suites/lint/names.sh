#!/usr/bin/env bash
# Checks that no file name occurs twice in runtime/: Unreal's build tool refuses that.
source "$(dirname "$0")/../../common.sh"

twice=$(find runtime -type f -printf '%f\n' | sort --ignore-case | uniq --repeated --ignore-case)
[[ -z $twice ]] || fail "more than one file in runtime/ is named: $(xargs <<<"$twice")"
