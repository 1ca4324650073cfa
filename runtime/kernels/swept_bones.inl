// Swept contact's pass over whole bones: which obstacles each is in, and in what order it leaves
// them.

// A bone meets the obstacles in list order, a few times over, since leaving one may enter another.
// The fixed order matters: a bone wedged between two always ends on the same one, and lies still.
enum { PASSES = 3 };

// Each lane's next contact with a round obstacle. Turning is most of the cost, so the lanes turn
// together, whichever obstacle each has got to.
typedef struct next_contact {
    wide place; // pass * obstacle count + obstacle
    ball near;
    wide3 travel; // of its surface, for friction
} next_contact;

// The squared clearance less the squared distance.
YURE_INLINE wide overlap_at(ball near, wide3 point, wide radius)
{
    const wide clear = add(near.radius, radius);
    return sub(mul(clear, absolute(clear)), norm2(sub3(point, near.center)));
}

// Where the bone's deepest point is between its ends, and deeper than its end, takes the ball
// there. That point counts only for as much as it is deeper than the parent, which no turn can
// help.
YURE_INLINE void try_midway(const yure_obstacle *obstacle, const rod *bone, uint32_t bits,
                            ball *near, wide *overlap)
{
    const wide along = nearest_to_core(obstacle, bone->parent, bone->offset, bone->squared);
    const wide3 point = add_scaled3(bone->parent, bone->offset, along);
    const ball at_point = nearest_ball(obstacle, point);
    const wide reach = mul(along, bone->length);
    const wide own = lesser(overlap_at(at_point, point, bone->waist), mul(reach, reach));
    const wide_mask deeper = both(below(*overlap, own), mask_of(bits));
    near->center = choose3(deeper, at_point.center, near->center);
    near->radius = choose(deeper, at_point.radius, near->radius);
    *overlap = choose(deeper, own, *overlap);
}

// The lanes of `bits` whose bone is inside by more than a trifle, and the ball that it is deepest
// in. Along a bone, the squared distance from the core is convex, and bends by at most the bone's
// squared length. That bounds its dip, which spares most bones the search for their deepest point.
YURE_INLINE uint32_t sinks_into(const yure_obstacle *obstacle, const rod *bone, wide3 end,
                                wide trifle, uint32_t bits, ball *near)
{
    const bool has_span = obstacle->solid.form == YURE_FORM_CAPSULE;
    const wide widest = add(bone->radius, splat(obstacle->widest));
    const wide3 at_end = from_core(obstacle, has_span, end, &near->along);
    const wide end_squared = norm2(at_end);
    const wide rise = dot3(at_end, bone->offset);
    const wide most_dip = clamp(add(rise, rise), zero(), bone->squared);
    bits &= bits_of(at_most(end_squared, add(mul(widest, widest), most_dip)));
    if (!bits)
        return 0;
    near->center = sub3(end, at_end);
    near->radius = radius_along(obstacle, near->along, has_span && obstacle->tapers);
    const wide clear = add(near->radius, bone->radius);
    wide overlap = sub(mul(clear, clear), end_squared);
    uint32_t dips = bits & bits_of(below(zero(), rise));
    if (dips) {
        wide along;
        const wide3 at_parent = from_core(obstacle, has_span, bone->parent, &along);
        const wide lowest =
            sub(lesser(norm2(at_parent), end_squared), mul(bone->squared, splat(0.26F)));
        dips &= bits_of(both(below(dot3(at_parent, bone->offset), zero()),
                             at_most(lowest, mul(widest, widest))));
    }
    if (dips)
        try_midway(obstacle, bone, dips, near, &overlap);
    return bits & bits_of(below(mul(clear, trifle), overlap));
}

// Looks for a contact after each lane's place `done`. Lanes with none get a place past the last
// pass.
YURE_INLINE next_contact find_contact(const yure_step *step, const rod *bone, wide done,
                                      wide pass_start, bool has_friction, uint32_t r, int lane,
                                      uint32_t bits)
{
    const wide3 end = add3(bone->parent, bone->offset);
    const wide trifle = splat(step->shortest / 2);
    const uint32_t count = step->obstacle_count;
    next_contact next = {splat((float)(count * PASSES)), {zero3(), zero(), zero()}, zero3()};
    const yure_obstacle *obstacle = step->obstacles;
    for (uint32_t i = 0; i < count; ++i, ++obstacle) {
        const uint32_t meeting =
            YURE_RARELY(obstacle->meets) ? bits & pack_of(obstacle->meets[r], lane) : bits;
        ball near;
        const uint32_t sunk =
            is_round(obstacle) ? sinks_into(obstacle, bone, end, trifle, meeting, &near) : 0;
        if (!sunk)
            continue;
        const wide in_pass = add(pass_start, splat((float)i));
        const wide place = add(in_pass, zero_unless(at_most(in_pass, done), splat((float)count)));
        const wide_mask sooner = both(mask_of(sunk), below(place, next.place));
        next.place = choose(sooner, place, next.place);
        next.near.center = choose3(sooner, near.center, next.near.center);
        next.near.radius = choose(sooner, near.radius, next.near.radius);
        if (YURE_RARELY(has_friction))
            next.travel = choose3(sooner, surface_travel(obstacle, end, true), next.travel);
    }
    return next;
}

YURE_INLINE uint32_t clear_of_round(const yure_step *step, rod *bone,
                                    const yure_vec3_row *came_from, uint32_t r, int lane,
                                    uint32_t bits)
{
    const wide count = splat((float)step->obstacle_count);
    wide done = splat(-1);
    wide pass_start = zero();
    uint32_t touched = 0;
    for (;;) {
        const next_contact next =
            find_contact(step, bone, done, pass_start, came_from != NULL, r, lane, bits);
        bits &= bits_of(below(next.place, mul(count, splat(PASSES))));
        if (!bits)
            return touched;
        const wide3 unpushed = bone->offset;
        const uint32_t turned = comply(bone, around_ball(bone, next.near), bits);
        if (YURE_RARELY(came_from && (turned & ~touched))) {
            rod gripped = *bone;
            grip(step, &gripped, unpushed, add3(load3(&came_from[r], lane), next.travel),
                 &step->rig->rows[r], lane, turned & ~touched);
            bone->offset = gripped.offset;
        }
        touched |= turned;
        done = next.place;
        pass_start = add(pass_start, zero_unless(at_most(add(pass_start, count), done), count));
    }
}

// Boxes, planes and hollows come after the round obstacles, in each of the passes.
static YURE_OUTLINE uint32_t clear_of_all(const yure_step *step, rod *bone,
                                          const yure_vec3_row *came_from, uint32_t r, int lane,
                                          uint32_t unsure)
{
    uint32_t touched = 0;
    for (int pass = 0; pass < PASSES && unsure; ++pass, came_from = NULL) {
        uint32_t turned = 0;
        touched |= clear_of_round(step, bone, came_from, r, lane, unsure);
        for (uint32_t i = 0; i < step->obstacle_count; ++i) {
            const yure_obstacle *obstacle = &step->obstacles[i];
            const wide3 unpushed = bone->offset;
            const uint32_t bits =
                is_round(obstacle) ? 0 : unsure & pack_of(lanes_meeting(step, obstacle, r), lane);
            const uint32_t pushed = bits ? clear_of_other(obstacle, bone, bits) : 0;
            if (pushed && came_from) {
                const wide3 travel =
                    surface_travel(obstacle, add3(bone->parent, bone->offset), true);
                grip(step, bone, unpushed, add3(load3(&came_from[r], lane), travel),
                     &step->rig->rows[r], lane, pushed);
            }
            turned |= pushed;
        }
        touched |= turned;
        unsure = turned;
    }
    return touched;
}

// `came_from` is where the particles were, for friction; or NULL.
static void clear_bones(yure_step *step, const yure_vec3_row *came_from, const uint8_t *lanes,
                        uint32_t first_row, uint32_t end_row)
{
    const yure_rig *rig = step->rig;
    bool all_round = true;
    for (uint32_t i = 0; i < step->obstacle_count; ++i)
        all_round &= is_round(&step->obstacles[i]);
    for (uint32_t r = first_row; r < end_row; ++r) {
        const yure_row *row = &rig->rows[r];
        FOR_EACH_PACK (lane, row->collides ? lanes[r] : 0) {
            const bone_pack loaded = load_bone(step, load3(&step->next[r], lane), row, r, lane);
            rod bone = {.parent = loaded.parent,
                        .offset = at_length(step, &loaded, row, lane),
                        .radius = load1(&step->tuned[r].radius, lane)};
            bone.squared = guarded(norm2(bone.offset));
            bone.waist = sub(mul(bone.radius, splat(0.98F)), splat(10 * step->shortest));
            bone.length = root(bone.squared);
            uint32_t bits = 0;
            if (all_round) {
                bits = clear_of_round(step, &bone, came_from, r, lane, pack_of(lanes[r], lane));
            } else {
                rod copy = bone; // Taking the bone's own address would keep it out of registers.
                bits = clear_of_all(step, &copy, came_from, r, lane, pack_of(lanes[r], lane));
                bone.offset = copy.offset;
            }
            store3_where(pack_of(lanes[r], lane), &step->next[r], lane,
                         add3(bone.parent, bone.offset));
            step->contacts += count_bits(bits);
        }
        if (swings_in_step(rig))
            hand_down(step, r);
    }
}
