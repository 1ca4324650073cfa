// Vectors and quaternions, one in each lane.

typedef struct wide3 {
    wide x, y, z;
} wide3;

// Guards a division by a squared length. It is far above the denormals, and far below any bone.
#define TINY_SQUARED 1e-30F

YURE_INLINE wide zero(void)
{
    return splat(0);
}

YURE_INLINE wide one(void)
{
    return splat(1);
}

YURE_INLINE wide square(wide value)
{
    return mul(value, value);
}

YURE_INLINE wide clamp(wide value, wide low, wide high)
{
    return lesser(greater(value, low), high);
}

YURE_INLINE wide lerp(wide from, wide to, wide t)
{
    return add(from, mul(sub(to, from), t));
}

YURE_INLINE wide guarded(wide squared)
{
    return greater(squared, splat(TINY_SQUARED));
}

// The sine of an angle in turns, to 1e-7, for a magnitude below four million.
YURE_INLINE wide sine(wide turns)
{
    const wide rounder = splat(12582912.0F); // adding it drops the fraction
    const wide wrapped = sub(turns, sub(add(turns, rounder), rounder));
    const wide folded =
        greater(lesser(wrapped, sub(splat(0.5F), wrapped)), sub(splat(-0.5F), wrapped));
    const wide angle = mul(folded, splat(6.2831853F));
    const wide squared = mul(angle, angle);
    wide sum = one();
    YURE_UNROLL
    for (int power = 13; power > 1; power -= 2)
        sum = sub(one(), mul(mul(sum, squared), splat(1 / (float)(power * (power - 1)))));
    return mul(angle, sum);
}

YURE_INLINE wide cosine(wide turns)
{
    return sine(add(turns, splat(0.25F)));
}

YURE_INLINE wide3 splat3(vec3s v)
{
    return (wide3){splat(v.x), splat(v.y), splat(v.z)};
}

YURE_INLINE wide3 zero3(void)
{
    return (wide3){zero(), zero(), zero()};
}

YURE_INLINE wide3 add3(wide3 a, wide3 b)
{
    return (wide3){add(a.x, b.x), add(a.y, b.y), add(a.z, b.z)};
}

YURE_INLINE wide3 sub3(wide3 a, wide3 b)
{
    return (wide3){sub(a.x, b.x), sub(a.y, b.y), sub(a.z, b.z)};
}

YURE_INLINE wide3 mul3(wide3 a, wide3 b)
{
    return (wide3){mul(a.x, b.x), mul(a.y, b.y), mul(a.z, b.z)};
}

YURE_INLINE wide3 scale3(wide3 v, wide scale)
{
    return (wide3){mul(v.x, scale), mul(v.y, scale), mul(v.z, scale)};
}

YURE_INLINE wide3 add_scaled3(wide3 a, wide3 b, wide scale)
{
    return add3(a, scale3(b, scale));
}

YURE_INLINE wide3 lerp3(wide3 from, wide3 to, wide t)
{
    return add_scaled3(from, sub3(to, from), t);
}

YURE_INLINE wide3 lesser3(wide3 a, wide3 b)
{
    return (wide3){lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}

YURE_INLINE wide3 greater3(wide3 a, wide3 b)
{
    return (wide3){greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

YURE_INLINE wide3 absolute3(wide3 v)
{
    return (wide3){absolute(v.x), absolute(v.y), absolute(v.z)};
}

YURE_INLINE wide3 choose3(wide_mask mask, wide3 yes, wide3 no)
{
    return (wide3){choose(mask, yes.x, no.x), choose(mask, yes.y, no.y), choose(mask, yes.z, no.z)};
}

YURE_INLINE wide dot3(wide3 a, wide3 b)
{
    return add(add(mul(a.x, b.x), mul(a.y, b.y)), mul(a.z, b.z));
}

YURE_INLINE wide norm2(wide3 v)
{
    return dot3(v, v);
}

YURE_INLINE wide3 cross3(wide3 a, wide3 b)
{
    return (wide3){sub(mul(a.y, b.z), mul(a.z, b.y)), sub(mul(a.z, b.x), mul(a.x, b.z)),
                   sub(mul(a.x, b.y), mul(a.y, b.x))};
}

// Zero stays zero.
YURE_INLINE wide3 unit3(wide3 v)
{
    return scale3(v, over(one(), root(guarded(norm2(v)))));
}

// What is left of v without its part along a unit vector.
YURE_INLINE wide3 reject3(wide3 v, wide3 unit)
{
    return sub3(v, scale3(unit, dot3(v, unit)));
}

// Some vector across v, of about its length.
YURE_INLINE wide3 across3(wide3 v)
{
    return choose3(below(absolute(v.x), absolute(v.z)), (wide3){zero(), v.z, negate(v.y)},
                   (wide3){negate(v.y), v.x, zero()});
}

// The direction of v's part across a unit vector; any such direction if v lies along it.
YURE_INLINE wide3 direction_across(wide3 v, wide3 unit)
{
    const wide3 rest = reject3(v, unit);
    const wide_mask clear = below(mul(norm2(v), splat(1e-9F)), norm2(rest));
    return unit3(choose3(clear, rest, across3(unit)));
}

YURE_INLINE wide3 apply_linear(const yure_affine *map, wide3 v)
{
    const wide3 xy =
        add_scaled3(scale3(splat3(map->columns[0]), v.x), splat3(map->columns[1]), v.y);
    return add_scaled3(xy, splat3(map->columns[2]), v.z);
}

YURE_INLINE wide3 apply_affine(const yure_affine *map, wide3 v)
{
    return add3(apply_linear(map, v), splat3(map->offset));
}

YURE_INLINE wide4 splat4(yure_quat q)
{
    return (wide4){splat(q.x), splat(q.y), splat(q.z), splat(q.w)};
}

YURE_INLINE wide4 no_turn(void)
{
    return (wide4){zero(), zero(), zero(), one()};
}

YURE_INLINE wide3 xyz(wide4 q)
{
    return (wide3){q.x, q.y, q.z};
}

YURE_INLINE wide4 with_w(wide3 v, wide w)
{
    return (wide4){v.x, v.y, v.z, w};
}

YURE_INLINE wide4 choose4(wide_mask mask, wide4 yes, wide4 no)
{
    return with_w(choose3(mask, xyz(yes), xyz(no)), choose(mask, yes.w, no.w));
}

YURE_INLINE wide4 scale4(wide4 q, wide scale)
{
    return with_w(scale3(xyz(q), scale), mul(q.w, scale));
}

YURE_INLINE wide dot4(wide4 a, wide4 b)
{
    return add(add(mul(a.x, b.x), mul(a.y, b.y)), add(mul(a.z, b.z), mul(a.w, b.w)));
}

YURE_INLINE wide4 unit4(wide4 q)
{
    return scale4(q, over(one(), root(guarded(dot4(q, q)))));
}

YURE_INLINE wide4 inverse(wide4 q)
{
    return (wide4){negate(q.x), negate(q.y), negate(q.z), q.w};
}

// Applies b, then a.
YURE_INLINE wide4 then_turn(wide4 b, wide4 a)
{
    const wide3 axis = add3(add_scaled3(scale3(xyz(b), a.w), xyz(a), b.w), cross3(xyz(a), xyz(b)));
    return with_w(axis, sub(mul(a.w, b.w), dot3(xyz(a), xyz(b))));
}

YURE_INLINE wide3 rotate(wide4 q, wide3 v)
{
    const wide3 half = cross3(xyz(q), v);
    const wide3 twice = add3(half, half);
    return add3(add_scaled3(v, twice, q.w), cross3(xyz(q), twice));
}

// A normalised lerp along the shorter arc.
YURE_INLINE wide4 nlerp(wide4 from, wide4 to, wide t)
{
    const wide4 near = scale4(to, choose(below(dot4(from, to), zero()), splat(-1), one()));
    return unit4(with_w(lerp3(xyz(from), xyz(near), t), lerp(from.w, near.w, t)));
}

// For t from 0 to 1. A normalised lerp runs fast in the middle, and the next term of slerp's series
// evens it out: to 0.002 degrees over a turn of 60, and 0.1 over 120.
YURE_INLINE wide4 slerp(wide4 from, wide4 to, wide t)
{
    const wide apart = sub(one(), absolute(dot4(from, to)));
    const wide bow = mul(mul(t, sub(one(), t)), sub(one(), add(t, t)));
    return nlerp(from, to,
                 add(t, mul(bow, mul(apart, add(splat(1 / 3.0F), mul(apart, splat(0.1F)))))));
}

// The turn q as seen in the mirror that a scale's negative axes make.
YURE_INLINE wide4 reflect(wide4 q, wide3 scale)
{
    if (!bits_of(
            either(either(below(scale.x, zero()), below(scale.y, zero())), below(scale.z, zero()))))
        return q;
    const wide3 sign = {choose(below(scale.x, zero()), splat(-1), one()),
                        choose(below(scale.y, zero()), splat(-1), one()),
                        choose(below(scale.z, zero()), splat(-1), one())};
    return with_w(scale3(mul3(xyz(q), sign), mul(mul(sign.x, sign.y), sign.z)), q.w);
}
