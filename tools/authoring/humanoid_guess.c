// Names mislead in the middle of a limb: "LeftShoulder" is the collar in one file and the upper arm
// in another. So names find only the head, hands, feet and fingers, and the tree gives the rest.
#include "bone_name.h"
#include "humanoid.h"

#include <stdlib.h>
#include <string.h>

static const char CONTROLS[] = "ik pole target ctrl control mch end nub tip top";
static const char TWISTS[] = "twist roll";

typedef struct role_search {
    asset_model *model;
    bone_words *words;
    uint32_t *depths;
    int32_t *path; ///< Room for every node.
} role_search;

static bool is_named(const role_search *search, int32_t node, const char *any_of, body_side side)
{
    const bone_words *words = &search->words[node];
    return bone_words_have(words, any_of) && !bone_words_have(words, CONTROLS) &&
           !bone_words_have(words, TWISTS) && bone_words_side(words) == side;
}

/// Of the topmost nodes with such a name, the one most likely to be the skeleton's own: a joint
/// rather than a mesh, and deep rather than a control beside the root.
static int32_t find_named(const role_search *search, int32_t below, const char *any_of,
                          body_side side)
{
    const asset_model *model = search->model;
    uint32_t first = below == YURE_NONE ? 0 : model->nodes[below].rank + 1;
    uint32_t end = below == YURE_NONE ? model->node_count : first + model->nodes[below].descendants;
    int32_t best = YURE_NONE;
    uint32_t best_score = 0;
    for (uint32_t rank = first; rank < end; ++rank) {
        int32_t node = model->order[rank];
        if (!is_named(search, node, any_of, side))
            continue;
        uint32_t score =
            1 + search->depths[node] + (model->nodes[node].is_joint ? model->node_count : 0);
        if (score > best_score) {
            best = node;
            best_score = score;
        }
        rank += model->nodes[node].descendants;
    }
    return best;
}

static int32_t common_ancestor(const asset_model *model, int32_t a, int32_t b)
{
    while (a != YURE_NONE && !model_descends(model, b, a))
        a = model->nodes[a].parent;
    return a;
}

/// Lists the nodes between two, from the lower one upwards. Twist bones are left out.
static uint32_t list_between(const role_search *search, int32_t lower, int32_t upper)
{
    const model_node *nodes = search->model->nodes;
    uint32_t count = 0;
    for (int32_t at = nodes[lower].parent; at != upper && at != YURE_NONE; at = nodes[at].parent)
        if (!bone_words_have(&search->words[at], TWISTS))
            search->path[count++] = at;
    return count;
}

/// Of segments such as "thigh" and "thigh.001", keeps the upper, while two bones are left.
static uint32_t join_segments(const role_search *search, uint32_t count)
{
    int32_t *path = search->path;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; ++i) {
        bool repeats = i + 1 < count &&
                       strcmp(search->words[path[i]].text, search->words[path[i + 1]].text) == 0;
        if (!repeats || kept + count - i <= 2)
            path[kept++] = path[i];
    }
    return kept;
}

/// Fills the `parts` roles before that of a hand or a foot.
static void assign_limb(const role_search *search, int end_role, uint32_t parts, int32_t trunk)
{
    int32_t *roles = search->model->roles;
    uint32_t count = join_segments(search, list_between(search, roles[end_role], trunk));
    for (uint32_t i = 0; i < count && i < parts; ++i)
        roles[end_role - 1 - (int)i] = search->path[i];
}

static void assign_fingers(const role_search *search, int offset, body_side side)
{
    static const char *const names[FINGER_COUNT] = {"thumb", "index", "middle mid", "ring",
                                                    "little pinky"};
    const model_node *nodes = search->model->nodes;
    int32_t *roles = search->model->roles + offset;
    for (int finger = 0; finger < FINGER_COUNT; ++finger) {
        int32_t node = find_named(search, roles[ROLE_LEFT_HAND], names[finger], side);
        if (node != YURE_NONE && finger > 0 &&
            bone_words_have(&search->words[node], "metacarpal carpal palm"))
            node = nodes[node].first_child;
        for (int joint = 0; joint < FINGER_JOINTS && node != YURE_NONE; ++joint) {
            if (bone_words_have(&search->words[node], CONTROLS))
                break;
            roles[ROLE_LEFT_FINGERS + finger * FINGER_JOINTS + joint] = node;
            node = nodes[node].first_child;
        }
    }
}

static void assign_side(const role_search *search, body_side side, int32_t pelvis, int32_t chest)
{
    int offset = side == SIDE_RIGHT ? ROLE_SIDE_STRIDE : 0;
    int32_t *roles = search->model->roles;
    assign_limb(search, ROLE_LEFT_FOOT + offset, 2, pelvis);
    assign_limb(search, ROLE_LEFT_HAND + offset, 3, chest);
    assign_fingers(search, offset, side);
    roles[ROLE_LEFT_TOES + offset] =
        find_named(search, roles[ROLE_LEFT_FOOT + offset], "toe toes ball", side);
    roles[ROLE_LEFT_EYE + offset] = find_named(search, roles[ROLE_HEAD], "eye", side);
}

static void assign_spine(const role_search *search, int32_t chest)
{
    const asset_model *model = search->model;
    int32_t *roles = model->roles;
    chest = common_ancestor(model, chest, roles[ROLE_HEAD]);
    // Some rigs hang the collar bones from the neck.
    if (chest != roles[ROLE_HIPS] && bone_words_have(&search->words[chest], "neck"))
        chest = model->nodes[chest].parent;
    uint32_t count = chest == roles[ROLE_HEAD] ? 0 : list_between(search, roles[ROLE_HEAD], chest);
    if (count > 0)
        roles[ROLE_NECK] = search->path[count - 1];
    if (chest == roles[ROLE_HIPS])
        return;
    count = list_between(search, chest, roles[ROLE_HIPS]);
    roles[count < 2 ? ROLE_SPINE + count : ROLE_UPPER_CHEST] = chest;
    if (count > 0)
        roles[ROLE_SPINE] = search->path[count - 1];
    if (count > 1)
        roles[ROLE_CHEST] = search->path[(count - 1) / 2];
}

static bool assign_roles(const role_search *search)
{
    const asset_model *model = search->model;
    int32_t *roles = model->roles;
    roles[ROLE_HEAD] = find_named(search, YURE_NONE, "head", SIDE_NONE);
    roles[ROLE_LEFT_HAND] = find_named(search, YURE_NONE, "hand wrist", SIDE_LEFT);
    roles[ROLE_RIGHT_HAND] = find_named(search, YURE_NONE, "hand wrist", SIDE_RIGHT);
    roles[ROLE_LEFT_FOOT] = find_named(search, YURE_NONE, "foot ankle", SIDE_LEFT);
    roles[ROLE_RIGHT_FOOT] = find_named(search, YURE_NONE, "foot ankle", SIDE_RIGHT);
    int32_t pelvis = common_ancestor(model, roles[ROLE_LEFT_FOOT], roles[ROLE_RIGHT_FOOT]);
    int32_t chest = common_ancestor(model, roles[ROLE_LEFT_HAND], roles[ROLE_RIGHT_HAND]);
    roles[ROLE_HIPS] =
        common_ancestor(model, common_ancestor(model, pelvis, chest), roles[ROLE_HEAD]);
    if (roles[ROLE_HIPS] == YURE_NONE)
        return false;
    assign_side(search, SIDE_LEFT, pelvis, chest);
    assign_side(search, SIDE_RIGHT, pelvis, chest);
    assign_spine(search, chest);
    roles[ROLE_JAW] = find_named(search, roles[ROLE_HEAD], "jaw", SIDE_NONE);
    return model_is_humanoid(model);
}

/// A fox has "hands" and "feet" too, but its head is ahead of its hips and not above them.
static bool stands_upright(const asset_model *model)
{
    world_transform *world = model_rest_world(model);
    dvec3 hips = world[model->roles[ROLE_HIPS]].position;
    dvec3 feet = dvec3_lerp(world[model->roles[ROLE_LEFT_FOOT]].position,
                            world[model->roles[ROLE_RIGHT_FOOT]].position, 0.5);
    dvec3 spine = dvec3_unit(dvec3_sub(world[model->roles[ROLE_HEAD]].position, hips));
    free(world);
    return dvec3_dot(spine, dvec3_unit(dvec3_sub(hips, feet))) > 0.7;
}

void humanoid_guess_roles(asset_model *model)
{
    asset_pool pool = {0};
    role_search search = {
        .model = model,
        .words = pool_alloc(&pool, model->node_count, sizeof *search.words),
        .depths = pool_alloc(&pool, model->node_count, sizeof *search.depths),
        .path = pool_alloc(&pool, model->node_count, sizeof *search.path),
    };
    for (uint32_t rank = 0; rank < model->node_count; ++rank) {
        int32_t index = model->order[rank];
        const model_node *node = &model->nodes[index];
        search.words[index] = bone_name_words(node->name);
        search.depths[index] = node->parent == YURE_NONE ? 0 : search.depths[node->parent] + 1;
    }
    model->roles_guessed = assign_roles(&search) && stands_upright(model);
    for (int role = 0; !model->roles_guessed && role < ROLE_COUNT; ++role)
        model->roles[role] = YURE_NONE;
    pool_release(&pool);
}
