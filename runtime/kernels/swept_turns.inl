// How one bone leaves one obstacle, under swept contact.
//
// A bone leaves an obstacle by turning about its parent, so one pass from root to tip gives both
// clearance and full length. Each shape says how far the bone must reach along some direction.

// The offset must reach at least `reach` along the unit vector `away`.
typedef struct demand {
    wide3 away;
    wide reach;
} demand;

// A bone at its full length.
typedef struct rod {
    wide3 parent, offset;
    wide length, squared;
    wide radius; // at its end
    // Along its length it is a little thinner. Otherwise a bone whose parent rests on a surface
    // would start by grazing it, where the slightest rounding makes a visible turn.
    wide waist;
} rod;

// The demand that offset . direction reach `product`. From the very centre, any way will do.
YURE_INLINE demand demand_along(wide3 direction, wide length, wide product)
{
    const wide per_length = over(one(), length);
    return (demand){
        scale3(direction, per_length),
        choose(below(splat(1e-12F), length), mul(product, per_length), splat(-FLT_MAX))};
}

// Exact for a sphere: the bone ends on it, or, if long enough, grazes it. A bone whose parent is
// inside goes no deeper.
YURE_INLINE demand around_ball(const rod *bone, ball near)
{
    const wide3 out = sub3(bone->parent, near.center);
    const wide squared = guarded(norm2(out));
    const wide distance = root(squared);
    const wide at_end = add(near.radius, bone->radius);
    const wide at_waist = add(near.radius, bone->waist);

    const wide ending = mul(sub(sub(mul(at_end, at_end), squared), bone->squared), splat(0.5F));
    const wide tangent_squared = sub(squared, mul(at_waist, at_waist));
    const wide grazing = negate(mul(bone->length, root(greater(tangent_squared, zero()))));
    const wide needed =
        choose(below(bone->squared, tangent_squared), ending, greater(ending, grazing));
    return demand_along(out, distance, needed);
}

YURE_INLINE demand within_hollow(const yure_obstacle *obstacle, const rod *bone)
{
    const ball hollow = nearest_ball(obstacle, add3(bone->parent, bone->offset));
    const wide3 in = sub3(hollow.center, bone->parent);
    const wide squared = guarded(norm2(in));
    const wide distance = root(squared);
    const wide room = greater(sub(hollow.radius, bone->radius), zero());
    const wide excess = sub(add(squared, bone->squared), mul(room, room));
    return demand_along(in, distance, mul(excess, splat(0.5F)));
}

// Lifts the bone's point at `along` to the tangent plane there, less what the parent's own depth
// makes impossible. A bone that has gone through a thin box returns by its parent's side.
static demand off_surface(const yure_obstacle *obstacle, const rod *bone, wide along)
{
    const proximity at_parent = probe(obstacle, bone->parent);
    const proximity near = probe(obstacle, add_scaled3(bone->parent, bone->offset, along));
    const wide excused =
        mul(greater(sub(bone->radius, at_parent.distance), zero()), sub(one(), along));
    const wide depth = sub(sub(bone->radius, near.distance), excused);
    const wide reach =
        add(dot3(near.normal, bone->offset), over(depth, greater(along, splat(0.05F))));
    const wide_mask through = both(both(below(zero(), depth), below(zero(), at_parent.distance)),
                                   below(dot3(near.normal, at_parent.normal), splat(-0.5F)));
    return (demand){choose3(through, at_parent.normal, near.normal),
                    choose(through, sub(bone->radius, at_parent.distance), reach)};
}

// Turns the bone the least that meets the demand. Returns the lanes of `bits` that it turned.
YURE_INLINE uint32_t comply(rod *bone, demand wanted, uint32_t bits)
{
    bits &= bits_of(below(dot3(bone->offset, wanted.away), wanted.reach));
    if (!bits)
        return 0;
    const wide along = lesser(wanted.reach, bone->length);
    const wide aside =
        root(greater(mul(sub(bone->length, along), add(bone->length, along)), zero()));
    const wide3 turned =
        add_scaled3(scale3(wanted.away, along), direction_across(bone->offset, wanted.away), aside);
    bone->offset = choose3(mask_of(bits), turned, bone->offset);
    return bits;
}

static YURE_OUTLINE uint32_t clear_of_other(const yure_obstacle *obstacle, rod *bone, uint32_t bits)
{
    if (obstacle->solid.form == YURE_FORM_HOLLOW)
        return comply(bone, within_hollow(obstacle, bone), bits);
    if (obstacle->solid.form == YURE_FORM_PLANE) {
        const proximity parent = probe(obstacle, bone->parent);
        return comply(bone, (demand){parent.normal, sub(bone->radius, parent.distance)}, bits);
    }
    bits &= bits_of(below(probe(obstacle, bone->parent).distance, add(bone->length, bone->radius)));
    if (!bits)
        return 0;
    const wide along = deepest_in_box(obstacle, bone->parent, bone->offset);
    const uint32_t turned = comply(bone, off_surface(obstacle, bone, along), bits);
    return turned | comply(bone, off_surface(obstacle, bone, one()), bits);
}

// Coulomb friction: takes back sliding over a surface, up to a share of the push.
static YURE_OUTLINE void grip(const yure_step *step, rod *bone, wide3 unpushed, wide3 carried,
                              const yure_row *row, int lane, uint32_t bits)
{
    const wide friction = BY_CHAIN(step->tunings, friction, row, lane);
    const wide3 push = sub3(bone->offset, unpushed);
    const wide3 slide = reject3(sub3(add3(bone->parent, bone->offset), carried), unit3(push));
    const wide share = lesser(mul(friction, root(over(norm2(push), guarded(norm2(slide))))), one());
    const wide3 held = scale3(unit3(sub3(bone->offset, scale3(slide, share))), bone->length);
    bone->offset = choose3(both(mask_of(bits), below(zero(), friction)), held, bone->offset);
}
