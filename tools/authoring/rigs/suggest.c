#include "suggest.h"

#include "authoring/bone_name.h"
#include "authoring/humanoid.h"
#include "chain_kind.h"

/// A strand with such a name is animated on purpose.
static const char BODY_WORDS[] =
    "root hip hips pelvis spine chest neck head jaw mouth lip tongue eye brow shoulder clavicle "
    "arm forearm hand finger thumb index middle ring pinky leg thigh shin calf knee foot toe toes "
    "wing feather horn twist roll weapon camera armature";

static const char CONTROL_WORDS[] = "ik pole target ctrl control mch collider";

/// Bones in a row that make a strand: off a humanoid's body, and on anything else.
enum { SHORTEST_EXTRA_STRAND = 3, SHORTEST_STRAND = 4 };

/// What is known of a node and all below it.
typedef struct subtree {
    bool has_joint, is_claimed, has_body_word, branches;
} subtree;

static void survey(const skeleton_tree *skeleton, const bool *taken, subtree *trees)
{
    for (int role = 0; role < ROLE_COUNT; ++role)
        if (skeleton->roles[role] != YURE_NONE)
            trees[skeleton->roles[role]].is_claimed = true;
    for (uint32_t rank = skeleton->node_count; rank-- > 0;) {
        int32_t index = skeleton->order[rank];
        const skeleton_node *node = &skeleton->nodes[index];
        bone_words words = bone_name_words(node->name);
        subtree *tree = &trees[index];
        tree->has_joint |= node->is_joint;
        tree->is_claimed |= taken && taken[index];
        tree->has_body_word |= bone_words_have(&words, BODY_WORDS);
        if (node->parent == YURE_NONE)
            continue;
        subtree *parent = &trees[node->parent];
        parent->has_joint |= tree->has_joint;
        parent->is_claimed |= tree->is_claimed;
        parent->has_body_word |= tree->has_body_word;
        parent->branches |= tree->branches || node->next_sibling != YURE_NONE;
    }
}

static const char *kind_of(const skeleton_tree *skeleton, int32_t index, const subtree *tree)
{
    const skeleton_node *node = &skeleton->nodes[index];
    bone_words words = bone_name_words(node->name);
    if (bone_words_have(&words, CONTROL_WORDS))
        return NULL;
    // A "stomach" with a chest above it is a spine.
    bool carries_body =
        tree->branches && tree->has_body_word && 2 * node->descendants > skeleton->node_count;
    const chain_kind *kind = chain_kind_of(node->name);
    if (kind && kind->label && !carries_body)
        return kind->label;
    uint32_t shortest = skeleton_is_humanoid(skeleton) ? SHORTEST_EXTRA_STRAND : SHORTEST_STRAND;
    bool is_strand = !tree->branches && !tree->has_body_word && node->descendants + 1 >= shortest;
    return is_strand && node->parent != YURE_NONE ? "strand" : NULL;
}

chain_suggestion *suggest_chains(const skeleton_tree *skeleton, const bool *taken,
                                 yure_arena *arena, uint32_t *count)
{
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
        int32_t index = skeleton->order[rank];
        const subtree *tree = &trees[index];
        const char *kind = tree->is_claimed || (skinned && !tree->has_joint)
                               ? NULL
                               : kind_of(skeleton, index, tree);
        if (kind)
            found[(*count)++] = (chain_suggestion){index, kind};
        bool is_hand =
            index == skeleton->roles[ROLE_LEFT_HAND] || index == skeleton->roles[ROLE_RIGHT_HAND];
        if (kind || is_hand)
            rank += skeleton->nodes[index].descendants;
    }
    return found;
}
