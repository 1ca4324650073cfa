#include "clock/clock.h"

// One legacy step this long has flung everything already, and a longer one could overflow.
static const double LONGEST_LEGACY_STEP = 1000;

static yure_plan plan_legacy(const yure_clock *clock, double seconds)
{
    const double length = clock->carried + seconds;
    return (yure_plan){.steps = 1,
                       .is_legacy = true,
                       .length = length < LONGEST_LEGACY_STEP ? length : LONGEST_LEGACY_STEP,
                       .kept = seconds};
}

yure_plan yure_plan_frame(const yure_clock *clock, const yure_settings *settings, double seconds)
{
    const double length = clock->step_length;
    const double snap = YURE_SNAP * length;
    yure_plan plan = {
        .length = length, .first = length - clock->carried, .carried = clock->carried};
    if (seconds == 0)
        return plan;
    if (!settings->fixed_substepping)
        return plan_legacy(clock, seconds);

    // Only this frame's own time is capped. Capping the carried time with it would lose time at
    // any frame rate just above the target.
    const double cap = settings->max_substeps * length;
    plan.kept = seconds < cap ? seconds : cap;
    plan.lost = seconds - plan.kept > snap ? seconds - plan.kept : 0;
    plan.carried += plan.kept;
    for (; plan.carried >= length - snap && plan.steps < (uint32_t)settings->max_substeps;
         ++plan.steps)
        plan.carried -= length;
    if (plan.steps > 0 && plan.carried < snap)
        plan.carried = 0;
    return plan;
}

void yure_set_step_length(yure_clock *clock, double length)
{
    if (length == clock->step_length)
        return;
    clock->carried *= length / clock->step_length;
    clock->step_length = length;
}
