// A chain lies over a cloth if, seen from the body's axis, it is outside wherever the two overlap.
#include "starter_parts.h"

#include <math.h>

/// Shares of the height: how far beside a cloth still counts as on it, and how far off it.
static const double BESIDE = 0.03, FARTHEST = 0.12;

/// Of the joints that overlap. A tail that comes out through a skirt is on neither side.
static const double OUTSIDE_SHARE = 0.9;

enum { MOST_JOINTS_TRIED = 64 };

/// How far outside the cloth a point is. NAN if the cloth is not there.
static double height_over(const starter_work *work, const chain_plan *cloth, dvec3 axis_point,
                          dvec3 point)
{
    const figure_study *study = work->study;
    dvec3 outward = dvec3_unit(dvec3_across(dvec3_sub(point, axis_point), study->up));
    double least_beside = BESIDE * study->height, height = NAN;
    for (uint32_t i = 0; i < cloth->sample_count; ++i) {
        dvec3 offset = dvec3_sub(point, cloth->samples[i].at);
        double out = dvec3_dot(offset, outward);
        if (fabs(out) > FARTHEST * study->height)
            continue;
        double beside = dvec3_length(dvec3_across(offset, outward));
        if (beside < least_beside) {
            least_beside = beside;
            height = out;
        }
    }
    return height;
}

static bool lies_over(const starter_work *work, uint32_t upper, uint32_t lower)
{
    const figure_study *study = work->study;
    const chain_plan *own = &work->plans[upper], *cloth = &work->plans[lower];
    int32_t anchor = study->bones[work->chains[lower].roots[0]].anchor;
    if (!cloth->is_cloth || cloth->form != FORM_CLOTH || anchor == YURE_NONE ||
        own->form == FORM_FLESH || own->form == FORM_EAR)
        return false;
    dvec3 axis_point = study_place(study, study->bones[anchor].is_leg ? study->hips : anchor);
    uint32_t joints = 0, overlapping = 0, outside = 0;
    for (uint32_t i = 0; i < own->sample_count; ++i)
        joints += own->samples[i].is_joint;
    for (uint32_t i = 0, seen = 0; i < own->sample_count; ++i) {
        if (!own->samples[i].is_joint || seen++ % (joints / MOST_JOINTS_TRIED + 1) != 0)
            continue;
        double height = height_over(work, cloth, axis_point, own->samples[i].at);
        overlapping += own->samples[i].arc > 0 && !isnan(height);
        outside += own->samples[i].arc > 0 && height > 0;
    }
    return overlapping > 0 && outside >= OUTSIDE_SHARE * overlapping;
}

/// Whether `upper` is over `lower`, through any others. `queue` has room for every chain.
static bool is_under(const starter_work *work, uint32_t lower, uint32_t upper, uint32_t *queue)
{
    uint32_t count = 1;
    queue[0] = upper;
    for (uint32_t next = 0; next < count; ++next) {
        const yure_chain_def *chain = &work->chains[queue[next]];
        if (queue[next] == lower)
            return true;
        for (uint32_t i = 0; i < chain->over_count; ++i) {
            uint32_t known = 0;
            while (known < count && queue[known] != (uint32_t)chain->over[i])
                ++known;
            if (known == count)
                queue[count++] = (uint32_t)chain->over[i];
        }
    }
    return false;
}

void starter_find_layers(starter_work *work)
{
    uint32_t count = work->def->chain_count;
    uint32_t *queue = yure_arena_array(work->arena, count, sizeof *queue);
    for (uint32_t upper = 0; queue && upper < count; ++upper) {
        yure_chain_def *chain = &work->chains[upper];
        int32_t *over = NULL;
        for (uint32_t lower = 0; lower < count; ++lower) {
            if (lower == upper || !lies_over(work, upper, lower) ||
                is_under(work, upper, lower, queue))
                continue;
            over = yure_arena_grow(work->arena, over, chain->over_count, sizeof *over);
            if (!over)
                return;
            over[chain->over_count++] = (int32_t)lower;
            chain->over = over;
        }
    }
}
