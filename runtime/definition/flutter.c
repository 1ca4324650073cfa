// Warns of one-way chains that thrash on a walk, or never come to rest.
//
// A bone follows its parent and never pulls back, so each amplifies its parent's sideways tremor.
// With keep = 1 - damping, a small sideways offset obeys
//     y[n+1] = slack * ((1 + keep) y[n] - keep y[n-1]) + (1 - slack) parent + lean (parent - above)
// where slack is what stiffness and gravity leave of it in a step, and `lean` is how a VRM bone
// follows its parent's angle. The gain of that filter multiplies down the chain.
#include "compile/builder.h"

#include "base/series.h"

#include <stdio.h>
#include <string.h>

// Gains at the tip. At a walk's frequencies the first turns 2 cm of the hips into 60. At any other,
// rounding alone moves the tip of 8 cm bones by 0.01 mm a step from about 400, and 1 mm from
// 40,000.
static const double MOST_WALK_GAIN = 30, ADVISED_WALK_GAIN = 15;
static const double MOST_GAIN = 3000, ADVISED_GAIN = 300;
static const double SLOWEST = 0.75, FASTEST_WALK = 2.5; // Hz
static const double FREQUENCY_RATIO = 1.1;

typedef struct phasor {
    double re, im;
} phasor;

typedef struct tremor {
    phasor per_ratio; // the parent's tremor over its own, at the frequency in hand
    double gain;      // from the chain's root, at that frequency
    double peak, walk_peak;
} tremor;

typedef struct verdict {
    int32_t end; // its worst particle, or 0, which is a root, if none is too bad
    float damping;
    bool walks, is_mended;
    int calm_bones, bones;
} verdict;

static bool is_one_way(const yure_draft *draft)
{
    return draft->role == YURE_ROLE_SWAYING || draft->role == YURE_ROLE_SPRING;
}

// A bone that `hangs` in gravity is pulled straight as if it were stiffer.
static void pass_on(const yure_builder *builder, const yure_draft *draft, float damping, bool hangs,
                    const phasor delays[2], tremor *own)
{
    const yure_tuning *tuning = &builder->rig->tunings[draft->chain];
    const double rate = builder->def->target_framerate;
    const double keep =
        1 - glm_clamp_zo(damping * yure_draft_factor(builder, draft, YURE_SETTING_DAMPING));
    const double stiffness =
        tuning->stiffness * yure_draft_factor(builder, draft, YURE_SETTING_STIFFNESS);
    const vec3s joints = draft->joint ? yure_vec3_from(draft->joint->gravity) : glms_vec3_zero();
    const double gravity =
        hangs ? glms_vec3_norm(glms_vec3_add(yure_vec3_from(tuning->gravity), joints)) : 0;
    const double per_step = draft->span > 0 ? 1 / (rate * draft->span) : 0;
    double slack = 1 / (1 + (stiffness + gravity) * per_step);
    double lean = slack * stiffness * per_step;
    if (draft->role == YURE_ROLE_SWAYING) {
        const double fall = gravity / rate / (tuning->legacy_gravity ? 2 : 1);
        slack = fmax(1 - stiffness, 0);
        slack /= 1 + slack * fall * per_step;
        lean = 0;
    }
    const phasor in = {1 - slack + lean * (1 - own->per_ratio.re), -lean * own->per_ratio.im};
    const phasor out = {1 - slack * ((1 + keep) * delays[0].re - keep * delays[1].re),
                        -slack * ((1 + keep) * delays[0].im - keep * delays[1].im)};
    const double in_squared = fmax(in.re * in.re + in.im * in.im, 1e-30);
    own->per_ratio = (phasor){(out.re * in.re + out.im * in.im) / in_squared,
                              (out.im * in.re - out.re * in.im) / in_squared};
    own->gain *= sqrt(in_squared / fmax(out.re * out.re + out.im * out.im, 1e-30));
    own->gain = fmin(own->gain, 1e100);
}

static void shake_at(const yure_builder *builder, const verdict *verdicts, double frequency,
                     bool hangs, tremor *tremors)
{
    const double turns = frequency / builder->def->target_framerate;
    const phasor delays[2] = {{yure_cosine(turns), -yure_sine(turns)},
                              {yure_cosine(2 * turns), -yure_sine(2 * turns)}};
    for (uint32_t i = 0; i < builder->rig->particle_count; ++i) {
        const yure_draft *draft = &builder->drafts[i];
        const bool starts = draft->parent == draft->origin || draft->kind == YURE_PARTICLE_ROOT;
        tremor *own = &tremors[i];
        own->per_ratio = starts ? (phasor){1, 0} : tremors[draft->parent].per_ratio;
        own->gain = starts ? 1 : tremors[draft->parent].gain;
        if (!is_one_way(draft))
            continue;
        pass_on(builder, draft, verdicts[draft->chain].damping, hangs, delays, own);
        own->peak = fmax(own->peak, own->gain);
        own->walk_peak = fmax(own->walk_peak, frequency <= FASTEST_WALK ? own->gain : 0);
    }
}

// With each chain at its verdict's damping.
static void find_peaks(const yure_builder *builder, const verdict *verdicts, tremor *tremors)
{
    memset(tremors, 0, builder->rig->particle_count * sizeof *tremors);
    double frequency = SLOWEST;
    while (frequency < builder->def->target_framerate / 2) {
        shake_at(builder, verdicts, frequency, false, tremors);
        shake_at(builder, verdicts, frequency, true, tremors);
        frequency *= FREQUENCY_RATIO;
    }
}

static double badness(const tremor *own)
{
    return fmax(own->peak / MOST_GAIN, own->walk_peak / MOST_WALK_GAIN);
}

static bool is_advisable(const tremor *own)
{
    return own->peak <= ADVISED_GAIN && own->walk_peak <= ADVISED_WALK_GAIN;
}

static void judge(const yure_builder *builder, const tremor *tremors, verdict *verdicts)
{
    const yure_draft *drafts = builder->drafts;
    for (int32_t i = 0; i < (int32_t)builder->rig->particle_count; ++i) {
        verdict *own = &verdicts[drafts[i].chain];
        if (badness(&tremors[i]) > 1 && badness(&tremors[i]) >= badness(&tremors[own->end]))
            own->end = i;
    }
    for (verdict *own = verdicts; own < verdicts + builder->rig->chain_count; ++own) {
        own->walks = tremors[own->end].peak <= MOST_GAIN;
        for (int32_t i = own->end; i != drafts[own->end].origin; i = drafts[i].parent) {
            own->bones += drafts[i].kind == YURE_PARTICLE_BONE;
            own->calm_bones += drafts[i].kind == YURE_PARTICLE_BONE && is_advisable(&tremors[i]);
        }
    }
}

// Raises each bad chain's damping to the next twentieth. Returns false when none can go on.
static bool raise_damping(const yure_builder *builder, verdict *verdicts)
{
    bool raised = false;
    for (verdict *own = verdicts; own < verdicts + builder->rig->chain_count; ++own)
        if (own->end > 0 && !own->is_mended && own->damping < 1) {
            own->damping = glm_min(floorf(20 * own->damping + 1.001F) / 20, 1);
            raised = true;
        }
    return raised;
}

static void warn(const yure_builder *builder, uint32_t chain, const verdict *own)
{
    const yure_draft *root = &builder->drafts[builder->drafts[own->end].origin];
    char mend[48] = "raise its damping curve";
    if (own->is_mended)
        (void)snprintf(mend, sizeof mend, "raise damping to %g", (double)own->damping);
    yure_warn(
        builder,
        "chains[%d]: with damping %g, the %d bones under %s may %s; use the model \"strand\", "
        "%s, or simulate at most %d of them",
        (int)chain, (double)builder->rig->tunings[chain].damping, own->bones,
        yure_bone_label(builder->rig, root->bone).text,
        own->walks ? "thrash on a walk" : "flutter for ever", mend, own->calm_bones);
}

bool yure_warn_of_flutter(yure_builder *builder)
{
    const yure_rig *rig = builder->rig;
    if (!builder->def->warn)
        return true;
    tremor *tremors = YURE_TAKE(&builder->work, rig->particle_count, tremor);
    verdict *verdicts = YURE_TAKE(&builder->work, rig->chain_count, verdict);
    if (!yure_has_memory(builder))
        return false;
    for (uint32_t chain = 0; chain < rig->chain_count; ++chain)
        verdicts[chain].damping = rig->tunings[chain].damping;
    find_peaks(builder, verdicts, tremors);
    judge(builder, tremors, verdicts);
    while (raise_damping(builder, verdicts)) {
        find_peaks(builder, verdicts, tremors);
        for (uint32_t chain = 0; chain < rig->chain_count; ++chain)
            verdicts[chain].is_mended = is_advisable(&tremors[verdicts[chain].end]);
    }
    for (uint32_t chain = 0; chain < rig->chain_count; ++chain)
        if (verdicts[chain].end > 0)
            warn(builder, chain, &verdicts[chain]);
    return true;
}
