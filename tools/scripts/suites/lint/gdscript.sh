#!/usr/bin/env bash
# Checks GDScript with Godot's own analyser, with its warnings as errors. Tests need no types.
source "$(dirname "$0")/../../common.sh"
source tools/scripts/lint.sh
source tools/godot/addon.sh

select_files '\.gd$' "$@"
find_godot || { say "gdscript: SKIPPED: $no_godot" && exit 0; }
build_addon

status=0
for file in "${files[@]}"; do
    if expand --tabs=4 "$file" | grep -nE '^.{101,}|[[:space:]]$' >&2; then
        say "$file: the lines above are over 100 columns, or end in a space"
        status=1
    fi
done

# Scripts name each other from the top of their project, so each project is checked in its place.
# The addon is checked in the demo.
for project in {tools,tests}/godot/**/project.godot; do
    folder=${project%/*}
    [[ ${files[*]} == *$folder/* || ($folder == */demo && ${files[*]} == */addon/*) ]] || continue
    stage_project "$folder" lint
    cp tools/godot/lint/* build/godot/lint
    [[ $folder == tools/* ]] || sed -i '/unsafe_\|untyped_/d' build/godot/lint/override.cfg
    run_godot lint --script check_scripts.gd || { say "in $folder" && status=1; }
done
exit "$status"
