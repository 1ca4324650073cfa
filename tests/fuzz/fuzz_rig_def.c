// A rig definition, then frames and calls. The input edits the character of tests/cross, since
// random bytes are never a valid skeleton. A scalar node and a SIMD node must agree throughout.
#include "fuzz/support/fuzz.h"
#include "fuzz/support/stage.h"

#include <string.h>

/// Pointers and sizes stay as they are, and a count only falls: those the host must get right.
typedef enum member_kind { WORDS, FLAG, COUNT } member_kind;

/// A member, or a run of 4-byte members, in each element of one of the character's arrays.
typedef struct member {
    member_kind kind;
    size_t offset, end, stride, elements;
} member;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names of members.
#define SIZE(path) sizeof((character *)0)->path
#define RUN(kind, first, last, stride, elements)                                                   \
    {                                                                                              \
        kind, offsetof(character, first), offsetof(character, last) + SIZE(last), stride, elements \
    }
#define EACH(kind, array, first, last) \
    RUN(kind, array[0].first, array[0].last, SIZE(array[0]), SIZE(array) / SIZE(array[0]))
#define ONE(kind, first, last) RUN(kind, first, last, 0, 1)
// NOLINTEND(bugprone-macro-parentheses)

static const member members[] = {
    EACH(WORDS, bones, parent, max_lod),
    EACH(WORDS, chains, model, model),
    EACH(WORDS, chains, tuning.damping, tuning.alpha),
    EACH(WORDS, chains, base_bone, subdivisions),
    EACH(FLAG, chains, subdivision_collision_only, subdivision_by_radius),
    EACH(FLAG, chains, all_colliders, all_colliders),
    EACH(COUNT, chains, root_count, root_count),
    EACH(COUNT, chains, joint_count, joint_count),
    EACH(WORDS, joints, bone, gravity),
    EACH(WORDS, colliders, bone, shape.kind),
    EACH(FLAG, colliders, shape.inside, shape.tapered),
    EACH(WORDS, colliders, shape.center, shape.normal),
    EACH(WORDS, links, kind, bones),
    EACH(WORDS, links, length, bridges),
    EACH(COUNT, links, ring_count, ring_count),
    EACH(WORDS, forces, kind, kind),
    EACH(FLAG, forces, enabled, enabled),
    EACH(WORDS, forces, space, noise_angle),
    EACH(WORDS, forces, sampling, wind),
    EACH(WORDS, forces, duration, blend_out),
    ONE(WORDS, roots, skirt_roots),
    ONE(WORDS, sync.bone, sync.directions),
    ONE(WORDS, sync.attenuation, sync.outer_radius),
    ONE(WORDS, sync_target.bone, sync_target.bone),
    ONE(WORDS, def.units_per_meter, def.units_per_meter),
    ONE(WORDS, def.target_framerate, def.link_damping),
    ONE(WORDS, def.bridge_feedback, def.bridge_feedback),
    ONE(WORDS, def.auto_substeps.cfl, def.auto_substeps.max),
    ONE(FLAG, def.sleep.enabled, def.sleep.enabled),
    ONE(WORDS, def.sleep.speed, def.mirror_axis),
    ONE(FLAG, def.mirror_skips_existing, def.turn_all_bones),
    ONE(WORDS, def.upright_rotation, def.guess_units),
    ONE(COUNT, def.bone_count, def.bone_count),
    ONE(COUNT, def.chain_count, def.chain_count),
    ONE(COUNT, def.collider_count, def.collider_count),
    ONE(COUNT, def.link_count, def.link_count),
};

static void edit_word(void *words, size_t size, fuzz_input *input)
{
    size_t offset = 4 * (take_bytes(input, size > 1024 ? 2 : 1) % (size / 4));
    uint32_t word = take_word(input);
    memcpy((char *)words + offset, &word, sizeof word);
}

static void edit_character(character *c, fuzz_input *input)
{
    const member *m = &members[take_bytes(input, 1) % COUNT_OF(members)];
    char *start = (char *)c + m->offset + m->stride * (take_bytes(input, 1) % m->elements);
    if (m->kind == WORDS) {
        edit_word(start, m->end - m->offset, input);
    } else if (m->kind == FLAG) {
        start[take_bytes(input, 1) % (m->end - m->offset)] ^= 1;
    } else {
        uint32_t count;
        memcpy(&count, start, sizeof count);
        count = take_bytes(input, 1) % (count + 1);
        memcpy(start, &count, sizeof count);
    }
}

static yure_result call(yure_node *node, const character *c, fuzz_input *input, yure_error *error)
{
    uint32_t which = take_bytes(input, 1), item = take_bytes(input, 1);
    float value = take_float(input);
    const yure_force_def *force = &c->forces[item % COUNT_OF(c->forces)];
    const float vector[] = {value, 1, 0};
    const yure_key keys[] = {{.value = 1, .leave = value, .interpolation = (int32_t)item % 4},
                             {.at = 1, .value = value}};
    yure_override_def override;
    yure_override_def_init(&override, sizeof override);
    override.factors[item % YURE_SETTING_COUNT] = value;

    switch (which % 12) {
    case 0:
        return yure_node_set_alpha(node, value, error);
    case 1:
        return yure_node_set_time_scale(node, value, error);
    case 2:
        return yure_node_set_target_framerate(node, value, error);
    case 3:
        return yure_node_set_tuning(node, item % 8, &c->chains[item % CHAIN_COUNT].tuning, error);
    case 4:
        return yure_node_set_curve(node, item % 8, (int32_t)item / 32, (yure_curve){keys, 2},
                                   error);
    case 5:
        return yure_node_add_override(node, &override, NULL, error);
    case 6:
        return yure_node_add_force(node, force, NULL, error);
    case 7:
        return yure_node_set_force(node, yure_node_rig_force(node, item / 64), force, error);
    case 8:
        return yure_node_add_gust(node, vector, value, 0.1F, 0.1F, NULL, error);
    case 9:
        return yure_node_add_impulse(node, vector, error);
    case 10:
        return yure_node_stop(node, item, value, error);
    default:
        yure_node_reset(node);
        return YURE_OK;
    }
}

static void edit_frame(stage *s, const character *c, fuzz_input *input)
{
    static yure_world_collider outside;
    uint32_t bits = take_bytes(input, 2);
    yure_frame *frame = &s->frame;
    s->settings.fixed_substepping = !(bits & 1);
    s->settings.presentation = bits & 2 ? YURE_PRESENTATION_HOLD : YURE_PRESENTATION_SMOOTH;
    frame->teleport = bits & 4;
    frame->cut = bits & 8;
    frame->pose_space = bits & 16 ? YURE_POSE_LOCAL : YURE_POSE_COMPONENT;
    frame->lod = (int32_t)(bits >> 5 & 1);
    frame->reference = bits & 64 ? &frame->component : NULL;
    frame->delta_time = bits & 128 ? take_float(input) : 0.013;
    if (bits & 256)
        edit_word(s->pose, sizeof s->pose, input);
    if (bits & 512)
        edit_word(&frame->component, sizeof frame->component, input);
    if (bits & 1024)
        edit_word(frame->wind, sizeof frame->wind, input);
    yure_world_collider_init(&outside, sizeof outside);
    outside.shape = c->colliders[(bits >> 12) % COLLIDER_COUNT].shape;
    frame->colliders = &outside;
    frame->collider_count = bits >> 11 & 1;
}

static void play_frame(yure_node *const nodes[2], const character *c, int index, fuzz_input *input)
{
    static stage s;
    stage_frame(&s, c, 0.05 * index);
    edit_frame(&s, c, input);
    bool evaluated = stage_evaluate(&s, nodes[0]);
    uint8_t wide[sizeof s.out];
    memcpy(wide, s.out, sizeof wide);
    s.settings.simd = YURE_SIMD_SCALAR;
    REQUIRE(stage_evaluate(&s, nodes[1]) == evaluated);
    REQUIRE(memcmp(wide, (const uint8_t *)s.out, sizeof wide) == 0);
}

static void play(const yure_rig *rig, character *c, fuzz_input *input)
{
    yure_node_def def;
    yure_node_def_init(&def, sizeof def);
    def.tunable_curves = true;
    def.force_capacity = 2;
    yure_node *nodes[2];
    for (int i = 0; i < 2; ++i)
        REQUIRE(yure_node_create(rig, &def, &nodes[i], NULL) == YURE_OK);

    static character animated; // The edited one may have any parents.
    character_init(&animated);
    for (int frame = 0; frame < 3 || (frame < 12 && input->size > 0); ++frame) {
        play_frame(nodes, &animated, frame, input);
        uint32_t bits = take_bytes(input, 1);
        if (bits & 1)
            edit_character(c, input);
        fuzz_input again = *input;
        yure_error error;
        if (bits & 2)
            REQUIRE(fuzz_succeeded(call(nodes[0], c, input, &error), &error) ==
                    (call(nodes[1], c, &again, NULL) == YURE_OK));
    }
    yure_node_destroy(nodes[0]);
    yure_node_destroy(nodes[1]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static character c;
    fuzz_input input = {data, size};
    character_init(&c);
    for (int i = 0; i < 3; ++i)
        define_scene(&c, take_bytes(&input, 1));
    for (uint32_t edits = take_bytes(&input, 1) % 16; edits > 0; --edits)
        edit_character(&c, &input);
    limit_work(&c.def);
    c.def.warn = fuzz_check_message;

    yure_rig *rig = NULL;
    yure_error error;
    if (fuzz_succeeded(yure_rig_create(&c.def, &rig, &error), &error))
        play(rig, &c, &input);
    yure_rig_destroy(rig);
    return 0;
}
