// VRM 0.x lists roots, and everything below them sways.
#include "vrm_reader.h"

#include <math.h>
#include <stdlib.h>

/// A last bone gets a tail of this many metres, at scale 1.
static const double TAIL_LENGTH = 0.07;

typedef struct bone_group {
    const char *name;
    yure_chain_def chain; ///< Its centre and colliders.
    yure_joint_def values;
    int32_t *roots;
    uint32_t root_count;
    /// A VRM bone aims at the first child in its list, and a rig's at the one of lowest index.
    /// Where those differ, the group is given joint by joint.
    bool needs_joints;
} bone_group;

typedef struct group_reader {
    vrm_reader *file;
    bone_group *groups;
    int32_t *owners; ///< For each node: the group of the nearest root at or above it.
    const world_transform *rest;
} group_reader;

static void read_group(const group_reader *reader, int32_t index, const json_t *entry)
{
    vrm_reader *file = reader->file;
    const json_t *bones = json_object_get(entry, "bones");
    if (json_array_size(bones) == 0) {
        asset_warn(file->log, file->model->path, "%s is empty, and is skipped.", file->place);
        return;
    }
    bone_group *group = &reader->groups[index];
    group->name = gltf_text(entry, "comment");
    group->chain = vrm_begin_chain(file, entry);
    group->values = vrm_read_values(file, entry);
    group->roots = pool_alloc(&file->model->pool, json_array_size(bones), sizeof *group->roots);
    for (size_t i = 0; i < json_array_size(bones); ++i) {
        int32_t node = vrm_node(file, json_array_get(bones, i), "root");
        if (node != YURE_NONE && vrm_claim(file, node)) {
            reader->owners[node] = index;
            group->roots[group->root_count++] = node;
        }
    }
}

static void spread_owners(const group_reader *reader)
{
    const asset_model *model = reader->file->model;
    for (uint32_t rank = 0; rank < model->skeleton.node_count; ++rank) {
        int32_t index = model->skeleton.order[rank];
        const skeleton_node *node = &model->skeleton.nodes[index];
        int32_t above = node->parent == YURE_NONE ? YURE_NONE : reader->owners[node->parent];
        if (above == YURE_NONE)
            continue;
        reader->groups[above].needs_joints |=
            index < model->skeleton.nodes[node->parent].first_child;
        if (reader->owners[index] == YURE_NONE)
            reader->owners[index] = above;
        else
            asset_warn(reader->file->log, model->path,
                       "secondaryAnimation.boneGroups[%d]: the root \"%.80s\" lies below another, "
                       "and is simulated once, with this group's values.",
                       reader->owners[index], node->name);
    }
}

static float tail_length(const group_reader *reader, int32_t node)
{
    return (float)fmin(TAIL_LENGTH * world_mean_scale(&reader->rest[node]), YURE_MAX_MAGNITUDE);
}

/// From a node along first children, to a last bone or to another group's root.
static void add_strand(const group_reader *reader, int32_t first)
{
    asset_model *model = reader->file->model;
    const bone_group *group = &reader->groups[reader->owners[first]];
    yure_chain_def chain = group->chain;
    yure_joint_def *joints = NULL;
    for (int32_t node = first; node != YURE_NONE; node = model->skeleton.nodes[node].first_child) {
        joints = asset_grow(joints, chain.joint_count, sizeof *joints);
        yure_joint_def_init(&joints[chain.joint_count], sizeof *joints);
        joints[chain.joint_count++].bone = node;
        if (reader->owners[node] != reader->owners[first])
            break;
        if (model->skeleton.nodes[node].first_child == YURE_NONE)
            chain.tip_length = tail_length(reader, node);
    }
    chain.joints = pool_adopt(&model->pool, joints);
    vrm_add_chain(reader->file, chain, &group->values, group->name, first);
}

static void add_chains(const group_reader *reader, size_t group_count)
{
    const asset_model *model = reader->file->model;
    for (size_t i = 0; i < group_count; ++i) {
        bone_group *group = &reader->groups[i];
        if (group->root_count == 0 || group->needs_joints)
            continue;
        group->chain.roots = group->roots;
        group->chain.root_count = group->root_count;
        group->chain.tip_length = tail_length(reader, group->roots[0]);
        vrm_add_chain(reader->file, group->chain, &group->values, group->name, group->roots[0]);
    }
    for (int32_t node = 0; node < (int32_t)model->skeleton.node_count; ++node) {
        int32_t owner = reader->owners[node];
        int32_t parent = model->skeleton.nodes[node].parent;
        bool continues = parent != YURE_NONE && reader->owners[parent] == owner &&
                         model->skeleton.nodes[parent].first_child == node;
        if (owner != YURE_NONE && reader->groups[owner].needs_joints && !continues)
            add_strand(reader, node);
    }
}

void vrm_read_groups_0x(vrm_reader *reader, const json_t *groups)
{
    const asset_model *model = reader->model;
    asset_pool pool = {0};
    group_reader all = {reader, pool_alloc(&pool, json_array_size(groups), sizeof(bone_group)),
                        pool_alloc(&pool, model->skeleton.node_count, sizeof(int32_t)),
                        model->skeleton.rest_world};
    for (uint32_t i = 0; i < model->skeleton.node_count; ++i)
        all.owners[i] = YURE_NONE;
    for (size_t i = 0; i < json_array_size(groups); ++i) {
        vrm_set_place(reader, "boneGroups", i);
        read_group(&all, (int32_t)i, json_array_get(groups, i));
    }
    spread_owners(&all);
    add_chains(&all, json_array_size(groups));
    pool_release(&pool);
}
