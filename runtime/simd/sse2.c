// The back end of every x86-64 processor. scalar.c says what each operation gives.
#include "simd/kernels.h"

#if defined(YURE_HAS_X86)
#include <emmintrin.h>

enum { WIDTH = 4 };
typedef __m128 wide;
typedef __m128 wide_mask;
typedef struct wide4 {
    wide x, y, z, w;
} wide4;

YURE_INLINE wide splat(float value)
{
    return _mm_set1_ps(value);
}

YURE_INLINE wide load(const float *from)
{
    return _mm_loadu_ps(from);
}

YURE_INLINE void store(float *to, wide value)
{
    _mm_storeu_ps(to, value);
}

YURE_INLINE wide add(wide a, wide b)
{
    return _mm_add_ps(a, b);
}

YURE_INLINE wide sub(wide a, wide b)
{
    return _mm_sub_ps(a, b);
}

YURE_INLINE wide mul(wide a, wide b)
{
    return _mm_mul_ps(a, b);
}

YURE_INLINE wide over(wide a, wide b)
{
    return _mm_div_ps(a, b);
}

YURE_INLINE wide root(wide a)
{
    return _mm_sqrt_ps(a);
}

YURE_INLINE wide lesser(wide a, wide b)
{
    return _mm_min_ps(a, b);
}

YURE_INLINE wide greater(wide a, wide b)
{
    return _mm_max_ps(a, b);
}

YURE_INLINE wide absolute(wide a)
{
    return _mm_andnot_ps(splat(-0.0F), a);
}

YURE_INLINE wide negate(wide a)
{
    return _mm_xor_ps(splat(-0.0F), a);
}

YURE_INLINE wide_mask below(wide a, wide b)
{
    return _mm_cmplt_ps(a, b);
}

YURE_INLINE wide_mask at_most(wide a, wide b)
{
    return _mm_cmple_ps(a, b);
}

YURE_INLINE wide_mask both(wide_mask a, wide_mask b)
{
    return _mm_and_ps(a, b);
}

YURE_INLINE wide_mask either(wide_mask a, wide_mask b)
{
    return _mm_or_ps(a, b);
}

YURE_INLINE wide choose(wide_mask mask, wide yes, wide no)
{
    return _mm_or_ps(_mm_and_ps(mask, yes), _mm_andnot_ps(mask, no));
}

YURE_INLINE wide zero_unless(wide_mask mask, wide value)
{
    return _mm_and_ps(mask, value);
}

YURE_INLINE uint32_t bits_of(wide_mask mask)
{
    return (uint32_t)_mm_movemask_ps(mask);
}

YURE_INLINE wide_mask mask_of(uint32_t bits)
{
    const __m128i lanes = _mm_setr_epi32(1, 2, 4, 8);
    return _mm_castsi128_ps(
        _mm_cmpeq_epi32(_mm_and_si128(_mm_set1_epi32((int)bits), lanes), lanes));
}

YURE_INLINE wide pick(const float *base, const int32_t *at)
{
    return _mm_setr_ps(base[at[0]], base[at[1]], base[at[2]], base[at[3]]);
}

YURE_INLINE wide4 load_quads(const float *base, const int32_t *at)
{
    return (wide4){load(base + at[0]), load(base + at[1]), load(base + at[2]), load(base + at[3])};
}

YURE_INLINE void store_quads(float *base, const int32_t *at, wide4 quads)
{
    store(base + at[0], quads.x);
    store(base + at[1], quads.y);
    store(base + at[2], quads.z);
    store(base + at[3], quads.w);
}

YURE_INLINE wide4 transpose(wide4 m)
{
    const wide xy_low = _mm_unpacklo_ps(m.x, m.y);
    const wide xy_high = _mm_unpackhi_ps(m.x, m.y);
    const wide zw_low = _mm_unpacklo_ps(m.z, m.w);
    const wide zw_high = _mm_unpackhi_ps(m.z, m.w);
    return (wide4){_mm_movelh_ps(xy_low, zw_low), _mm_movehl_ps(zw_low, xy_low),
                   _mm_movelh_ps(xy_high, zw_high), _mm_movehl_ps(zw_high, xy_high)};
}

#define KERNELS yure_sse2_kernels
#include "simd/all.inl"
#endif
