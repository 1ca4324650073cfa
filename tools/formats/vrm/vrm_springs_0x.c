// VRM 0.x lists roots, and everything below them sways.
#include "vrm_reader.h"

static void read_group(vrm_reader *reader, const json_t *entry)
{
    const json_t *bones = json_object_get(entry, "bones");
    if (json_array_size(bones) == 0) {
        asset_warn(reader->log, reader->model->path, "%s is empty, and is skipped.", reader->place);
        return;
    }
    vrm_joint root = {.spring = vrm_add_spring(reader, entry, gltf_text(entry, "comment"))};
    root.values = vrm_read_values(reader, entry);
    for (size_t i = 0; i < json_array_size(bones); ++i) {
        root.values.bone = vrm_node(reader, json_array_get(bones, i), "root");
        if (root.values.bone == YURE_NONE || !vrm_claim(reader, root.values.bone))
            continue;
        root.tail = reader->model->skeleton.nodes[root.values.bone].first_child;
        vrm_add_joint(reader, root);
    }
}

/// Down to the last bones, or to another root.
static void add_bones_below(vrm_reader *reader, vrm_joint joint)
{
    const skeleton_tree *skeleton = &reader->model->skeleton;
    const skeleton_node *root = &skeleton->nodes[joint.values.bone];
    for (uint32_t rank = root->rank + 1; rank <= root->rank + root->descendants; ++rank) {
        joint.values.bone = skeleton->order[rank];
        const skeleton_node *node = &skeleton->nodes[joint.values.bone];
        joint.tail = node->first_child;
        if (!reader->claimed[joint.values.bone]) {
            vrm_add_joint(reader, joint);
            continue;
        }
        asset_warn(reader->log, reader->model->path,
                   "secondaryAnimation.boneGroups: the root \"%.80s\" lies below another, and is "
                   "simulated once, with its own group's values.",
                   node->name);
        rank += node->descendants;
    }
}

void vrm_read_groups_0x(vrm_reader *reader, const json_t *groups)
{
    for (size_t i = 0; i < json_array_size(groups); ++i) {
        vrm_set_place(reader, "boneGroups", i);
        read_group(reader, json_array_get(groups, i));
    }
    uint32_t root_count = reader->found.joint_count;
    for (uint32_t i = 0; i < root_count; ++i)
        add_bones_below(reader, reader->found.joints[i]);
}
