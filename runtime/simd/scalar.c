// The back end of one lane. It also defines what every back end's operations must give, bit for
// bit.
#include "simd/kernels.h"

enum { WIDTH = 1 };
typedef float wide;
typedef uint32_t wide_mask;
typedef struct wide4 {
    wide x, y, z, w;
} wide4;

YURE_INLINE wide splat(float value)
{
    return value;
}

YURE_INLINE wide load(const float *from)
{
    return *from;
}

YURE_INLINE void store(float *to, wide value)
{
    *to = value;
}

YURE_INLINE wide add(wide a, wide b)
{
    return a + b;
}

YURE_INLINE wide sub(wide a, wide b)
{
    return a - b;
}

YURE_INLINE wide mul(wide a, wide b)
{
    return a * b;
}

YURE_INLINE wide over(wide a, wide b)
{
    return a / b;
}

YURE_INLINE wide root(wide a)
{
    return sqrtf(a);
}

// This and `greater` give b for a NaN and for equal zeros.
YURE_INLINE wide lesser(wide a, wide b)
{
    return a < b ? a : b;
}

YURE_INLINE wide greater(wide a, wide b)
{
    return a > b ? a : b;
}

YURE_INLINE wide absolute(wide a)
{
    return fabsf(a);
}

YURE_INLINE wide negate(wide a)
{
    return -a;
}

// Comparisons with a NaN are false.
YURE_INLINE wide_mask below(wide a, wide b)
{
    return a < b;
}

YURE_INLINE wide_mask at_most(wide a, wide b)
{
    return a <= b;
}

YURE_INLINE wide_mask both(wide_mask a, wide_mask b)
{
    return a & b;
}

YURE_INLINE wide_mask either(wide_mask a, wide_mask b)
{
    return a | b;
}

YURE_INLINE wide choose(wide_mask mask, wide yes, wide no)
{
    return mask ? yes : no;
}

YURE_INLINE wide zero_unless(wide_mask mask, wide value)
{
    return mask ? value : 0;
}

// A bit per lane, lane 0 lowest.
YURE_INLINE uint32_t bits_of(wide_mask mask)
{
    return mask;
}

YURE_INLINE wide_mask mask_of(uint32_t bits)
{
    return bits & 1U;
}

// Each lane from its own offset.
YURE_INLINE wide pick(const float *base, const int32_t *at)
{
    return base[at[0]];
}

// Four floats from each lane's offset, in whatever order `transpose` turns into x, y, z and w.
YURE_INLINE wide4 load_quads(const float *base, const int32_t *at)
{
    const float *from = base + at[0];
    return (wide4){from[0], from[1], from[2], from[3]};
}

YURE_INLINE void store_quads(float *base, const int32_t *at, wide4 quads)
{
    float *to = base + at[0];
    to[0] = quads.x;
    to[1] = quads.y;
    to[2] = quads.z;
    to[3] = quads.w;
}

// Its own inverse.
YURE_INLINE wide4 transpose(wide4 m)
{
    return m;
}

#define KERNELS yure_scalar_kernels
#include "simd/all.inl"
