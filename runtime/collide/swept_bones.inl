// Swept contact's pass over whole bones: which obstacles each is in, and in what order it leaves
// them.

// A bone narrows to this share of its radius at its parent. Otherwise one whose parent rests on a
// surface would start by grazing it, where the slightest rounding makes a visible turn.
static const float WAIST_SHARE = 0.75F;

// Leaving a capsule, or one obstacle of two, takes ever smaller turns. So only the first asks for
// the whole radius, and the later ones for this share.
static const float LATER_SHARE = 0.8F;

YURE_INLINE void set_radius(rod *bone, wide radius, float shortest)
{
    bone->radius = radius;
    bone->waist = sub(mul(radius, splat(WAIST_SHARE)), splat(10 * shortest));
}

// The gap is the squared distance from the core less the squared clearance. It is convex along a
// bone, and bends by at most the bone's squared length. So these lanes may have a negative one,
// given the gap at the bone's end and how fast it rises there.
YURE_INLINE uint32_t may_close(const rod *bone, wide end_gap, wide slope)
{
    return bits_of(below(end_gap, clamp(slope, zero(), bone->squared)));
}

// Finds the obstacle's ball that the bone is deepest in, and returns the lanes of `bits` that may
// touch it. That ball glides along a capsule as the bone moves. One that jumped between the bone's
// end and its middle would shake a chain at rest.
YURE_INLINE uint32_t find_deepest(const yure_obstacle *obstacle, bool tapers, const rod *bone,
                                  wide3 end, uint32_t bits, ball *near)
{
    const bool has_span = has_traits(obstacle, YURE_ROUND | YURE_SPANS);
    wide3 at_end = from_core(obstacle, has_span, end, &near->along);
    wide shift = zero();
    if (tapers) {
        const wide3 from_origin = sub3(end, splat3(obstacle->solid.origin));
        shift = taper_shift(obstacle, end, bone->radius);
        near->along =
            clamp(add(dot3(from_origin, splat3(obstacle->per_axis)), shift), zero(), one());
        at_end = sub3(from_origin, scale3(splat3(obstacle->solid.axis), near->along));
    }
    near->radius = radius_along(obstacle, near->along, tapers);
    const wide end_clear = square(add(bone->radius, near->radius));
    const wide waist_clear = square(add(bone->waist, near->radius));
    const wide end_squared = norm2(at_end);
    const wide rise = dot3(at_end, bone->offset);
    const wide slope = sub(add(rise, rise), sub(end_clear, waist_clear));
    const wide widest_clear =
        tapers ? square(add(bone->radius, splat(obstacle->widest))) : end_clear;
    const wide end_gap = sub(end_squared, widest_clear);
    bits &= may_close(bone, end_gap, slope);
    if (!bits)
        return 0;
    near->center = sub3(end, at_end);
    uint32_t dips = bits & bits_of(below(zero(), slope));
    bits &= bits_of(below(end_gap, zero()));
    if (!dips)
        return bits;

    wide along;
    const wide at_parent = norm2(from_core(obstacle, has_span, bone->parent, &along));
    dips &= bits_of(below(lesser(sub(at_parent, tapers ? widest_clear : waist_clear), end_gap),
                          mul(bone->squared, splat(0.25F))));
    if (!dips)
        return bits;
    // No turn can help a parent that is inside, so its depth does not count.
    const wide widening = sub(end_clear, lesser(waist_clear, at_parent));
    ball midway;
    deepest_in_round(obstacle, bone->parent, bone->offset, bone->squared, widening, shift, &midway);
    near->center = choose3(mask_of(dips), midway.center, near->center);
    near->radius = choose(mask_of(dips), midway.radius, near->radius);
    return bits | dips;
}

// `tapers` is a constant in each caller.
YURE_INLINE uint32_t clear_of_round(const yure_obstacle *obstacle, bool tapers, rod *bone,
                                    wide3 end, uint32_t bits)
{
    ball near;
    bits = find_deepest(obstacle, tapers, bone, end, bits, &near);
    return bits ? comply(bone, around_ball(bone, near), bits) : 0;
}

static YURE_OUTLINE uint32_t clear_of_taper(const yure_obstacle *obstacle, rod *bone, uint32_t bits)
{
    return clear_of_round(obstacle, true, bone, add3(bone->parent, bone->offset), bits);
}

// The obstacles that a pack has yet to meet in a pass.
typedef struct round_of_meetings {
    const yure_obstacle *const *next, *const *end;
    uint32_t row, unsure;
    int lane;
    bool leaves_limbs; // to the panels, which suffer a buried root more calmly
} round_of_meetings;

// Goes on to the next obstacle that the bone may touch, and returns the lanes that may; 0 after the
// last. Nine tests in ten end here, in a loop that is small enough to stay in registers.
YURE_INLINE uint32_t find_next_touch(round_of_meetings *left, const rod *bone, wide3 end)
{
    const wide3 twice = add3(bone->offset, bone->offset);
    for (; left->next < left->end; ++left->next) {
        const yure_obstacle *obstacle = *left->next;
        uint32_t bits = left->unsure;
        if (YURE_RARELY(obstacle->meets))
            bits &= pack_of(obstacle->meets[left->row], left->lane);
        if (YURE_RARELY(obstacle->wearers) && left->leaves_limbs)
            bits &= ~pack_of(obstacle->wearers[left->row], left->lane);
        if (bits && has_traits(obstacle, YURE_ROUND)) {
            wide along;
            const wide3 out =
                from_core(obstacle, has_traits(obstacle, YURE_ROUND | YURE_SPANS), end, &along);
            const wide clear = square(add(bone->radius, splat(obstacle->widest)));
            bits &= may_close(bone, sub(norm2(out), clear), dot3(out, twice));
        }
        if (YURE_RARELY(bits))
            return bits;
    }
    return 0;
}

// Meets each obstacle once, and returns the lanes of `unsure` that turned. The fixed order matters:
// a bone wedged between two always ends on the same one, and lies still.
YURE_INLINE uint32_t leave_obstacles(const yure_step *step, uint32_t near_count, rod *bone,
                                     const yure_vec3_row *came_from, uint32_t r, int lane,
                                     uint32_t unsure)
{
    round_of_meetings left = {step->near, step->near + near_count, r, unsure, lane, !came_from};
    wide3 end = add3(bone->parent, bone->offset);
    uint32_t turned = 0;
    for (uint32_t bits; (bits = find_next_touch(&left, bone, end)) != 0;) {
        const yure_obstacle *obstacle = *left.next++;
        if (YURE_RARELY(!obstacle->is_even)) {
            rod copy = *bone; // Taking the bone's own address would keep it out of registers.
            bits = kernels_of(obstacle)->turn_bone(obstacle, &copy, bits);
            bone->offset = copy.offset;
        } else {
            bits = clear_of_round(obstacle, false, bone, end, bits);
        }
        if (!bits)
            continue;
        if (YURE_RARELY(came_from)) {
            rod copy = *bone;
            grip(step, obstacle, &copy, end, load3(&came_from[r], lane), r, lane, bits);
            bone->offset = copy.offset;
        }
        end = add3(bone->parent, bone->offset);
        turned |= bits;
    }
    return turned;
}

// Gives the bones of these lanes their lengths, and turns them clear in the clearing's passes from
// `first_pass` on.
static void clear_bones(yure_step *step, const yure_clearing *clearing, const uint8_t *lanes,
                        int first_pass, uint32_t first_row, uint32_t end_row)
{
    const yure_rig *rig = step->rig;
    for (uint32_t r = first_row; r < end_row; ++r) {
        const yure_row *row = &rig->rows[r];
        FOR_EACH_PACK (lane, row->collides ? lanes[r] : 0) {
            const bone_pack loaded = load_bone(step, load3(&step->next[r], lane), row, r, lane);
            rod bone = {.parent = loaded.parent, .offset = at_length(step, &loaded, row, lane)};
            bone.squared =
                guarded(YURE_RARELY(step->needs & YURE_NEEDS_JIGGLE) ? norm2(bone.offset)
                                                                     : loaded.animated_squared);
            uint32_t unsure = pack_of(lanes[r], lane);
            const wide radius = load1(&step->tuned[r].radius, lane);
            const uint32_t near_count = list_near(
                step, bone.parent, mul(add(root(bone.squared), radius), splat(1.01F)), unsure);
            for (int pass = first_pass; unsure && pass < first_pass + clearing->passes; ++pass) {
                set_radius(&bone,
                           pass == 0 ? radius
                                     : sub(mul(radius, splat(LATER_SHARE)), splat(step->shortest)),
                           step->shortest);
                unsure = leave_obstacles(step, near_count, &bone,
                                         pass == 0 ? clearing->came_from : NULL, r, lane, unsure);
                if (pass == first_pass)
                    step->contacts += count_bits(unsure);
            }
            store3_where(pack_of(lanes[r], lane), &step->next[r], lane,
                         add3(bone.parent, bone.offset));
        }
        if (swings_in_step(rig))
            hand_down(step, r);
    }
}
