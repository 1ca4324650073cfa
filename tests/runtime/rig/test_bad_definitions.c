// Each fault gives its code and a message that names the field, and leaves nothing allocated.
#include "runtime/scenes/characters.h"
#include "support/heap.h"

#include <string.h>

typedef struct draft {
    scene *scene;
    yure_rig_def *def;
    yure_chain_def *chain;
    yure_collider_def *collider;
    yure_link_def *link;
    yure_force_def *force;
    yure_sync_def sync;
    yure_sync_target target;
    yure_preset_def preset;
} draft;

// A sound rig with one of everything.
static void start_draft(draft *it)
{
    scene *s = hair_scene(1);
    *it = (draft){.scene = s, .def = &s->def, .chain = s->chains};
    it->collider = scene_add_collider(s, HAIR_HEAD, sphere_shape(VEC(0, 0, 0), 0.05));
    it->collider->name = "skull";
    it->link = scene_add_link(s, HAIR_ROOT + 1, HAIR_TIP);
    it->force = scene_add_force(s, YURE_FORCE_BASIC, VEC(1, 0, 0));
    yure_sync_def_init(&it->sync, sizeof it->sync);
    yure_sync_target_init(&it->target, sizeof it->target);
    yure_preset_def_init(&it->preset, sizeof it->preset, 1);
    it->target.bone = HAIR_TIP;
    it->sync.bone = HAIR_HEAD;
    it->sync.targets = &it->target;
    it->preset.name = "wet";
    it->preset.chain = 0;
    s->def.syncs = &it->sync;
    s->def.presets = &it->preset;
    it->sync.target_count = s->def.sync_count = s->def.preset_count = 1;
}

static void expect_refusal(draft *it, yure_result code, const char *words, const char *fault)
{
    test_heap heap = {0};
    it->def->allocator = test_heap_allocator(&heap);
    yure_rig *rig = NULL;
    yure_error error = {0};
    yure_result result = yure_rig_create(it->def, &rig, &error);
    cr_expect(result == code && error.code == (int32_t)code && strstr(error.message, words),
              "%s: code %d, \"%s\"", fault, result, error.message);
    cr_expect_eq(yure_rig_create(it->def, &rig, NULL), code, "%s", fault);
    cr_expect(!rig && heap.live_blocks == 0, "%s", fault);
}

/// Makes the changes to a new draft, named `it`.
#define REFUSES(code, words, ...) \
    (start_draft(&it), __VA_ARGS__, expect_refusal(&it, YURE_ERROR_##code, words, #__VA_ARGS__))

static draft it;

Test(bad_definitions, the_draft_itself_is_sound)
{
    start_draft(&it);
    scene_play(it.scene, 60, 0.1);
    cr_expect_eq(it.scene->warning_count, 0);
}

Test(bad_definitions, of_the_rig)
{
    REFUSES(ARGUMENT, "init", it.def->size = 0);
    REFUSES(RANGE, "units_per_meter", it.def->units_per_meter = 0);
    REFUSES(RANGE, "target_framerate", it.def->target_framerate = 0);
    REFUSES(RANGE, "target_framerate", it.def->target_framerate = 10001);
    REFUSES(RANGE, "time_scale", it.def->time_scale = -1);
    REFUSES(RANGE, "alpha", it.def->alpha = 1.5F);
    REFUSES(RANGE, "warm_up_steps", it.def->warm_up_steps = -1);
    REFUSES(RANGE, "lod_threshold", it.def->lod_threshold = -2);
    REFUSES(RANGE, "teleport_distance", it.def->teleport_distance = NAN);
    REFUSES(RANGE, "teleport_angle", it.def->teleport_angle = -2);
    REFUSES(RANGE, "contact", it.def->contact = 2);
    REFUSES(RANGE, "link_mode", it.def->link_mode = -1);
    REFUSES(RANGE, "link_iterations", it.def->link_iterations_before = 257);
    REFUSES(RANGE, "link_iterations", it.def->link_iterations_after = -1);
    REFUSES(RANGE, "link_tolerance", it.def->link_tolerance = -1);
    REFUSES(RANGE, "link_damping", it.def->link_damping = INFINITY);
    REFUSES(RANGE, "bridge_feedback", it.def->bridge_feedback = 2.5F);
    REFUSES(RANGE, "auto_substeps.cfl", it.def->auto_substeps.cfl = 0);
    REFUSES(RANGE, "auto_substeps.min", it.def->auto_substeps.min = 17);
    REFUSES(RANGE, "auto_substeps.max", it.def->auto_substeps.max = 401);
    REFUSES(RANGE, "sleep.speed", it.def->sleep.speed = -1);
    REFUSES(RANGE, "mirror_axis", it.def->mirror_axis = 4);
    REFUSES(BONE, "mirror_pairs", it.def->mirror_pairs = INDICES(0, 99),
            it.def->mirror_pair_count = 1);
    REFUSES(RANGE, "upright_rotation", it.def->upright_rotation[3] = 0);
    cr_expect_eq(yure_rig_create(NULL, &it.scene->rig, NULL), YURE_ERROR_ARGUMENT);
    start_draft(&it);
    cr_expect_eq(yure_rig_create(it.def, NULL, NULL), YURE_ERROR_ARGUMENT);
}

Test(bad_definitions, of_the_skeleton)
{
    REFUSES(BONE, "bones", it.def->bone_count = 0);
    REFUSES(ARGUMENT, "bones", it.def->bones = NULL);
    REFUSES(LIMIT, "bones", it.def->bone_count = YURE_MAX_BONES + 1);
    REFUSES(ARGUMENT, "bones", it.scene->bones[3].size = 0);
    REFUSES(BONE, "bones[1].parent", it.scene->bones[1].parent = 99);
    REFUSES(BONE, "head", it.scene->bones[HAIR_HEAD].parent = HAIR_HEAD);
    REFUSES(BONE, "ancestor", it.scene->bones[HAIR_BODY].parent = HAIR_TIP);
    REFUSES(RANGE, "bones[2].rest.translation", it.scene->bones[2].rest.translation[1] = NAN);
    REFUSES(RANGE, "bones[2].rest.rotation", it.scene->bones[2].rest.rotation[3] = 0);
    REFUSES(RANGE, "bones[2].rest.scale", it.scene->bones[2].rest.scale[0] = INFINITY);
    REFUSES(RANGE, "max_lod", it.scene->bones[2].max_lod = -2);
}

Test(bad_definitions, of_a_chain)
{
    REFUSES(BONE, "chains", it.def->chain_count = 0);
    REFUSES(RANGE, "chains[0].model", it.chain->model = 3);
    REFUSES(BONE, "chains[0].roots", it.chain->root_count = 0);
    REFUSES(BONE, "chains[0].roots", it.chain->roots = INDICES(-1));
    REFUSES(ARGUMENT, "chains[0].roots", it.chain->roots = NULL);
    REFUSES(BONE, "excluded", it.chain->excluded = INDICES(8), it.chain->excluded_count = 1);
    REFUSES(BONE, "base_bone", it.chain->base_bone = 8);
    REFUSES(RANGE, "tip_length", it.chain->tip_length = -1);
    REFUSES(RANGE, "tip_axis", it.chain->tip_axis[2] = NAN);
    REFUSES(RANGE, "subdivisions", it.chain->subdivisions = 11);
    REFUSES(NOT_FOUND, "colliders", it.chain->colliders = INDICES(1), it.chain->collider_count = 1);
    REFUSES(RANGE, "damping", it.chain->tuning.damping = 1.01F);
    REFUSES(RANGE, "stiffness", it.chain->tuning.stiffness = 1.01F);
    REFUSES(RANGE, "radius", it.chain->tuning.radius = -0.01F);
    REFUSES(RANGE, "limit_angle", it.chain->tuning.limit_angle = 181);
    REFUSES(RANGE, "hinge_min", it.chain->tuning.hinge_min = 10, it.chain->tuning.hinge_max = 5);
    enum { LAST_RESERVED = sizeof((yure_tuning *)0)->reserved / sizeof(uint32_t) - 1 };
    REFUSES(ARGUMENT, "reserved", it.chain->tuning.reserved[LAST_RESERVED] = 1);
    REFUSES(ARGUMENT, "curves.damping", it.chain->curves[0].key_count = 1);
    REFUSES(RANGE, "curves.radius", it.chain->curves[4] = CURVE({.at = 1}, {.at = 0}));
    REFUSES(RANGE, "curves.radius", it.chain->curves[4] = CURVE({.value = NAN}));
    REFUSES(RANGE, "curves.radius", it.chain->curves[4] = CURVE({.interpolation = 3}));
}

// All ones are a NaN as a float, and -1 as a choice.
Test(bad_definitions, of_every_member_of_a_tuning)
{
    const yure_field *field = NULL;
    for (uint32_t i = 0; (field = yure_tuning_field(i)); i++) {
        size_t last = field->offset + (field->type == YURE_FIELD_VECTOR ? 2 * sizeof(float) : 0);
        REFUSES(RANGE, field->name, memset((char *)&it.chain->tuning + last, 0xff, sizeof(float)));
        REFUSES(RANGE, field->name, memset((char *)&it.preset.tuning + last, 0xff, sizeof(float)));
    }
}

Test(bad_definitions, of_vrm_joints)
{
    yure_joint_def joints[2];
    for (int i = 0; i < 2; i++) {
        yure_joint_def_init(&joints[i], sizeof *joints);
        joints[i].bone = HAIR_TIP - i;
    }
    REFUSES(ARGUMENT, "joints", it.chain->joints = joints, it.chain->joint_count = 2);
    REFUSES(BONE, "hair_4", it.chain->joints = joints, it.chain->joint_count = 2,
            it.chain->model = YURE_MODEL_VRM, it.chain->root_count = 0);
}

Test(bad_definitions, of_a_collider)
{
    const vec zero = {0, 0, 0}, up = {0, 1, 0};
    REFUSES(RANGE, "radius (\"skull\")", it.collider->shape.radius = -1);
    REFUSES(RANGE, "head", it.collider->shape.radius = -1, it.collider->name = NULL);
    REFUSES(RANGE, "center (\"skull\")", it.collider->shape.center[0] = NAN);
    REFUSES(RANGE, "shape (\"skull\")", it.collider->shape.kind = 4);
    REFUSES(BONE, "bone (\"skull\")", it.collider->bone = 8);
    REFUSES(RANGE, "radius (\"skull\")", it.collider->shape = capsule_shape(zero, up, -2));
    REFUSES(RANGE, "radius_to (\"skull\")", it.collider->shape = capsule_shape(zero, up, 1),
            it.collider->shape.tapered = true, it.collider->shape.radius_to = -2);
    REFUSES(RANGE, "half_extents (\"skull\")",
            it.collider->shape = box_shape(zero, NO_TURN, VEC(1, 1, -1)));
    REFUSES(RANGE, "rotation (\"skull\")", it.collider->shape = box_shape(zero, (quat){0}, up));
    REFUSES(RANGE, "normal (\"skull\")", it.collider->shape = plane_shape(zero, zero));
}

Test(bad_definitions, of_a_link)
{
    REFUSES(BONE, "hair_5", it.link->bones[0] = HAIR_TIP);
    REFUSES(BONE, "head", it.link->bones[0] = HAIR_HEAD);
    REFUSES(BONE, "links[0].bones", it.link->bones[1] = 8);
    REFUSES(RANGE, "links[0].kind", it.link->kind = 3);
    REFUSES(RANGE, "links[0].length", it.link->length = -1);
    REFUSES(RANGE, "links[0].compliance", it.link->compliance = -1);
    REFUSES(RANGE, "links[0].bridges", it.link->bridges = 11);
    REFUSES(ARGUMENT, "links[0].patterns", it.link->kind = YURE_LINK_PATTERN);
    REFUSES(BONE, "hair_0", it.link->kind = YURE_LINK_PATTERN,
            it.link->patterns[0] = it.link->patterns[1] = "hair*");
    REFUSES(NOT_FOUND, "tail*", it.link->kind = YURE_LINK_PATTERN,
            it.link->patterns[0] = it.link->patterns[1] = "tail*");
    REFUSES(BONE, "links[0].ring", it.link->kind = YURE_LINK_RING);
    REFUSES(BONE, "links[0]", it.link->kind = YURE_LINK_RING, it.link->ring = INDICES(2, 2),
            it.link->ring_count = 2);
}

Test(bad_definitions, of_a_sync_bone_a_force_or_a_preset)
{
    REFUSES(BONE, "syncs[0].bone", it.sync.bone = YURE_NONE);
    REFUSES(BONE, "syncs[0].targets", it.target.bone = HAIR_BODY);
    REFUSES(RANGE, "syncs[0].directions", it.sync.directions[2] = 4);
    REFUSES(RANGE, "syncs[0].attenuation", it.sync.attenuation = 2);
    REFUSES(RANGE, "syncs[0].outer_radius", it.sync.outer_radius = -1);
    REFUSES(RANGE, "forces[0].kind", it.force->kind = 6);
    REFUSES(RANGE, "forces[0].vector", it.force->vector[1] = INFINITY);
    REFUSES(RANGE, "forces[0].wind.sway_period", it.force->wind.sway_period = 0);
    REFUSES(RANGE, "forces[0].sample_count", it.force->sample_count = 65);
    REFUSES(RANGE, "forces[0].duration", it.force->duration = -1);
    REFUSES(BONE, "forces[0].bones", it.force->bones = INDICES(8), it.force->bone_count = 1);
    REFUSES(ARGUMENT, "presets[0].name", it.preset.name = NULL);
    REFUSES(RANGE, "presets[0].chain", it.preset.chain = 1);
}
