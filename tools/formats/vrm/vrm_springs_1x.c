// VRM 1.0 lists each spring joint by joint.
#include "vrm_reader.h"

#include <stdlib.h>

static void warn_of_limits(vrm_reader *reader, const json_t *joint)
{
    if (reader->warned_of_limits || !gltf_extension(joint, "VRMC_springBone_limit"))
        return;
    reader->warned_of_limits = true;
    asset_warn(reader->log, reader->model->path,
               "the draft extension VRMC_springBone_limit is not applied. Write a rig file with "
               "`yure rig`, and set limit_angle there.");
}

/// Keeps the joints that exist, each below the one before. Returns how many.
static uint32_t read_joints(vrm_reader *reader, const json_t *entries, yure_joint_def *joints)
{
    uint32_t count = 0;
    for (size_t i = 0; i < json_array_size(entries); ++i) {
        const json_t *entry = json_array_get(entries, i);
        int32_t node = vrm_node(reader, json_object_get(entry, "node"), "joint");
        if (node == YURE_NONE)
            continue;
        if (count > 0 &&
            (node == joints[count - 1].bone ||
             !skeleton_descends(&reader->model->skeleton, node, joints[count - 1].bone))) {
            asset_warn(reader->log, reader->model->path,
                       "%s: \"%.80s\" is skipped, since it is listed twice or is not below the "
                       "joint before it.",
                       reader->place, reader->model->skeleton.nodes[node].name);
            continue;
        }
        warn_of_limits(reader, entry);
        joints[count] = vrm_read_values(reader, entry);
        joints[count++].bone = node;
    }
    return count;
}

static void read_spring(vrm_reader *reader, const json_t *spring)
{
    const json_t *entries = json_object_get(spring, "joints");
    if (json_array_size(entries) < 2) {
        asset_warn(reader->log, reader->model->path,
                   "%s is skipped, since a spring needs two joints or more.", reader->place);
        return;
    }
    yure_joint_def *joints = asset_alloc(json_array_size(entries), sizeof *joints);
    uint32_t count = read_joints(reader, entries, joints);
    uint32_t index = vrm_add_spring(reader, spring, gltf_text(spring, "name"));
    for (uint32_t i = 0; i + 1 < count; ++i) // The last joint is only a tail.
        if (vrm_claim(reader, joints[i].bone))
            vrm_add_joint(reader, (vrm_joint){joints[i], joints[i + 1].bone, index});
    free(joints);
}

void vrm_read_springs_1x(vrm_reader *reader, const json_t *springs)
{
    for (size_t i = 0; i < json_array_size(springs); ++i) {
        vrm_set_place(reader, "springs", i);
        read_spring(reader, json_array_get(springs, i));
    }
}
