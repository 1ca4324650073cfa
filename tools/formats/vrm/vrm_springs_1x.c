// VRM 1.0 lists each spring joint by joint.
#include "vrm_reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static float share_of(float value, float whole)
{
    return whole > 0 ? value / whole : 1;
}

/// The chain takes the largest of each value, and each joint its share of that. So a spring with
/// one set of values throughout reads, and is tuned, like any other chain.
static void add_joints(vrm_reader *reader, yure_chain_def chain, yure_joint_def *joints,
                       uint32_t count, const char *name)
{
    if (count < 2)
        return;
    yure_joint_def whole = joints[0];
    for (uint32_t i = 1; i + 1 < count; ++i) {
        whole.damping = fmaxf(whole.damping, joints[i].damping);
        whole.stiffness = fmaxf(whole.stiffness, joints[i].stiffness);
        whole.radius = fmaxf(whole.radius, joints[i].radius);
        if (dvec3_distance(dvec3_from_floats(whole.gravity), dvec3_from_floats(joints[i].gravity)) >
            0)
            memset(whole.gravity, 0, sizeof whole.gravity);
    }
    yure_joint_def *shares = pool_alloc(&reader->model->pool, count, sizeof *shares);
    for (uint32_t i = 0; i < count; ++i) {
        yure_joint_def_init(&shares[i], sizeof shares[i]);
        shares[i].bone = joints[i].bone;
        if (i + 1 == count) // The last joint is only a tail.
            break;
        shares[i].damping = share_of(joints[i].damping, whole.damping);
        shares[i].stiffness = share_of(joints[i].stiffness, whole.stiffness);
        shares[i].radius = share_of(joints[i].radius, whole.radius);
        for (int axis = 0; axis < 3; ++axis)
            shares[i].gravity[axis] = joints[i].gravity[axis] - whole.gravity[axis];
    }
    chain.joints = shares;
    chain.joint_count = count;
    vrm_add_chain(reader, chain, &whole, name, joints[0].bone);
}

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
    yure_chain_def chain = vrm_begin_chain(reader, spring);
    // A joint that an earlier spring turns ends this one, which starts again below it.
    uint32_t first = 0;
    for (uint32_t i = 0; i < count; ++i) {
        if (i + 1 < count && vrm_claim(reader, joints[i].bone))
            continue;
        add_joints(reader, chain, joints + first, i + 1 - first, gltf_text(spring, "name"));
        first = i + 1;
    }
    free(joints);
}

void vrm_read_springs_1x(vrm_reader *reader, const json_t *springs)
{
    for (size_t i = 0; i < json_array_size(springs); ++i) {
        vrm_set_place(reader, "springs", i);
        read_spring(reader, json_array_get(springs, i));
    }
}
