// Sets each particle's yure_limit in the space of the bone that aims at it.
#include "compile/builder.h"

#include "base/series.h"

static const yure_limit *limit_of(const yure_builder *builder, const yure_draft *draft)
{
    if (yure_is_pinned(draft) || draft->role == YURE_ROLE_BRIDGE)
        return NULL;
    const yure_limit *limit = draft->joint && draft->joint->limit.shape != YURE_LIMIT_NONE
                                  ? &draft->joint->limit
                                  : &yure_chain_def_at(builder, draft->chain)->limit;
    return limit->shape != YURE_LIMIT_NONE ? limit : NULL;
}

// The shortest turn from +Y. For -Y, or within rounding of it, VRM chooses half a turn about X.
static yure_quat turn_from_up(vec3s direction)
{
    const float aside = direction.x * direction.x + direction.z * direction.z;
    if (direction.y < 0 && aside < 1e-7F)
        return (yure_quat){1, 0, 0, 0};
    const float w = direction.y < 0 ? aside / (1 - direction.y) : 1 + direction.y;
    return yure_quat_unit((yure_quat){direction.z, 0, -direction.x, w});
}

static void keep_limit(const yure_builder *builder, const yure_draft *draft,
                       const yure_limit *limit)
{
    const yure_draft *head = &builder->drafts[draft->above];
    const yure_transform *rest = &builder->rest[head->bone];
    const vec3s mirror = yure_signs_of(rest->scale);
    const vec3s along = yure_unrotate(yure_quat_from(rest->rotation),
                                      glms_vec3_sub(draft->position, head->position));
    const yure_quat turn =
        yure_quat_mul(turn_from_up(yure_unit_or(glms_vec3_mul(along, mirror), yure_vec3(0, 1, 0))),
                      yure_quat_unit(yure_quat_from(limit->rotation)));
    // A step mirrors these as the whole character is mirrored, so that much is left out.
    const vec3s own_mirror =
        glms_vec3_mul(mirror, yure_signs_of(builder->rest[builder->rig->size_bone].scale));

    yure_limit_row *row = &builder->rig->limits[yure_row_of(draft->slot)];
    const int lane = yure_lane_of(draft->slot);
    *(limit->shape == YURE_LIMIT_CONE ? &row->cones : &row->sphericals) |= 1U << lane;
    yure_set_vec3(&row->hinge, lane,
                  glms_vec3_mul(yure_rotate(turn, yure_vec3(1, 0, 0)), own_mirror));
    yure_set_vec3(&row->middle, lane,
                  glms_vec3_mul(yure_rotate(turn, yure_vec3(0, 1, 0)), own_mirror));
    row->angle.of[lane] = limit->angle / 360;
    row->yaw.of[lane] = limit->yaw / 360;
    row->angle_cos.of[lane] = (float)yure_cosine(limit->angle / 360.0);
    row->angle_sin.of[lane] = (float)yure_sine(limit->angle / 360.0);
    row->yaw_sin.of[lane] = (float)yure_sine(limit->yaw / 360.0);
}

bool yure_build_limits(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    for (uint32_t i = 0; i < rig->particle_count; ++i) {
        const yure_limit *limit = limit_of(builder, &builder->drafts[i]);
        if (limit && !rig->limits)
            rig->limits = YURE_TAKE(&rig->pool, rig->tree_rows, yure_limit_row);
        if (!yure_has_memory(builder))
            return false;
        if (limit)
            keep_limit(builder, &builder->drafts[i], limit);
    }
    return true;
}
