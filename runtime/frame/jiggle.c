// Shows the jiggle of a bone that has no child to show it with, from its tip's motion.
#include "frame/frame.h"

// NULL unless the bone jiggles and is written.
static const yure_tuning *jiggle_of(const yure_step *step, const yure_picture *picture,
                                    const yure_jiggler *jiggler)
{
    const yure_row *row = &picture->rig->rows[yure_row_of(jiggler->tip_slot)];
    const yure_tuning *tuning = &step->tunings[row->chains[yure_lane_of(jiggler->tip_slot)]];
    return tuning->stretch + tuning->squash > 0 && yure_has_slot(picture->lanes, jiggler->slot)
               ? tuning
               : NULL;
}

static vec3s reach_in(const yure_vec3_row *points, const yure_jiggler *jiggler)
{
    return glms_vec3_sub(yure_get_vec3(points, jiggler->tip_slot),
                         yure_get_vec3(points, jiggler->slot));
}

// The swings may be kept for the next picture, so this changes a copy.
void yure_unturn_bobbing(const yure_evaluation *in, const yure_step *step, yure_picture *picture)
{
    yure_quat_row *swings = in->scratch.faded_swings;
    for (uint32_t i = 0; i < in->rig->jiggler_count; ++i) {
        const yure_jiggler *jiggler = &in->rig->jigglers[i];
        if (!jiggler->bobs || !jiggle_of(step, picture, jiggler))
            continue;
        if (picture->swings != swings)
            picture->swings = (const yure_quat_row *)memcpy(swings, picture->swings,
                                                            in->rig->tree_rows * sizeof *swings);
        yure_set_quat(swings, jiggler->tip_slot, yure_get_quat(swings, jiggler->slot));
    }
}

// The bone moves as far as its tip has.
static void bob(const yure_evaluation *in, const yure_picture *picture, const yure_jiggler *jiggler,
                yure_transform *bone)
{
    const yure_quat carried = yure_get_quat(picture->swings, jiggler->slot);
    vec3s shift = glms_vec3_sub(reach_in(picture->positions, jiggler),
                                yure_rotate(carried, reach_in(picture->pose->positions, jiggler)));
    if (in->frame->pose_space == YURE_POSE_LOCAL) {
        const int32_t parent =
            in->rig->extras[yure_row_of(jiggler->slot)].parent_offsets[yure_lane_of(jiggler->slot)];
        shift = yure_untransform_vector(&picture->support[parent / YURE_TRANSFORM_FLOATS],
                                        yure_unrotate(carried, shift));
    }
    yure_vec3_to(glms_vec3_add(yure_vec3_from(bone->translation), shift), bone->translation);
}

// The bone is longer along its tip, and thinner to keep the volume.
static void swell(const yure_evaluation *in, const yure_picture *picture,
                  const yure_jiggler *jiggler, const yure_tuning *tuning, yure_transform *bone)
{
    const float animated = glms_vec3_norm(reach_in(picture->pose->positions, jiggler));
    if (animated < in->shortest)
        return;
    const float along = glm_clamp(glms_vec3_norm(reach_in(picture->positions, jiggler)) / animated,
                                  glm_max(1 - tuning->squash, 0.01F), 1 + tuning->stretch);
    for (int axis = 0; axis < 3; ++axis)
        bone->scale[axis] *= jiggler->along >> axis & 1U ? along : 1 / sqrtf(along);
}

void yure_show_jiggle(const yure_evaluation *in, const yure_step *step, const yure_picture *picture)
{
    for (uint32_t i = 0; i < in->rig->jiggler_count; ++i) {
        const yure_jiggler *jiggler = &in->rig->jigglers[i];
        const yure_tuning *tuning = jiggle_of(step, picture, jiggler);
        const int32_t offset =
            in->rig->rows[yure_row_of(jiggler->slot)].offsets[yure_lane_of(jiggler->slot)];
        yure_transform *bone = &picture->out[offset / YURE_TRANSFORM_FLOATS];
        if (tuning && jiggler->bobs)
            bob(in, picture, jiggler, bone);
        else if (tuning)
            swell(in, picture, jiggler, tuning, bone);
    }
}
