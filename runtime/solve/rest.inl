// Particles that are not being simulated, and the measures that send them to sleep or wake them.

// Sleeping lanes keep their offset from the pose, and muted lanes take the pose itself. Other lanes
// stay as they are.
static void follow(const yure_step *step, const yure_vec3_row *last_pose, const uint8_t *asleep,
                   const uint8_t *muted)
{
    const yure_rig *rig = step->rig;
    for (uint32_t r = 0; r < rig->tree_rows; ++r) {
        const yure_row *row = &rig->rows[r];
        const uint32_t lanes = asleep[r] | muted[r];
        FOR_EACH_PACK (lane, lanes) {
            const wide3 pose = load3(&step->pose[r], lane);
            if (!asleep[r] || (r < rig->root_rows && !rig->has_linked_roots)) {
                store3_where(pack_of(lanes, lane), &step->next[r], lane, pose);
                continue;
            }
            wide3 point = add3(load3(&step->now[r], lane), sub3(pose, load3(&last_pose[r], lane)));
            if (r >= rig->root_rows) {
                // Only a length that is really off is restored, so a still pose changes no bit.
                const bone_pack bone = load_bone(step, point, row, r, lane);
                const wide3 restored = at_length(step, &bone, row, lane);
                const wide error = norm2(sub3(restored, sub3(point, bone.parent)));
                const wide allowed = greater(mul(bone.animated_squared, splat(1e-8F)),
                                             splat(step->shortest * step->shortest / 25));
                point = choose3(below(allowed, error), add3(bone.parent, restored), point);
            }
            point = choose3(mask_of(pack_of(muted[r], lane)), pose, point);
            store3_where(pack_of(lanes, lane), &step->next[r], lane, point);
        }
    }
    for (uint32_t r = rig->tree_rows; r < rig->state_rows; ++r)
        FOR_EACH_PACK (lane, asleep[r] | muted[r])
            store3_where(pack_of(asleep[r] | muted[r], lane), &step->next[r], lane,
                         point_between(rig, step->next, r, lane));
}

static void measure_gaps(const yure_rig *rig, const yure_vec3_row *a, const yure_vec3_row *b,
                         yure_float_row *squared)
{
    for (uint32_t r = 0; r < rig->tree_rows; ++r)
        FOR_EACH_PACK (lane, rig->live[r])
            store1(&squared[r], lane, norm2(sub3(load3(&a[r], lane), load3(&b[r], lane))));
}

// How far each animated offset has changed since `last_pose`, as a share of its length.
static void measure_bends(const yure_step *step, const yure_vec3_row *last_pose,
                          yure_float_row *squared)
{
    const wide shortest = splat(1e4F * step->shortest * step->shortest);
    for (uint32_t r = 0; r < step->rig->tree_rows; ++r)
        FOR_EACH_PACK (lane, step->rig->live[r]) {
            const wide3 offset = from_parent(step->pose, &step->rig->rows[r], r, lane);
            const wide3 change = sub3(offset, from_parent(last_pose, &step->rig->rows[r], r, lane));
            store1(&squared[r], lane, over(norm2(change), greater(norm2(offset), shortest)));
        }
}

// Coordinates that decay towards zero would end as denormals, which are slow everywhere and cannot
// be flushed in WebAssembly.
static void sweep_dust(const yure_step *step, yure_vec3_row *points)
{
    const wide dust = splat(step->shortest * 1e-5F);
    for (uint32_t r = step->rig->root_rows; r < step->rig->state_rows; ++r)
        FOR_EACH_PACK (lane, step->active[r]) {
            const wide3 v = load3(&points[r], lane);
            const wide3 clean = {zero_unless(below(dust, absolute(v.x)), v.x),
                                 zero_unless(below(dust, absolute(v.y)), v.y),
                                 zero_unless(below(dust, absolute(v.z)), v.z)};
            store3_where(pack_of(step->active[r], lane), &points[r], lane, clean);
        }
}
