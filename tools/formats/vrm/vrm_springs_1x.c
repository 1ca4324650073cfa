// VRM 1.0 lists each spring joint by joint.
#include "vrm_reader.h"

#include <math.h>
#include <stdlib.h>

/// Radians as degrees. The extension has any more than `most` mean `most`.
static float read_angle(vrm_reader *reader, const json_t *shape, const char *key, float most)
{
    return (float)fmin(vrm_amount(reader, shape, key, M_PI, YURE_MAX_MAGNITUDE) * 180 / M_PI, most);
}

/// The limit of VRMC_springBone_limit, if the joint has one.
static void read_limit(vrm_reader *reader, const json_t *joint, yure_limit *limit)
{
    static const char *const shapes[] = {[YURE_LIMIT_CONE] = "cone",
                                         [YURE_LIMIT_HINGE] = "hinge",
                                         [YURE_LIMIT_SPHERICAL] = "spherical"};
    const json_t *extension = gltf_extension(joint, "VRMC_springBone_limit");
    const json_t *shape = NULL;
    int32_t kind = YURE_LIMIT_NONE;
    while (!shape && kind < YURE_LIMIT_SPHERICAL)
        shape = json_object_get(json_object_get(extension, "limit"), shapes[++kind]);
    const bool is_spherical = kind == YURE_LIMIT_SPHERICAL;
    const char *angle = is_spherical ? "pitch" : "angle";
    if (!json_is_number(json_object_get(shape, angle)) ||
        (is_spherical && !json_is_number(json_object_get(shape, "yaw")))) {
        if (extension)
            asset_warn(reader->log, reader->model->path,
                       "%s: a limit is skipped, since it is no cone or hinge with an angle, nor "
                       "spherical with a pitch and a yaw.",
                       reader->place);
        return;
    }
    double turn[4] = {0, 0, 0, 1};
    gltf_vector(shape, "rotation", turn, 4);
    limit->shape = kind;
    limit->angle = read_angle(reader, shape, angle, 180);
    limit->yaw = is_spherical ? read_angle(reader, shape, "yaw", 90) : 0;
    dquat_to_floats(dquat_unit((dquat){turn[0], turn[1], turn[2], turn[3]}), limit->rotation);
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
        joints[count] = vrm_read_values(reader, entry);
        read_limit(reader, entry, &joints[count].limit);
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
