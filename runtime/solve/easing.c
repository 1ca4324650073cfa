// Planes and hinges that were changed in play close in on their chains, rather than snapping.
#include "solve/work.h"

#include "base/series.h"

static vec3s offset_in(const yure_vec3_row *points, int32_t slot, int32_t parent)
{
    return glms_vec3_sub(yure_get_vec3(points, slot), yure_get_vec3(points, parent));
}

// `held` turned towards `unheld` by at most this many degrees.
static vec3s loosened(vec3s held, vec3s unheld, float degrees)
{
    const vec3s axis = yure_unit_or(held, glms_vec3_zero());
    const vec3s wanted = yure_unit_or(unheld, axis);
    const float cosine = (float)yure_cosine(degrees / 360.0);
    const float along = glms_vec3_dot(wanted, axis);
    const vec3s aside = yure_unit_or(yure_add_scaled(wanted, axis, -along), glms_vec3_zero());
    const vec3s at_limit =
        yure_add_scaled(glms_vec3_scale(axis, cosine), aside, (float)yure_sine(degrees / 360.0));
    return glms_vec3_scale(along >= cosine ? wanted : yure_unit_or(at_limit, axis),
                           glms_vec3_norm(held));
}

static void limit_into(const yure_work *work, uint32_t needs, yure_vec3_row *points)
{
    yure_step step = work->step;
    yure_copy_points(points, step.next, work->rig->state_rows);
    step.next = points;
    step.needs = needs;
    work->kernels->limit(&step);
}

static void loosen_row(const yure_work *work, uint32_t r, const yure_vec3_row *held,
                       const yure_vec3_row *unheld)
{
    const yure_row *row = &work->rig->rows[r];
    const yure_step *step = &work->step;
    FOR_EACH_BIT (lane, step->active[r]) {
        const int32_t slot = yure_slot(r, lane);
        const int32_t parent = row->parent.slots[lane];
        const float slack = work->node->chains[row->chains[lane]].hinge_slack;
        const vec3s lag =
            glms_vec3_sub(yure_get_vec3(step->next, parent), yure_get_vec3(held, parent));
        if (slack == 0 && yure_is_zero(lag))
            continue;
        const vec3s offset =
            loosened(offset_in(held, slot, parent), offset_in(unheld, slot, parent), slack);
        yure_set_vec3(step->next, slot, glms_vec3_add(yure_get_vec3(step->next, parent), offset));
    }
}

void yure_limit_with_slack(yure_work *work)
{
    const yure_rig *rig = work->rig;
    const yure_step *step = &work->step;
    yure_vec3_row *unheld = work->scratch.spare[0];
    yure_vec3_row *held = work->scratch.spare[1];
    limit_into(work, step->needs & ~(uint32_t)(YURE_NEEDS_PLANE | YURE_NEEDS_HINGE), unheld);
    work->kernels->limit(&work->step);
    yure_copy_points(held, step->next, rig->tree_rows);
    for (uint32_t r = rig->root_rows; r < rig->tree_rows; ++r) {
        loosen_row(work, r, held, unheld);
        if (rig->has_springs || rig->has_riders)
            work->kernels->hand_down(step, r);
    }
}
