# Turns the NAME FIGURE lines of tools/bench.sh into Markdown, from the least figure of each name.

NF == 2 && (!($1 in least) || $2 + 0 < least[$1]) { least[$1] = $2 + 0 }

function row(title, figure, against, ratio, target, result) {
    printf "| %s | %s | %s | %s | %s | %s |\n", title, figure, against, ratio, target, result
}

function time_of(name) {
    return sprintf(least[name] < 100 ? "%.1f %s" : "%.0f %s", least[name], name ~ /-us$/ ? "µs" : "ns")
}

function verdict(is_met) {
    return is_met ? "met" : "**missed**"
}

# With `bound` "at least", the ratio is how many times as fast as `other`; else, as costly.
function compare(title, name, other, other_title, bound, target,    ratio, sense) {
    if (!(name in least && other in least)) {
        row(title, "", other_title, "", bound " " target "×", "skipped")
        return
    }
    ratio = bound == "at least" ? least[other] / least[name] : least[name] / least[other]
    sense = bound == "at least" ? "× as fast" : "× the cost"
    row(title, time_of(name), other_title ", " time_of(other),
        sprintf(ratio < 1 ? "%.2f" : "%.1f", ratio) sense, bound " " target "×",
        verdict(bound == "at least" ? ratio >= target : ratio <= target))
}

function faster(name, peers, target) {
    compare("`" name "`", name, "three-vrm/" peers, "three-vrm's `" peers "`", "at least", target)
}

function costlier(name, other, target) {
    compare("`" name "`", name, other, "`" other "`", "at most", target)
}

# A file's name as the text of a table's cell.
function plain(text) {
    gsub(/[^A-Za-z0-9 .-]/, " ", text)
    return text
}

function print_targets(    avatar, kilobytes) {
    avatar = ENVIRON["AVATAR"] == "" ? "An avatar" : plain(ENVIRON["AVATAR"])
    kilobytes = least["tail/bytes"] * least["tail/bones"] / 1024
    row("Case", "Yure", "Against", "Ratio", "Target", "Result")
    print "|---|--:|---|--:|---|---|"
    faster("game-hero", "hero", 18)
    faster("game-skirt", "hero", 10)
    faster("game-tail", "tail", 5)
    compare("`game-hero` in Godot", "godot-yure/hero", "godot-builtin/hero",
            "`SpringBoneSimulator3D`", "at least", 6)
    compare("`game-hero` in three.js", "three-yure/hero", "three-vrm/hero", "three-vrm", "at least", 6)
    compare(avatar " in three.js", "three-yure/avatar", "three-vrm/avatar", "three-vrm", "at least", 6)
    costlier("game-crowd", "game-hero", 1.3)
    costlier("game-giant", "game-hero", 1.3)
    costlier("game-far", "game-free", 1.1)
    costlier("game-rest", "game-hero", 0.1)
    compare("The worst frame of `game-kick`", "game-kick/worst-frame-us", "game-kick/median-frame-us",
            "its median", "at most", 5)
    faster("hero-jitter", "hero", 50)
    faster("hero", "hero", 60)
    costlier("hero-strand", "hero", 2)
    row("`bone`", time_of("bone"), "", "", "at most 210 ns", verdict(least["bone"] <= 210))
    row("A node of `tail`", sprintf("%.1f KB", kilobytes), "", "", "under 4 KB", verdict(kilobytes < 4))
}

# The real-time factor is the simulated seconds in a second of one core.
function mode(title, name, fps,    microseconds) {
    microseconds = least[name] * least[name "/bones"] / 1000
    printf "| %s | `%s` | %.1f µs | %.0f× |\n", title, name, microseconds, 1e6 / fps / microseconds
}

function print_modes() {
    print "| One character with | Workload | A frame | Real time |"
    print "|---|---|--:|--:|"
    mode("The defaults", "game-hero", 60)
    mode("The model `kawaii` and point contact", "hero-jitter", 60)
    mode("Those, shown by `Hold`", "hero-hold", 60)
    mode("Those, on the legacy path", "hero-legacy", 60)
    mode("Those, at 30 fps", "hero-30", 30)
    mode("Those, at 144 fps", "hero-144", 144)
    mode("Those, with automatic substeps", "hero-divided", 60)
}

END {
    print_targets()
    print ""
    print_modes()
}
