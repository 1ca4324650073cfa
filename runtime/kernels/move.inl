// Free motion: from `before` and `now` to a first guess of `next`.

YURE_INLINE wide3 coast(const yure_step *step, const yure_row *row, uint32_t r, int lane)
{
    const yure_tuned_row *tuned = &step->tuned[r];
    const wide3 now = load3(&step->now[r], lane);
    const wide keep = mul(load1(&tuned->keep, lane), splat(step->coast));
    wide3 travel = add_scaled3(BY_CHAIN3(step->chains, push, row, lane),
                               sub3(now, load3(&step->before[r], lane)), keep);
    if (step->pushes)
        travel = add3(travel, load3(&step->pushes[r], lane));
    if (!(step->needs & YURE_NEEDS_OWN_INERTIA)) {
        travel = add_scaled3(travel, splat3(step->motion.offset), load1(&tuned->follow_move, lane));
        travel =
            add_scaled3(travel, apply_linear(&step->motion, now), load1(&tuned->follow_turn, lane));
    }
    return add3(now, travel);
}

// Stiffness pulls towards the animated offset from the parent, which has moved already.
YURE_INLINE wide3 sway(const yure_step *step, const yure_row *row, uint32_t r, int lane)
{
    const wide3 target =
        add3(fetch3(step->next, &row->parent, lane), from_parent(step->pose, row, r, lane));
    return lerp3(coast(step, row, r, lane), target, load1(&step->tuned[r].pull, lane));
}

static YURE_OUTLINE void move_other_row(const yure_step *step, const yure_row *row, uint32_t r)
{
    FOR_EACH_PACK (lane, step->active[r]) {
        wide3 next = load3(&(row->role == YURE_ROLE_PLACED ? step->waiting : step->now)[r], lane);
        if (row->role == YURE_ROLE_SPRING) {
            // Its stiffness depends on its parent's final swing, so `limit` adds that.
            const wide3 gravity = load3(&step->rig->extras[r].gravity, lane);
            next = add3(coast(step, row, r, lane), apply_linear(&step->to_component, gravity));
        } else if (row->role == YURE_ROLE_RIDER) {
            next = add3(next, sub3(fetch3(step->next, &row->parent, lane),
                                   fetch3(step->now, &row->parent, lane)));
        }
        store3(&step->next[r], lane, next);
    }
}

static void move(const yure_step *shared)
{
    const yure_step step = *shared; // A copy cannot alias the rows, so it stays in registers.
    const yure_row *rows = step.rig->rows;
    const uint32_t root_rows = step.rig->root_rows;
    for (uint32_t r = 0; r < root_rows; ++r)
        FOR_EACH_PACK (lane, step.active[r])
            store3(&step.next[r], lane, load3(&step.pose[r], lane));
    for (uint32_t r = root_rows, end = step.rig->tree_rows; r < end; ++r) {
        if (YURE_RARELY(rows[r].role != YURE_ROLE_SWAYING)) {
            move_other_row(shared, &rows[r], r);
            continue;
        }
        FOR_EACH_PACK (lane, step.active[r])
            store3(&step.next[r], lane, sway(&step, &rows[r], r, lane));
    }
}

// Puts the active roots a fraction of the way from `now` to the pose, and leaves the others.
static void pin_roots(const yure_step *step, float fraction)
{
    for (uint32_t r = 0; r < step->rig->root_rows; ++r)
        FOR_EACH_PACK (lane, step->active[r])
            store3_where(pack_of(step->active[r], lane), &step->next[r], lane,
                         lerp3(load3(&step->pose[r], lane), load3(&step->now[r], lane),
                               splat(1 - fraction)));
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
