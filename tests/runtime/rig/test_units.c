// One rig and one wind serve a character in any units.
#include "runtime/scenes/trials.h"

enum { ARMATURE, BODY, ROOT, TIP = ROOT + 5 };

typedef struct layout {
    const char *name;
    float bones;     // units in a metre, in the bones' own spaces
    float armature;  // a scale inside the component
    float component; // and one on it
    float world;     // units in a metre
} layout;

static const layout METRES = {"metres", 1, 1, 1, 1};
static const layout MIXAMO = {"centimetres under a component of 0.01", 100, 1, 0.01F, 1};
static const layout INNER = {"centimetres under a bone of 0.01", 100, 0.01F, 1, 1};
static const layout HUNDREDFOLD = {"under a component of 100", 0.01F, 1, 100, 1};
static const layout FOX = {"centimetres in a world of them", 100, 1, 1, 100};
static const layout INCHES = {"inches", 39.37F, 1, 0.0254F, 1};
static const layout *const LAYOUTS[] = {&MIXAMO, &INNER, &HUNDREDFOLD, &FOX, &INCHES};

/// Runs the statement that follows with each layout as `e`.
#define FOR_EACH_LAYOUT \
    for (const layout *const *at = LAYOUTS, *e; at < LAYOUTS + 5 && (e = *at); at++)

static void walk(scene *s)
{
    const layout *e = s->user;
    double size = s->frame.component.scale[0] / e->component;
    s->frame.component.position[0] = 0.1 * sin(5 * s->time) * e->world * size;
}

// Hair that leans on a shoulder in a breeze. Its rig has `written` units in a metre.
static scene *character(const layout *e, float written, bool states_units)
{
    scene *s = scene_new(states_units ? written : 1);
    s->def.guess_units = !states_units;
    s->def.component_scale = e->component;
    s->user = (void *)e;
    s->motion = walk;
    scene_add_bone(s, "armature", YURE_NONE, VEC(0, 0, 0));
    v_store(VEC(e->armature, e->armature, e->armature), s->bones[ARMATURE].rest.scale);
    s->local[ARMATURE] = s->bones[ARMATURE].rest;
    scene_add_bone(s, "body", ARMATURE, VEC(0, 0.1 * e->bones, 0));
    scene_add_strand(s, "hair", BODY, VEC(0, 1.5 * e->bones, 0),
                     v_times(VEC(0.05, -0.06, 0), e->bones), 6);
    yure_chain_def *chain = scene_add_chain(s, ROOT);
    chain->tuning.gravity[1] = -9.8F * written;
    chain->tip_length = 0.05F * written;
    scene_add_collider(s, BODY, sphere_shape(v_times(VEC(0, 1.2, 0), e->bones), 0.12 * written));
    v_store(VEC(e->component, e->component, e->component), s->frame.component.scale);
    s->frame.wind[2] = 0.5F * e->world;
    return s;
}

static double angle_from(scene *plain, scene *s)
{
    return play_for_angle(plain, s, VEC(1, 1, 1), 60, 1);
}

static void expect_as_in_metres(scene *s, const char *how)
{
    double angle = angle_from(character(&METRES, 1, true), s);
    cr_expect(angle < 0.1, "%s, %s: %g degrees", ((const layout *)s->user)->name, how, angle);
}

static float skeleton_units(const layout *e)
{
    return e->bones * e->armature;
}

Test(units, a_rig_that_states_none_may_be_in_metres_or_the_skeletons)
{
    FOR_EACH_LAYOUT
    {
        expect_as_in_metres(character(e, 1, false), "in metres");
        expect_as_in_metres(character(e, skeleton_units(e), false), "in the skeleton's");
    }
}

Test(units, a_rig_that_states_them_fits_either_component)
{
    FOR_EACH_LAYOUT
    {
        expect_as_in_metres(character(e, e->bones, true), "in the bones'");
        expect_as_in_metres(character(e, e->world, true), "in the world's");
    }
}

Test(units, the_manuals_gravity_is_right_among_other_units)
{
    FOR_EACH_LAYOUT
    for (int states = 0; states < (e == &FOX ? 1 : 2); states++) {
        scene *s = character(e, states ? e->bones : skeleton_units(e), states);
        s->chains[0].tuning.gravity[1] = -9.8F;
        expect_as_in_metres(s, states ? "stated" : "not stated");
    }
}

// As in a node from Unreal, whose values must carry over.
Test(units, where_all_is_in_centimetres_so_is_gravity)
{
    scene *s = character(&FOX, 100, true), *plain = character(&METRES, 1, true);
    s->chains[0].tuning.gravity[1] = -9.8F;
    plain->chains[0].tuning.gravity[1] = -0.098F;
    EXPECT_BELOW(angle_from(plain, s), 0.1);
}

Test(units, giants_and_dwarfs_sway_alike)
{
    const float sizes[] = {0.05F, 10};
    FOR_EACH_LAYOUT
    for (int i = 0; i < 2 && e != &INCHES; i++) {
        scene *s = character(e, 1, false);
        s->def.component_scale *= sizes[i];
        s->def.world_units_per_meter = e->world;
        v_store(v_times(v_load(s->frame.component.scale), sizes[i]), s->frame.component.scale);
        expect_as_in_metres(s, i ? "a giant" : "a dwarf");
    }
}

Test(units, gusts_and_impulses_are_in_the_worlds)
{
    FOR_EACH_LAYOUT
    {
        scene *both[] = {character(&METRES, 1, true), character(e, 1, false)};
        for (int i = 0; i < 2; i++) {
            float world = i ? e->world : 1;
            scene_play(both[i], 60, 0);
            MUST(yure_node_add_gust(both[i]->node, (float[]){0.1F * world, 0, 0}, 0.1F, 0.2F, 0.1F,
                                    NULL, NULL));
            MUST(yure_node_add_impulse(both[i]->node, (float[]){0, 0, -world}, NULL));
        }
        EXPECT_BELOW(angle_from(both[0], both[1]), 0.1);
    }
}

static scene *with_every_length(const layout *e)
{
    scene *s = character(e, 1, false);
    int other = scene_add_strand(s, "other", BODY, v_times(VEC(0, 1.5, 0.1), e->bones),
                                 v_times(VEC(0.05, -0.06, 0), e->bones), 6);
    yure_tuning *tuning = &scene_add_chain(s, other)->tuning;
    tuning->radius = 0.02F;
    tuning->max_speed = 0.2F;
    tuning->constant_force[0] = 0.05F;
    scene_add_link(s, TIP, other + 5)->length = 0.15F;
    scene_add_collider(
        s, YURE_NONE, box_shape(VEC(0.1, 1.3, 0.2), q_about(VEC(0, 1, 0), 0), VEC(0.1, 0.1, 0.08)));
    scene_add_force(s, YURE_FORCE_BASIC, VEC(0, 0, 0.03));
    scene_add_force(s, YURE_FORCE_WIND, VEC(0, 0, 0))->scale_max = 0.1F;
    MUST(yure_force_apply_wind_preset(scene_add_force(s, YURE_FORCE_BASIC, VEC(1, 0, 0)), "breeze",
                                      1, NULL));
    return s;
}

Test(units, links_shapes_and_forces_are_converted_too)
{
    EXPECT_BELOW(angle_from(with_every_length(&METRES), with_every_length(&MIXAMO)), 0.1);
}

Test(units, without_scale_forces_they_stay_in_the_worlds)
{
    scene *s = character(&MIXAMO, 1, false);
    s->def.scale_forces = false;
    expect_as_in_metres(s, "unscaled forces");
}

Test(units, tuning_is_set_and_read_in_the_definitions)
{
    scene *both[] = {character(&METRES, 1, true), character(&MIXAMO, 1, false)};
    for (int i = 0; i < 2; i++) {
        scene_play(both[i], 60, 0);
        yure_tuning tuning = scene_tuning(both[i], 0);
        EXPECT_NEAR(tuning.gravity[1], -9.8, 1e-5);
        tuning.gravity[0] = 3.3F;
        tuning.radius = 0.047F;
        scene_retune(both[i], 0, tuning);
        EXPECT_NEAR(scene_tuning(both[i], 0).radius, 0.047, 1e-7);
    }
    EXPECT_BELOW(angle_from(both[0], both[1]), 0.1);
    EXPECT_NEAR(scene_rig_info(both[1]).units_per_meter, 100, 0);
    EXPECT_NEAR(scene_rig_info(both[1]).length_factor, 100, 0);
}

// The same numbers are a character in centimetres that a spell has shrunk.
Test(units, a_host_that_gives_no_scale_has_one_unit_for_all)
{
    scene *shrunk = character(&FOX, 100, true);
    shrunk->def.component_scale = 0;
    v_store(VEC(0.01, 0.01, 0.01), shrunk->frame.component.scale);
    expect_as_in_metres(shrunk, "shrunk");
}

static float guess_for_strand(int bones, double length, float scale)
{
    scene *s = scene_new(1);
    scene_add_bone(s, "far away", YURE_NONE, VEC(5000, 0, 0));
    scene_add_strand(s, "strand", 0, VEC(0, 0, 0), VEC(0, length / (bones - 1), 0), bones);
    return yure_guess_units(s->bones, s->def.bone_count, scale);
}

Test(units, the_guess_goes_by_size_and_then_by_scale)
{
    const struct {
        int bones;
        double length;
        float scale, units;
    } cases[] = {
        {20, 1.7, 1, 1},        {20, 1.7, 0.01F, 1}, {20, 1.7, 100, 1},      {20, 150, 1, 100},
        {20, 170, 0.1F, 100},   {20, 1700, 1, 1000}, {20, 0.017, 1, 0.01F},  {20, 20, 0.01F, 100},
        {20, 0.05, 100, 0.01F}, {180, 40, 1, 1},     {180, 100, 0.01F, 100}, {8, 0.02, 1, 1},
        {20, 170, -0.01F, 100}, {20, 170, NAN, 100}, {20, 0, 1, 1},          {20, 24, 0.0625F, 16},
        {20, 10, 0.15F, 1},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++)
        cr_expect_eq(guess_for_strand(cases[i].bones, cases[i].length, cases[i].scale),
                     cases[i].units, "case %zu", i);
}

Test(units, bad_input_is_survived_or_refused)
{
    scene *s = character(&MIXAMO, 1, false);
    s->def.component_scale = NAN;
    EXPECT_REFUSED(scene_try_start(s), s->error, YURE_ERROR_RANGE, "component_scale");
    s->def.component_scale = 1;
    s->def.world_units_per_meter = -1;
    EXPECT_REFUSED(scene_try_start(s), s->error, YURE_ERROR_RANGE, "world_units_per_meter");
    s->def.world_units_per_meter = 1;
    s->bones[ARMATURE].parent = TIP;
    cr_expect_eq(scene_try_start(s), YURE_ERROR_BONE);
    s->bones[BODY].rest.translation[0] = NAN;
    s->bones[ARMATURE].parent = 9999;
    cr_expect_gt(yure_guess_units(s->bones, s->def.bone_count, 1), 0);
    cr_expect_eq(yure_guess_units(NULL, 5, 1), 1);
}
