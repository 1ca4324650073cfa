// Suits each chain's preset to where it hangs and what it meets.
#include "starter_parts.h"

#include <math.h>

/// Hair of this many of the head's radii hangs free. At one, it holds its shape as an ear does.
static const double LOOSE_HAIR = 3.2;

/// Degrees, for hair that short. A fringe that swung wider would slide round the skull.
static const double FRINGE_ANGLE = 20;

static int32_t anchor_of(const starter_work *work, uint32_t chain)
{
    return work->study->bones[work->chains[chain].roots[0]].anchor;
}

/// From 0 for loose hair to 1 for a fringe.
static double shortness_of(const starter_work *work, uint32_t chain)
{
    const double length = work->plans[chain].length + work->plans[chain].tip;
    for (const body_part *part = work->parts; part < work->parts + work->part_count; ++part)
        if (part->node == anchor_of(work, chain))
            return fmin(1 - log(length / capsule_mean_radius(&part->shape)) / log(LOOSE_HAIR), 1);
    return 0;
}

/// A real lock's stiffness against its weight also grows as about the fourth power of its
/// shortness.
static void stiffen_short_hair(yure_tuning *tuning, double shortness)
{
    yure_tuning ear = *tuning;
    yure_tuning_apply_preset(&ear, "ear", NULL);
    tuning->stiffness =
        starter_round(tuning->stiffness * pow(ear.stiffness / tuning->stiffness, shortness));
    tuning->damping = starter_round(tuning->damping + (ear.damping - tuning->damping) * shortness);
    if (FRINGE_ANGLE < 90 * shortness)
        tuning->limit_angle = starter_round(FRINGE_ANGLE / shortness);
}

static void suit_hair(starter_work *work, uint32_t chain)
{
    yure_tuning *tuning = &work->chains[chain].tuning;
    // Lively hair slides off either side of the back by chance, and so differs by frame rate. More
    // stiffness would settle that too, but would hold it off the back when the head bows.
    if (work->chains[chain].collider_count > 1)
        tuning->damping = 0.16F;
    const double shortness = shortness_of(work, chain);
    if (shortness > 0)
        stiffen_short_hair(tuning, shortness);
}

void starter_suit_tunings(starter_work *work)
{
    for (uint32_t chain = 0; chain < work->def->chain_count; ++chain) {
        if (work->plans[chain].form == FORM_HAIR)
            suit_hair(work, chain);
        if (work->plans[chain].is_skirt)
            work->chains[chain].tuning.ride_up = 1;
    }
}
