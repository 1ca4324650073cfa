#!/usr/bin/env bash
# Times Yure and its peers by turns, and prints the results. --update-docs also puts them in the manual.
source "$(dirname "$0")/scripts/common.sh"

usage="usage: tools/bench.sh [--rounds N] [--update-docs] [AVATAR.vrm]"
sample_avatar=../shared/assets/vrm/godette-v0.vrm
figures=build/bench/figures.txt
workloads=(game-{hero,skirt,tail,crowd,kick,rest,free,far,giant} hero tail bone
    hero-{jitter,strand,hold,legacy,30,144,divided})
rounds=5
avatar=
has_godot=true
updates_docs=false

while (($#)); do
    case $1 in
    -h | --help) echo "$usage" && exit ;;
    --rounds)
        [[ ${2:-} =~ ^[1-9][0-9]{0,2}$ ]] || refuse "--rounds takes 1 to 999, not '${2:-}'"
        rounds=$2
        shift
        ;;
    --update-docs) updates_docs=true ;;
    -* | "") refuse "there is no option '$1'; $usage" ;;
    *)
        [[ -z $avatar ]] || refuse "give one avatar only; $usage"
        avatar=$(absolute "$1")
        [[ -f $avatar ]] || refuse "there is no file '$1'; give the path of a .vrm"
        ;;
    esac
    shift
done
if [[ -z $avatar && -f $sample_avatar ]]; then avatar=$PWD/$sample_avatar; fi

describe_machine() {
    local cpu
    cpu=$(LC_ALL=C lscpu 2>/dev/null | awk -F ': +' '
        { sub(/^ +/, "", $1); field[$1] = $2 }
        END { if (field["Model name"]) print field["Model name"] " (model " field["Model"] ")" }') ||
        true
    echo "${cpu:-$(uname -m)}, $(nproc) threads, $("${CC:-cc}" --version | sed -n 1p)," \
        "Node.js $(node --version)"
}

# Each of these prints lines of NAME FIGURE.

time_yure() {
    local name options=()
    for name in "${workloads[@]}"; do options+=(--workload "$name"); done
    build/release/yure bench --lines --budget 3 "${options[@]}"
}

time_godot() {
    local status=0
    tools/godot/bench.sh || status=$?
    case $status in
    0) ;;
    77) has_godot=false ;;
    *) exit "$status" ;;
    esac
}

time_round() {
    time_yure
    tools/web/bench.sh ${avatar:+"$avatar"}
    if $has_godot; then time_godot; fi
}

tools/build.sh release yure
mkdir -p build/bench
for ((round = 1; round <= rounds; round++)); do
    say "Round $round of $rounds"
    time_round
done >"$figures"

{
    printf 'Yure %s on %s. Rounds: %d.\n\n' "$(version)" "$(describe_machine)" "$rounds"
    LC_ALL=C AVATAR=${avatar##*/} awk -f tools/bench/tables.awk "$figures"
} | tee build/bench/results.md

if $updates_docs; then
    sed -i -e '/^<!-- results -->/,/^<!-- end -->/{/^<!--/!d}' -e '/^<!-- end -->/s/^/\n/' \
        -e '/^<!-- results -->/{G;r build/bench/results.md' -e '}' docs/performance.md
fi
