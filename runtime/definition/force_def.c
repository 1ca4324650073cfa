#include "definition/force_def.h"

#include "base/fields.h"
#include "compile/builder.h"

#include <string.h>

bool yure_check_timing(yure_checker *check, yure_timing timing)
{
    yure_check_amount(check, "duration", timing.duration);
    yure_check_amount(check, "blend_in", timing.blend_in);
    return yure_check_amount(check, "blend_out", timing.blend_out);
}

bool yure_check_force(yure_checker *check, const yure_force_def *def, uint32_t bone_count)
{
    check->name = def->name;
    yure_check_fields(check, def, YURE_FIELDS_FORCE, NULL, bone_count);
    for (int axis = 0; axis < 3; ++axis)
        yure_check_curve(check, "curves", def->curves[axis]);
    yure_check_bones(check, "bones", def->bones, def->bone_count, bone_count);
    yure_check_bones(check, "ignored_bones", def->ignored_bones, def->ignored_bone_count,
                     bone_count);
    yure_check_curve(check, "length_curve", def->length_curve);
    return yure_passed(check);
}

uint32_t yure_force_key_count(const yure_force_def *def)
{
    return def->curves[0].key_count + def->curves[1].key_count + def->curves[2].key_count +
           def->length_curve.key_count;
}

yure_force yure_compile_force(const yure_force_def *def, yure_span *spans, uint32_t *spans_used)
{
    yure_force force = {.kind = (uint8_t)def->kind,
                        .space =
                            (uint8_t)(def->kind == YURE_FORCE_WIND ? YURE_SPACE_WORLD : def->space),
                        .sampling = (uint8_t)def->sampling,
                        .enabled = def->enabled,
                        .sample_count = def->sample_count,
                        .seed = (uint32_t)def->seed,
                        .vector = yure_vec3_from(def->vector),
                        .scale_min = def->scale_min,
                        .scale_max = def->scale_max,
                        .time_scale = def->time_scale,
                        .interval = def->interval,
                        .noise_angle = def->noise_angle,
                        .wind = def->wind};
    for (int axis = 0; axis < 3; ++axis)
        force.curves[axis] = yure_compile_curve(def->curves[axis], spans, spans_used);
    force.curves[YURE_LENGTH_CURVE] = yure_compile_curve(def->length_curve, spans, spans_used);
    return force;
}

static void set_particle(const yure_rig *rig, uint8_t *lanes, int32_t particle, bool passes)
{
    if (particle == YURE_NONE)
        return;
    const int32_t slot = rig->particles[particle].slot;
    const uint32_t bit = 1U << yure_lane_of(slot);
    uint8_t *row = &lanes[yure_row_of(slot)];
    *row = (uint8_t)(passes ? *row | bit : *row & ~bit);
}

void yure_filter_lanes(const yure_rig *rig, const yure_force_def *def, uint8_t *lanes)
{
    if (def->bone_count > 0)
        memset(lanes, 0, rig->state_rows);
    else
        memcpy(lanes, rig->live, rig->state_rows);
    for (uint32_t i = 0; i < def->bone_count; ++i)
        set_particle(rig, lanes, rig->bones[def->bones[i]].particle, true);
    for (uint32_t i = 0; i < def->ignored_bone_count; ++i)
        set_particle(rig, lanes, rig->bones[def->ignored_bones[i]].particle, false);
    for (uint32_t i = 0; i < rig->particle_count; ++i) {
        const yure_particle *of_bone = &rig->particles[rig->bones[rig->particles[i].bone].particle];
        set_particle(rig, lanes, (int32_t)i, yure_has_slot(lanes, of_bone->slot));
    }
}

bool yure_build_forces(yure_builder *builder)
{
    const yure_rig_def *def = builder->def;
    yure_rig *rig = builder->rig;
    size_t keys = 0;
    for (uint32_t i = 0; i < def->force_count; ++i)
        keys += yure_force_key_count(&def->forces[i]);
    for (uint32_t i = 0; i < def->sync_count; ++i)
        keys += def->syncs[i].distance_curve.key_count;
    rig->force_count = def->force_count;
    rig->spans = YURE_TAKE(&rig->pool, keys, yure_span);
    rig->forces = YURE_TAKE(&rig->pool, rig->force_count, yure_force);
    rig->force_timings = YURE_TAKE(&rig->pool, rig->force_count, yure_timing);
    rig->force_lanes = YURE_TAKE(&rig->pool, (size_t)rig->force_count * rig->state_rows, uint8_t);
    if (!yure_has_memory(builder))
        return false;
    for (uint32_t i = 0; i < rig->force_count; ++i) {
        const yure_force_def *force = &def->forces[i];
        rig->forces[i] = yure_compile_force(force, rig->spans, &builder->spans_used);
        rig->force_timings[i] = yure_force_timing(force);
        yure_filter_lanes(rig, force, rig->force_lanes + (size_t)i * rig->state_rows);
    }
    return true;
}
