// Seeded random rigs against the oracle.
#include "runtime/oracle/oracle.h"
#include "runtime/scenes/random_rig.h"

enum { SEEDS = 24, FRAMES = 40 };

typedef enum pacing { STEADY, UNEVEN, LEGACY, TOGGLED } pacing;

typedef struct trial {
    unsigned features;
    pacing pacing;
    /// Contacts and links magnify rounding, so with them the oracle takes over the runtime's
    /// positions after each step, and every step is judged on its own.
    bool stepwise;
    double tolerance; ///< Metres.
} trial;

static double next_frame_time(scene *s, pacing pace, dice *d)
{
    s->settings.fixed_substepping = pace == TOGGLED ? s->frames / 5 % 2 : pace != LEGACY;
    if (s->frames == 0)
        return 0;
    return (pace == STEADY ? 1 : roll(d, 0.3, 2)) / s->def.target_framerate;
}

static double particle_error(oracle *o, bool take_over)
{
    double error = 0;
    for (int i = 0; i < o->particle_count; i++) {
        vec position = scene_particle(o->scene, i);
        error = worse(error, v_distance(position, oracle_position(o, i)));
        if (take_over)
            oracle_set_position(o, i, position);
    }
    return error;
}

// Returns how many pushes the colliders made.
static int compare_with_oracle(trial t)
{
    int pushes = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        scene *s = random_scene(seed, t.features);
        s->def.target_framerate = seed % 4 ? 60 : 90;
        s->frame.pose_space = seed % 2;
        oracle *o = oracle_new(s);
        scene_start(s);
        cr_assert_eq(scene_rig_info(s).particle_count, (uint32_t)o->particle_count, "seed %d",
                     seed);
        dice d = {(uint64_t)seed};
        double error = 0;
        while (s->frames < FRAMES && error <= t.tolerance) {
            scene_frame(s, next_frame_time(s, t.pacing, &d));
            oracle_follow(o);
            error = particle_error(o, t.stepwise);
        }
        cr_expect_leq(error, t.tolerance, "seed %d, frame %d: %g m", seed, s->frames - 1, error);
        pushes += o->pushes;
    }
    return pushes;
}

// Rounding to float, over 40 steps and over one.
static const double over_a_run = 5e-5, over_a_step = 2e-5;
// Between frames the clock may turn by a cheaper curve than slerp.
static const double between_frames = 2e-4;

Test(oracle, free_chains)
{
    compare_with_oracle((trial){0, STEADY, false, over_a_run});
}

Test(oracle, curves)
{
    compare_with_oracle((trial){WITH_CURVES, STEADY, false, over_a_run});
}

Test(oracle, cones_and_planes)
{
    compare_with_oracle((trial){WITH_CURVES | WITH_LIMITS, STEADY, false, over_a_run});
}

Test(oracle, spaces)
{
    compare_with_oracle((trial){WITH_LIMITS | WITH_SPACES, STEADY, false, over_a_run});
}

Test(oracle, legacy_path)
{
    compare_with_oracle(
        (trial){WITH_CURVES | WITH_LIMITS | WITH_SPACES, LEGACY, false, over_a_run});
}

Test(oracle, uneven_frames)
{
    compare_with_oracle((trial){WITH_CURVES | WITH_SPACES, UNEVEN, false, between_frames});
}

Test(oracle, toggling_the_clock)
{
    compare_with_oracle((trial){WITH_SPACES, TOGGLED, false, between_frames});
}

Test(oracle, subdivisions)
{
    compare_with_oracle(
        (trial){WITH_CURVES | WITH_LIMITS | WITH_SUBDIVISIONS, STEADY, true, over_a_step});
}

Test(oracle, subdivisions_in_other_spaces)
{
    compare_with_oracle((trial){WITH_SPACES | WITH_SUBDIVISIONS, STEADY, true, over_a_step});
}

Test(oracle, links_solve_in_list_order)
{
    compare_with_oracle((trial){WITH_LINKS, STEADY, true, over_a_step});
    compare_with_oracle((trial){WITH_LINKS | WITH_SUBDIVISIONS, LEGACY, true, over_a_step});
}

// The oracle tries every collider on every particle, so this also shows that culling hides none.
Test(oracle, colliders)
{
    cr_expect_gt(
        compare_with_oracle((trial){WITH_COLLIDERS | WITH_CURVES, STEADY, true, over_a_step}),
        1000);
}

Test(oracle, colliders_in_other_spaces)
{
    cr_expect_gt(
        compare_with_oracle((trial){WITH_COLLIDERS | WITH_SPACES, STEADY, true, over_a_step}),
        1000);
}

Test(oracle, bridges)
{
    cr_expect_gt(compare_with_oracle((trial){WITH_COLLIDERS | WITH_LINKS | WITH_BRIDGES, STEADY,
                                             true, over_a_step}),
                 1000);
}

Test(oracle, subdivisions_links_and_colliders)
{
    unsigned features = WITH_ALL & ~(WITH_LIMITS | WITH_SPACES);
    cr_expect_gt(compare_with_oracle((trial){features, STEADY, true, over_a_step}), 1000);
}

Test(oracle, everything_at_once)
{
    cr_expect_gt(compare_with_oracle((trial){WITH_ALL, STEADY, true, over_a_step}), 1000);
}
