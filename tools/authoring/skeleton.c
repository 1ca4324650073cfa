#include "skeleton.h"

#include "unique_names.h"

#include <string.h>

void skeleton_link_children(skeleton_tree *skeleton, const int32_t *sequence)
{
    skeleton_node *nodes = skeleton->nodes;
    for (uint32_t i = 0; i < skeleton->node_count; ++i)
        nodes[i].first_child = nodes[i].next_sibling = YURE_NONE;
    for (uint32_t place = skeleton->node_count; place-- > 0;) {
        int32_t node = sequence ? sequence[place] : (int32_t)place;
        int32_t parent = nodes[node].parent;
        if ((uint32_t)parent >= skeleton->node_count)
            continue;
        nodes[node].next_sibling = nodes[parent].first_child;
        nodes[parent].first_child = node;
    }
}

static bool check_nodes(const skeleton_tree *skeleton, asset_log *log)
{
    if (skeleton->node_count > YURE_MAX_BONES)
        return asset_fail(log, skeleton->path,
                          "has %u nodes, and the limit is %d. Export one character alone.",
                          skeleton->node_count, YURE_MAX_BONES);
    for (uint32_t i = 0; i < skeleton->node_count; ++i) {
        const skeleton_node *node = &skeleton->nodes[i];
        if (node->parent < YURE_NONE || node->parent >= (int32_t)skeleton->node_count)
            return asset_fail(log, skeleton->path, "node %u: its parent %d does not exist.", i,
                              node->parent);
        if (strlen(node->name) > LONGEST_STEM)
            return asset_fail(log, skeleton->path,
                              "node %u: its name is over %d bytes long. Shorten it.", i,
                              LONGEST_STEM);
    }
    return true;
}

/// Where a bone and a mesh share a name, the bone keeps it.
static void settle_names(skeleton_tree *skeleton, yure_arena *arena)
{
    skeleton_node *nodes = skeleton->nodes;
    for (int joints = 1; joints >= 0; --joints)
        for (uint32_t i = 0; i < skeleton->node_count; ++i)
            if (nodes[i].is_joint == joints)
                name_claim(&skeleton->names, arena, i, nodes[i].name);
    for (uint32_t i = 0; i < skeleton->node_count; ++i)
        if (skeleton_find_node(skeleton, nodes[i].name) != (int32_t)i)
            nodes[i].name = name_by_index(&skeleton->names, arena, i, nodes[i].name, "node");
}

/// Lists one tree depth first, and returns the next free rank.
static uint32_t order_tree(skeleton_tree *skeleton, int32_t top, uint32_t rank)
{
    skeleton_node *nodes = skeleton->nodes;
    for (int32_t at = top;;) {
        nodes[at].rank = rank;
        skeleton->order[rank++] = at;
        if (nodes[at].first_child != YURE_NONE) {
            at = nodes[at].first_child;
            continue;
        }
        while (at != top && nodes[at].next_sibling == YURE_NONE) {
            at = nodes[at].parent;
            nodes[at].descendants = rank - 1 - nodes[at].rank;
        }
        if (at == top)
            return rank;
        at = nodes[at].next_sibling;
    }
}

static bool order_nodes(skeleton_tree *skeleton, asset_log *log)
{
    uint32_t listed = 0;
    for (uint32_t i = 0; i < skeleton->node_count; ++i)
        skeleton->nodes[i].rank = UINT32_MAX;
    for (uint32_t i = 0; i < skeleton->node_count; ++i)
        if (skeleton->nodes[i].parent == YURE_NONE)
            listed = order_tree(skeleton, (int32_t)i, listed);
    for (uint32_t i = 0; i < skeleton->node_count; ++i)
        if (skeleton->nodes[i].rank == UINT32_MAX)
            return asset_fail(
                log, skeleton->path,
                "node %u (\"%.80s\"): its parents run in a circle. Nodes must form a tree.", i,
                skeleton->nodes[i].name);
    return true;
}

bool skeleton_build(skeleton_tree *skeleton, yure_arena *arena, asset_log *log)
{
    if (!check_nodes(skeleton, log))
        return false;
    for (int role = 0; role < ROLE_COUNT; ++role)
        skeleton->roles[role] = YURE_NONE;
    settle_names(skeleton, arena);
    skeleton->order = yure_arena_array(arena, skeleton->node_count, sizeof(int32_t));
    skeleton->rest_world = yure_arena_array(arena, skeleton->node_count, sizeof(world_transform));
    return arena->failed ? asset_out_of_memory(log) : order_nodes(skeleton, log);
}

int32_t skeleton_find_node(const skeleton_tree *skeleton, const char *name)
{
    return yure_name_index_find(&skeleton->names, name);
}

bool skeleton_descends(const skeleton_tree *skeleton, int32_t node, int32_t ancestor)
{
    if (node == YURE_NONE || ancestor == YURE_NONE)
        return false;
    const skeleton_node *top = &skeleton->nodes[ancestor];
    uint32_t rank = skeleton->nodes[node].rank;
    return rank >= top->rank && rank <= top->rank + top->descendants;
}

int32_t skeleton_common_ancestor(const skeleton_tree *skeleton, int32_t a, int32_t b)
{
    while (a != YURE_NONE && !skeleton_descends(skeleton, b, a))
        a = skeleton->nodes[a].parent;
    return a;
}

void skeleton_rest_pose(const skeleton_tree *skeleton, local_transform *pose)
{
    for (uint32_t i = 0; i < skeleton->node_count; ++i)
        pose[i] = skeleton->nodes[i].rest;
}

void skeleton_compose(const skeleton_tree *skeleton, const local_transform *pose,
                      const world_transform *scene, world_transform *world)
{
    world_transform top = scene ? *scene : WORLD_IDENTITY;
    for (uint32_t rank = 0; rank < skeleton->node_count; ++rank) {
        int32_t node = skeleton->order[rank];
        int32_t parent = skeleton->nodes[node].parent;
        world[node] = world_compose(parent == YURE_NONE ? &top : &world[parent], &pose[node]);
    }
}

yure_bone_def *skeleton_bone_defs(const skeleton_tree *skeleton, yure_arena *arena)
{
    yure_bone_def *bones = yure_arena_array(arena, skeleton->node_count, sizeof *bones);
    for (uint32_t i = 0; bones && i < skeleton->node_count; ++i) {
        const skeleton_node *node = &skeleton->nodes[i];
        yure_bone_def_init(&bones[i], sizeof bones[i]);
        bones[i].name = node->name;
        bones[i].parent = node->parent;
        bones[i].rest = local_to_floats(&node->rest);
    }
    return bones;
}
