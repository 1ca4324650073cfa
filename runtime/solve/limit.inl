// The last stage of a step, from root to tip: cone, plane, hinge, range and length.

// A particle against its parent, which is final.
typedef struct bone_pack {
    wide3 parent;
    wide3 offset;
    wide3 animated;
    wide animated_squared;
    wide ratio; // the animated length over the offset's
} bone_pack;

// A squared distance that is not below this has overflowed, or soon would: the particle is lost.
static const float LOST_SQUARED = 1e30F;

// A particle that lies on its parent, or is lost, takes its animated offset.
YURE_INLINE void set_offset(bone_pack *bone, wide3 offset)
{
    wide squared = norm2(offset);
    const wide_mask usable = both(below(mul(bone->animated_squared, splat(1e-12F)), squared),
                                  below(squared, splat(LOST_SQUARED)));
    if (YURE_RARELY(bits_of(usable) != WHOLE_PACK)) {
        offset = choose3(usable, offset, bone->animated);
        squared = choose(usable, squared, guarded(bone->animated_squared));
    }
    bone->offset = offset;
    bone->ratio = root(over(bone->animated_squared, squared));
}

YURE_INLINE bone_pack load_bone(const yure_step *step, wide3 point, const yure_row *row, size_t r,
                                int lane)
{
    bone_pack bone;
    bone.parent = fetch3(step->next, &row->parent, lane);
    bone.animated = from_parent(step->pose, row, r, lane);
    bone.animated_squared = norm2(bone.animated);
    set_offset(&bone, sub3(point, bone.parent));
    return bone;
}

// The offset at the animated length, or as near its own as jiggle allows.
YURE_INLINE wide3 at_length(const yure_step *step, const bone_pack *bone, const yure_row *row,
                            int lane)
{
    if (!YURE_RARELY(step->needs & YURE_NEEDS_JIGGLE))
        return scale3(bone->offset, bone->ratio);
    const wide shortest = mul(bone->ratio, sub(one(), BY_CHAIN(step->tunings, squash, row, lane)));
    const wide longest = mul(bone->ratio, add(one(), BY_CHAIN(step->tunings, stretch, row, lane)));
    return scale3(bone->offset, clamp(one(), shortest, longest));
}

// Turns the offset back to the cone around a unit axis, keeping its length.
YURE_INLINE wide3 onto_cone(wide3 offset, wide3 axis, wide cos, wide sin)
{
    return scale3(add_scaled3(scale3(axis, cos), direction_across(offset, axis), sin),
                  root(norm2(offset)));
}

YURE_INLINE void limit_cone(const yure_step *step, bone_pack *bone, size_t r, int lane)
{
    // The most that the cone takes back in one step from what contact has forced, as a cosine.
    const float closing = 0.02F;
    const wide authored = load1(&step->tuned[r].cone_cos, lane);
    const wide cos =
        step->give ? lesser(authored, add(load1(&step->give[r], lane), splat(closing))) : authored;
    const wide_mask outside = below(mul(dot3(bone->offset, bone->animated), bone->ratio),
                                    mul(cos, bone->animated_squared));
    if (!(bits_of(outside) & pack_of(step->active[r], lane)))
        return;
    wide sin = load1(&step->tuned[r].cone_sin, lane);
    if (step->give)
        sin = choose(below(cos, authored), root(greater(sub(one(), mul(cos, cos)), zero())), sin);
    bone->offset =
        choose3(outside, onto_cone(bone->offset, unit3(bone->animated), cos, sin), bone->offset);
}

YURE_INLINE void limit_plane(const yure_step *step, bone_pack *bone, const yure_row *row, int lane)
{
    const wide3 normal = rotate(fetch4(step->rotations, &row->parent, lane),
                                BY_CHAIN3(step->chains, plane_normal, row, lane));
    set_offset(bone, reject3(bone->offset, normal));
}

// The offset keeps its animated part along the hinge, and turns about it within the range.
YURE_INLINE void limit_hinge(const yure_step *step, bone_pack *bone, const yure_row *row, int lane)
{
    const wide3 local_axis = BY_CHAIN3(step->tunings, hinge_axis, row, lane);
    const wide3 axis = unit3(rotate(fetch4(step->rotations, &row->parent, lane), local_axis));
    const wide min = BY_CHAIN(step->tunings, hinge_min, row, lane);
    const wide max = BY_CHAIN(step->tunings, hinge_max, row, lane);
    const wide middle = mul(add(min, max), splat(1 / 720.0F));
    const wide half_range = mul(sub(max, min), splat(1 / 720.0F));

    const wide3 arm = reject3(bone->animated, axis);
    const wide3 ahead = direction_across(bone->animated, axis);
    const wide3 center =
        add_scaled3(scale3(ahead, cosine(middle)), cross3(axis, ahead), sine(middle));
    const wide3 side = cross3(axis, center);
    wide3 direction = direction_across(bone->offset, axis);
    const wide3 at_stop = add_scaled3(scale3(center, cosine(half_range)), side,
                                      with_sign_of(sine(half_range), dot3(direction, side)));
    direction = choose3(below(dot3(direction, center), cosine(half_range)), at_stop, direction);

    const wide3 hinged = add_scaled3(sub3(bone->animated, arm), direction, root(norm2(arm)));
    const wide3 same_length = scale3(hinged, over(one(), guarded(bone->ratio)));
    bone->offset = choose3(below(zero(), norm2(local_axis)), same_length, bone->offset);
}

YURE_INLINE void limit_by_range(const yure_step *step, bone_pack *bone, size_t r, int lane)
{
    if (!YURE_RARELY(step->rig->limits))
        return;
    wide3 copy = bone->offset; // Taking the bone's own address would keep it out of registers.
    limit_range(step, &copy, r, lane);
    bone->offset = copy;
}

static YURE_OUTLINE uint32_t push_from_other(const yure_obstacle *obstacle, const wide *radius,
                                             uint32_t bits, wide3 *point)
{
    const proximity near = probe(obstacle, *point);
    bits &= bits_of(below(near.distance, *radius));
    *point = add_scaled3(*point, near.normal, sub(*radius, near.distance));
    return bits;
}

// VRM meets each collider at full length, and returns to that length and to its range after each
// push.
YURE_INLINE void collide_spring(yure_step *step, bone_pack *bone, const yure_row *row, size_t r,
                                int lane)
{
    const wide radius = load1(&step->tuned[r].radius, lane);
    const yure_obstacle *end = step->obstacles + step->obstacle_count;
    limit_by_range(step, bone, r, lane);
    wide3 point = add3(bone->parent, at_length(step, bone, row, lane));
    for (const yure_obstacle *obstacle = step->obstacles; obstacle < end; ++obstacle) {
        graze test = {.inside = WHOLE_PACK};
        if (has_traits(obstacle, YURE_ROUND | YURE_SPANS))
            test = graze_of(obstacle, true, obstacle->tapers, point, radius);
        else if (has_traits(obstacle, YURE_ROUND))
            test = graze_of(obstacle, false, false, point, radius);
        if (!YURE_RARELY(test.inside))
            continue;
        uint32_t bits = test.inside & pack_of(lanes_meeting(step, obstacle, r), lane);
        wide3 pushed = point;
        if (bits && has_traits(obstacle, YURE_ROUND)) {
            bits = push_from_ball(obstacle, &test, bits, &pushed);
        } else if (bits) {
            const wide radius_copy = radius;
            wide3 copy = point;
            bits = push_from_other(obstacle, &radius_copy, bits, &copy);
            pushed = copy;
        }
        if (!bits)
            continue;
        const wide3 unpushed = bone->offset;
        set_offset(bone, choose3(mask_of(bits), sub3(pushed, bone->parent), unpushed));
        if (YURE_RARELY(step->rig->limits)) {
            limit_by_range(step, bone, r, lane);
            bone->offset = choose3(mask_of(bits), bone->offset, unpushed);
        }
        point = add3(bone->parent, at_length(step, bone, row, lane));
        step->contacts += count_bits(bits);
    }
}

YURE_INLINE void limit_swing(const yure_step *step, bone_pack *bone, const yure_row *row, size_t r,
                             int lane)
{
    if (step->needs & YURE_NEEDS_CONE)
        limit_cone(step, bone, r, lane);
    if (YURE_RARELY(step->needs & YURE_NEEDS_PLANE))
        limit_plane(step, bone, row, lane);
    if (YURE_RARELY(step->needs & YURE_NEEDS_HINGE))
        limit_hinge(step, bone, row, lane);
}

// A VRM bone is pulled along where its parent's swing has put it, collides, and swings in its turn.
static YURE_OUTLINE void limit_spring_row(yure_step *step, const yure_row *row, uint32_t r)
{
    const float metres = step->length * step->size * step->rig->rules.units_per_meter;
    FOR_EACH_PACK (lane, step->active[r]) {
        const wide4 inherited = fetch4(step->swings, &row->parent, lane);
        const wide3 rest = rotate(inherited, from_parent(step->pose, row, r, lane));
        const wide pull =
            over(mul(load1(&step->tuned[r].pull, lane), splat(metres)), root(guarded(norm2(rest))));
        bone_pack bone =
            load_bone(step, add_scaled3(load3(&step->next[r], lane), rest, pull), row, r, lane);
        if (!step->rig->rules.swept)
            collide_spring(step, &bone, row, r, lane);
        limit_swing(step, &bone, row, r, lane);
        limit_by_range(step, &bone, r, lane);
        const wide3 point = add3(bone.parent, at_length(step, &bone, row, lane));
        store3(&step->next[r], lane, point);
        store4(&step->swings[r], lane,
               spring_swing(step, inherited, rest, sub3(point, bone.parent),
                            pack_of(row->live, lane)));
    }
    if (YURE_RARELY(step->rolls.any))
        roll_row(step, step->next, r);
}

static YURE_OUTLINE void limit_any_row(yure_step *step, const yure_row *row, uint32_t r)
{
    FOR_EACH_PACK (lane, row->role == YURE_ROLE_RIDER ? 0 : step->active[r]) {
        bone_pack bone = load_bone(step, load3(&step->next[r], lane), row, r, lane);
        limit_swing(step, &bone, row, r, lane);
        limit_by_range(step, &bone, r, lane);
        store3(&step->next[r], lane, add3(bone.parent, at_length(step, &bone, row, lane)));
    }
    if (swings_in_step(step->rig))
        hand_down(step, r);
}

static void limit(yure_step *original)
{
    const yure_rig *rig = original->rig;
    const yure_row *rows = rig->rows;
    const uint32_t rare = YURE_NEEDS_PLANE | YURE_NEEDS_HINGE | YURE_NEEDS_JIGGLE;
    if (swings_in_step(rig) || (original->needs & rare) || original->give) {
        clear_root_swings(original);
        for (uint32_t r = rig->root_rows; r < rig->tree_rows; ++r)
            (rows[r].role == YURE_ROLE_SPRING ? limit_spring_row : limit_any_row)(original,
                                                                                  &rows[r], r);
        return;
    }
    yure_step step = *original;
    step.needs &= YURE_NEEDS_CONE; // These two tell the compiler what it may leave out.
    step.give = NULL;
    for (size_t r = rig->root_rows, end = rig->tree_rows; r < end; ++r)
        FOR_EACH_PACK (lane, step.active[r]) {
            bone_pack bone = load_bone(&step, load3(&step.next[r], lane), &rows[r], r, lane);
            limit_swing(&step, &bone, &rows[r], r, lane);
            store3(&step.next[r], lane, add3(bone.parent, at_length(&step, &bone, &rows[r], lane)));
        }
}

// Writes the cosine of each bone's swing, for `limit_cone` in the next step.
static void measure_give(const yure_step *step, yure_float_row *give)
{
    for (uint32_t r = step->rig->root_rows; r < step->rig->tree_rows; ++r)
        FOR_EACH_PACK (lane, step->active[r]) {
            const wide3 animated = from_parent(step->pose, &step->rig->rows[r], r, lane);
            const wide3 offset = from_parent(step->next, &step->rig->rows[r], r, lane);
            const wide lengths = root(guarded(mul(norm2(animated), norm2(offset))));
            store1_where(pack_of(step->active[r], lane), &give[r], lane,
                         over(dot3(animated, offset), lengths));
        }
}
