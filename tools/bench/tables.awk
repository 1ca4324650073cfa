# Turns the NAME FIGURE lines of tools/bench.sh into Markdown, from the least figure of each name.

NF == 2 && (!($1 in least) || $2 + 0 < least[$1]) { least[$1] = $2 + 0 }

function row(title, figure, against, ratio, target, result) {
    printf "| %s | %s | %s | %s | %s | %s |\n", title, figure, against, ratio, target, result
}

function nanoseconds(name) {
    return sprintf(least[name] < 100 ? "%.1f ns" : "%.0f ns", least[name])
}

function verdict(is_met) {
    return is_met ? "met" : "**missed**"
}

function why_skipped(name, other) {
    if (name ~ /^godot/ && !(name in least))
        return "no Godot"
    if (name == "model" && !(name in least))
        return "no avatar was given"
    if (name ~ /\/(sse2|avx2)$/ && !(name in least))
        return "no such back end here"
    if (!(name in least && other in least))
        return "no figure"
    if ((name "/bones") in least && (other "/bones") in least && other ~ /^three-vrm/ &&
        least[name "/bones"] != least[other "/bones"])
        return "Yure has " least[name "/bones"] " joints, three-vrm " least[other "/bones"]
    return ""
}

# With `bound` "at least", the ratio is how many times as fast as `other`; else, as costly.
function compare(title, name, other, other_title, bound, target,    reason, ratio, sense) {
    reason = why_skipped(name, other)
    if (reason != "") {
        row(title, "", other_title, "", bound " " target "×", "skipped: " reason)
        return
    }
    ratio = bound == "at least" ? least[other] / least[name] : least[name] / least[other]
    sense = bound == "at least" ? "× as fast" : "× the cost"
    row(title, nanoseconds(name), other_title ", " nanoseconds(other),
        sprintf(ratio < 10 ? "%.2f" : "%.1f", ratio) sense, bound " " target "×",
        verdict(bound == "at least" ? ratio >= target : ratio <= target))
}

function faster(title, name, other, other_title, target) {
    compare(title, name, other, other_title, "at least", target)
}

function costlier(title, name, other, target) {
    compare(title, name, other, "`" other "`", "at most", target)
}

# A file's name as the text of a table's cell.
function plain(text) {
    gsub(/[^A-Za-z0-9 .-]/, " ", text)
    return text
}

function print_targets(    avatar) {
    avatar = "An avatar"
    if ("model" in least)
        avatar = avatar " of " least["model/bones"] " joints, " plain(ENVIRON["AVATAR"])

    row("Case", "Yure", "Against", "Ratio", "Target", "Result")
    print "|---|--:|---|--:|---|---|"
    faster("`hero`", "hero", "three-vrm/hero", "three-vrm", 60)
    costlier("`hero-jitter`", "hero-jitter", "hero", 1.9)
    faster("`hero` on SSE2", "hero/sse2", "three-vrm/hero", "three-vrm", 35)
    faster("`skirt`", "skirt", "three-vrm/skirt", "three-vrm without links", 40)
    faster("`tail`", "tail", "three-vrm/tail", "three-vrm", 10)
    faster("`hero-vrm`", "hero-vrm", "three-vrm/hero", "three-vrm", 40)
    faster(avatar, "model", "three-vrm/avatar", "three-vrm", 15)
    costlier("`crowd`", "crowd", "hero", 2)
    costlier("`crowd-2000`", "crowd-2000", "crowd", 1.3)
    faster("`crowd-2-threads`", "crowd-2-threads", "crowd", "`crowd`", 1.7)
    costlier("`hero-30`", "hero-30", "hero", 1.9)
    costlier("`hero-144`", "hero-144", "hero", 1.9)
    costlier("`hero-local`", "hero-local", "hero", 1.6)
    costlier("`hero-far`", "hero-far", "hero", 1.5)
    faster("`hero-free` on AVX2", "hero-free/avx2", "hero-free/scalar", "scalar", 3)
    costlier("`skirt-swept`", "skirt-swept", "skirt", 4)
    costlier("`hero-asleep`", "hero-asleep", "hero", 0.5)
    faster("`hero` in Godot", "godot-yure/hero", "godot-builtin/hero", "`SpringBoneSimulator3D`", 6)
    faster("`hero` in three.js", "three-yure/hero", "three-vrm/hero", "three-vrm", 6)
    row("A node of `hero`", sprintf("%.0f bytes a bone", least["hero/bytes"]), "", "",
        "at most 128", verdict(least["hero/bytes"] <= 128))
    row("Building its rig", sprintf("%.2f ms", least["hero/build-ms"]), "", "",
        "under 1 ms", verdict(least["hero/build-ms"] < 1))
}

function print_worst_frame() {
    printf "The slowest frame of `skirt-worst` takes %.0f µs, and that of `skirt-swept` %.0f µs.\n",
        least["skirt-worst/worst-frame-us"], least["skirt-swept/worst-frame-us"]
}

# The cost is a whole frame's. The real-time factor is the simulated seconds in a second of one core.
function mode(title, name, fps,    microseconds) {
    microseconds = least[name] * least[name "/bones"] / 1000
    printf "| %s | `%s` | %.1f µs | %.0f× |\n", title, name, microseconds, 1e6 / fps / microseconds
}

function print_modes() {
    print "| Mode | Workload | A frame | Real time |"
    print "|---|---|--:|--:|"
    mode("Smooth", "hero-jitter", 60)
    mode("Hold", "hero-hold", 60)
    mode("Legacy", "hero-legacy", 60)
    mode("Slow motion", "hero-144", 144)
    mode("Double speed", "hero-30", 30)
    mode("Automatic substeps", "hero-divided", 60)
    mode("Sleep", "hero-asleep", 60)
    mode("Point contact, plain links", "skirt", 60)
    mode("Convergence", "skirt-converged", 60)
    mode("Explicit links", "skirt-explicit", 60)
    mode("Swept contact", "skirt-swept", 60)
}

END {
    print_targets()
    print ""
    print_worst_frame()
    print ""
    print_modes()
}
