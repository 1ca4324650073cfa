// A thigh that rises to a garment's waist lifts the roots that it would swallow. That depends on
// the pose alone, so it is done to the pose: all later stages see strands that hang from there.
#include "collide/contact.h"

// The deeper a root's piece of waistband is, the more it goes upwards, so that its way never flips
// as the limb's core passes. `out` is from that core.
static vec3s way_over(vec3s out, float depth, vec3s down)
{
    return yure_unit_or(yure_add_scaled(out, down, -depth - glm_max(glms_vec3_dot(out, down), 0)),
                        glms_vec3_zero());
}

static bool lift_root(const yure_evaluation *in, const yure_tuning *tuning, float alpha,
                      const yure_garment *garment, const vec3s axes[3], const yure_waist_root *root)
{
    const vec3s at = yure_get_vec3(in->scratch.pose.positions, root->slot);
    const vec3s aside = yure_add_scaled(glms_vec3_scale(axes[0], root->aside[0] * in->size),
                                        axes[1], root->aside[1] * in->size);
    vec3s way = glms_vec3_zero();
    float most = 0;
    for (const yure_limb *limb = garment->limbs; limb < garment->limbs + garment->limb_count;
         ++limb) {
        if (limb->above != YURE_NONE)
            continue;
        const yure_solid solid = yure_get_solid(in->scratch.solids, limb->collider);
        float radius = 0;
        const vec3s out = yure_limb_to_band(&solid, at, aside, &radius);
        const float depth = radius + limb->waist_margin * in->size - glms_vec3_norm(out);
        const float lift = glm_min(depth, tuning->ride_up * radius) * alpha * tuning->alpha;
        if (solid.form == YURE_FORM_NONE || !(depth > 0) || !(lift > 0))
            continue;
        way = yure_add_scaled(way, way_over(out, depth, axes[2]), lift);
        most = glm_max(most, lift);
    }
    yure_set_vec3(in->scratch.lifts, root->slot,
                  glms_vec3_scale(yure_unit_or(way, glms_vec3_zero()), most));
    return most > 0;
}

static void lift_roots(yure_evaluation *in, const yure_tuning *tunings, float alpha,
                       const yure_garment *garment)
{
    const yure_rig *rig = in->rig;
    const yure_waist_root *first = rig->garments.roots + garment->first_root;
    vec3s axes[3];
    yure_pose_waist(garment, in->scratch.pose.positions, NULL, in->scratch.pose.positions, axes);
    for (const yure_waist_root *root = first; root < first + garment->root_count; ++root) {
        const int32_t chain = rig->rows[yure_row_of(root->slot)].chains[yure_lane_of(root->slot)];
        in->has_lifts |= lift_root(in, &tunings[chain], alpha, garment, axes, root);
    }
}

void yure_ride_up(yure_evaluation *in, const yure_tuning *tunings, float alpha)
{
    const yure_rig *rig = in->rig;
    memset(in->scratch.lifts, 0, rig->root_rows * sizeof *in->scratch.lifts);
    for (uint32_t g = 0; g < rig->garments.count; ++g)
        lift_roots(in, tunings, alpha, &rig->garments.list[g]);
    for (uint32_t r = 0; r < rig->all_rows && in->has_lifts; ++r)
        FOR_EACH_BIT (lane, rig->rows[r].role == YURE_ROLE_BRIDGE ? 0 : rig->live[r])
            yure_add_vec3(&in->scratch.pose.positions[r], lane,
                          yure_get_vec3(in->scratch.lifts, rig->extras[r].roots[lane]));
}

void yure_show_lifts(const yure_evaluation *in, const yure_picture *picture)
{
    const yure_rig *rig = in->rig;
    for (uint32_t r = 0; r < rig->root_rows; ++r)
        FOR_EACH_BIT (lane, picture->lanes[r]) {
            const yure_transform *parent =
                &picture->support[rig->extras[r].parent_offsets[lane] / YURE_TRANSFORM_FLOATS];
            float *translation =
                picture->out[rig->rows[r].offsets[lane] / YURE_TRANSFORM_FLOATS].translation;
            const vec3s lift = yure_get_vec3(&in->scratch.lifts[r], lane);
            yure_vec3_to(
                glms_vec3_add(yure_vec3_from(translation), yure_untransform_vector(parent, lift)),
                translation);
        }
}
