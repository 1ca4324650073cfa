#include "vrm_reader.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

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

const char *vrm_unique_name(vrm_reader *reader, json_t *names, const char *wanted)
{
    char name[YURE_MAX_NAME_LENGTH];
    json_t *uses = json_object_get(names, wanted);
    (void)snprintf(name, sizeof name, "%s", wanted);
    while (uses && json_object_get(names, name)) {
        json_integer_set(uses, json_integer_value(uses) + 1);
        (void)snprintf(name, sizeof name, "%.1000s_%d", wanted, (int)json_integer_value(uses));
    }
    json_object_set_new_nocheck(names, name, json_integer(1));
    return pool_text(&reader->model->pool, name);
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

yure_chain_def vrm_begin_chain(vrm_reader *reader, const json_t *spring)
{
    yure_chain_def chain;
    yure_chain_def_init(&chain, sizeof chain, 1);
    chain.model = YURE_MODEL_VRM;
    chain.tuning.space = YURE_SPACE_WORLD;
    const json_t *center = json_object_get(spring, "center");
    if (json_is_number(center) && json_number_value(center) != -1)
        chain.base_bone = vrm_node(reader, center, "centre");
    if (chain.base_bone != YURE_NONE) {
        chain.tuning.space = YURE_SPACE_BONE;
        chain.tuning.world_damping_location = 1;
        chain.tuning.world_damping_rotation = 1;
    }
    vrm_assign_colliders(reader, spring, &chain);
    return chain;
}

void vrm_add_chain(vrm_reader *reader, yure_chain_def chain, const yure_joint_def *values,
                   const char *name, int32_t first_bone)
{
    bool usable = *name && strlen(name) < YURE_MAX_NAME_LENGTH;
    chain.name = vrm_unique_name(reader, reader->chain_names,
                                 usable ? name : reader->model->skeleton.nodes[first_bone].name);
    chain.tuning.damping = values->damping;
    chain.tuning.stiffness = values->stiffness;
    chain.tuning.radius = values->radius;
    memcpy(chain.tuning.gravity, values->gravity, sizeof chain.tuning.gravity);
    reader->chains = asset_grow(reader->chains, reader->chain_count, sizeof chain);
    reader->chains[reader->chain_count++] = chain;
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
