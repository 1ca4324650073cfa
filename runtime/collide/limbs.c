// Poses the garments' limbs against their waists, for drape.inl.
#include "collide/contact.h"

// Three points cannot show a mirror, but the bones under them can.
void yure_pose_waist(const yure_garment *garment, const yure_vec3_row *roots,
                     const yure_vec3_row *lifts, const yure_vec3_row *pose, vec3s axes[3])
{
    vec3s corners[3];
    vec3s frame[3];
    vec3s hanging = glms_vec3_zero();
    for (int k = 0; k < 3; ++k) {
        corners[k] = yure_get_vec3(roots, garment->corners[k]);
        if (lifts)
            corners[k] = glms_vec3_sub(corners[k], yure_get_vec3(lifts, garment->corners[k]));
        hanging =
            glms_vec3_add(hanging, glms_vec3_sub(yure_get_vec3(pose, garment->under_corners[k]),
                                                 yure_get_vec3(pose, garment->corners[k])));
    }
    yure_frame_of(corners, frame);
    if (glms_vec3_dot(frame[2], hanging) < 0)
        frame[2] = glms_vec3_negate(frame[2]);
    for (int axis = 0; axis < 3; ++axis) {
        const vec3s in_frame = garment->axes[axis];
        axes[axis] = yure_add_scaled(
            yure_add_scaled(glms_vec3_scale(frame[0], in_frame.x), frame[1], in_frame.y), frame[2],
            in_frame.z);
    }
}

// The shortest swing from straight down is a half turn about the line midway between the two.
static void pose_limb(const yure_solid *solid, const vec3s axes[3], yure_posed_limb *limb)
{
    const bool runs_back = limb->rest->runs_back;
    limb->start = runs_back ? glms_vec3_add(solid->origin, solid->axis) : solid->origin;
    limb->length = glms_vec3_norm(solid->axis);
    limb->along = glms_vec3_scale(solid->axis, (runs_back ? -1.0F : 1.0F) / limb->length);
    limb->radius = glm_min(solid->radius, solid->radius_to) * (1 - glms_vec3_max(solid->squash));
    const vec3s midway = yure_unit_or(glms_vec3_add(limb->along, axes[2]), axes[0]);
    for (int k = 0; k < 2; ++k) {
        limb->lift[k] = glms_vec3_dot(midway, axes[k]);
        limb->sides[k] = yure_add_scaled(axes[k], midway, -2 * limb->lift[k]);
        limb->bend[k] = 0;
    }
    limb->fold = 0;
}

static void measure_joint(yure_posed_limb *limb, const yure_posed_limb *above, vec3s down)
{
    const float cos =
        glm_max(glms_vec3_dot(above->along, limb->along), glms_vec3_dot(down, limb->along));
    limb->fold = 2 * limb->length * glm_max(-cos, 0);
    for (int k = 0; k < 2; ++k)
        limb->bend[k] = glms_vec3_dot(above->along, limb->sides[k]);
}

// NULL for a collider that is switched off, far away or shrunk to a point.
static const yure_solid *find_solid(const yure_step *step, int32_t collider)
{
    for (uint32_t i = 0; i < step->obstacle_count; ++i)
        if (step->obstacles[i].slot == collider &&
            yure_form_is(step->obstacles[i].solid.form, YURE_BOUNDED | YURE_SPANS) &&
            step->obstacles[i].per_span_squared > 0)
            return &step->obstacles[i].solid;
    return NULL;
}

const yure_posed_garment *yure_pose_garments(const yure_evaluation *in, const yure_step *step)
{
    const yure_garments *garments = &in->rig->garments;
    for (uint32_t g = 0; g < garments->count; ++g) {
        const yure_garment *garment = &garments->list[g];
        yure_posed_garment *posed = &in->scratch.garments[g];
        yure_posed_limb *by_rest[YURE_MOST_LIMBS] = {NULL};
        posed->limb_count = 0;
        yure_pose_waist(garment, step->next, in->has_lifts ? in->scratch.lifts : NULL, step->pose,
                        posed->axes);
        for (uint32_t i = 0; i < garment->limb_count; ++i) {
            const yure_solid *solid = find_solid(step, garment->limbs[i].collider);
            if (!solid)
                continue;
            by_rest[i] = &posed->limbs[posed->limb_count++];
            by_rest[i]->rest = &garment->limbs[i];
            pose_limb(solid, posed->axes, by_rest[i]);
        }
        for (uint32_t i = 0; i < garment->limb_count; ++i) {
            const int32_t above = garment->limbs[i].above;
            if (by_rest[i] && above != YURE_NONE && by_rest[above])
                measure_joint(by_rest[i], by_rest[above], posed->axes[2]);
        }
    }
    return garments->count > 0 ? in->scratch.garments : NULL;
}
