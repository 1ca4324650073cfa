// A thigh that rises to a garment's waist lifts the roots that it would swallow. That depends on
// the pose alone, so it is done to the pose: all later stages see strands that hang from there.
#include "collide/contact.h"

// How a root leaves a limb, by at most `share` of its radius. The deeper it is, the more it goes
// upwards, so that the way never flips as the limb's core passes.
static vec3s way_out_of(const yure_solid *limb, float margin, vec3s root, vec3s down, float share)
{
    float radius = 0;
    const vec3s out = yure_from_limb(limb, root, &radius);
    const float depth = radius + margin - glms_vec3_norm(out);
    if (!(depth > 0))
        return glms_vec3_zero();
    const vec3s way = yure_add_scaled(out, down, -depth - glm_max(glms_vec3_dot(out, down), 0));
    return glms_vec3_scale(yure_unit_or(way, glms_vec3_zero()), glm_min(depth, share * radius));
}

static bool lift_roots(const yure_evaluation *in, const yure_tuning *tunings,
                       const yure_garment *garment, float alpha)
{
    const yure_vec3_row *pose = in->scratch.pose.positions;
    const int32_t *roots = in->rig->garments.roots + garment->first_root;
    vec3s axes[3];
    bool any = false;
    yure_pose_waist(garment, pose, pose, axes);
    for (const yure_limb *limb = garment->limbs; limb < garment->limbs + garment->limb_count;
         ++limb) {
        if (limb->above != YURE_NONE)
            continue;
        const yure_solid solid = yure_get_solid(in->scratch.solids, limb->collider);
        for (uint32_t i = 0; i < garment->root_count && solid.form != YURE_FORM_NONE; ++i) {
            const yure_tuning *tuning =
                &tunings[in->rig->rows[yure_row_of(roots[i])].chains[yure_lane_of(roots[i])]];
            const vec3s lift = way_out_of(&solid, limb->waist_margin * in->size,
                                          yure_get_vec3(pose, roots[i]), axes[2], tuning->ride_up);
            if (yure_is_zero(lift))
                continue;
            yure_add_vec3(in->scratch.lifts, roots[i],
                          glms_vec3_scale(lift, alpha * tuning->alpha));
            any = true;
        }
    }
    return any;
}

void yure_ride_up(yure_evaluation *in, const yure_tuning *tunings, float alpha)
{
    const yure_rig *rig = in->rig;
    memset(in->scratch.lifts, 0, rig->root_rows * sizeof *in->scratch.lifts);
    for (uint32_t g = 0; g < rig->garments.count; ++g)
        in->has_lifts |= lift_roots(in, tunings, &rig->garments.list[g], alpha);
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
