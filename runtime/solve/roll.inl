// Keeps bones from spinning about themselves.
//
// The shortest turn onto a direction rolls wildly when that direction is nearly opposite. So a bone
// that swings past 120 degrees comes loose from it, with all that hangs below. A loose bone carries
// its roll on from the last step, and rolls towards its parent's at a limited speed. Where that is
// no guide either, it keeps the roll that it has. It is loose until it is back at the shortest
// turn.

YURE_INLINE uint32_t overturned(wide3 from, wide3 to)
{
    const wide along = dot3(from, to);
    const uint32_t backward = bits_of(below(along, zero()));
    return backward ? backward &
                          bits_of(below(mul(norm2(from), norm2(to)), mul(square(along), splat(4))))
                    : 0;
}

// Rolls are kept in the space of each tree's root, so that they turn with it.
static wide4 root_rotation(const yure_step *step, uint32_t r, int lane)
{
    yure_lane_map roots = {.row = YURE_NONE};
    memcpy(roots.slots, step->rig->extras[r].roots, sizeof roots.slots);
    return unit4(fetch4(step->rotations, &roots, lane));
}

YURE_INLINE wide4 seen_turned(wide4 swing, wide4 by)
{
    return with_w(rotate(by, xyz(swing)), swing.w);
}

// Replaces the swings of the loose lanes of a pack. Returns the lanes that are loose after that.
static uint32_t roll_pack(const yure_step *step, const yure_vec3_row *positions, uint32_t r,
                          int lane)
{
    const yure_rolls *rolls = &step->rolls;
    const yure_row *row = &step->rig->rows[r];
    const wide3 animated = from_parent(step->pose, row, r, lane);
    const wide3 offset = from_parent(positions, row, r, lane);
    const wide4 inherited = fetch4(step->swings, &row->parent, lane);
    const wide3 rest = rotate(inherited, animated);
    const uint32_t unguided = overturned(rest, offset);
    const uint32_t strayed =
        row->role == YURE_ROLE_SPRING // which always swings from its parent
            ? unguided
            : overturned(animated, offset) | pack_of(children_of(rolls->loose, row), lane);
    const uint32_t has_direction = bits_of(
        at_most(splat(step->shortest * step->shortest), lesser(norm2(animated), norm2(offset))));
    const uint32_t loose = pack_of(rolls->loose[r], lane) & has_direction;
    if (!loose)
        return strayed;

    const wide4 shortest = load4(&step->swings[r], lane);
    const wide4 last = seen_turned(load4(&rolls->swings[r], lane), root_rotation(step, r, lane));
    const wide4 kept = spring_swing(step, last, rotate(last, animated), offset, WHOLE_PACK);
    wide4 wanted = choose4(mask_of(strayed),
                           spring_swing(step, inherited, rest, offset, WHOLE_PACK), shortest);
    wanted = choose4(both(mask_of(strayed & unguided), below(splat(0.5F), dot4(kept, kept))), kept,
                     wanted);
    const wide alike = dot4(kept, wanted);
    const wide3 way = sub3(xyz(wanted), scale3(xyz(kept), alike));
    const wide4 aside = scale4(unit4(with_w(way, sub(wanted.w, mul(kept.w, alike)))),
                               with_sign_of(splat(rolls->most_sin), alike));
    const wide4 nearer = with_w(add_scaled3(xyz(aside), xyz(kept), splat(rolls->most_cos)),
                                add(aside.w, mul(kept.w, splat(rolls->most_cos))));
    const wide_mask far = both(below(absolute(alike), splat(rolls->most_cos)),
                               below(splat(0.5F), dot4(nearer, nearer)));
    store4(&step->swings[r], lane,
           choose4(mask_of(loose), choose4(far, unit4(nearer), wanted), shortest));
    return strayed | (loose & bits_of(far));
}

static YURE_OUTLINE void roll_row(const yure_step *step, const yure_vec3_row *positions, uint32_t r)
{
    FOR_EACH_PACK (lane, step->rig->rows[r].role == YURE_ROLE_RIDER
                             ? 0
                             : step->rolls.loose[r] & step->active[r])
        roll_pack(step, positions, r, lane);
}

static bool any_overturned(const yure_step *step, const yure_vec3_row *positions)
{
    const yure_rig *rig = step->rig;
    const yure_vec3_row *pose = step->pose;
    for (size_t r = rig->root_rows, end = rig->tree_rows; r < end; ++r) {
        const yure_row *row = &rig->rows[r];
        FOR_EACH_PACK (lane, row->live)
            if (YURE_RARELY(overturned(from_parent(pose, row, r, lane),
                                       from_parent(positions, row, r, lane)) &
                            pack_of(row->live, lane)))
                return true;
    }
    return false;
}

// Brings the step's rolls to these positions, and returns whether any bone is loose.
static bool keep_rolls(const yure_step *step, const yure_vec3_row *positions)
{
    const yure_rig *rig = step->rig;
    const yure_rolls *rolls = &step->rolls;
    if (!rolls->any && !any_overturned(step, positions))
        return false;
    uint32_t any = 0;
    clear_root_swings(step);
    for (uint32_t r = rig->root_rows; r < rig->tree_rows; ++r) {
        const yure_row *row = &rig->rows[r];
        uint32_t loose = row->role == YURE_ROLE_RIDER ? children_of(rolls->loose, row) : 0;
        FOR_EACH_PACK (lane, row->live) {
            store4(&step->swings[r], lane, swing_of(step, positions, row, r, lane));
            if (row->role != YURE_ROLE_RIDER)
                loose |= roll_pack(step, positions, r, lane) << lane;
            store4(
                &rolls->swings[r], lane,
                seen_turned(load4(&step->swings[r], lane), inverse(root_rotation(step, r, lane))));
        }
        if (row->fork_end != row[-1].fork_end)
            average_forks(rig, r, step->swings);
        any |= rolls->loose[r] = (uint8_t)(loose & row->live);
    }
    return any != 0;
}
