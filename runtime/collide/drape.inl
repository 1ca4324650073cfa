// What the pose alone says of the way that a garment's bones may point.

// The sine of how far a bone may lean round the body, beyond where a limb leans. Strands that could
// lean further would cross, or slide off both sides of a thigh.
static const float FAN = 0.42F;

// The cosine and sine of the middle of a bone's range, and of half its width, while the limbs hang.
// It runs from 45 degrees inwards to 90 outwards, so nothing tucks under or falls in at the waist.
static const float RANGE_MIDDLE[2] = {0.9239F, 0.3827F};
static const float RANGE_HALF[2] = {0.3827F, 0.9239F};

// The squared frequency, in radians a second, at which cloth on a level limb lines up with it. It
// stands in for friction, and unlike friction leaves the cloth one way to lie.
static const float CLING = 1080;

YURE_INLINE uint32_t lanes_in_garment(const yure_garment_row *worn, uint32_t garment, int lane)
{
    return bits_of(
        below(absolute(sub(load1(&worn->garment, lane), splat((float)garment + 1))), splat(0.5F)));
}

// The part of a vector across the garment that points out of it here.
YURE_INLINE wide outward(const float across[2], wide cos, wide sin)
{
    return add(mul(splat(across[0]), cos), mul(splat(across[1]), sin));
}

// The end of the range that a limb swings towards goes with it. `lift` is the sine of half that
// swing. The bone's part in its strand's plane is (down, out), and comes back of length 1.
YURE_INLINE void keep_in_range(wide lift, wide *down, wide *out)
{
    const wide level = root(greater(sub(one(), square(lift)), zero()));
    const wide mid_down =
        sub(mul(level, splat(RANGE_MIDDLE[0])), mul(lift, splat(RANGE_MIDDLE[1])));
    const wide mid_out = add(mul(level, splat(RANGE_MIDDLE[1])), mul(lift, splat(RANGE_MIDDLE[0])));
    const wide wider = absolute(lift);
    const wide cos = sub(mul(level, splat(RANGE_HALF[0])), mul(wider, splat(RANGE_HALF[1])));
    const wide sin =
        with_sign_of(add(mul(level, splat(RANGE_HALF[1])), mul(wider, splat(RANGE_HALF[0]))),
                     sub(mul(*out, mid_down), mul(*down, mid_out)));
    const wide squared = add(square(*down), square(*out));
    const wide per_length = over(one(), root(guarded(squared)));
    const wide_mask outside =
        either(below(mul(add(mul(*down, mid_down), mul(*out, mid_out)), per_length), cos),
               at_most(squared, splat(TINY_SQUARED)));
    *down = choose(outside, sub(mul(mid_down, cos), mul(mid_out, sin)), mul(*down, per_length));
    *out = choose(outside, add(mul(mid_out, cos), mul(mid_down, sin)), mul(*out, per_length));
}

// Takes and returns a bone's direction.
YURE_INLINE wide3 draped(const yure_posed_garment *garment, const yure_garment_row *worn, int lane,
                         float seconds, wide3 way)
{
    const wide cos = load1(&worn->cos, lane);
    const wide sin = load1(&worn->sin, lane);
    const wide bottom = load1(&worn->bottom, lane);
    const wide top = load1(&worn->top, lane);
    const wide per_drop = over(one(), sub(bottom, top));
    wide lift = splat(-1);
    wide least_aside = zero();
    wide most_aside = zero();
    for (const yure_posed_limb *limb = garment->limbs; limb < garment->limbs + garment->limb_count;
         ++limb) {
        const wide own_lift = outward(limb->lift, cos, sin);
        const wide aside = outward(limb->lift, negate(sin), cos);
        const wide_mask lies_on = below(splat(limb->rest->top), bottom);
        lift = choose(lies_on, greater(own_lift, lift), lift);
        least_aside = lesser(zero_unless(lies_on, aside), least_aside);
        most_aside = greater(zero_unless(lies_on, aside), most_aside);
        const wide share =
            clamp(mul(sub(splat(limb->rest->carries), top), per_drop), zero(), one());
        const wide raised =
            sub(square(square(greater(own_lift, zero()))), splat(limb->rest->raised));
        const wide pull =
            mul(greater(raised, zero()), mul(share, splat(4 * CLING * seconds * seconds)));
        way = add_scaled3(way, splat3(limb->along), zero_unless(lies_on, pull));
    }
    const wide3 first = splat3(garment->axes[0]);
    const wide3 second = splat3(garment->axes[1]);
    const wide3 to_out = add_scaled3(scale3(first, cos), second, sin);
    const wide3 to_side = sub3(scale3(second, cos), scale3(first, sin));
    const wide aside =
        clamp(dot3(unit3(way), to_side), sub(add(least_aside, least_aside), splat(FAN)),
              add(add(most_aside, most_aside), splat(FAN)));
    wide down = dot3(way, splat3(garment->axes[2]));
    wide out = dot3(way, to_out);
    keep_in_range(lift, &down, &out);
    const wide3 in_plane = add_scaled3(scale3(splat3(garment->axes[2]), down), to_out, out);
    return add_scaled3(scale3(to_side, aside), in_plane,
                       root(greater(sub(one(), square(aside)), zero())));
}

// A hem that is too tight for a stride draws itself up. Past a right angle to the bone above, it
// would fold back on it.
YURE_INLINE wide3 unfolded(wide3 way, wide3 above)
{
    return sub3(way, scale3(above, lesser(dot3(way, above), zero())));
}

// Gives a row's bones their lengths, and drapes those of garments. A pin has the last word.
static void hang_row(const yure_step *step, const yure_clearing *clearing, uint32_t r)
{
    const yure_row *row = &step->rig->rows[r];
    const yure_garment_row *worn = clearing->drapes ? &step->rig->garments.rows[r] : NULL;
    FOR_EACH_PACK (lane, row->collides ? clearing->lanes[r] : 0) {
        const wide3 end = YURE_RARELY(clearing->unworn)
                              ? add3(fetch3(step->next, &row->parent, lane),
                                     from_parent(clearing->unworn, row, r, lane))
                              : load3(&step->next[r], lane);
        const bone_pack bone = load_bone(step, end, row, r, lane);
        wide3 offset = at_length(step, &bone, row, lane);
        for (uint32_t g = worn ? worn->first_garment : 0; worn && g < worn->end_garment; ++g) {
            const wide length = root(guarded(norm2(offset)));
            uint32_t bits = lanes_in_garment(worn, g, lane);
            if (row->role == YURE_ROLE_STRAND)
                bits &= bits_of(below(zero(), load1(&step->tuned[r].play, lane)));
            if (!bits || clearing->garments[g].limb_count == 0)
                continue;
            const wide3 above =
                unit3(sub3(bone.parent, fetch3(step->next, &worn->grandparent, lane)));
            const wide3 way = draped(&clearing->garments[g], worn, lane, clearing->clinging,
                                     unfolded(scale3(offset, over(one(), length)), above));
            offset = choose3(mask_of(bits), scale3(way, length), offset);
        }
        store3_where(pack_of(clearing->lanes[r], lane), &step->next[r], lane,
                     add3(bone.parent, offset));
    }
}
