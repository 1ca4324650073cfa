// A chain is as thick as its flesh, and thinner where it lies close to what it meets.
#include "starter_parts.h"

#include <math.h>

/// It gives way down to this share of the usual radius, and then the collider must. A lone strand
/// needs more than cloth does, since its flesh spreads to either side.
static const double LEAST_IN_CLOTH = 0.25, LEAST_ALONE = 0.5;

enum { RADIUS_KEYS = 5 };

/// A place between two keys.
typedef struct key_place {
    int key;
    double share;
} key_place;

static key_place place_of(double rate)
{
    int key = (int)fmin(rate * (RADIUS_KEYS - 1), RADIUS_KEYS - 2);
    return (key_place){key, rate * (RADIUS_KEYS - 1) - key};
}

static double radius_at(const double *radii, key_place at)
{
    return radii[at.key] + (radii[at.key + 1] - radii[at.key]) * at.share;
}

/// A root's flesh is partly the body's, so the next bone speaks for it.
static void measure_radii(const starter_work *work, uint32_t chain, double *radii)
{
    const chain_plan *plan = &work->plans[chain];
    for (int key = 0; key < RADIUS_KEYS; ++key)
        radii[key] = work->chains[chain].tuning.radius * work->scale;
    for (uint32_t i = 0; i < plan->sample_count && !plan->is_cloth; ++i) {
        const chain_sample *sample = &plan->samples[i];
        const bone_facts *facts = &work->study->bones[sample->node];
        if (work->arcs[sample->node] == 0 && facts->onward != YURE_NONE)
            facts = &work->study->bones[facts->onward];
        double *radius = &radii[lround(sample->rate * (RADIUS_KEYS - 1))];
        if (facts->solidity > 0 || plan->form == FORM_TAIL)
            *radius = fmax(*radius, plan->form == FORM_TAIL ? facts->girth : facts->thickness);
    }
}

static void narrow_radii(const starter_work *work, uint32_t chain, const capsule *shape,
                         double *radii)
{
    const chain_plan *plan = &work->plans[chain];
    double least = (plan->is_cloth ? LEAST_IN_CLOTH : LEAST_ALONE) *
                   work->chains[chain].tuning.radius * work->scale;
    for (uint32_t i = 0; i < plan->sample_count; ++i) {
        key_place at = place_of(plan->samples[i].rate);
        double excess =
            radius_at(radii, at) - fmax(starter_gap(work, shape, plan->samples[i].at), least);
        double shares[2] = {1 - at.share, at.share};
        for (int side = 0; side < 2 && excess > 0; ++side)
            radii[at.key + side] = fmax(
                least, radii[at.key + side] -
                           excess * shares[side] / (shares[0] * shares[0] + shares[1] * shares[1]));
    }
}

/// Leaves in `radii` what the rounded values come to.
static void store_radii(const starter_work *work, yure_chain_def *chain, double *radii)
{
    double widest = 0;
    for (int key = 0; key < RADIUS_KEYS; ++key)
        widest = fmax(widest, radii[key]);
    chain->tuning.radius = starter_round(widest / work->scale);
    double radius = chain->tuning.radius * work->scale, factors[RADIUS_KEYS];
    yure_key *keys = yure_arena_array(work->arena, RADIUS_KEYS, sizeof *keys);
    if (!keys || radius <= 0)
        return;
    for (int key = 0; key < RADIUS_KEYS; ++key) {
        factors[key] = fmin(fmax(floor(20 * radii[key] / widest + 0.01), 1) / 20, 1);
        radii[key] = factors[key] * radius;
    }
    uint32_t count = 0;
    for (int key = 0; key < RADIUS_KEYS; ++key)
        if ((key > 0 && factors[key] != factors[key - 1]) ||
            (key + 1 < RADIUS_KEYS && factors[key] != factors[key + 1]))
            keys[count++] = (yure_key){(float)key / (RADIUS_KEYS - 1), (float)factors[key],
                                       YURE_INTERPOLATION_LINEAR, 0, 0};
    chain->curves[YURE_SETTING_RADIUS] = (yure_curve){keys, count};
}

static void fit_radius(const starter_work *work, uint32_t chain)
{
    chain_plan *plan = &work->plans[chain];
    double radii[RADIUS_KEYS];
    if (plan->form == FORM_FLESH || plan->form == FORM_EAR)
        return;
    measure_radii(work, chain, radii);
    for (uint32_t i = 0; i <= work->part_count; ++i) {
        const capsule *shape = i < work->part_count ? &work->parts[i].shape : NULL;
        if (plan->meetings[i])
            narrow_radii(work, chain, shape, radii);
    }
    store_radii(work, &work->chains[chain], radii);
    plan->room = yure_arena_array(work->arena, plan->sample_count, sizeof *plan->room);
    for (uint32_t i = 0; plan->room && i < plan->sample_count; ++i)
        plan->room[i] =
            (ball){plan->samples[i].at, radius_at(radii, place_of(plan->samples[i].rate))};
}

void starter_fit_radii(starter_work *work)
{
    for (uint32_t chain = 0; chain < work->def->chain_count; ++chain)
        fit_radius(work, chain);
}
