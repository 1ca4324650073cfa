// Free motion: from `before` and `now` to a first guess of `next`.

// What all rows share, in lanes already.
typedef struct drift {
    wide coast;
    wide3 move, turn[3];
} drift;

YURE_INLINE drift drift_of(const yure_step *step)
{
    const vec3s *turn = step->motion.columns;
    return (drift){splat(step->coast),
                   splat3(step->motion.offset),
                   {splat3(turn[0]), splat3(turn[1]), splat3(turn[2])}};
}

// `is_plain` is a constant in each caller: there are no pushes, so no chain has its own inertia.
YURE_INLINE wide3 coast(const yure_step *step, const drift *shared, bool is_plain,
                        const yure_row *row, size_t r, int lane)
{
    const yure_tuned_row *tuned = &step->tuned[r];
    const wide3 now = load3(&step->now[r], lane);
    const wide keep = mul(load1(&tuned->keep, lane), shared->coast);
    wide3 travel = add_scaled3(BY_CHAIN3(step->chains, push, row, lane),
                               sub3(now, load3(&step->before[r], lane)), keep);
    if (!is_plain && step->pushes)
        travel = add3(travel, load3(&step->pushes[r], lane));
    if (is_plain || !(step->needs & YURE_NEEDS_OWN_INERTIA)) {
        const wide3 turn =
            add_scaled3(add_scaled3(scale3(shared->turn[0], now.x), shared->turn[1], now.y),
                        shared->turn[2], now.z);
        travel = add_scaled3(travel, shared->move, load1(&tuned->follow_move, lane));
        travel = add_scaled3(travel, turn, load1(&tuned->follow_turn, lane));
    }
    return add3(now, travel);
}

// Stiffness pulls towards the animated offset from the parent, which has moved already.
YURE_INLINE wide3 pull_back(const yure_step *step, wide3 point, const yure_row *row, size_t r,
                            int lane)
{
    const wide3 target =
        add3(fetch3(step->next, &row->parent, lane), from_parent(step->pose, row, r, lane));
    return lerp3(point, target, load1(&step->tuned[r].pull, lane));
}

YURE_INLINE wide3 moved(const yure_step *step, const drift *shared, const yure_row *row, size_t r,
                        int lane)
{
    if (row->role == YURE_ROLE_PLACED)
        return load3(&step->waiting[r], lane);
    if (row->role == YURE_ROLE_RIDER)
        return add3(load3(&step->now[r], lane), sub3(fetch3(step->next, &row->parent, lane),
                                                     fetch3(step->now, &row->parent, lane)));
    const wide3 point = coast(step, shared, false, row, r, lane);
    if (row->role == YURE_ROLE_SWAYING)
        return pull_back(step, point, row, r, lane);
    // A spring's stiffness depends on its parent's final swing, so `limit` adds that.
    if (!step->rig->has_joint_gravity)
        return point;
    return add3(point,
                apply_linear(&step->to_component, load3(&step->rig->extras[r].gravity, lane)));
}

static YURE_OUTLINE void move_any_rows(const yure_step *step)
{
    const drift shared = drift_of(step);
    for (size_t r = step->rig->root_rows; r < step->rig->tree_rows; ++r)
        FOR_EACH_PACK (lane, is_strand(step, r) ? 0 : step->active[r])
            store3(&step->next[r], lane, moved(step, &shared, &step->rig->rows[r], r, lane));
}

static void move(const yure_step *original)
{
    const yure_step step = *original; // A copy cannot alias the rows, so it stays in registers.
    const yure_rig *rig = step.rig;
    const yure_row *rows = rig->rows;
    for (size_t r = 0, end = rig->root_rows; r < end; ++r)
        FOR_EACH_PACK (lane, step.active[r])
            store3(&step.next[r], lane, load3(&step.pose[r], lane));
    if (rig->has_only_strands)
        return;
    if (step.pushes || rig->has_strands || rig->has_springs || rig->has_riders || rig->has_placed) {
        move_any_rows(original);
        return;
    }
    const drift shared = drift_of(&step);
    for (size_t r = rig->root_rows, end = rig->tree_rows; r < end; ++r)
        FOR_EACH_PACK (lane, step.active[r])
            store3(&step.next[r], lane,
                   pull_back(&step, coast(&step, &shared, true, &rows[r], r, lane), &rows[r], r,
                             lane));
}

// Puts the active roots a fraction of the way from `now` to the pose, and leaves the others. The
// whole way does not read `now`: lost particles recover from their roots, so no root may stay lost.
static void pin_roots(const yure_step *step, float fraction)
{
    for (uint32_t r = 0; r < step->rig->root_rows; ++r)
        FOR_EACH_PACK (lane, step->active[r]) {
            wide3 point = load3(&step->pose[r], lane);
            if (fraction < 1)
                point = lerp3(point, load3(&step->now[r], lane), splat(1 - fraction));
            store3_where(pack_of(step->active[r], lane), &step->next[r], lane, point);
        }
}

// Puts collision-only subdivisions and bridges between their ends.
static void place_between(const yure_step *step, uint32_t first_row, uint32_t end_row)
{
    for (uint32_t r = first_row; r < end_row; ++r) {
        const yure_row *row = &step->rig->rows[r];
        FOR_EACH_PACK (lane, row->between && !row->moves ? step->active[r] : 0)
            store3(&step->next[r], lane, point_between(step->rig, step->next, r, lane));
    }
}
