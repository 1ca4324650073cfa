#include "suggest.h"

#include "bone_name.h"
#include "chain_kind.h"
#include "humanoid.h"

#include <stdlib.h>

/// A strand with such a name is animated on purpose.
static const char BODY_WORDS[] =
    "root hip hips pelvis spine chest neck head jaw mouth lip tongue eye brow shoulder clavicle "
    "arm "
    "forearm hand finger thumb index middle ring pinky leg thigh shin calf knee foot toe toes wing "
    "feather horn twist roll weapon camera armature";

static const char CONTROL_WORDS[] = "ik pole target ctrl control mch collider";

/// Bones in a row that make a strand: off a humanoid's body, and on anything else.
enum { SHORTEST_EXTRA_STRAND = 3, SHORTEST_STRAND = 4 };

/// What is known of a node and all below it.
typedef struct subtree {
    bool has_joint, is_claimed, has_body_word, branches;
} subtree;

static subtree *survey(const asset_model *model, const bool *taken)
{
    subtree *trees = asset_alloc(model->node_count, sizeof *trees);
    for (int role = 0; role < ROLE_COUNT; ++role)
        if (model->roles[role] != YURE_NONE)
            trees[model->roles[role]].is_claimed = true;
    for (uint32_t rank = model->node_count; rank-- > 0;) {
        int32_t index = model->order[rank];
        const model_node *node = &model->nodes[index];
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
    return trees;
}

static const char *kind_of(const asset_model *model, int32_t index, const subtree *tree)
{
    const model_node *node = &model->nodes[index];
    bone_words words = bone_name_words(node->name);
    if (bone_words_have(&words, CONTROL_WORDS))
        return NULL;
    // A "stomach" with a chest above it is a spine.
    bool carries_body =
        tree->branches && tree->has_body_word && 2 * node->descendants > model->node_count;
    const chain_kind *kind = chain_kind_of(node->name);
    if (kind && kind->label && !carries_body)
        return kind->label;
    uint32_t shortest = model_is_humanoid(model) ? SHORTEST_EXTRA_STRAND : SHORTEST_STRAND;
    bool is_strand = !tree->branches && !tree->has_body_word && node->descendants + 1 >= shortest;
    return is_strand && node->parent != YURE_NONE ? "strand" : NULL;
}

chain_suggestion *suggest_chains(const asset_model *model, const bool *taken, uint32_t *count)
{
    subtree *trees = survey(model, taken);
    bool skinned = false;
    for (uint32_t i = 0; i < model->node_count; ++i)
        skinned |= model->nodes[i].is_joint;
    chain_suggestion *found = NULL;
    *count = 0;
    for (uint32_t rank = 0; rank < model->node_count; ++rank) {
        int32_t index = model->order[rank];
        const subtree *tree = &trees[index];
        const char *kind =
            tree->is_claimed || (skinned && !tree->has_joint) ? NULL : kind_of(model, index, tree);
        if (kind) {
            found = asset_grow(found, *count, sizeof *found);
            found[(*count)++] = (chain_suggestion){index, kind};
        }
        bool is_hand =
            index == model->roles[ROLE_LEFT_HAND] || index == model->roles[ROLE_RIGHT_HAND];
        if (kind || is_hand)
            rank += model->nodes[index].descendants;
    }
    free(trees);
    return found;
}
