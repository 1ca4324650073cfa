#include "runtime/forces/gauge.h"

// Time is counted in whole ticks here, so that the right number of steps is known exactly.
enum { STEPS_A_SECOND = 30, TICKS_A_STEP = 200, TICKS_A_SECOND = STEPS_A_SECOND * TICKS_A_STEP };

// The greatest error of the wind against its formula over two seconds.
static double wind_error(scene *s)
{
    double error = 0;
    yure_node_reset(s->node);
    scene_frame(s, 0);
    for (int step = 0; step < 2 * STEPS_A_SECOND; step++) {
        vec velocity = gauge_step(s, GAUGE_END);
        error = worse(
            error, v_distance(velocity, expected_wind(&s->forces[0], scene_counters(s).time, 1)));
    }
    return error;
}

Test(soak, a_day_with_hitches_and_teleports_loses_no_step_and_keeps_the_wind_smooth)
{
    const int64_t cap = YURE_MAX_SUBSTEPS * TICKS_A_STEP, day = SWEEP(24 * 3600LL) * TICKS_A_SECOND;
    scene *s = gauge_scene();
    dice d = {24};
    s->def.target_framerate = STEPS_A_SECOND;
    s->def.teleport_distance = 3;
    s->settings.max_substeps = YURE_MAX_SUBSTEPS;
    MUST(yure_force_apply_wind_preset(scene_add_force(s, 0, VEC(1, 0, 1)), "storm", 1, NULL));
    scene_start(s);
    EXPECT_BELOW(wind_error(s), GAUGE_ERROR);

    int64_t kept = 2 * TICKS_A_SECOND, lost = 0;
    uint64_t teleports = 0;
    for (int frame = 1; kept < day; frame++) {
        int64_t ticks = frame % 100 ? 1 + roll_index(&d, (int)cap) : cap + roll_index(&d, 30000);
        teleports += frame % 170 == 0;
        s->frame.component.position[0] += frame % 170 ? 0.5 : 400;
        s->frame.delta_time = (double)ticks / TICKS_A_SECOND;
        MUST(yure_node_evaluate(s->node, &s->frame, NULL));
        kept += ticks < cap ? ticks : cap;
        lost += ticks < cap ? 0 : ticks - cap;
    }
    yure_counters counters = scene_counters(s);
    cr_expect_eq(counters.total_steps, (uint64_t)(kept / TICKS_A_STEP));
    cr_expect_eq(counters.total_teleports, teleports);
    EXPECT_NEAR(counters.time + counters.carried_time, (double)kept / TICKS_A_SECOND, 1e-4);
    EXPECT_NEAR(counters.total_discarded_time, (double)lost / TICKS_A_SECOND, 1e-6);
    EXPECT_BELOW(wind_error(s), GAUGE_ERROR);
}
