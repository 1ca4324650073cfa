# shellcheck shell=bash
# Sourced by the godot suite: holds Godot's motion against `yure simulate`, and across frame rates.

recordings=$PWD/build/godot/recordings
yure=build/release/yure

# record NAME FPS MODE: writes NAME-FPS-MODE.csv from Godot, and the same with .simulated before the
# extension from the tool. MODE is fixed, legacy, or tree for an AnimationTree. Uses `scene`.
record() {
    local base=$recordings/$1-$2-$3 flags=()
    [[ $3 == legacy ]] && flags=(--legacy)
    "$yure" simulate "${scene[@]}" --fps "$2" "${flags[@]}" >"$base.simulated.csv"
    run_godot tests --fixed-fps "$2" --quit-after 5000 record.tscn -- \
        "${scene[0]}" "${scene[2]}" "$base.simulated.csv" "$base.csv" "$3" ||
        fail "Godot could not play $1 at $2 fps"
}

# expect_agreement NAME FPS MODE: the same frames, steps and bones, each within 1 mm.
expect_agreement() {
    local base=$recordings/$1-$2-$3
    paste -d , "$base.simulated.csv" "$base.csv" | awk -F , -v label="$1 at $2 fps, $3" '
        NR > 1 {
            if ($1 != $12 || $3 != $14 || $4 != $15 || $0 ~ /,-?nan/) unlike++
            gap = 1000 * sqrt(($5 - $16)^2 + ($6 - $17)^2 + ($7 - $18)^2)
            if (gap > worst) worst = gap
        }
        END {
            printf "%s: %.4f mm from yure simulate, %d of %d rows unlike\n", label, worst, unlike, NR - 1
            exit !(NR > 1 && unlike == 0 && worst <= 1)
        }' || fail "$1 at $2 fps does not agree with yure simulate"
}

# drift NAME FPS MODE TOLERANCE: gates Godot's run against its own at 60 fps, with the tool's status.
drift() {
    local report status=0
    report=$("$yure" compare "${scene[@]}" --json --tolerance "$4" \
        --csv "$recordings/$1-60-fixed.csv" "$recordings/$1-$2-$3.csv" 2>/dev/null) || status=$?
    ((status <= 1)) || fail "yure compare could not read the recordings of $1"
    echo "$1 at $2 fps, $3: drifts $(grep -m 1 -oP '"drift\w*": *\K[0-9]+(\.[0-9]{1,2})?' <<<"$report")%"
    return "$status"
}

# check_frame_rates NAME MODEL RIG COMPONENT
check_frame_rates() {
    local scene=("$2" --rig "$3" --component "$4") fps
    for fps in 60 30 144; do
        record "$1" "$fps" fixed
        expect_agreement "$1" "$fps" fixed
    done
    for fps in 30 144; do
        drift "$1" "$fps" fixed 2.5 || fail "$1 drifts more than 2.5% at $fps fps"
    done
}

# check_modes NAME MODEL RIG COMPONENT, after check_frame_rates.
check_modes() {
    local scene=("$2" --rig "$3" --component "$4")
    record "$1" 30 legacy
    expect_agreement "$1" 30 legacy
    ! drift "$1" 30 legacy 10 || fail "the project setting did not bring legacy's drift"
    record "$1" 60 tree
    expect_agreement "$1" 60 tree
}

check_all_frame_rates() {
    rm -rf "$recordings"
    mkdir -p "$recordings"
    "$yure" bake --output "$recordings/character.glb" >/dev/null 2>&1
    check_frame_rates skirt "$PWD"/tests/cases/walk{.glb,-free.rig.json} component
    check_modes skirt "$PWD"/tests/cases/walk{.glb,-free.rig.json} component
    check_frame_rates character "$recordings/character.glb" "$PWD/tools/cli/character/rig.json" root
}
