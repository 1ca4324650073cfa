// Compiles each sync bone's targets into weights by row.
#include "compile/builder.h"

#include <string.h>

typedef struct sync_work {
    yure_sync_row *by_row; // one target's weights, indexed by row
    float *lengths;        // from the target, by particle
    yure_sync_row *rows;   // the result so far
    uint32_t row_count, row_capacity;
} sync_work;

// A particle's descendants follow it in order. Returns the end of that run.
static int32_t measure_subtree(const yure_builder *builder, int32_t top, float *lengths,
                               float *longest)
{
    const yure_draft *drafts = builder->drafts;
    int32_t end = top + 1;
    lengths[top] = 0;
    for (; end < (int32_t)builder->rig->particle_count; ++end) {
        const yure_draft *draft = &drafts[end];
        if (draft->role == YURE_ROLE_ROOT || draft->role == YURE_ROLE_BRIDGE || draft->above < top)
            break;
        lengths[end] = lengths[draft->above] +
                       glms_vec3_distance(draft->position, drafts[draft->above].position);
        *longest = glm_max(*longest, lengths[end]);
    }
    return end;
}

static void add_target(yure_builder *builder, sync_work *work, const yure_sync_target *target)
{
    const yure_rig *rig = builder->rig;
    const int32_t top = rig->bones[target->bone].particle;
    if (top == YURE_NONE) {
        yure_refuse(builder->check, YURE_ERROR_BONE, "targets",
                    "%s is in no chain; name a bone that sways",
                    yure_bone_label(rig, target->bone).text);
        return;
    }
    float longest = FLT_MIN;
    const int32_t end = measure_subtree(builder, top, work->lengths, &longest);
    // Children that are not targets take part with no weight, so that they keep their lengths.
    for (int32_t i = top; i < end; ++i) {
        const yure_draft *draft = &builder->drafts[i];
        yure_sync_row *row = &work->by_row[yure_row_of(draft->slot)];
        if (draft->role == YURE_ROLE_ROOT || draft->kind == YURE_PARTICLE_SUBDIVISION)
            continue;
        row->lanes |= 1U << yure_lane_of(draft->slot);
        if (i == top || target->include_children)
            row->weight.of[yure_lane_of(draft->slot)] =
                yure_read_factor(target->length_curve, work->lengths[i] / longest);
    }
    for (uint32_t r = 0; r < rig->tree_rows; ++r) {
        if (work->by_row[r].lanes == 0)
            continue;
        work->rows = (yure_sync_row *)yure_make_room(builder, work->rows, work->row_count,
                                                     &work->row_capacity, sizeof *work->rows);
        if (!yure_passed(builder->check))
            return;
        work->by_row[r].row = r;
        work->rows[work->row_count++] = work->by_row[r];
        memset(&work->by_row[r], 0, sizeof work->by_row[r]);
    }
    yure_check_count(builder->check, "targets (rows of bones, over all sync bones)",
                     work->row_count, YURE_MAX_PARTICLES);
}

static void add_sync(yure_builder *builder, sync_work *work, uint32_t index)
{
    const yure_sync_def *def = &builder->def->syncs[index];
    yure_sync *sync = &builder->rig->syncs[index];
    sync->rest = yure_vec3_from(builder->rest[def->bone].translation);
    sync->scale = yure_vec3_from(def->scale);
    memcpy(sync->directions, def->directions, sizeof sync->directions);
    sync->distance_curve =
        yure_compile_curve(def->distance_curve, builder->rig->spans, &builder->spans_used);
    sync->attenuation = def->attenuation;
    sync->inner_radius = def->inner_radius;
    sync->outer_radius = def->outer_radius;
    sync->first_row = work->row_count;
    yure_check_in(builder->check, "syncs", (int32_t)index, NULL);
    for (uint32_t i = 0; i < def->target_count && yure_passed(builder->check); ++i)
        add_target(builder, work, &def->targets[i]);
    yure_check_in(builder->check, NULL, YURE_NONE, NULL);
    sync->row_count = work->row_count - sync->first_row;
}

bool yure_build_syncs(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    if (rig->sync_count == 0)
        return true;
    sync_work work = {.by_row = YURE_TAKE(&builder->work, rig->tree_rows, yure_sync_row),
                      .lengths = YURE_TAKE(&builder->work, rig->particle_count, float)};
    for (uint32_t i = 0; i < rig->sync_count && yure_has_memory(builder); ++i)
        add_sync(builder, &work, i);
    rig->sync_rows = YURE_TAKE(&rig->pool, work.row_count, yure_sync_row);
    if (!yure_has_memory(builder))
        return false;
    if (work.row_count > 0)
        memcpy(rig->sync_rows, work.rows, work.row_count * sizeof *work.rows);
    return true;
}
