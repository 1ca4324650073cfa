#include "runtime/scenes/characters.h"

typedef struct weather {
    vec velocity;
    double only_beyond_x;
    int calls;
    uint32_t count;
    vec first_position, first_offer;
} weather;

static void blow(void *user, const double *positions, float *velocities, uint32_t count)
{
    weather *w = user;
    w->calls++;
    w->count = count;
    w->first_position = VEC(positions[0], positions[1], positions[2]);
    w->first_offer = v_load(velocities);
    for (uint32_t i = 0; i < count; i++)
        if (positions[3 * i] >= w->only_beyond_x)
            v_store(w->velocity, &velocities[3 * i]);
}

static scene *hair_in(weather *w)
{
    scene *s = hair_scene(1);
    s->frame.sample_wind = blow;
    s->frame.user = w;
    return s;
}

Test(sample_wind, is_asked_once_in_a_frame_however_many_steps_run)
{
    weather w = {0};
    scene *s = hair_in(&w);
    const double steps[] = {0, 1, 4, 0.3, 0.3, 0, 2.5, 30};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        w.calls = 0;
        scene_frame(s, steps[i] / 60);
        cr_expect_eq(w.calls, steps[i] > 0, "frame %zu: %d calls", i, w.calls);
    }
}

Test(sample_wind, is_not_asked_when_nothing_answers_to_wind)
{
    weather w = {0};
    scene *s = hair_in(&w);
    s->chains[0].tuning.wind_response = 0;
    scene_play(s, 60, 0.1);
    cr_expect_eq(w.calls, 0);
}

Test(sample_wind, gets_world_positions_and_the_frames_wind)
{
    weather w = {0};
    scene *s = hair_in(&w);
    x_store_placement((xform){{20000, 5, 0}, q_about(VEC(0, 1, 0), 90), {2, 2, 2}},
                      &s->frame.component);
    s->frame.wind[2] = 3;
    scene_frame(s, 0.01);
    cr_expect_eq(w.count, 5);
    cr_expect_lt(v_distance(w.first_position, VEC(20000 - 0.2, 5 + 2 * 1.52, 0)), 1e-5);
    cr_expect_eq(v_distance(w.first_offer, VEC(0, 0, 3)), 0);
}

Test(sample_wind, acts_in_every_step_like_the_same_constant_force)
{
    weather w = {.velocity = {2, 0, 1}};
    scene *pushed = hair_scene(1);
    v_store(VEC(0.2, 0, 0.1), pushed->chains[0].tuning.constant_force);
    scene_play(pushed, 60, 0.4);
    cr_expect_gt(scene_swing(pushed, HAIR_TIP), 10);
    const double rates[] = {15, 30, 60, 145};
    for (int i = 0; i < 4; i++) {
        scene *s = hair_in(&w);
        scene_play(s, rates[i], 0.4);
        cr_expect_lt(scene_distance(s, pushed), 1e-5, "%g fps", rates[i]);
    }
}

// A wind that grows evenly is then the same in each step, at any frame rate.
Test(sample_wind, steps_blend_from_the_last_answer_to_this_one)
{
    scene *runs[2];
    for (int i = 0; i < 2; i++) {
        weather w = {0};
        scene *s = runs[i] = hair_in(&w);
        int fps = i ? 15 : 60;
        scene_play(s, fps, 0.2);
        for (int frame = 1; frame <= fps / 3; frame++) {
            w.velocity.x = 10.0 * frame / fps;
            scene_frame(s, 1.0 / fps);
        }
    }
    cr_expect_gt(scene_swing(runs[0], HAIR_TIP), 10);
    cr_expect_lt(scene_distance(runs[0], runs[1]), 1e-5);
}

Test(sample_wind, each_particle_gets_its_own_answer)
{
    weather w = {.velocity = {0, 0, 2}, .only_beyond_x = 0.5};
    scene *s = hair_in(&w);
    int other = scene_add_strand(s, "other", HAIR_HEAD, VEC(1, 0, 0), VEC(0, -0.08, 0), 3);
    scene_add_root(s, 0, other);
    scene_play(s, 30, 0.5);
    cr_expect_lt(scene_swing(s, HAIR_TIP), 0.001);
    cr_expect_gt(scene_swing(s, other + 2), 10);
}
