// Islands that are not simulated: muted ones, at alpha 0 or gone at this LOD, and sleeping ones.
// Frozen ones are masked as if asleep.
#include "solve/work.h"

// What a sleeping island may fall behind before it wakes to catch up.
static const float MOST_CREEP = 0.001F; // metres of a collider's travel against it
static const float MOST_BEND = 0.02F;   // radians of its pose's turning

static void find_muted(yure_work *work)
{
    const yure_rig *rig = work->rig;
    const int32_t lod = work->frame->lod;
    uint8_t *muted = memset(work->scratch.island_muted, true, rig->island_count);
    for (uint32_t r = rig->root_rows; r < rig->tree_rows; ++r) {
        const yure_row *row = &rig->rows[r];
        FOR_EACH_BIT (lane, row->live)
            if (work->step.tunings[row->chains[lane]].alpha > 0 &&
                (lod <= rig->lowest_lod ||
                 rig->bones[row->offsets[lane] / YURE_TRANSFORM_FLOATS].max_lod >= lod))
                muted[row->islands[lane]] = false;
    }
    yure_mask_islands(rig, muted, (yure_masks){work->scratch.muted, NULL});
}

// A muted island lay at the animated pose, which may be inside a collider.
static void unsettle_returning(yure_work *work)
{
    for (uint32_t i = 0; i < work->rig->island_count; ++i) {
        yure_island_state *island = &work->node->islands[i];
        const bool is_muted = work->has_muted && work->scratch.island_muted[i];
        if (island->was_muted && !is_muted)
            yure_unsettle(work->node);
        island->was_muted = is_muted;
    }
}

static void update_masks(yure_work *work)
{
    const yure_rig *rig = work->rig;
    const yure_scratch *scratch = &work->scratch;
    uint32_t awake = 0;
    for (uint32_t i = 0; i < rig->island_count; ++i) {
        const bool asleep = (rig->rules.sleeps && work->node->islands[i].asleep) ||
                            (work->has_frozen && yure_is_frozen(&work->node->islands[i]));
        awake += scratch->island_active[i] =
            !asleep && !(work->has_muted && scratch->island_muted[i]);
    }
    work->has_active = awake > 0;
    work->has_resting = awake < rig->island_count;
    yure_activate_awake(work);
    if (work->has_resting)
        yure_mask_islands(rig, scratch->island_active, scratch->active);
    if (!work->has_active && !work->has_muted) {
        memcpy(scratch->asleep, rig->live, rig->state_rows);
        memset(scratch->muted, 0, rig->state_rows);
        work->node->counters.resting_particles = rig->particle_count;
        return;
    }
    uint32_t resting = 0;
    for (uint32_t r = 0; r < rig->state_rows && work->has_resting; ++r) {
        const uint32_t lanes = rig->live[r] & ~(uint32_t)scratch->active.rows[r];
        scratch->muted[r] = work->has_muted ? scratch->muted[r] : 0;
        scratch->asleep[r] = (uint8_t)(lanes & ~(uint32_t)scratch->muted[r]);
        resting += yure_count_lanes(lanes);
    }
    work->node->counters.resting_particles = resting;
}

void yure_find_resting(yure_work *work)
{
    work->has_muted =
        (work->step.needs & YURE_NEEDS_MUTING) || work->frame->lod > work->rig->lowest_lod;
    work->has_resting = false;
    work->has_active = true;
    if (work->has_muted)
        find_muted(work);
    if (work->rig->rules.swept)
        unsettle_returning(work);
    work->has_frozen = yure_find_frozen(work);
    if (work->has_muted || work->has_frozen || work->rig->rules.sleeps)
        update_masks(work);
    else
        yure_activate_awake(work);
}

void yure_set_frozen(yure_work *work, bool has_frozen)
{
    work->has_frozen = has_frozen;
    update_masks(work);
}

void yure_follow_pose(yure_work *work, const yure_vec3_row *last_pose)
{
    work->kernels->follow(&work->step, last_pose, work->scratch.asleep, work->scratch.muted);
}

static bool wake(yure_island_state *island)
{
    const bool was_asleep = island->asleep;
    island->asleep = false;
    island->still_time = island->creep = island->bend = 0;
    return was_asleep;
}

float yure_shared_travel(const yure_work *work, float *turn)
{
    const yure_rig *rig = work->rig;
    const yure_quat q = work->motion.turn;
    *turn = 2 * sqrtf(q.x * q.x + q.y * q.y + q.z * q.z);
    float travel = glms_vec3_norm(work->step.motion.offset) + *turn * rig->extent * work->step.size;
    for (uint32_t i = 0; i < rig->sync_count; ++i) {
        const float moved =
            glms_vec3_distance(yure_get_solid(work->last.solids, rig->syncs[i].marker).origin,
                               yure_get_solid(work->moment.solids, rig->syncs[i].marker).origin);
        travel = glm_max(travel, moved);
        *turn += moved / glm_max(rig->reach * work->step.size, work->step.shortest);
    }
    return travel;
}

// Each of these returns whether it woke an island.

static bool wake_by_pose(yure_work *work, float stride)
{
    const yure_rig *rig = work->rig;
    yure_float_row *measures = work->scratch.measures;
    bool woke = false;
    work->step.active = rig->live;
    work->kernels->measure_gaps(rig, work->moment.pose, work->last.pose, measures);
    const float *squared = yure_greatest_by_island(work, measures, rig->tree_rows);
    for (uint32_t i = 0; i < rig->island_count; ++i)
        if (squared[i] > stride * stride)
            woke |= wake(&work->node->islands[i]);
    if (!work->has_resting)
        return woke;
    work->kernels->measure_bends(&work->step, work->last.pose, measures);
    squared = yure_greatest_by_island(work, measures, rig->tree_rows);
    for (uint32_t i = 0; i < rig->island_count; ++i)
        if (work->node->islands[i].asleep)
            work->node->islands[i].bend += sqrtf(glm_max(squared[i], 0));
    return woke;
}

static bool wake_by_colliders(yure_work *work, float stride)
{
    yure_step *step = &work->step;
    yure_vec3_row *next = step->next;
    bool woke = false;
    step->active = work->scratch.asleep;
    step->next = work->scratch.spare[0];
    yure_follow_pose(work, work->last.pose);
    if (yure_find_obstacles(work, work->last.solids, work->moment.solids)) {
        yure_move_obstacles(work, 1, 1);
        work->kernels->survey(step, YURE_SURVEY_LENGTH, work->scratch.measures);
        const float *travel =
            yure_greatest_by_island(work, work->scratch.measures, work->rig->state_rows);
        float growth = 0;
        for (uint32_t i = 0; i < step->obstacle_count; ++i) {
            const yure_solid was = yure_get_solid(work->last.solids, step->obstacles[i].slot);
            const yure_solid is = yure_get_solid(work->moment.solids, step->obstacles[i].slot);
            growth = glm_max(growth, glm_max(fabsf(is.radius - was.radius),
                                             fabsf(is.radius_to - was.radius_to)));
        }
        for (uint32_t i = 0; i < work->rig->island_count; ++i) {
            work->node->islands[i].creep += travel[i] >= 0 ? sqrtf(travel[i]) + growth : 0;
            if (travel[i] > stride * stride)
                woke |= wake(&work->node->islands[i]);
        }
    }
    step->next = next;
    return woke;
}

void yure_wake_disturbed(yure_work *work)
{
    const yure_rig *rig = work->rig;
    const float stride = rig->rules.wake_speed * work->step.length * work->step.size;
    const float most_creep = MOST_CREEP * rig->rules.units_per_meter * work->step.size;
    float turn = 0;
    const bool wakes_all = yure_shared_travel(work, &turn) > stride ||
                           work->node->state->disturbed || yure_effects_vary(work);
    bool woke = false;
    if (!wakes_all) {
        const bool pose_moved = work->pose_moved =
            work->kernels->points_differ(rig, work->moment.pose, work->last.pose);
        if (pose_moved)
            woke |= wake_by_pose(work, stride);
        if (work->has_resting && work->solid_rows > 0 &&
            (pose_moved || yure_solids_differ(work, work->moment.solids, work->last.solids)))
            woke |= wake_by_colliders(work, stride);
    }
    for (uint32_t i = 0; i < rig->island_count; ++i) {
        yure_island_state *island = &work->node->islands[i];
        island->bend += island->asleep ? turn : 0;
        if (wakes_all || island->creep > most_creep || island->bend > MOST_BEND)
            woke |= wake(island);
    }
    if (woke)
        update_masks(work);
    yure_activate_awake(work);
}

void yure_doze(yure_work *work)
{
    const yure_rig *rig = work->rig;
    const yure_step *step = &work->step;
    const float stride = rig->rules.sleep_speed * step->length * step->size;
    if (!work->has_active)
        return;
    work->kernels->measure_gaps(rig, step->next, step->now, work->scratch.measures);
    const float *squared = yure_greatest_by_island(work, work->scratch.measures, rig->tree_rows);
    bool fell_asleep = false;
    for (uint32_t i = 0; i < rig->island_count; ++i) {
        yure_island_state *island = &work->node->islands[i];
        if (squared[i] < 0)
            continue;
        const bool is_still = squared[i] < stride * stride;
        island->still_time = is_still ? island->still_time + step->length : 0;
        island->asleep = is_still && island->still_time + step->length / 2 > rig->rules.sleep_time;
        fell_asleep |= island->asleep;
    }
    if (fell_asleep)
        update_masks(work);
}
