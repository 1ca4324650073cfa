// Writes the drafts into the rig's rows.
#include "compile/builder.h"

static void fill_lane(const yure_builder *builder, int32_t index, uint32_t r, int lane)
{
    const yure_rig *rig = builder->rig;
    const yure_draft *drafts = builder->drafts;
    const yure_draft *draft = &drafts[index];
    const int32_t skeleton_parent = rig->bones[draft->bone].parent;
    yure_row *row = &rig->rows[r];
    row->offsets[lane] = draft->bone * YURE_TRANSFORM_FLOATS;
    row->parent.slots[lane] = drafts[draft->parent].slot;
    row->aim.slots[lane] = drafts[draft->aim].slot;
    row->above.slots[lane] = drafts[draft->above].slot;
    row->below.slots[lane] = drafts[draft->below].slot;
    row->chains[lane] = draft->chain;
    row->islands[lane] = draft->island;

    // A bone with no parent composes with an identity that is kept after the last bone.
    yure_row_extras *extras = &rig->extras[r];
    extras->parent_offsets[lane] =
        YURE_TRANSFORM_FLOATS *
        (skeleton_parent == YURE_NONE ? (int32_t)rig->bone_count : skeleton_parent);
    extras->roots[lane] = drafts[draft->root].slot;
    extras->particles[lane] = index;
    extras->fraction.of[lane] = draft->fraction;
    extras->length_rate.of[lane] = draft->length_rate;
    extras->span.of[lane] = draft->span;
    yure_set_vec3(&extras->tip_offset, lane, draft->tip_offset);
    if (draft->joint)
        yure_set_vec3(&extras->gravity, lane, yure_vec3_from(draft->joint->gravity));
    const float *parent_rest = builder->rest[drafts[draft->above].bone].rotation;
    yure_set_quat(&extras->unrest, lane, yure_quat_inverse(yure_quat_from(parent_rest)));
    for (int setting = 0; setting < YURE_SETTING_COUNT && r < rig->state_rows; ++setting) {
        extras->joint_factors.of[setting].of[lane] = yure_joint_factor(draft, setting);
        rig->factors[r].of[setting].of[lane] = yure_draft_factor(builder, draft, setting);
    }
}

static void mark_lane(yure_rig *rig, const yure_draft *draft)
{
    yure_row *row = &rig->rows[yure_row_of(draft->slot)];
    const int lane = yure_lane_of(draft->slot);
    row->role = (uint8_t)draft->role;
    row->detached = draft->detached;
    row->between = draft->kind == YURE_PARTICLE_SUBDIVISION || draft->kind == YURE_PARTICLE_BRIDGE;
    row->moves = draft->role == YURE_ROLE_SWAYING || draft->role == YURE_ROLE_STRAND ||
                 draft->role == YURE_ROLE_SPRING;
    row->collides = row->moves || row->between;
    yure_add_lane(&row->live, lane);
    if (draft->kind == YURE_PARTICLE_TIP)
        yure_add_lane(&row->tips, lane);
    else if (!row->between)
        yure_add_lane(&row->bones, lane);
    rig->has_joint_gravity |= draft->joint && !yure_is_zero(yure_vec3_from(draft->joint->gravity));
    rig->has_springs |= draft->role == YURE_ROLE_SPRING;
    rig->has_strands |= draft->role == YURE_ROLE_STRAND;
    rig->has_riders |= draft->role == YURE_ROLE_RIDER;
    rig->has_placed |= draft->role == YURE_ROLE_PLACED;
    rig->has_subdivisions |= draft->kind == YURE_PARTICLE_SUBDIVISION;
}

void yure_find_straight_map(yure_lane_map *map, uint32_t live)
{
    const uint32_t row = yure_row_of(map->slots[0]);
    map->row = (int32_t)row;
    FOR_EACH_BIT (lane, live)
        if (map->slots[lane] != yure_slot(row, lane))
            map->row = YURE_NONE;
}

static int32_t shared_value(const int32_t *by_lane)
{
    for (int lane = 1; lane < YURE_LANES; ++lane)
        if (by_lane[lane] != by_lane[0])
            return YURE_NONE;
    return by_lane[0];
}

static void finish_row(const yure_builder *builder, uint32_t r)
{
    yure_rig *rig = builder->rig;
    yure_row *row = &rig->rows[r];
    FOR_EACH_BIT (lane, ~(uint32_t)row->live & YURE_ALL_LANES)
        fill_lane(builder, rig->extras[r].particles[0], r, lane);
    yure_find_straight_map(&row->parent, row->live);
    yure_find_straight_map(&row->aim, row->live);
    yure_find_straight_map(&row->above, row->live);
    yure_find_straight_map(&row->below, row->live);
    row->chain = shared_value(row->chains);
    row->island = shared_value(row->islands);
    rig->live[r] = row->live;
    rig->bone_lanes[r] = row->bones;
    // VRM collides as it restores lengths, and needs the pass only to divide a step.
    rig->point_lanes[r] =
        row->collides && (row->role != YURE_ROLE_SPRING || rig->rules.divides) ? row->live : 0;
    rig->has_point_lanes |= rig->point_lanes[r] != 0;
}

static void keep_particle(const yure_builder *builder, uint32_t index)
{
    yure_rig *rig = builder->rig;
    const yure_draft *draft = &builder->drafts[index];
    const bool hangs = draft->kind != YURE_PARTICLE_ROOT && draft->kind != YURE_PARTICLE_BRIDGE;
    rig->particles[index] = (yure_particle){.kind = (int32_t)draft->kind,
                                            .slot = draft->slot,
                                            .bone = draft->bone,
                                            .chain = draft->chain,
                                            .parent = hangs ? draft->parent : YURE_NONE,
                                            .length = draft->length,
                                            .linked = draft->linked};
    rig->simulated_bone_count += draft->kind == YURE_PARTICLE_BONE;
}

static bool is_jiggling_tip(const yure_builder *builder, const yure_draft *draft)
{
    return draft->kind == YURE_PARTICLE_TIP && builder->first_child[draft->bone] == YURE_NONE &&
           (!draft->is_automatic || yure_is_pinned(&builder->drafts[draft->above]));
}

static void keep_jiggler(const yure_builder *builder, const yure_draft *tip)
{
    const vec3s reach = glms_vec3_abs(tip->tip_offset);
    yure_jiggler *jiggler = &builder->rig->jigglers[builder->rig->jiggler_count++];
    jiggler->slot = builder->drafts[tip->above].slot;
    jiggler->tip_slot = tip->slot;
    jiggler->bobs = tip->is_automatic;
    for (int axis = 0; axis < 3; ++axis)
        jiggler->along |= (uint32_t)(reach.raw[axis] > 0.1F * glms_vec3_max(reach)) << axis;
}

static bool find_anchors(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    const size_t slots = (size_t)rig->root_rows * YURE_LANES;
    int32_t *by_parent = YURE_TAKE(&builder->work, rig->bone_count, int32_t); // each plus 1
    rig->anchors = YURE_TAKE(&rig->pool, slots, int32_t);
    rig->anchor_of_root = YURE_TAKE(&rig->pool, slots, int32_t);
    for (uint32_t i = 0; i < rig->particle_count && yure_has_memory(builder); ++i) {
        const yure_draft *root = &builder->drafts[i];
        const int32_t parent = rig->bones[root->bone].parent;
        int32_t *anchor = &by_parent[parent == YURE_NONE ? root->bone : parent];
        if (root->role != YURE_ROLE_ROOT)
            continue;
        if (*anchor == 0) {
            rig->anchors[rig->anchor_count++] = root->slot;
            *anchor = (int32_t)rig->anchor_count;
        }
        rig->anchor_of_root[root->slot] = *anchor - 1;
    }
    return yure_passed(builder->check);
}

bool yure_build_rows(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    uint32_t jigglers = 0;
    for (uint32_t i = 0; i < rig->particle_count; ++i)
        jigglers += is_jiggling_tip(builder, &builder->drafts[i]);
    rig->rows = YURE_TAKE(&rig->pool, rig->all_rows, yure_row);
    rig->live = YURE_TAKE(&rig->pool, rig->all_rows, uint8_t);
    rig->bone_lanes = YURE_TAKE(&rig->pool, rig->all_rows, uint8_t);
    rig->point_lanes = YURE_TAKE(&rig->pool, rig->all_rows, uint8_t);
    rig->extras = YURE_TAKE(&rig->pool, rig->all_rows, yure_row_extras);
    rig->factors = YURE_TAKE(&rig->pool, rig->state_rows, yure_factor_row);
    rig->particles = YURE_TAKE(&rig->pool, rig->particle_count, yure_particle);
    rig->jigglers = YURE_TAKE(&rig->pool, jigglers, yure_jiggler);
    if (!yure_has_memory(builder))
        return false;

    for (uint32_t i = 0; i < builder->draft_count; ++i) {
        const yure_draft *draft = &builder->drafts[i];
        fill_lane(builder, (int32_t)i, yure_row_of(draft->slot), yure_lane_of(draft->slot));
        mark_lane(rig, draft);
        if (i < rig->particle_count)
            keep_particle(builder, i);
        if (is_jiggling_tip(builder, draft))
            keep_jiggler(builder, draft);
    }
    for (uint32_t row = 0; row < rig->all_rows; ++row)
        finish_row(builder, row);
    return find_anchors(builder);
}

// The last row that holds a child of a branching particle, or YURE_NONE for any other particle.
static int32_t fork_row(const yure_builder *builder, const yure_draft *draft)
{
    const yure_draft *drafts = builder->drafts;
    if (draft->first_child == YURE_NONE || drafts[draft->first_child].next_sibling == YURE_NONE ||
        !builder->def->turn_all_bones)
        return YURE_NONE;
    int32_t last = 0;
    for (int32_t child = draft->first_child; child != YURE_NONE; child = drafts[child].next_sibling)
        last = drafts[child].slot > last ? drafts[child].slot : last;
    return (int32_t)yure_row_of(last);
}

bool yure_build_forks(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    const yure_draft *drafts = builder->drafts;
    uint32_t forks = 0;
    for (uint32_t i = 0; i < rig->particle_count; ++i)
        if (fork_row(builder, &drafts[i]) != YURE_NONE)
            ++rig->rows[fork_row(builder, &drafts[i])].fork_end;
    for (uint32_t row = 0; row < rig->all_rows; ++row) { // From each row's count to its start.
        const uint32_t count = rig->rows[row].fork_end;
        rig->rows[row].fork_end = forks;
        forks += count;
    }
    rig->forks = YURE_TAKE(&rig->pool, forks, yure_fork);
    rig->prongs = YURE_TAKE(&rig->pool, forks > 0 ? rig->particle_count : 0, yure_prong);
    if (!yure_has_memory(builder))
        return false;

    for (uint32_t i = 0, prongs = 0; i < rig->particle_count; ++i) {
        const int32_t row = fork_row(builder, &drafts[i]);
        if (row == YURE_NONE)
            continue;
        yure_fork *fork = &rig->forks[rig->rows[row].fork_end++];
        fork->first = prongs;
        for (int32_t child = drafts[i].first_child; child != YURE_NONE;
             child = drafts[child].next_sibling)
            rig->prongs[prongs++] = (yure_prong){
                drafts[child].slot,
                glms_vec3_distance(drafts[drafts[child].below].position, drafts[i].position)};
        fork->count = prongs - fork->first;
    }
    return true;
}
