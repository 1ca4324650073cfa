// Islands that are not simulated: muted ones, at alpha 0 or gone at this LOD, and sleeping ones.
#include "collide/contact.h"
#include "solve/stages.h"

// What a sleeping island may fall behind before it wakes to catch up.
static const float MOST_CREEP = 0.001F; // metres of a collider's travel against it
static const float MOST_BEND = 0.012F;  // radians of its pose's turning

static void find_muted(const yure_evaluation *in, const yure_step *step)
{
    const yure_rig *rig = in->rig;
    const int32_t lod = in->frame->lod;
    uint8_t *muted = (uint8_t *)memset(in->scratch.island_muted, true, rig->island_count);
    for (uint32_t r = rig->root_rows; r < rig->tree_rows; ++r) {
        const yure_row *row = &rig->rows[r];
        FOR_EACH_BIT (lane, row->live)
            if (step->tunings[row->chains[lane]].alpha > 0 &&
                (lod <= rig->lowest_lod ||
                 rig->bones[row->offsets[lane] / YURE_TRANSFORM_FLOATS].max_lod >= lod))
                muted[row->islands[lane]] = false;
    }
    yure_mask_islands(rig, muted, (yure_masks){in->scratch.muted, NULL});
}

// A muted island lay at the animated pose, which may be inside a collider.
static void unsettle_returning(const yure_evaluation *in, yure_node *node,
                               const yure_resting *resting)
{
    for (uint32_t i = 0; i < in->rig->island_count; ++i) {
        yure_island_state *island = &node->islands[i];
        const bool is_muted = resting->has_muted && in->scratch.island_muted[i];
        if (island->was_muted && !is_muted)
            yure_unsettle(node);
        island->was_muted = is_muted;
    }
}

// `islands` is NULL when all are.
static void set_awake(const yure_evaluation *in, yure_step *step, const uint8_t *islands)
{
    step->awake_islands = islands;
    step->awake = islands ? in->scratch.active.rows : in->rig->live;
    step->awake_links = islands ? in->scratch.active.links : in->rig->live_links;
    yure_activate_awake(step);
}

static void update_masks(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                         yure_step *step)
{
    const yure_rig *rig = in->rig;
    const yure_scratch *scratch = &in->scratch;
    uint32_t awake = 0;
    for (uint32_t i = 0; i < rig->island_count; ++i) {
        const bool asleep = rig->rules.sleeps && node->islands[i].asleep;
        awake += scratch->island_active[i] =
            !asleep && !(resting->has_muted && scratch->island_muted[i]);
    }
    resting->has_active = awake > 0;
    resting->has_resting = awake < rig->island_count;
    set_awake(in, step, resting->has_resting ? scratch->island_active : NULL);
    if (resting->has_resting)
        yure_mask_islands(rig, scratch->island_active, scratch->active);
    if (!resting->has_active && !resting->has_muted) {
        memcpy(scratch->asleep, rig->live, rig->state_rows);
        memset(scratch->muted, 0, rig->state_rows);
        node->counters.resting_particles = rig->particle_count;
        return;
    }
    uint32_t count = 0;
    for (uint32_t r = 0; r < rig->state_rows && resting->has_resting; ++r) {
        const uint32_t lanes = rig->live[r] & ~(uint32_t)scratch->active.rows[r];
        scratch->muted[r] = resting->has_muted ? scratch->muted[r] : 0;
        scratch->asleep[r] = (uint8_t)(lanes & ~(uint32_t)scratch->muted[r]);
        count += yure_count_lanes(lanes);
    }
    node->counters.resting_particles = count;
}

void yure_find_resting(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                       yure_step *step)
{
    resting->has_muted = (step->needs & YURE_NEEDS_MUTING) || in->frame->lod > in->rig->lowest_lod;
    resting->has_resting = false;
    resting->has_active = true;
    if (resting->has_muted)
        find_muted(in, step);
    if (in->rig->rules.swept)
        unsettle_returning(in, node, resting);
    if (resting->has_muted || in->rig->rules.sleeps)
        update_masks(in, node, resting, step);
    else
        set_awake(in, step, NULL);
}

void yure_follow_pose(const yure_evaluation *in, const yure_step *step,
                      const yure_vec3_row *last_pose)
{
    in->kernels->follow(step, last_pose, in->scratch.asleep, in->scratch.muted);
}

static bool wake(yure_island_state *island)
{
    const bool was_asleep = island->asleep;
    island->asleep = false;
    island->still_time = island->creep = island->bend = 0;
    return was_asleep;
}

static float marker_travel(const yure_step *step, int32_t marker)
{
    return glms_vec3_distance(yure_get_solid(step->from.solids, marker).origin,
                              yure_get_solid(step->to.solids, marker).origin);
}

// The farthest that the component's motion, or a sync bone, moves anything in this step, and how
// many radians it turns the chains.
static float shared_travel(const yure_evaluation *in, const yure_step *step, float *turn)
{
    const yure_rig *rig = in->rig;
    const yure_quat q = step->travel.turn;
    *turn = 2 * sqrtf(q.x * q.x + q.y * q.y + q.z * q.z);
    float travel = glms_vec3_norm(step->motion.offset) + *turn * rig->extent * in->size;
    for (uint32_t i = 0; i < rig->sync_count; ++i) {
        const float moved = marker_travel(step, rig->syncs[i].marker);
        travel = glm_max(travel, moved);
        *turn += moved / glm_max(rig->reach * in->size, in->shortest);
    }
    for (uint32_t i = 0; i < rig->tie_count; ++i) {
        const float moved =
            marker_travel(step, rig->chains[rig->particles[rig->ties[i]].chain].pin_marker);
        travel = glm_max(travel, moved);
        *turn += moved / glm_max(rig->reach * in->size, in->shortest);
    }
    return travel;
}

// Each of these returns whether it woke an island.

static bool wake_by_pose(const yure_evaluation *in, yure_node *node, const yure_resting *resting,
                         yure_step *step, float stride)
{
    const yure_rig *rig = in->rig;
    yure_float_row *measures = in->scratch.measures;
    bool woke = false;
    step->active = rig->live;
    in->kernels->measure_gaps(rig, step->to.pose, step->from.pose, measures);
    const float *squared = yure_greatest_by_island(in, step, measures, rig->tree_rows);
    for (uint32_t i = 0; i < rig->island_count; ++i)
        if (squared[i] > stride * stride)
            woke |= wake(&node->islands[i]);
    if (!resting->has_resting)
        return woke;
    in->kernels->measure_bends(step, step->from.pose, measures);
    squared = yure_greatest_by_island(in, step, measures, rig->tree_rows);
    for (uint32_t i = 0; i < rig->island_count; ++i)
        if (node->islands[i].asleep)
            node->islands[i].bend += sqrtf(glm_max(squared[i], 0));
    return woke;
}

static bool wake_by_colliders(const yure_evaluation *in, yure_node *node, yure_step *step,
                              float stride)
{
    yure_vec3_row *next = step->next;
    bool woke = false;
    step->active = in->scratch.asleep;
    step->next = in->scratch.followed;
    yure_follow_pose(in, step, step->from.pose);
    if (yure_find_obstacles(in, step, step->from.solids, step->to.solids)) {
        yure_move_obstacles(step, 1, 1);
        in->kernels->survey(step, YURE_SURVEY_LENGTH, in->scratch.measures);
        const float *travel =
            yure_greatest_by_island(in, step, in->scratch.measures, in->rig->state_rows);
        float growth = 0;
        for (uint32_t i = 0; i < step->obstacle_count; ++i) {
            const yure_solid was = yure_get_solid(step->from.solids, step->obstacles[i].slot);
            const yure_solid is = yure_get_solid(step->to.solids, step->obstacles[i].slot);
            growth = glm_max(growth, glm_max(fabsf(is.radius - was.radius),
                                             fabsf(is.radius_to - was.radius_to)) +
                                         is.radius * glms_vec3_distance(is.squash, was.squash));
        }
        for (uint32_t i = 0; i < in->rig->island_count; ++i) {
            node->islands[i].creep += travel[i] >= 0 ? sqrtf(travel[i]) + growth : 0;
            if (travel[i] > stride * stride)
                woke |= wake(&node->islands[i]);
        }
    }
    step->next = next;
    return woke;
}

void yure_wake_disturbed(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                         yure_step *step)
{
    const yure_rig *rig = in->rig;
    const float stride = rig->rules.wake_speed * step->length * in->size;
    const float most_creep = MOST_CREEP * rig->rules.units_per_meter * in->size;
    float turn = 0;
    const bool wakes_all = shared_travel(in, step, &turn) > stride || node->state->disturbed ||
                           yure_effects_vary(in, node, step);
    bool woke = false;
    if (!wakes_all) {
        const bool pose_moved = resting->pose_moved =
            in->kernels->points_differ(rig, step->to.pose, step->from.pose);
        if (pose_moved)
            woke |= wake_by_pose(in, node, resting, step, stride);
        if (resting->has_resting && in->solid_rows > 0 &&
            (pose_moved || yure_solids_differ(in, step->to.solids, step->from.solids)))
            woke |= wake_by_colliders(in, node, step, stride);
    }
    for (uint32_t i = 0; i < rig->island_count; ++i) {
        yure_island_state *island = &node->islands[i];
        island->bend += island->asleep ? turn : 0;
        if (wakes_all || island->creep > most_creep || island->bend > MOST_BEND)
            woke |= wake(island);
    }
    if (woke)
        update_masks(in, node, resting, step);
    for (uint32_t i = 0; rig->layers.turn_count > 1 && i < rig->island_count; ++i)
        if (node->islands[i].asleep && yure_is_led_awake(in, node, i) && wake(&node->islands[i]))
            update_masks(in, node, resting, step);
    yure_activate_awake(step);
}

bool yure_may_wake(const yure_evaluation *in, const yure_node *node, const yure_step *step)
{
    const yure_node_state *state = node->state;
    const yure_rigid travel = step->from.placement;
    return in->rig->rules.sleeps &&
           (state->disturbed || state->force_count + state->override_count > 0 ||
            !yure_is_zero(travel.offset) ||
            !yure_is_zero(yure_vec3(travel.turn.x, travel.turn.y, travel.turn.z)) ||
            in->kernels->points_differ(in->rig, step->from.pose, step->to.pose) ||
            yure_solids_differ(in, step->from.solids, step->to.solids));
}

void yure_wake_for_trial(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                         yure_step *step)
{
    const size_t size = in->rig->island_count * sizeof *node->islands;
    const uint32_t resting_particles = node->counters.resting_particles;
    memcpy(in->scratch.sleepers, node->islands, size);
    yure_wake_disturbed(in, node, resting, step);
    memcpy(node->islands, in->scratch.sleepers, size);
    node->counters.resting_particles = resting_particles;
}

void yure_doze(const yure_evaluation *in, yure_node *node, yure_resting *resting, yure_step *step)
{
    const yure_rig *rig = in->rig;
    const float stride = rig->rules.sleep_speed * step->length * step->size;
    if (!resting->has_active)
        return;
    in->kernels->measure_gaps(rig, step->next, step->now, in->scratch.measures);
    const float *squared = yure_greatest_by_island(in, step, in->scratch.measures, rig->tree_rows);
    bool fell_asleep = false;
    for (uint32_t i = 0; i < rig->island_count; ++i) {
        yure_island_state *island = &node->islands[i];
        if (squared[i] < 0)
            continue;
        const bool is_still = squared[i] < stride * stride;
        island->still_time = is_still ? island->still_time + step->length : 0;
        island->asleep = is_still && island->still_time + step->length / 2 > rig->rules.sleep_time;
        fell_asleep |= island->asleep;
    }
    if (fell_asleep)
        update_masks(in, node, resting, step);
}
