// The inputs at a step's moment: blends between two frames, and what is derived from them.

static void blend_points(const yure_rig *rig, const yure_vec3_row *from, const yure_vec3_row *to,
                         float fraction, yure_vec3_row *out)
{
    const uint8_t *live = rig->live;
    for (uint32_t r = 0, rows = rig->tree_rows; r < rows; ++r)
        FOR_EACH_PACK (lane, live[r])
            store3(&out[r], lane,
                   lerp3(load3(&from[r], lane), load3(&to[r], lane), splat(fraction)));
}

static void blend_rotations(const yure_rig *rig, uint32_t rows, const yure_quat_row *from,
                            const yure_quat_row *to, float fraction, yure_quat_row *out)
{
    for (uint32_t r = 0; r < rows; ++r)
        FOR_EACH_PACK (lane, rig->live[r])
            store4(&out[r], lane,
                   slerp(load4(&from[r], lane), load4(&to[r], lane), splat(fraction)));
}

static void blend_solids(uint32_t rows, const yure_solid_row *from, const yure_solid_row *to,
                         float fraction, yure_solid_row *out)
{
    const wide t = splat(fraction);
    const wide flattest = splat(YURE_MOST_SQUASH);
    for (; rows > 0; --rows, ++from, ++to, ++out)
        FOR_EACH_PACK (lane, YURE_ALL_LANES) {
            const wide radius = lerp(load1(&from->radius, lane), load1(&to->radius, lane), t);
            const wide radius_to =
                lerp(load1(&from->radius_to, lane), load1(&to->radius_to, lane), t);
            store1(&out->form, lane, load1(&to->form, lane));
            store1(&out->radius, lane, greater(radius, zero()));
            store1(&out->radius_to, lane, greater(radius_to, zero()));
            store3(&out->origin, lane,
                   lerp3(load3(&from->origin, lane), load3(&to->origin, lane), t));
            store3(&out->axis, lane, lerp3(load3(&from->axis, lane), load3(&to->axis, lane), t));
            store4(&out->rotation, lane,
                   nlerp(load4(&from->rotation, lane), load4(&to->rotation, lane), t));
            const wide3 squash = lerp3(load3(&from->squash, lane), load3(&to->squash, lane), t);
            store3(&out->squash, lane, lesser3(squash, (wide3){flattest, flattest, flattest}));
        }
}

static void map_vectors(const yure_rig *rig, const yure_affine *map, const yure_vec3_row *vectors,
                        yure_vec3_row *out)
{
    for (uint32_t r = rig->root_rows; r < rig->tree_rows; ++r)
        FOR_EACH_PACK (lane, rig->live[r])
            store3(&out[r], lane, apply_linear(map, load3(&vectors[r], lane)));
}

static bool points_differ(const yure_rig *rig, const yure_vec3_row *a, const yure_vec3_row *b)
{
    const uint8_t *live = rig->live;
    for (size_t r = 0, end = rig->tree_rows; r < end; ++r)
        FOR_EACH_PACK (lane, live[r]) {
            const wide3 gap = absolute3(sub3(load3(&a[r], lane), load3(&b[r], lane)));
            if (bits_of(below(zero(), add(add(gap.x, gap.y), gap.z))) & pack_of(live[r], lane))
                return true;
        }
    return false;
}

static bool rotations_differ(const yure_rig *rig, const yure_quat_row *a, const yure_quat_row *b)
{
    for (size_t r = 0; r < rig->tree_rows; ++r)
        FOR_EACH_PACK (lane, rig->live[r]) {
            const wide4 first = load4(&a[r], lane);
            const wide4 other = load4(&b[r], lane);
            const wide4 gap = with_w(sub3(xyz(first), xyz(other)), sub(first.w, other.w));
            if (bits_of(below(zero(), dot4(gap, gap))) & pack_of(rig->live[r], lane))
                return true;
        }
    return false;
}

YURE_INLINE wide3 point_between(const yure_rig *rig, const yure_vec3_row *points, uint32_t r,
                                int lane)
{
    const yure_row *row = &rig->rows[r];
    return lerp3(fetch3(points, &row->above, lane), fetch3(points, &row->below, lane),
                 load1(&rig->extras[r].fraction, lane));
}

// Poses the subdivisions between their ends. `rotations` may be NULL.
static void pose_between(const yure_rig *rig, yure_vec3_row *positions, yure_quat_row *rotations)
{
    for (uint32_t r = rig->root_rows; r < rig->tree_rows; ++r) {
        const yure_row *row = &rig->rows[r];
        FOR_EACH_PACK (lane, row->between ? row->live : 0) {
            store3(&positions[r], lane, point_between(rig, positions, r, lane));
            if (rotations)
                store4(&rotations[r], lane,
                       slerp(fetch4(rotations, &row->above, lane),
                             fetch4(rotations, &row->below, lane),
                             load1(&rig->extras[r].fraction, lane)));
        }
    }
}

// Leans a sync bone's targets by its shift, each at its animated length from the bone above.
static void shift_targets(const yure_step *step, const yure_sync *sync, vec3s source, vec3s shift,
                          yure_vec3_row *targets)
{
    const float inner = sync->inner_radius * step->size;
    const float ramp = glm_max(sync->outer_radius * step->size - inner, step->shortest);
    for (uint32_t i = 0; i < sync->row_count; ++i) {
        const yure_sync_row *share = &step->rig->sync_rows[sync->first_row + i];
        const uint32_t r = share->row;
        const yure_lane_map *above = &step->rig->rows[r].above;
        FOR_EACH_PACK (lane, share->lanes) {
            const wide distance = root(norm2(sub3(load3(&step->now[r], lane), splat3(source))));
            const wide far = clamp(over(sub(distance, splat(inner)), splat(ramp)), zero(), one());
            const wide weight =
                mul(load1(&share->weight, lane), sub(one(), mul(far, splat(sync->attenuation))));
            const wide3 animated =
                sub3(load3(&step->pose[r], lane), fetch3(step->pose, above, lane));
            const wide3 from = fetch3(targets, above, lane);
            wide3 leaning =
                sub3(add_scaled3(load3(&targets[r], lane), splat3(shift), weight), from);
            leaning = choose3(below(mul(norm2(animated), splat(1e-8F)), norm2(leaning)), leaning,
                              animated);
            const wide scale = root(over(norm2(animated), guarded(norm2(leaning))));
            store3_where(pack_of(share->lanes, lane), &targets[r], lane,
                         add_scaled3(from, leaning, scale));
        }
    }
}
