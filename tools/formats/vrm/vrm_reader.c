#include "vrm_reader.h"

#include <math.h>
#include <stdio.h>

void vrm_set_place(vrm_reader *reader, const char *list, size_t index)
{
    (void)snprintf(reader->place, sizeof reader->place, "%s.%s[%zu]",
                   reader->is_0x ? "secondaryAnimation" : "VRMC_springBone", list, index);
}

int32_t vrm_node(vrm_reader *reader, const json_t *value, const char *what)
{
    int32_t node = gltf_index(value, reader->model->skeleton.node_count);
    if (node == YURE_NONE)
        asset_warn(reader->log, reader->model->path,
                   "%s: a %s is skipped, since its node %g does not exist.", reader->place, what,
                   json_is_number(value) ? json_number_value(value) : -1);
    return node;
}

float vrm_amount(vrm_reader *reader, const json_t *object, const char *key, double fallback,
                 double most)
{
    const json_t *value = json_object_get(object, key);
    double written = json_is_number(value) ? json_number_value(value) : fallback;
    double amount = fmin(fmax(written, 0), most);
    if (amount != written)
        asset_warn(reader->log, reader->model->path,
                   "%s: %s %g is out of range, and is taken as %g.", reader->place, key, written,
                   amount);
    else if (value && !json_is_number(value) && !json_is_null(value))
        asset_warn(reader->log, reader->model->path, "%s: %s is not a number, and is taken as %g.",
                   reader->place, key, amount);
    return (float)amount;
}

static double coordinate(const json_t *value)
{
    return fmin(fmax(json_number_value(value), -YURE_MAX_MAGNITUDE), YURE_MAX_MAGNITUDE);
}

dvec3 vrm_vector(const vrm_reader *reader, const json_t *object, const char *key, dvec3 fallback)
{
    const json_t *v = json_object_get(object, key);
    dvec3 read = {coordinate(json_object_get(v, "x")), coordinate(json_object_get(v, "y")),
                  coordinate(json_object_get(v, "z"))};
    if (json_array_size(v) == 3)
        read = (dvec3){coordinate(json_array_get(v, 0)), coordinate(json_array_get(v, 1)),
                       coordinate(json_array_get(v, 2))};
    else if (!json_is_object(v))
        return fallback;
    if (reader->is_0x) // These were left in Unity's axes.
        read.z = 0 - read.z;
    return read;
}

yure_joint_def vrm_read_values(vrm_reader *reader, const json_t *entry)
{
    yure_joint_def joint;
    yure_joint_def_init(&joint, sizeof joint);
    const char *stiffness = json_object_get(entry, "stiffiness") ? "stiffiness" : "stiffness";
    joint.stiffness = vrm_amount(reader, entry, stiffness, 1, YURE_MAX_MAGNITUDE);
    joint.damping = vrm_amount(reader, entry, "dragForce", reader->is_0x ? 0.4 : 0.5, 1);
    joint.radius = vrm_amount(reader, entry, "hitRadius", 0, YURE_MAX_MAGNITUDE);
    // Authors use a negative power for things that float.
    double power = json_number_value(json_object_get(entry, "gravityPower"));
    power = fmin(fmax(power, -YURE_MAX_MAGNITUDE), YURE_MAX_MAGNITUDE);
    dvec3 gravity = dvec3_scale(vrm_vector(reader, entry, "gravityDir", (dvec3){0, -1, 0}), power);
    dvec3_to_floats(power == 0 ? (dvec3){0, 0, 0} : gravity, joint.gravity);
    return joint;
}

uint32_t vrm_add_spring(vrm_reader *reader, const json_t *entry, const char *name)
{
    vrm_spring *spring = &reader->found.springs[reader->found.spring_count];
    const json_t *center = json_object_get(entry, "center");
    bool has_center = json_is_number(center) && json_number_value(center) != -1;
    spring->name = name;
    spring->center = has_center ? vrm_node(reader, center, "centre") : YURE_NONE;
    vrm_assign_colliders(reader, entry, spring);
    return reader->found.spring_count++;
}

void vrm_add_joint(vrm_reader *reader, vrm_joint joint)
{
    reader->found.joints[reader->found.joint_count++] = joint; // No node is turned twice.
}

bool vrm_claim(vrm_reader *reader, int32_t node)
{
    if (reader->claimed[node]) {
        asset_warn(reader->log, reader->model->path,
                   "%s: \"%.80s\" is listed twice, and is simulated once.", reader->place,
                   reader->model->skeleton.nodes[node].name);
        return false;
    }
    reader->claimed[node] = true;
    return true;
}
