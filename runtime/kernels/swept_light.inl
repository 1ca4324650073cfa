// Swept contact's light pass, which only keeps everything on its side of round obstacles.

// Pushes a row's particles straight out, and gives the bones their lengths back. That is much
// cheaper than turning them, and mostly leaves them room enough.
static void nudge_bones(yure_step *step, uint32_t r)
{
    const yure_row *row = &step->rig->rows[r];
    const yure_obstacle *last = step->obstacles + step->obstacle_count;
    FOR_EACH_PACK (lane, row->collides ? step->active[r] : 0) {
        const wide radius = load1(&step->tuned[r].radius, lane);
        bone_pack bone = load_bone(step, load3(&step->next[r], lane), row, r, lane);
        wide3 end = add3(bone.parent, at_length(step, &bone, row, lane));
        uint32_t pushed = 0;
        for (const yure_obstacle *obstacle = step->obstacles; obstacle < last; ++obstacle) {
            const bool has_span = obstacle->solid.form == YURE_FORM_CAPSULE;
            const graze test =
                graze_of(obstacle, has_span, has_span && obstacle->tapers, end, radius);
            if (test.inside)
                pushed |=
                    push_from_ball(obstacle, &test, colliding_bits(step, obstacle, r, lane), &end);
        }
        if (pushed) {
            set_offset(&bone, sub3(end, bone.parent));
            end =
                choose3(mask_of(pushed), add3(bone.parent, at_length(step, &bone, row, lane)), end);
        }
        store3_where(pack_of(step->active[r], lane), &step->next[r], lane, end);
        step->contacts += count_bits(pushed);
    }
}

// The lanes of a row whose bone lacks room.
YURE_INLINE uint32_t find_close_bones(const yure_step *step, const yure_float_row *room, uint32_t r)
{
    const yure_row *row = &step->rig->rows[r];
    uint32_t lanes = 0;
    FOR_EACH_PACK (lane, step->active[r])
        lanes |= lacks_room(from_parent(step->next, row, r, lane), load1(&room[r], lane),
                            fetch1(room, &row->parent, lane))
                 << lane;
    return lanes & step->active[r];
}

// Bones that a nudge leaves short of room are turned clear, and such links get one push.
static void hold_off(yure_step *step, const yure_clearing *clearing)
{
    const yure_rig *rig = step->rig;
    if (swings_in_step(rig))
        clear_root_swings(step);
    measure_room(step, clearing, 0, rig->root_rows);
    for (uint32_t r = rig->root_rows; r < rig->tree_rows; ++r) {
        nudge_bones(step, r);
        measure_room(step, clearing, r, r + 1);
        clearing->moved[r] = (uint8_t)find_close_bones(step, clearing->room, r);
        if (clearing->moved[r] || swings_in_step(rig)) // It also hands the swings down.
            clear_bones(step, NULL, clearing->moved, r, r + 1);
        if (clearing->moved[r])
            measure_room(step, clearing, r, r + 1);
    }
    for (uint32_t i = 0; i < rig->tier_count; ++i)
        clear_links(step, clearing, &rig->tiers[i], clearing->thickness);
}
