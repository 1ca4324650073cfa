// Names mislead in the middle of a limb: "LeftShoulder" is the collar in one file and the upper arm
// in another. So names find only the head, hands, feet and fingers, and the tree gives the rest.
#include "bone_name.h"
#include "humanoid.h"

#include <string.h>

static const char CONTROLS[] = "ik pole target ctrl control mch end nub tip top";
static const char TWISTS[] = "twist roll";

typedef struct role_search {
    skeleton_tree *skeleton;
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
    const skeleton_tree *skeleton = search->skeleton;
    uint32_t first = below == YURE_NONE ? 0 : skeleton->nodes[below].rank + 1;
    uint32_t end =
        below == YURE_NONE ? skeleton->node_count : first + skeleton->nodes[below].descendants;
    int32_t best = YURE_NONE;
    uint32_t best_score = 0;
    for (uint32_t rank = first; rank < end; ++rank) {
        int32_t node = skeleton->order[rank];
        if (!is_named(search, node, any_of, side))
            continue;
        uint32_t score =
            1 + search->depths[node] + (skeleton->nodes[node].is_joint ? skeleton->node_count : 0);
        if (score > best_score) {
            best = node;
            best_score = score;
        }
        rank += skeleton->nodes[node].descendants;
    }
    return best;
}

/// Lists the nodes between two, from the lower one upwards. Twist bones are left out.
static uint32_t list_between(const role_search *search, int32_t lower, int32_t upper)
{
    const skeleton_node *nodes = search->skeleton->nodes;
    uint32_t count = 0;
    for (int32_t at = nodes[lower].parent; at != upper && at != YURE_NONE; at = nodes[at].parent)
        if (!bone_words_have(&search->words[at], TWISTS))
            search->path[count++] = at;
    return count;
}

static bool are_namesakes(const role_search *search, int32_t a, int32_t b)
{
    return strcmp(search->words[a].text, search->words[b].text) == 0;
}

/// Of segments such as "thigh" and "thigh.001", keeps the upper, while two bones are left. A name
/// that the limb's `end` has too, such as "Bone.017", says nothing.
static uint32_t join_segments(const role_search *search, uint32_t count, int32_t end)
{
    int32_t *path = search->path;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; ++i) {
        bool repeats = i + 1 < count && are_namesakes(search, path[i], path[i + 1]) &&
                       !are_namesakes(search, path[i], end);
        if (!repeats || kept + count - i <= 2)
            path[kept++] = path[i];
    }
    return kept;
}

/// Fills the `parts` roles before that of a hand or a foot.
static void assign_limb(const role_search *search, int end_role, uint32_t parts, int32_t trunk)
{
    int32_t *roles = search->skeleton->roles;
    uint32_t count =
        join_segments(search, list_between(search, roles[end_role], trunk), roles[end_role]);
    for (uint32_t i = 0; i < count && i < parts; ++i)
        roles[end_role - 1 - (int)i] = search->path[i];
}

static void assign_fingers(const role_search *search, int offset, body_side side)
{
    static const char *const names[FINGER_COUNT] = {"thumb", "index", "middle mid", "ring",
                                                    "little pinky"};
    const skeleton_node *nodes = search->skeleton->nodes;
    int32_t *roles = search->skeleton->roles + offset;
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
    int32_t *roles = search->skeleton->roles;
    assign_limb(search, ROLE_LEFT_FOOT + offset, 2, pelvis);
    assign_limb(search, ROLE_LEFT_HAND + offset, 3, chest);
    assign_fingers(search, offset, side);
    roles[ROLE_LEFT_TOES + offset] =
        find_named(search, roles[ROLE_LEFT_FOOT + offset], "toe toes ball", side);
    roles[ROLE_LEFT_EYE + offset] = find_named(search, roles[ROLE_HEAD], "eye", side);
}

static void assign_spine(const role_search *search, int32_t chest)
{
    const skeleton_tree *skeleton = search->skeleton;
    int32_t *roles = search->skeleton->roles;
    chest = skeleton_common_ancestor(skeleton, chest, roles[ROLE_HEAD]);
    // Some rigs hang the collar bones from the neck.
    if (chest != roles[ROLE_HIPS] && bone_words_have(&search->words[chest], "neck"))
        chest = skeleton->nodes[chest].parent;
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

static void name_landmark(const role_search *search, int role, const char *any_of, body_side side)
{
    int32_t node = find_named(search, YURE_NONE, any_of, side);
    if (node != YURE_NONE)
        search->skeleton->roles[role] = node;
}

static bool assign_roles(const role_search *search)
{
    const skeleton_tree *skeleton = search->skeleton;
    int32_t *roles = search->skeleton->roles;
    name_landmark(search, ROLE_HEAD, "head", SIDE_NONE);
    name_landmark(search, ROLE_LEFT_HAND, "hand wrist", SIDE_LEFT);
    name_landmark(search, ROLE_RIGHT_HAND, "hand wrist", SIDE_RIGHT);
    name_landmark(search, ROLE_LEFT_FOOT, "foot ankle", SIDE_LEFT);
    name_landmark(search, ROLE_RIGHT_FOOT, "foot ankle", SIDE_RIGHT);
    int32_t pelvis =
        skeleton_common_ancestor(skeleton, roles[ROLE_LEFT_FOOT], roles[ROLE_RIGHT_FOOT]);
    int32_t chest =
        skeleton_common_ancestor(skeleton, roles[ROLE_LEFT_HAND], roles[ROLE_RIGHT_HAND]);
    roles[ROLE_HIPS] = skeleton_common_ancestor(
        skeleton, skeleton_common_ancestor(skeleton, pelvis, chest), roles[ROLE_HEAD]);
    if (roles[ROLE_HIPS] == YURE_NONE)
        return false;
    assign_side(search, SIDE_LEFT, pelvis, chest);
    assign_side(search, SIDE_RIGHT, pelvis, chest);
    assign_spine(search, chest);
    roles[ROLE_JAW] = find_named(search, roles[ROLE_HEAD], "jaw", SIDE_NONE);
    return skeleton_is_humanoid(skeleton);
}

/// A fox has "hands" and "feet" too, but its head is ahead of its hips and not above them.
static bool stands_upright(const skeleton_tree *skeleton)
{
    const world_transform *world = skeleton->rest_world;
    dvec3 hips = world[skeleton->roles[ROLE_HIPS]].position;
    dvec3 feet = dvec3_lerp(world[skeleton->roles[ROLE_LEFT_FOOT]].position,
                            world[skeleton->roles[ROLE_RIGHT_FOOT]].position, 0.5);
    dvec3 spine = dvec3_unit(dvec3_sub(world[skeleton->roles[ROLE_HEAD]].position, hips));
    return dvec3_dot(spine, dvec3_unit(dvec3_sub(hips, feet))) > 0.7;
}

bool humanoid_guess_roles(skeleton_tree *skeleton, yure_allocator allocator)
{
    yure_arena scratch = {.allocator = allocator};
    role_search search = {
        .skeleton = skeleton,
        .words = yure_arena_array(&scratch, skeleton->node_count, sizeof *search.words),
        .depths = yure_arena_array(&scratch, skeleton->node_count, sizeof *search.depths),
        .path = yure_arena_array(&scratch, skeleton->node_count, sizeof *search.path),
    };
    bool has_room = search.words && search.depths && search.path;
    for (uint32_t rank = 0; has_room && rank < skeleton->node_count; ++rank) {
        int32_t index = skeleton->order[rank];
        const skeleton_node *node = &skeleton->nodes[index];
        search.words[index] = bone_name_words(node->name);
        search.depths[index] = node->parent == YURE_NONE ? 0 : search.depths[node->parent] + 1;
    }
    skeleton->roles_guessed = has_room && assign_roles(&search) && stands_upright(skeleton);
    for (int role = 0; !skeleton->roles_guessed && role < ROLE_COUNT; ++role)
        skeleton->roles[role] = YURE_NONE;
    yure_arena_release(&scratch);
    return has_room;
}
