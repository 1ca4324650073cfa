#include "cross/character.h"

#include <math.h>
#include <stdio.h>

float wave(double cycles)
{
    double x = 2 * (cycles - floor(cycles)) - 1;
    return (float)(4 * x * (fabs(x) - 1));
}

void set_vector(float vector[3], float x, float y, float z)
{
    vector[0] = x;
    vector[1] = y;
    vector[2] = z;
}

void set_rotation(float rotation[4], float x, float y, float z)
{
    float length = sqrtf(x * x + y * y + z * z + 1);
    set_vector(rotation, x / length, y / length, z / length);
    rotation[3] = 1 / length;
}

/// Bones `first` onwards: the first at `start` from `parent`, and each next one `step` further.
typedef struct strand {
    const char *name;
    int32_t first, count, parent;
    float start[3], step[3];
} strand;

static void add_strand(character *c, const strand *s)
{
    for (int32_t i = 0; i < s->count; ++i) {
        int32_t index = s->first + i;
        yure_bone_def *bone = &c->bones[index];
        const float *offset = i == 0 ? s->start : s->step;
        snprintf(c->names[index], sizeof c->names[index], "%.8s_%d", s->name, (int)i);
        yure_bone_def_init(bone, sizeof *bone);
        bone->name = c->names[index];
        bone->parent = i == 0 ? s->parent : index - 1;
        set_vector(bone->rest.translation, offset[0], offset[1], offset[2]);
    }
}

static void add_bones(character *c)
{
    static const strand body[] = {
        {"spine", BONE_HIPS, 3, YURE_NONE, {0, 1, 0}, {0, 0.3F, 0}},
        {"belly", BONE_BELLY, 1, BONE_HIPS, {0, 0.1F, 0.1F}, {0}},
        {"leg_L", BONE_THIGH_L, 2, BONE_HIPS, {0.09F, -0.05F, 0}, {0, -0.45F, 0}},
        {"leg_R", BONE_THIGH_R, 2, BONE_HIPS, {-0.09F, -0.05F, 0}, {0, -0.45F, 0}},
        {"hair", BONE_HAIR, 5, BONE_HEAD, {0, 0.12F, -0.1F}, {0, -0.09F, -0.01F}},
        {"braid", BONE_BRAID, 2, BONE_HAIR + 2, {0.04F, -0.06F, 0}, {0.01F, -0.07F, 0}},
        {"tail", BONE_TAIL, 7, BONE_HIPS, {0, 0, -0.12F}, {0, -0.14F, -0.06F}},
        {"strap", BONE_STRAP, 4, BONE_SPINE, {0.05F, 0.2F, -0.13F}, {0, -0.08F, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(body); ++i)
        add_strand(c, &body[i]);

    for (int32_t i = 0; i < SKIRT_STRANDS; ++i) {
        float x = wave((double)i / SKIRT_STRANDS);
        float z = wave((double)i / SKIRT_STRANDS + 0.25);
        char name[] = {'s', 'k', 'i', 'r', 't', (char)('a' + i), '\0'};
        c->skirt_roots[i] = BONE_SKIRT + i * SKIRT_DEPTH;
        strand skirt = {.name = name, .first = c->skirt_roots[i], .count = SKIRT_DEPTH};
        skirt.parent = BONE_HIPS;
        set_vector(skirt.start, 0.19F * x, 0, 0.15F * z);
        set_vector(skirt.step, 0.02F * x, -0.12F, 0.02F * z);
        add_strand(c, &skirt);
    }
}

static void add_strap(character *c)
{
    for (size_t i = 0; i < COUNT_OF(c->joints); ++i) {
        yure_joint_def_init(&c->joints[i], sizeof c->joints[i]);
        c->joints[i].bone = BONE_STRAP + (int32_t)i;
        c->joints[i].stiffness = 1 - 0.2F * (float)i;
        c->joints[i].gravity[1] = -0.1F;
    }
    yure_chain_def *strap = &c->chains[CHAIN_STRAP];
    yure_chain_def_init(strap, sizeof *strap, 1);
    strap->model = YURE_MODEL_VRM;
    strap->joints = c->joints;
    strap->joint_count = COUNT_OF(c->joints);
    strap->tuning.space = YURE_SPACE_WORLD;
    strap->tuning.stiffness = 1;
    strap->tuning.damping = 0.4F;
}

static void add_chains(character *c)
{
    c->roots[CHAIN_HAIR] = BONE_HAIR;
    c->roots[CHAIN_TAIL] = BONE_TAIL;
    c->roots[CHAIN_BELLY] = BONE_BELLY;
    for (int i = 0; i < CHAIN_STRAP; ++i) {
        yure_chain_def *chain = &c->chains[i];
        yure_chain_def_init(chain, sizeof *chain, 1);
        chain->model = YURE_MODEL_KAWAII;
        chain->roots = i == CHAIN_SKIRT ? c->skirt_roots : &c->roots[i];
        chain->root_count = i == CHAIN_SKIRT ? SKIRT_STRANDS : 1;
        chain->tuning.gravity[1] = -4;
    }
    add_strap(c);
}

static void add_colliders(character *c)
{
    static const yure_shape thigh = {.kind = YURE_SHAPE_CAPSULE,
                                     .to = {0, -0.45F, 0},
                                     .radius = 0.08F,
                                     .radius_to = 0.06F,
                                     .tapered = true};
    const struct {
        int32_t bone;
        yure_shape shape;
    } list[COLLIDER_COUNT] = {
        {BONE_HEAD, {.kind = YURE_SHAPE_SPHERE, .center = {0, 0.03F, 0}, .radius = 0.1F}},
        {BONE_THIGH_L, thigh},
        {BONE_SPINE,
         {.kind = YURE_SHAPE_BOX, .rotation = {0, 0, 0, 1}, .half_extents = {0.15F, 0.2F, 0.1F}}},
        {YURE_NONE, {.kind = YURE_SHAPE_PLANE, .center = {0, 0.15F, 0}, .normal = {0, 1, 0.1F}}},
        {BONE_HIPS, {.kind = YURE_SHAPE_SPHERE, .inside = true, .radius = 1}},
        {BONE_THIGH_R, thigh},
    };
    for (int i = 0; i < COLLIDER_COUNT; ++i) {
        yure_collider_def_init(&c->colliders[i], sizeof c->colliders[i]);
        c->colliders[i].bone = list[i].bone;
        c->colliders[i].shape = list[i].shape;
    }
}

static void init_lists(character *c)
{
    for (size_t i = 0; i < COUNT_OF(c->links); ++i)
        yure_link_def_init(&c->links[i], sizeof c->links[i]);
    for (size_t i = 0; i < COUNT_OF(c->forces); ++i)
        yure_force_def_init(&c->forces[i], sizeof c->forces[i]);
    for (size_t i = 0; i < COUNT_OF(c->presets); ++i)
        yure_preset_def_init(&c->presets[i], sizeof c->presets[i], 1);
    yure_sync_def_init(&c->sync, sizeof c->sync);
    yure_sync_target_init(&c->sync_target, sizeof c->sync_target);
}

void character_init(character *c)
{
    add_bones(c);
    add_chains(c);
    add_colliders(c);
    init_lists(c);
    c->links[0].kind = YURE_LINK_RING;
    c->links[0].ring = c->skirt_roots;
    c->links[0].ring_count = SKIRT_STRANDS;

    yure_rig_def *def = &c->def;
    yure_rig_def_init(def, sizeof *def, 1);
    def->contact = YURE_CONTACT_POINT;
    def->bones = c->bones;
    def->bone_count = BONE_COUNT;
    def->chains = c->chains;
    def->chain_count = CHAIN_COUNT;
    def->colliders = c->colliders;
    def->collider_count = COLLIDER_COUNT;
    def->links = c->links;
    def->link_count = 1;
    def->forces = c->forces;
    def->presets = c->presets;
    def->syncs = &c->sync;
}

static void cross(const float a[3], const float b[3], float out[3])
{
    set_vector(out, a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
               a[0] * b[1] - a[1] * b[0]);
}

/// For transforms of scale 1.
static yure_transform compose(const yure_transform *parent, const yure_transform *child)
{
    const float *p = parent->rotation, *q = child->rotation;
    float once[3], twice[3], both[3];
    cross(p, child->translation, once);
    cross(p, once, twice);
    cross(p, q, both);

    yure_transform out = *child;
    for (int i = 0; i < 3; ++i) {
        out.translation[i] += parent->translation[i] + 2 * (p[3] * once[i] + twice[i]);
        out.rotation[i] = p[3] * q[i] + q[3] * p[i] + both[i];
    }
    out.rotation[3] = p[3] * q[3] - p[0] * q[0] - p[1] * q[1] - p[2] * q[2];
    return out;
}

void character_pose(const character *c, double time, int32_t space, yure_transform *pose)
{
    for (int i = 0; i < BONE_COUNT; ++i)
        pose[i] = c->bones[i].rest;

    float stride = wave(1.7 * time);
    pose[BONE_HIPS].translation[1] += 0.06F * wave(3.4 * time);
    set_rotation(pose[BONE_HIPS].rotation, 0.03F, 0.15F * stride, 0.05F * wave(time));
    set_rotation(pose[BONE_HEAD].rotation, 0.2F * wave(0.9 * time), 0.5F * wave(1.3 * time), 0);
    set_rotation(pose[BONE_THIGH_L].rotation, 0.6F * stride, 0, 0);
    set_rotation(pose[BONE_THIGH_R].rotation, -0.6F * stride, 0, 0);
    set_rotation(pose[BONE_TAIL + 1].rotation, 0, 0, 0.2F * wave(2 * time));

    if (space == YURE_POSE_COMPONENT)
        for (int i = 1; i < BONE_COUNT; ++i)
            pose[i] = compose(&pose[c->bones[i].parent], &pose[i]);
}

yure_placement character_placement(double time)
{
    yure_placement placement = {.position = {0.5 * wave(0.7 * time), 0, 2 * time},
                                .scale = {1, 1, 1}};
    set_rotation(placement.rotation, 0.05F * wave(time), 0.4F * wave(0.6 * time), 0);
    return placement;
}
