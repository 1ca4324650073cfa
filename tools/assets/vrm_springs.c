#include "vrm.h"
#include "vrm_reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// VRM 0.x gives a last bone a tail of this many metres, at scale 1.
static const double TAIL_LENGTH = 0.07;

typedef struct spring_reader {
    vrm_reader file;
    world_transform *rest;
    bool *claimed; ///< Each node: whether a spring lists it as a root or turns it already.
    bool warned_of_limits;
} spring_reader;

static const json_t *section_0x(const asset_model *model)
{
    return json_object_get(gltf_extension(model->document->root, "VRM"), "secondaryAnimation");
}

static const json_t *section_1x(const asset_model *model)
{
    return gltf_extension(model->document->root, "VRMC_springBone");
}

static bool has_1x_springs(const asset_model *model)
{
    return json_array_size(json_object_get(section_1x(model), "springs")) > 0;
}

bool vrm_has_springs(const asset_model *model)
{
    return model->document &&
           (has_1x_springs(model) ||
            json_array_size(json_object_get(section_0x(model), "boneGroups")) > 0);
}

/// The values as written, rather than as factors.
static yure_joint_def read_values(vrm_reader *file, const json_t *entry)
{
    yure_joint_def joint;
    yure_joint_def_init(&joint, sizeof joint);
    const char *stiffness = json_object_get(entry, "stiffiness") ? "stiffiness" : "stiffness";
    joint.stiffness = vrm_amount(file, entry, stiffness, 1, YURE_MAX_MAGNITUDE);
    joint.damping = vrm_amount(file, entry, "dragForce", file->is_0x ? 0.4 : 0.5, 1);
    joint.radius = vrm_amount(file, entry, "hitRadius", 0, YURE_MAX_MAGNITUDE);
    // Authors use a negative power for things that float.
    double power = json_number_value(json_object_get(entry, "gravityPower"));
    power = fmin(fmax(power, -YURE_MAX_MAGNITUDE), YURE_MAX_MAGNITUDE);
    dvec3 gravity = dvec3_scale(vrm_vector(file, entry, "gravityDir", (dvec3){0, -1, 0}), power);
    dvec3_to_floats(power == 0 ? (dvec3){0, 0, 0} : gravity, joint.gravity);
    return joint;
}

/// A chain with the spring's centre and colliders, and neither bones nor a name yet.
static yure_chain_def begin_chain(vrm_reader *file, const json_t *spring)
{
    yure_chain_def chain;
    yure_chain_def_init(&chain, sizeof chain, 1);
    chain.model = YURE_MODEL_VRM;
    chain.tuning.space = YURE_SPACE_WORLD;
    const json_t *center = json_object_get(spring, "center");
    if (json_is_number(center) && json_number_value(center) != -1)
        chain.base_bone = vrm_node(file, center, "centre");
    if (chain.base_bone != YURE_NONE) {
        chain.tuning.space = YURE_SPACE_BONE;
        chain.tuning.world_damping_location = 1;
        chain.tuning.world_damping_rotation = 1;
    }
    vrm_assign_colliders(file, spring, &chain);
    return chain;
}

static void add_chain(vrm_reader *file, yure_chain_def chain, const yure_joint_def *values,
                      const char *name, int32_t first_bone)
{
    bool usable = *name && strlen(name) < YURE_MAX_NAME_LENGTH;
    chain.name = vrm_unique_name(file, file->chain_names,
                                 usable ? name : file->model->nodes[first_bone].name);
    chain.tuning.damping = values->damping;
    chain.tuning.stiffness = values->stiffness;
    chain.tuning.radius = values->radius;
    memcpy(chain.tuning.gravity, values->gravity, sizeof chain.tuning.gravity);
    file->chains = asset_grow(file->chains, file->chain_count, sizeof chain);
    file->chains[file->chain_count++] = chain;
}

static bool claim(spring_reader *reader, int32_t node)
{
    vrm_reader *file = &reader->file;
    if (reader->claimed[node]) {
        asset_warn(file->log, file->model->path,
                   "%s: \"%.80s\" is listed twice, and is simulated once.", file->place,
                   file->model->nodes[node].name);
        return false;
    }
    reader->claimed[node] = true;
    return true;
}

static void read_group_0x(spring_reader *reader, const json_t *group)
{
    vrm_reader *file = &reader->file;
    const json_t *bones = json_object_get(group, "bones");
    if (json_array_size(bones) == 0) {
        asset_warn(file->log, file->model->path, "%s is empty, and is skipped.", file->place);
        return;
    }
    int32_t *roots = pool_alloc(&file->model->pool, json_array_size(bones), sizeof *roots);
    yure_chain_def chain = begin_chain(file, group);
    chain.roots = roots;
    for (size_t i = 0; i < json_array_size(bones); ++i) {
        int32_t node = vrm_node(file, json_array_get(bones, i), "root");
        if (node != YURE_NONE && claim(reader, node))
            roots[chain.root_count++] = node;
    }
    if (chain.root_count == 0)
        return;
    chain.tip_length =
        (float)fmin(TAIL_LENGTH * world_mean_scale(&reader->rest[roots[0]]), YURE_MAX_MAGNITUDE);
    yure_joint_def values = read_values(file, group);
    add_chain(file, chain, &values, gltf_text(group, "comment"), roots[0]);
}

static float share_of(float value, float whole)
{
    return whole > 0 ? value / whole : 1;
}

/// The chain takes the largest of each value, and each joint its share of that. So a spring with
/// one set of values throughout reads, and is tuned, like any other chain.
static void add_joints(vrm_reader *file, yure_chain_def chain, yure_joint_def *joints,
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
    yure_joint_def *shares = pool_alloc(&file->model->pool, count, sizeof *shares);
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
    add_chain(file, chain, &whole, name, joints[0].bone);
}

static void warn_of_limits(spring_reader *reader, const json_t *joint)
{
    if (reader->warned_of_limits || !gltf_extension(joint, "VRMC_springBone_limit"))
        return;
    reader->warned_of_limits = true;
    asset_warn(reader->file.log, reader->file.model->path,
               "the draft extension VRMC_springBone_limit is not applied. Write a rig file with "
               "`yure rig`, and set limit_angle there.");
}

/// Keeps the joints that exist, each below the one before. Returns how many.
static uint32_t read_joints(spring_reader *reader, const json_t *entries, yure_joint_def *joints)
{
    vrm_reader *file = &reader->file;
    uint32_t count = 0;
    for (size_t i = 0; i < json_array_size(entries); ++i) {
        const json_t *entry = json_array_get(entries, i);
        int32_t node = vrm_node(file, json_object_get(entry, "node"), "joint");
        if (node == YURE_NONE)
            continue;
        if (count > 0 && (node == joints[count - 1].bone ||
                          !model_descends(file->model, node, joints[count - 1].bone))) {
            asset_warn(file->log, file->model->path,
                       "%s: \"%.80s\" is skipped, since it is listed twice or is not below the "
                       "joint before it.",
                       file->place, file->model->nodes[node].name);
            continue;
        }
        warn_of_limits(reader, entry);
        joints[count] = read_values(file, entry);
        joints[count++].bone = node;
    }
    return count;
}

static void read_spring_1x(spring_reader *reader, const json_t *spring)
{
    vrm_reader *file = &reader->file;
    const json_t *entries = json_object_get(spring, "joints");
    if (json_array_size(entries) < 2) {
        asset_warn(file->log, file->model->path,
                   "%s is skipped, since a spring needs two joints or more.", file->place);
        return;
    }
    yure_joint_def *joints = asset_alloc(json_array_size(entries), sizeof *joints);
    uint32_t count = read_joints(reader, entries, joints);
    yure_chain_def chain = begin_chain(file, spring);
    // A joint that an earlier spring turns ends this one, which starts again below it.
    uint32_t first = 0;
    for (uint32_t i = 0; i < count; ++i) {
        if (i + 1 < count && claim(reader, joints[i].bone))
            continue;
        add_joints(file, chain, joints + first, i + 1 - first, gltf_text(spring, "name"));
        first = i + 1;
    }
    free(joints);
}

static bool read_section(spring_reader *reader)
{
    vrm_reader *file = &reader->file;
    const char *list = file->is_0x ? "boneGroups" : "springs";
    const json_t *springs = json_object_get(file->section, list);
    if (json_array_size(springs) > YURE_MAX_CHAINS)
        return asset_fail(file->log, file->model->path,
                          "has %zu springs, and the limit is %d. Remove some, or use --rig.",
                          json_array_size(springs), YURE_MAX_CHAINS);
    if (!vrm_read_colliders(file))
        return false;

    for (size_t i = 0; i < json_array_size(springs); ++i) {
        vrm_set_place(file, list, i);
        if (file->is_0x)
            read_group_0x(reader, json_array_get(springs, i));
        else
            read_spring_1x(reader, json_array_get(springs, i));
    }
    return true;
}

bool vrm_read_springs(asset_model *model, yure_rig_def *def, asset_log *log)
{
    yure_rig_def_init(def, sizeof *def, 1);
    def->bones = model_bone_defs(model);
    def->bone_count = model->node_count;
    if (!vrm_has_springs(model))
        return true;
    bool is_0x = !has_1x_springs(model);
    spring_reader reader = {
        .file = {.model = model,
                 .log = log,
                 .is_0x = is_0x,
                 .section = is_0x ? section_0x(model) : section_1x(model),
                 .chain_names = json_object(),
                 .collider_names = json_object()},
        .rest = model_rest_world(model),
        .claimed = asset_alloc(model->node_count, sizeof(bool)),
    };
    bool read = read_section(&reader);
    def->chains = pool_adopt(&model->pool, reader.file.chains);
    def->chain_count = reader.file.chain_count;
    def->colliders = reader.file.colliders;
    def->collider_count = reader.file.collider_count;
    def->teleport_angle = 0; // A VRM spring feels every turn, however fast.
    json_decref(reader.file.chain_names);
    json_decref(reader.file.collider_names);
    free(reader.rest);
    free(reader.claimed);
    return read;
}
