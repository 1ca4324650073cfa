// Planes and hinges that were changed in play close in on their chains, rather than snapping.
#include "solve/stages.h"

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

static void limit_into(const yure_evaluation *in, const yure_step *step, uint32_t needs,
                       yure_vec3_row *points)
{
    yure_step copy = *step;
    yure_copy_points(points, copy.next, in->rig->state_rows);
    copy.next = points;
    copy.needs = needs;
    in->kernels->limit(&copy);
}

static void loosen_row(const yure_evaluation *in, const yure_node *node, const yure_step *step,
                       uint32_t r, const yure_vec3_row *held, const yure_vec3_row *unheld)
{
    const yure_row *row = &in->rig->rows[r];
    FOR_EACH_BIT (lane, step->active[r]) {
        const int32_t slot = yure_slot(r, lane);
        const int32_t parent = row->parent.slots[lane];
        const float slack = node->chains[row->chains[lane]].hinge_slack;
        const vec3s lag =
            glms_vec3_sub(yure_get_vec3(step->next, parent), yure_get_vec3(held, parent));
        if (slack == 0 && yure_is_zero(lag))
            continue;
        const vec3s offset =
            loosened(offset_in(held, slot, parent), offset_in(unheld, slot, parent), slack);
        yure_set_vec3(step->next, slot, glms_vec3_add(yure_get_vec3(step->next, parent), offset));
    }
}

void yure_limit_with_slack(const yure_evaluation *in, const yure_node *node, yure_step *step)
{
    const yure_rig *rig = in->rig;
    yure_vec3_row *unheld = in->scratch.unheld;
    yure_vec3_row *held = in->scratch.held;
    limit_into(in, step, step->needs & ~(uint32_t)(YURE_NEEDS_PLANE | YURE_NEEDS_HINGE), unheld);
    in->kernels->limit(step);
    yure_copy_points(held, step->next, rig->tree_rows);
    for (uint32_t r = rig->root_rows; r < rig->tree_rows; ++r) {
        loosen_row(in, node, step, r, held, unheld);
        if (rig->has_springs || rig->has_riders)
            in->kernels->hand_down(step, r);
    }
}
