// A character at rest takes no steps, and nobody can tell.
#include "runtime/strand/strands.h"

enum { CHANGES = 10 };

static const yure_placement TILTED = {.rotation = {0, 0, 0.38268343F, 0.92387953F},
                                      .scale = {1, 1, 1}};
static const yure_placement UPRIGHT = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};

// Level, so that a twist about itself turns the gravity that it was modelled under.
static scene *level_tail(int32_t model)
{
    scene *s = heavy_strand(4, VEC(0.4, 0, 0), "tail");
    s->chains[0].model = model;
    s->chains[0].tuning.damping = 0.3F;
    s->chains[0].tuning.gravity_compensation = 0.5F;
    s->def.contact = model == YURE_MODEL_STRAND ? YURE_CONTACT_SWEPT : YURE_CONTACT_POINT;
    scene_add_collider(s, scene_add_bone(s, "ball", YURE_NONE, VEC(0.3, -1, 0)),
                       sphere_shape(VEC(0, 0, 0), 0.1));
    s->frame.reference = &UPRIGHT;
    return s;
}

static void change(scene *s, int kind)
{
    yure_tuning softer = scene_tuning(s, 0);
    softer.stiffness /= 4;
    if (kind == 0)
        scene_place(s, 0.05);
    if (kind == 1)
        scene_yaw(s, 10);
    if (kind == 2) { // The vehicle tilts, with the character on it.
        s->frame.component = TILTED;
        s->frame.reference = &TILTED;
    }
    if (kind == 3)
        s->local[HIPS].translation[2] += 0.05F;
    if (kind == 4)
        memcpy(s->local[ROOT].rotation, (float[]){0.6F, 0, 0, 0.8F}, sizeof(float[4]));
    if (kind == 5)
        s->local[s->colliders[0].bone].translation[1] = -0.05F;
    if (kind == 6)
        s->frame.wind[2] = 10;
    if (kind == 7)
        MUST(yure_node_add_impulse(s->node, (float[]){0, 0, 1}, NULL));
    if (kind == 8)
        scene_retune(s, 0, softer);
    if (kind == 9)
        s->frame.component.scale[1] = -1;
}

static bool rests(const scene *s)
{
    return scene_counters(s).resting_particles == scene_counters(s).particles;
}

static void keep_awake(scene *s)
{
    if (s->node)
        yure_node_wake(s->node);
}

Test(stillness, any_change_is_felt_as_if_it_had_never_rested)
{
    for (int i = 0; i < 2 * CHANGES; i++) {
        const int32_t model = i % 2 ? YURE_MODEL_STRAND : YURE_MODEL_KAWAII;
        scene *s = level_tail(model), *awake = level_tail(model);
        awake->motion = keep_awake;
        EXPECT_BELOW(play_for_distance(s, awake, 47, 4), 2e-5);
        cr_expect(rests(s) && !rests(awake), "case %d", i);
        const vec before = scene_position(s, ROOT + 4);
        change(s, i / 2);
        change(awake, i / 2);
        EXPECT_BELOW(play_for_distance(s, awake, 144, 0.1), 1e-4);
        cr_expect(!rests(s) && v_distance(scene_position(s, ROOT + 4), before) > 5e-4, "case %d",
                  i);
    }
}

Test(stillness, a_slow_swing_goes_on_through_its_turning_points)
{
    scene *s = strand_scene(4, VEC(0, -2, 0));
    s->chains[0].tuning.stiffness = 1e-4F;
    s->chains[0].tuning.damping = 0;
    s->motion = sidestep;
    for (int frame = 0; frame < 600; frame++) {
        scene_frame(s, 1 / 60.0);
        cr_assert(!rests(s), "frame %d", frame);
    }
}
