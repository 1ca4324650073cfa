// Warns of chains that will never come to rest.
//
// A bone follows its parent and never pulls back, so each amplifies its parent's sideways tremor.
// With keep = 1 - damping and slack = 1 - stiffness, a small sideways offset obeys
//     y[n+1] = slack * ((1 + keep) y[n] - keep y[n-1]) + stiffness * parent[n+1],
// and the peak gain of that filter multiplies down the chain, until rounding alone keeps the tip
// moving. Measured on 8 cm bones, tips move 0.01 mm a step from a gain of about 400, and 1 mm from
// about 40,000.
#include "rig/builder.h"

#include <stdio.h>

static const double MOST_GAIN = 3000;
static const double ADVISED_GAIN = 300;

static double peak_gain(double keep, double slack)
{
    const double a = slack * (1 + keep);
    const double b = slack * keep;
    if (a * (1 + b) >= 4 * b) // No resonance.
        return 1;
    const double least_squared = (1 - b) * (1 - b) * (1 - a * a / (4 * b));
    return least_squared > 0 ? (1 - slack) / sqrt(least_squared) : MOST_GAIN;
}

static double gain_of(const yure_builder *builder, const yure_draft *draft, float damping)
{
    if (draft->role != YURE_ROLE_SWAYING)
        return 1;
    const yure_tuning *tuning = &builder->rig->tunings[draft->chain];
    const float rate = builder->def->target_framerate;
    const float keep =
        1 - glm_clamp_zo(damping * yure_draft_factor(builder, draft, YURE_SETTING_DAMPING));
    const float slack = 1 - glm_clamp_zo(tuning->stiffness *
                                         yure_draft_factor(builder, draft, YURE_SETTING_STIFFNESS));
    // A bone that hangs in gravity is pulled straight as if it were stiffer.
    const double fall = glms_vec3_norm(yure_vec3_from(tuning->gravity)) / (rate * rate) /
                        (tuning->legacy_gravity ? 2 : 1);
    const double taut = draft->span > 0 ? slack / (1 + slack * fall / draft->span) : slack;
    return fmax(peak_gain(keep, slack), peak_gain(keep, taut));
}

// From the particle up to the root, with this damping in the particle's own chain.
static double gain_down_to(const yure_builder *builder, const yure_draft *end, float damping)
{
    double gain = 1;
    for (const yure_draft *draft = end;
         draft->chain == end->chain && draft->kind != YURE_PARTICLE_ROOT && gain < MOST_GAIN;
         draft = &builder->drafts[draft->parent])
        gain *= gain_of(builder, draft, damping);
    return gain;
}

// In twentieths, or over 1 if none is enough.
static float damping_to_settle(const yure_builder *builder, const yure_draft *end)
{
    int twentieths = (int)(20 * builder->rig->tunings[end->chain].damping) + 1;
    while (twentieths <= 20 && gain_down_to(builder, end, (float)twentieths / 20) > ADVISED_GAIN)
        ++twentieths;
    return (float)twentieths / 20;
}

static void warn(const yure_builder *builder, const double *gains, int32_t end)
{
    const yure_draft *drafts = builder->drafts;
    const int32_t chain = drafts[end].chain;
    int bones = 0;
    int calm_bones = 0;
    for (int32_t i = end; i != drafts[end].origin; i = drafts[i].parent) {
        bones += drafts[i].kind == YURE_PARTICLE_BONE;
        calm_bones += drafts[i].kind == YURE_PARTICLE_BONE && gains[i] <= ADVISED_GAIN;
    }
    char mend[48] = "raise its damping curve";
    const float damping = damping_to_settle(builder, &drafts[end]);
    if (damping <= 1)
        (void)snprintf(mend, sizeof mend, "raise damping to %g", (double)damping);
    yure_warn(builder,
              "chains[%d]: with damping %g, the %d bones under %s may flutter for ever; %s, or "
              "simulate at most %d of them",
              (int)chain, (double)builder->rig->tunings[chain].damping, bones,
              yure_bone_label(builder->rig, drafts[drafts[end].origin].bone).text, mend,
              calm_bones);
}

bool yure_warn_of_flutter(yure_builder *builder)
{
    const yure_rig *rig = builder->rig;
    if (!builder->def->warn)
        return true;
    double *gains = YURE_TAKE(&builder->work, rig->particle_count, double);
    int32_t *worst = YURE_TAKE(&builder->work, rig->chain_count, int32_t); // particle 0 is a root
    if (!yure_has_memory(builder))
        return false;
    for (int32_t i = 0; i < (int32_t)rig->particle_count; ++i) {
        const yure_draft *draft = &builder->drafts[i];
        gains[i] = 1;
        if (draft->kind == YURE_PARTICLE_ROOT || draft->kind == YURE_PARTICLE_BRIDGE)
            continue;
        const double above = draft->parent == draft->origin ? 1 : gains[draft->parent];
        gains[i] = fmin(above * gain_of(builder, draft, rig->tunings[draft->chain].damping), 1e300);
        if (gains[i] >= gains[worst[draft->chain]])
            worst[draft->chain] = i;
    }
    for (uint32_t chain = 0; chain < rig->chain_count; ++chain)
        if (gains[worst[chain]] > MOST_GAIN)
            warn(builder, gains, worst[chain]);
    return true;
}
