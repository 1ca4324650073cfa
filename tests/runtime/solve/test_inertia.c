// How chains feel the component's motion: inertia, drag, caps and spaces.
#include "runtime/scenes/trials.h"

static const vec ALIKE = {1, 1, 1};

// Stands for 2 s, reaches 6 m/s in half a second, and stops as quickly at 7 s.
static void sprint(scene *s)
{
    double start = clamped(s->time - 2, 0, 0.5), stop = clamped(s->time - 7, 0, 0.5);
    scene_place(s, 6 * (start * start + clamped(s->time - 2.5, 0, 5) - stop * stop));
}

static void run(scene *s)
{
    scene_place(s, 6 * s->time);
}

static void spin(scene *s)
{
    scene_yaw(s, 400 * s->time);
}

static scene *skirt_without_drag(scene_motion *motion)
{
    scene *s = skirt_scene(1);
    s->chains[0].tuning.inertia = YURE_INERTIA_ACCELERATION;
    s->motion = motion;
    return s;
}

Test(inertia, a_steady_run_without_drag_leaves_a_skirt_at_rest)
{
    AT_EACH_RATE (fps) {
        scene *s = skirt_without_drag(sprint), *standing = skirt_without_drag(NULL);
        play_for_angle(s, standing, ALIKE, fps, 2);
        EXPECT_ABOVE(play_for_angle(s, standing, ALIKE, fps, 1), 3);
        play_for_angle(s, standing, ALIKE, fps, 3);
        EXPECT_BELOW(play_for_angle(s, standing, ALIKE, fps, 1), 0.1);
        EXPECT_ABOVE(play_for_angle(s, standing, ALIKE, fps, 1), 3);
    }
}

static scene *hair_without_drag(scene_motion *motion)
{
    scene *s = hair_scene(1);
    s->chains[0].tuning.inertia = YURE_INERTIA_ACCELERATION;
    s->motion = motion;
    return s;
}

Test(inertia, no_break_in_a_steady_run_is_felt_as_a_start)
{
    AT_EACH_RATE (fps) {
        scene *s = hair_without_drag(run);
        EXPECT_BELOW(play_for_swing(s, fps, 1.01), 0.1); // spawned running
        yure_node_reset(s->node);
        EXPECT_BELOW(play_for_swing(s, fps, 1.01), 0.1);
        s->time += 10;
        EXPECT_BELOW(play_for_swing(s, fps, 1.01), 0.1); // teleported
        scene_frame(s, 0.3);
        EXPECT_BELOW(play_for_swing(s, fps, 1.01), 0.1);
        s->settings.fixed_substepping = false;
        EXPECT_BELOW(play_for_swing(s, fps, 1.01), 0.1);
    }
}

static void accelerate(scene *s)
{
    scene_place(s, s->time * s->time);
}

Test(inertia, acceleration_is_felt_as_gravity_the_other_way)
{
    scene *s = hair_without_drag(accelerate), *leaning = hair_scene(1);
    s->chains[0].tuning.world_damping_location = 0.25F;
    leaning->chains[0].tuning.gravity[0] = -2 * 0.75F;
    play_for_angle(s, leaning, ALIKE, 60, 3);
    EXPECT_BELOW(play_for_angle(s, leaning, ALIKE, 60, 1), 0.05);
}

Test(inertia, a_spin_without_drag_throws_a_chain_outwards_and_not_back)
{
    scene *s = hair_without_drag(spin);
    s->chains[0].tuning.world_damping_rotation = 0;
    scene_play(s, 60, 5);
    vec lean = v_sub(scene_position(s, HAIR_TIP), scene_animated(s, HAIR_TIP).translation);
    EXPECT_BELOW(lean.z, -0.03);
    // A step's throw is aimed before the step's turn, which is 6.7 degrees.
    EXPECT_BELOW(v_angle(VEC(lean.x, 0, lean.z), VEC(0, 0, -1)), 2 * 400 / 60.0);
}

Test(inertia, air_drag_sets_how_far_a_steady_speed_is_trailed)
{
    scene *s = hair_without_drag(run), *trailing = hair_scene(1);
    s->chains[0].tuning.air_drag = 0.05F;
    trailing->chains[0].tuning.world_damping_location = 0.95F;
    trailing->motion = run;
    play_for_angle(s, trailing, ALIKE, 60, 3);
    EXPECT_ABOVE(widest_swing(s), 10);
    EXPECT_BELOW(widest_angle_between(s, trailing, ALIKE), 0.05);
}

static void walk(scene *s)
{
    scene_place(s, 1.5 * s->time);
}

static void turn(scene *s)
{
    scene_yaw(s, 100 * s->time);
}

Test(inertia, a_capped_speed_feels_like_the_cap)
{
    AT_EACH_RATE (fps)
        for (int turning = 0; turning < 2; turning++) {
            scene *fast = hair_scene(1), *slow = hair_scene(1), *under = hair_scene(1);
            fast->motion = turning ? spin : run;
            slow->motion = under->motion = turning ? turn : walk;
            fast->chains[0].tuning.max_speed = 1.5F;
            fast->chains[0].tuning.max_turn_speed = 100;
            under->chains[0].tuning.max_speed = 2;
            under->chains[0].tuning.max_turn_speed = 150;
            EXPECT_BELOW(play_for_angle(fast, slow, ALIKE, fps, 2), 0.05);
            scene_play(under, fps, 2);
            EXPECT_BELOW(widest_angle_between(under, slow, ALIKE), 0.01);
            EXPECT_ABOVE(widest_swing(slow), 3);
        }
}

Test(inertia, move_scale_scales_the_felt_travel)
{
    scene *scaled = hair_scene(1), *slow = hair_scene(1);
    scaled->motion = run;
    slow->motion = walk;
    v_store(VEC(0.25, 9, 9), scaled->chains[0].tuning.move_scale);
    EXPECT_BELOW(play_for_angle(scaled, slow, ALIKE, 144, 2), 0.01);
}

static xform wandering(double time)
{
    return (xform){
        {0.2 * sin(5 * time), 0, 0.3 * time}, q_about(VEC(0.3, 1, 0), 50 * sin(3 * time)), ALIKE};
}

static void wander(scene *s)
{
    x_store_placement(wandering(s->time), &s->frame.component);
}

// The same motion through the world, inside a component that stands still.
static void wander_in_the_pose(scene *s)
{
    x_store(x_compose(wandering(s->time), x_load(&s->bones[HAIR_BODY].rest)), &s->local[HAIR_BODY]);
}

Test(simulation_space, in_the_world_only_the_bones_path_counts)
{
    scene *s = hair_scene(1), *in_pose = hair_scene(1);
    s->chains[0].tuning.space = YURE_SPACE_WORLD;
    s->motion = wander;
    in_pose->motion = wander_in_the_pose;
    double error = 0;
    for (int frame = 0; frame < 180; frame++) {
        play_for_distance(s, in_pose, 60, 1 / 60.0);
        error = worse(error, v_distance(scene_world_position(s, HAIR_TIP),
                                        scene_position(in_pose, HAIR_TIP)));
    }
    EXPECT_BELOW(error, 1e-4);
}

static scene *hair_on_base_bone(scene_motion *motion, float world_damping)
{
    scene *s = hair_scene(1);
    yure_tuning *tuning = &s->chains[0].tuning;
    s->chains[0].base_bone = HAIR_BODY;
    s->motion = motion;
    tuning->space = YURE_SPACE_BONE;
    tuning->gravity[1] = 0;
    tuning->world_damping_location = tuning->world_damping_rotation = world_damping;
    return s;
}

Test(simulation_space, a_base_bone_with_full_world_damping_carries_its_chain)
{
    AT_EACH_RATE (fps)
        EXPECT_BELOW(play_for_swing(hair_on_base_bone(wander_in_the_pose, 1), fps, 2), 0.5);
}

Test(simulation_space, a_base_bones_motion_is_felt_like_the_components_at_any_rate)
{
    scene *s = hair_on_base_bone(wander_in_the_pose, 0.8F),
          *carried = hair_on_base_bone(wander, 0.8F);
    double error = 0;
    for (int frame = 0; frame < 180; frame++) {
        play_for_distance(s, carried, 60, 1 / 60.0);
        error = worse(error, v_distance(scene_world_position(carried, HAIR_TIP),
                                        scene_position(s, HAIR_TIP)));
    }
    EXPECT_BELOW(error, 0.001);
    AT_EACH_RATE (fps) {
        double drift =
            play_for_drift(hair_on_base_bone(wander_in_the_pose, 0.8F),
                           hair_on_base_bone(wander_in_the_pose, 0.8F), HAIR_TIP, fps, 3, 1);
        EXPECT_BELOW(drift / HAIR_LENGTH, 0.015);
    }
}

Test(simulation_space, chains_that_share_lanes_each_keep_their_own)
{
    scene *mixed = hair_scene(1);
    int tips[3] = {HAIR_TIP};
    for (int space = 1; space < 3; space++) {
        int root = scene_add_strand(mixed, "more", HAIR_HEAD, VEC(0, 0, -0.1), VEC(0, -0.08, 0), 6);
        scene_add_chain(mixed, root)->tuning = mixed->chains[0].tuning;
        mixed->chains[space].tuning.space = space;
        mixed->chains[space].base_bone = HAIR_BODY;
        tips[space] = root + 5;
    }
    mixed->motion = wander;
    scene_play(mixed, 144, 1);
    for (int space = 0; space < 3; space++) {
        scene *alone = hair_scene(1);
        alone->chains[0].tuning.space = space;
        alone->chains[0].base_bone = HAIR_BODY;
        alone->motion = wander;
        scene_play(alone, 144, 1);
        EXPECT_BELOW(
            v_distance(scene_position(alone, HAIR_TIP), scene_position(mixed, tips[space])), 1e-4);
    }
}
