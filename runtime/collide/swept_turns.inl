// How one bone leaves one obstacle, under swept contact.
//
// A bone leaves an obstacle by turning about its parent, so one pass from root to tip gives both
// clearance and full length. Each shape says how far the bone must reach along some direction.

// The offset's product with `away`, which has any length, must be at least `reach`.
typedef struct demand {
    wide3 away;
    wide reach;
} demand;

// A bone at its full length.
typedef struct rod {
    wide3 parent, offset;
    wide squared;
    wide radius, waist; // at its end, and at its parent
} rod;

// Exact for a sphere: the bone ends on it, or, if long enough, grazes it. The squared clearance
// grows evenly along the bone. A bone whose parent is inside goes no deeper.
YURE_INLINE demand around_ball(const rod *bone, ball near)
{
    const wide3 out = sub3(bone->parent, near.center);
    const wide squared = norm2(out);
    const wide at_end = square(add(near.radius, bone->radius));
    const wide at_waist = square(add(near.radius, bone->waist));
    const wide ending = mul(sub(sub(at_end, squared), bone->squared), splat(0.5F));
    const wide tangent_squared = sub(squared, at_waist);
    const wide grazing = sub(mul(sub(at_end, at_waist), splat(0.5F)),
                             root(mul(bone->squared, greater(tangent_squared, zero()))));
    return (demand){
        out, choose(below(bone->squared, tangent_squared), ending, greater(ending, grazing))};
}

YURE_INLINE demand within_hollow(const yure_obstacle *obstacle, const rod *bone)
{
    const ball hollow = nearest_ball(obstacle, add3(bone->parent, bone->offset));
    const wide3 in = sub3(hollow.center, bone->parent);
    const wide room = greater(sub(hollow.radius, bone->radius), zero());
    return (demand){in, mul(sub(add(norm2(in), bone->squared), square(room)), splat(0.5F))};
}

// Lifts the bone's point at `along` to the tangent plane there, less what the parent's own depth
// makes impossible.
static demand off_surface(const rod *bone, proximity at_parent, proximity near, wide along)
{
    const wide at_start = lesser(bone->waist, at_parent.distance);
    const wide depth = sub(lerp(at_start, bone->radius, along), near.distance);
    return (demand){near.normal, add(dot3(near.normal, bone->offset),
                                     over(depth, greater(along, splat(0.05F))))};
}

// Keeps the bone's end off the tangent plane that is nearest its parent.
static demand beside_parent(const rod *bone, proximity at_parent)
{
    return (demand){at_parent.normal, sub(bone->radius, at_parent.distance)};
}

// Whether a bone's centre line goes in at one face of a box and on towards the opposite one. At its
// deepest, the way out then leads away from its parent, or the two faces' normals cancel.
static wide_mask skewers(proximity at_parent, proximity deepest)
{
    return both(both(below(deepest.distance, zero()), below(zero(), at_parent.distance)),
                either(below(dot3(deepest.normal, at_parent.normal), splat(-0.5F)),
                       below(norm2(deepest.normal), splat(0.9F))));
}

// Turns the bone the least that meets the demand. Returns the lanes of `bits` that it turned.
YURE_INLINE uint32_t comply(rod *bone, demand wanted, uint32_t bits)
{
    const wide squared = norm2(wanted.away);
    const wide product = dot3(bone->offset, wanted.away);
    bits &= bits_of(both(below(product, wanted.reach), below(splat(1e-20F), squared)));
    if (!bits)
        return 0;
    const wide per_squared = over(one(), guarded(squared));
    const wide reach = lesser(wanted.reach, root(mul(bone->squared, squared)));
    const wide along = mul(reach, per_squared);
    wide3 aside = sub3(bone->offset, scale3(wanted.away, mul(product, per_squared)));
    wide aside_squared = norm2(aside);
    const wide_mask head_on = at_most(aside_squared, mul(bone->squared, splat(1e-9F)));
    if (YURE_RARELY(bits_of(head_on) & bits)) {
        aside = choose3(head_on, across3(wanted.away), aside);
        aside_squared = norm2(aside);
    }
    const wide left = greater(sub(bone->squared, mul(reach, along)), zero());
    const wide3 turned =
        add_scaled3(scale3(wanted.away, along), aside, root(over(left, aside_squared)));
    bone->offset = choose3(mask_of(bits), turned, bone->offset);
    return bits;
}

static YURE_OUTLINE uint32_t clear_of_other(const yure_obstacle *obstacle, rod *bone, uint32_t bits)
{
    if (obstacle->solid.form == YURE_FORM_HOLLOW)
        return comply(bone, within_hollow(obstacle, bone), bits);
    const proximity parent = probe(obstacle, bone->parent);
    if (obstacle->solid.form == YURE_FORM_PLANE)
        return comply(bone, beside_parent(bone, parent), bits);
    bits &= bits_of(below(parent.distance, add(root(bone->squared), bone->radius)));
    if (!bits)
        return 0;
    wide along;
    const proximity midway =
        deepest_in_box(obstacle, bone->parent, bone->offset,
                       sub(bone->radius, lesser(bone->waist, parent.distance)), &along);
    const uint32_t returns = bits & bits_of(skewers(parent, midway));
    uint32_t turned = comply(bone, off_surface(bone, parent, midway, along), bits & ~returns);
    turned |= comply(bone, beside_parent(bone, parent), returns);
    const proximity end = probe(obstacle, add3(bone->parent, bone->offset));
    return turned | comply(bone, off_surface(bone, parent, end, one()), bits);
}

// Coulomb friction: takes back sliding over a surface, up to a share of the push.
static YURE_OUTLINE void grip(const yure_step *step, const yure_obstacle *obstacle, rod *bone,
                              wide3 unpushed_end, wide3 came_from, uint32_t r, int lane,
                              uint32_t bits)
{
    const wide friction = BY_CHAIN(step->tunings, friction, &step->rig->rows[r], lane);
    const wide3 end = add3(bone->parent, bone->offset);
    const wide3 push = sub3(end, unpushed_end);
    const wide3 carried = add3(came_from, surface_travel(obstacle, end, true));
    const wide3 slide = reject3(sub3(end, carried), unit3(push));
    const wide share = lesser(mul(friction, root(over(norm2(push), guarded(norm2(slide))))), one());
    const wide3 held = scale3(unit3(sub3(bone->offset, scale3(slide, share))), root(bone->squared));
    const wide_mask grips = both(below(zero(), friction), below(norm2(slide), splat(LOST_SQUARED)));
    bone->offset = choose3(both(mask_of(bits), grips), held, bone->offset);
}
