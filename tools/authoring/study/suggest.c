// A name that says "hair" is believed. Any other line must hang from the body and look loose.
#include "suggest.h"

/// Shares of the height. On a limb, shorter lines are twist bones and joints' helpers.
static const double SHORTEST_STRAND = 0.04, SHORTEST_ON_LIMB = 0.08;

/// The least study_droop of a line that hangs.
static const double HANGING = 0.5;

/// The cosine within which a line follows an arm. It then only seems to hang, as the arm slopes.
static const double ALONG_ARM = 0.85;

/// What is known of a node and all below it.
typedef struct subtree {
    bool has_joint, is_claimed;
    bool is_gathered; ///< Its parent only gathers strands.
} subtree;

bool only_gathers(const figure_study *study, int32_t node)
{
    const bone_facts *facts = &study->bones[node];
    if (facts->carries_body || facts->forks == 0)
        return false;
    const bone_facts *next = &study->bones[facts->onward];
    // A lock that splits in two has flesh of its own, and runs on as it began.
    if (facts->branches > 1)
        return facts->vertices == 0 || !facts->is_even || facts->branches > 2 ||
               next->twin != YURE_NONE || facts->kind.form == FORM_CLOTH;
    if (facts->branches == 0)
        return facts->forks > 2;
    if (facts->moves_flesh)
        return facts->weight == 0;
    // With no skin to ask, a spoke from the body's own joint is taken to hold the strand out.
    int32_t parent = study->skeleton->nodes[node].parent;
    return next->branches > 2 ||
           (facts->alike > 1 && dvec3_distance(study_place(study, node),
                                               study_place(study, parent)) < 0.01 * study->height);
}

chain_kind named_kind(const figure_study *study, int32_t node)
{
    enum { MOST_GATHERERS = 4 };
    chain_kind kind = study->bones[node].kind;
    for (int i = 0; i < MOST_GATHERERS && kind.form == FORM_UNKNOWN; ++i) {
        node = study->skeleton->nodes[node].parent;
        if (node == YURE_NONE || !only_gathers(study, node))
            break;
        if (study->bones[node].kind.label)
            kind = study->bones[node].kind;
    }
    return kind;
}

/// A twist bone runs along its limb, and a sleeve or a skirt hangs clear of it.
static bool hangs_from_limb(const figure_study *study, int32_t node)
{
    const bone_facts *facts = &study->bones[node];
    dvec3 offset = dvec3_sub(study_place(study, facts->last), study_place(study, facts->anchor));
    double clearance = dvec3_length(dvec3_across(offset, study_direction(study, facts->anchor)));
    const bool is_cuff =
        !study->bones[facts->anchor].is_leg &&
        dvec3_dot(study_direction(study, node), study_direction(study, facts->anchor)) > ALONG_ARM;
    return study_droop(study, node) > HANGING && !is_cuff && !facts->is_animated &&
           facts->is_even && facts->reach > SHORTEST_ON_LIMB * study->height &&
           clearance > SHORTEST_STRAND * study->height;
}

/// Jaws, tongues and horns are solid, and do not hang.
static bool is_loose_on_head(const figure_study *study, int32_t node)
{
    const bone_facts *facts = &study->bones[node];
    bool hangs = study_droop(study, node) > HANGING;
    if (facts->solidity < 0 && (hangs || facts->segments > 1))
        return true;
    if (hangs && facts->alike > 2)
        return true;
    if (facts->segments < 2 || (!facts->is_even && facts->segments < 4))
        return false;
    if (hangs)
        return true;
    if (facts->is_animated)
        return facts->twin != YURE_NONE;
    return study->is_upright || !study->has_motion; // An animal's animator moves its ears.
}

static bool is_loose_on_trunk(const figure_study *study, int32_t node)
{
    const bone_facts *facts = &study->bones[node];
    bool hangs = study_droop(study, node) > HANGING;
    if (facts->segments < 2)
        return hangs && (facts->solidity < 0 || facts->alike > 2);
    // A pair that forks, or that the animator spreads, is wings or fins.
    return hangs || facts->twin == YURE_NONE || (facts->is_plain && !facts->is_animated);
}

/// With no legs to go by, a pair or a long line that the clips move is the creature itself.
static bool is_loose_alone(const figure_study *study, int32_t node)
{
    const bone_facts *facts = &study->bones[node];
    return facts->is_plain && study->skeleton->nodes[node].parent != YURE_NONE &&
           facts->segments >= (facts->alike > 1 || facts->solidity < 0 ? 2 : 3) &&
           (facts->is_even || facts->segments > 4) &&
           !(facts->is_animated &&
             (facts->twin != YURE_NONE || facts->reach > study->skeleton->size / 2));
}

static bool looks_loose(const figure_study *study, int32_t node, bool is_gathered)
{
    const bone_facts *facts = &study->bones[node];
    if (facts->has_body_word || facts->segments == 0 || facts->thickness > facts->reach / 2 ||
        facts->reach + study->bones[facts->last].overhang < SHORTEST_STRAND * study->height)
        return false;
    if (study->hips == YURE_NONE)
        return is_loose_alone(study, node);
    bool is_bare = study->bones[study->hips].moves_flesh && !facts->moves_flesh;
    if (facts->anchor == YURE_NONE || (is_bare && (facts->segments < 3 || !facts->is_even)) ||
        (!is_gathered && study->skeleton->nodes[node].parent != facts->anchor))
        return false;
    switch (study->bones[facts->anchor].zone) {
    case ZONE_HEAD:
        return is_loose_on_head(study, node);
    case ZONE_LIMB:
        return hangs_from_limb(study, node);
    case ZONE_TRUNK:
        return is_loose_on_trunk(study, node) &&
               (!is_gathered || facts->solidity < 0 || study_droop(study, node) > 0);
    default:
        return false;
    }
}

static void survey(const skeleton_tree *skeleton, const bool *taken, subtree *trees)
{
    for (int role = 0; role < ROLE_COUNT; ++role)
        if (skeleton->roles[role] != YURE_NONE)
            trees[skeleton->roles[role]].is_claimed = true;
    for (uint32_t rank = skeleton->node_count; rank-- > 0;) {
        int32_t index = skeleton->order[rank], parent = skeleton->nodes[index].parent;
        subtree *tree = &trees[index];
        tree->has_joint |= skeleton->nodes[index].is_joint;
        tree->is_claimed |= taken && taken[index];
        if (parent == YURE_NONE)
            continue;
        trees[parent].has_joint |= tree->has_joint;
        trees[parent].is_claimed |= tree->is_claimed;
    }
}

/// A lone node beside the body, or one that the skin ignores, whatever it is called.
static bool is_only_a_mesh(const figure_study *study, int32_t node)
{
    const bone_facts *facts = &study->bones[node];
    bool is_ignored = study->skin.vertex_count > 0 && !facts->moves_flesh;
    return facts->segments == 0 &&
           (is_ignored || (study->hips != YURE_NONE && facts->anchor == YURE_NONE));
}

/// NULL if it is no root.
static const char *kind_of(const figure_study *study, int32_t node, subtree *trees)
{
    const skeleton_node *nodes = study->skeleton->nodes;
    const bone_facts *facts = &study->bones[node];
    if (facts->carries_body || facts->is_control)
        return NULL;
    if (only_gathers(study, node)) {
        bool is_held = trees[node].is_gathered || nodes[node].parent == facts->anchor;
        for (int32_t child = nodes[node].first_child; child != YURE_NONE;
             child = nodes[child].next_sibling)
            trees[child].is_gathered = is_held;
        return NULL;
    }
    if (trees[node].is_claimed || is_only_a_mesh(study, node))
        return NULL;
    // A "stomach" with a chest above it is a spine.
    const chain_kind kind = named_kind(study, node);
    if (kind.label && (facts->is_plain || !facts->has_body_word) &&
        (facts->kind.label || (facts->segments > 0 && !facts->has_body_word)))
        return kind.label;
    return looks_loose(study, node, trees[node].is_gathered) ? "strand" : NULL;
}

chain_suggestion *suggest_chains(const figure_study *study, const bool *taken, yure_arena *arena,
                                 uint32_t *count)
{
    const skeleton_tree *skeleton = study->skeleton;
    subtree *trees = yure_arena_array(arena, skeleton->node_count, sizeof *trees);
    chain_suggestion *found = yure_arena_array(arena, skeleton->node_count, sizeof *found);
    *count = 0;
    if (!trees || !found)
        return NULL;
    survey(skeleton, taken, trees);
    bool skinned = false;
    for (uint32_t i = 0; i < skeleton->node_count; ++i)
        skinned |= skeleton->nodes[i].is_joint;
    for (uint32_t rank = 0; rank < skeleton->node_count; ++rank) {
        int32_t node = skeleton->order[rank];
        const char *kind = skinned && !trees[node].has_joint ? NULL : kind_of(study, node, trees);
        if (kind)
            found[(*count)++] = (chain_suggestion){node, kind};
        if (kind || (taken && taken[node]))
            rank += skeleton->nodes[node].descendants;
    }
    return found;
}
