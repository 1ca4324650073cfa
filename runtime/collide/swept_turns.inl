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
struct rod {
    wide3 parent, offset;
    wide squared;
    wide radius, waist; // at its end, and at its parent
};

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

// Keeps the bone's end off the tangent plane that is nearest its parent.
static demand beside_parent(const rod *bone, proximity at_parent)
{
    return (demand){at_parent.normal, sub(bone->radius, at_parent.distance)};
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
