// What gravity and inertia do to a strand.
#include "strands.h"

Test(strand_weight, a_level_strand_droops_in_a_curve)
{
    scene *s = heavy_strand(12, VEC(0.5, 0, 0), NULL);
    s->chains[0].tuning.stiffness = 0.015F;
    scene_play(s, 60, 3);
    for (int bone = ROOT + 2; bone <= last_bone(s); bone++)
        EXPECT_ABOVE(scene_swing(s, bone), scene_swing(s, bone - 1) + 0.5);
    EXPECT_ABOVE(scene_swing(s, last_bone(s)), 2 * scene_swing(s, ROOT + 1));
}

static void tip_over(scene *s)
{
    q_store(q_about(VEC(1, 0, 0), *(double *)s->user * eased(s->time, 0, 1)),
            s->local[HIPS].rotation);
}

static double lean_of_whole(const scene *s)
{
    return v_angle(v_sub(end_of(s), scene_position(s, ROOT)), VEC(0, -1, 0));
}

Test(strand_weight, a_cape_hangs_from_a_leaning_body_and_hair_in_a_handstand)
{
    scene *cape = heavy_strand(8, VEC(0, -0.9, 0), "skirt");
    scene *hair = heavy_strand(8, VEC(0, -0.4, -0.02), "hair");
    cape->motion = hair->motion = tip_over;
    cape->user = &(double){-45};
    hair->user = &(double){180};
    scene_play(cape, 60, 4);
    scene_play(hair, 60, 4);
    EXPECT_BELOW(lean_of_whole(cape), 15);
    EXPECT_BELOW(lean_of_whole(hair), 10);
}

Test(strand_weight, compensation_keeps_the_modelled_shape_and_the_swing_of_a_pendulum)
{
    scene *level = heavy_strand(6, VEC(0, 0.1, 0.5), "hair");
    EXPECT_BELOW(play_for_swing(level, 60, 2), 0.01);

    scene *hanging = heavy_strand(6, VEC(0, -0.5, 0), "hair");
    scene *uncompensated = heavy_strand(6, VEC(0, -0.5, 0), "hair");
    uncompensated->chains[0].tuning.gravity_compensation = 0;
    hanging->motion = uncompensated->motion = sidestep;
    EXPECT_BELOW(play_for_end_gap(hanging, uncompensated, 2), 0.003);
}

Test(strand_weight, a_preset_swings_with_weight_where_no_gravity_is_given)
{
    scene *with = heavy_strand(6, HANGING, "hair");
    scene *without = heavy_strand(6, HANGING, "hair");
    without->chains[0].tuning.gravity[1] = 0;
    with->motion = without->motion = walk;
    EXPECT_BELOW(play_for_end_gap(with, without, 2), 1e-4);
}

typedef struct journey {
    double speed, spin; ///< Metres and degrees a second, from 0.5 s until 4 s.
    bool in_pose;
} journey;

static double time_under_way(double time)
{
    const double ramp = 0.4;
    const double rising = clamped(time - 0.1, 0, ramp);
    const double falling = clamped(time - 4, 0, ramp);
    return (rising * rising - falling * falling) / (2 * ramp) + clamped(time - 0.5, 0, 3.5) +
           falling;
}

static void travel(scene *s)
{
    const journey *way = s->user;
    const double time = time_under_way(s->time);
    const xform place = {VEC(way->speed * time, 0, 0), q_about(VEC(0, 1, 0), way->spin * time),
                         VEC(1, 1, 1)};
    if (way->in_pose)
        x_store(place, &s->local[HIPS]);
    else
        x_store_placement(place, &s->frame.component);
}

static scene *on_journey(scene *s, journey way)
{
    s->motion = travel;
    s->user = (void *)scene_keep(&way, sizeof way);
    return s;
}

Test(strand_inertia, a_spin_flares_a_skirt_and_more_with_speed)
{
    for (int has_preset = 0; has_preset < 2; has_preset++) {
        double radius = 0.25;
        for (int spin = 240; spin <= 720; spin += 240) {
            scene *s = on_journey(strand_skirt(), (journey){.spin = spin});
            if (!has_preset)
                s->chains[0].tuning = heavy_strand(1, HANGING, NULL)->chains[0].tuning;
            scene_play(s, 60, 3);
            const double flared = hypot(end_of(s).x, end_of(s).z);
            EXPECT_ABOVE(flared, radius + (spin > 240 || has_preset ? 0.01 : -0.02));
            radius = flared;
        }
    }
}

/// How far a spin takes the hem of a ring of so many strands beyond where it hangs.
static double flare_of_ring(int count)
{
    scene *s = heavy_strand(5, VEC(0.1, -0.39, 0), "skirt");
    s->def.contact = YURE_CONTACT_SWEPT;
    int32_t roots[12] = {ROOT};
    s->bones[ROOT].rest.translation[0] = s->local[ROOT].translation[0] = 0.15F;
    for (int i = 1; i < count; i++) {
        const quat round = q_about(VEC(0, 1, 0), 360.0 * i / count);
        roots[i] = scene_add_strand(s, "skirt", HIPS, q_rotate(round, VEC(0.15, 0, 0)),
                                    q_rotate(round, VEC(0.02, -0.078, 0)), 6);
        scene_add_root(s, 0, roots[i]);
    }
    yure_link_def *ring = scene_add_link(s, YURE_NONE, YURE_NONE);
    ring->kind = YURE_LINK_RING;
    ring->ring = roots;
    ring->ring_count = (uint32_t)count;
    scene_play(on_journey(s, (journey){.spin = 540}), 60, 3);
    return hypot(end_of(s).x, end_of(s).z) - 0.25;
}

Test(strand_inertia, a_ring_of_few_strands_flares_as_one_of_twelve_does)
{
    for (int count = 3; count <= 7; count++)
        EXPECT_ABOVE(flare_of_ring(count) / flare_of_ring(12), 0.8);
}

Test(strand_inertia, a_steady_run_hardly_lifts_it_while_starts_and_stops_swing_it)
{
    const char *presets[] = {NULL, "hair", "skirt", "tail", "strap"};
    for (int i = 0; i < 5; i++) {
        scene *s = on_journey(heavy_strand(5, VEC(0, -0.4, 0), presets[i]), (journey){.speed = 6});
        EXPECT_ABOVE(play_for_swing(s, 60, 3), 15);
        EXPECT_BELOW(play_for_swing(s, 60, 1), 10);
        EXPECT_ABOVE(play_for_swing(s, 60, 1), 15);
    }
}

Test(strand_inertia, the_components_motion_looks_like_the_same_motion_in_the_pose)
{
    scene *moved = on_journey(strand_skirt(), (journey){3, 400, false});
    scene *posed = on_journey(strand_skirt(), (journey){3, 400, true});
    EXPECT_BELOW(play_for_end_gap(moved, posed, 5), 1e-3);
}

static void run_from_the_start(scene *s)
{
    s->local[HIPS].translation[0] = (float)(6 * s->time);
}

Test(strand_inertia, a_pose_that_is_under_way_at_the_start_gives_no_jolt)
{
    AT_EACH_RATE (fps) {
        scene *s = heavy_strand(5, VEC(0, -0.4, 0), NULL);
        s->motion = run_from_the_start;
        EXPECT_BELOW(play_for_swing(s, fps, 1), 0.1);
    }
}

static scene *runner(float world_damping)
{
    scene *s = on_journey(heavy_strand(5, VEC(0.1, -0.4, 0), "hair"), (journey){.speed = 3});
    s->chains[0].tuning.world_damping_location = world_damping;
    s->chains[0].tuning.world_damping_rotation = world_damping;
    return s;
}

Test(strand_inertia, world_damping_hides_the_components_motion_or_makes_it_trail)
{
    scene *hidden = runner(1);
    ((journey *)hidden->user)->spin = 300;
    EXPECT_BELOW(play_for_swing(hidden, 60, 2), 0.01);
    EXPECT_NEAR(play_for_swing(runner(0.9F), 60, 2) / play_for_swing(runner(0.8F), 60, 2), 0.55,
                0.1);

    scene *trailing = runner(0.4F);
    scene_play(trailing, 60, 3.5);
    EXPECT_ABOVE(widest_swing(trailing), 25);
}

Test(strand_inertia, acceleration_inertia_and_the_world_feel_all_of_it)
{
    scene *accelerating = runner(0);
    accelerating->chains[0].tuning.inertia = YURE_INERTIA_ACCELERATION;
    EXPECT_BELOW(play_for_end_gap(accelerating, runner(0.8F), 5), 1e-4);

    scene *in_world = runner(1);
    in_world->chains[0].tuning.space = YURE_SPACE_WORLD;
    EXPECT_BELOW(play_for_end_gap(in_world, runner(0), 5), 1e-4);

    scene *dragged = runner(0);
    dragged->chains[0].tuning.inertia = YURE_INERTIA_ACCELERATION;
    dragged->chains[0].tuning.air_drag = 0.03F;
    scene_play(dragged, 60, 3.5);
    EXPECT_ABOVE(widest_swing(dragged), 20);
}

Test(strand_inertia, a_base_bone_hides_its_own_motion)
{
    scene *s = runner(1);
    *(journey *)s->user = (journey){3, 300, true};
    s->chains[0].tuning.space = YURE_SPACE_BONE;
    s->chains[0].base_bone = HIPS;
    EXPECT_BELOW(play_for_swing(s, 60, 2), 0.1);
}
