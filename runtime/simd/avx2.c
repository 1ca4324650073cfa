// The back end of eight lanes, chosen at run time. scalar.c says what each operation gives.
#include "simd/kernels.h"

#if defined(YURE_HAS_X86)
#if defined(__clang__) && defined(_MSC_VER) && !defined(__AVX2__)
// clang-cl's immintrin.h leaves out what the command line has not turned on.
#include <smmintrin.h>

#include <immintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>
#else
#include <immintrin.h>
#endif

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,popcnt"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2,popcnt")
#endif

enum { WIDTH = 8 };
typedef __m256 wide;
typedef __m256 wide_mask;
typedef struct wide4 {
    wide x, y, z, w;
} wide4;

YURE_INLINE wide load_halves(const float *low, const float *high)
{
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(low)), _mm_loadu_ps(high), 1);
}

YURE_INLINE void store_halves(float *low, float *high, wide value)
{
    _mm_storeu_ps(low, _mm256_castps256_ps128(value));
    _mm_storeu_ps(high, _mm256_extractf128_ps(value, 1));
}

YURE_INLINE wide splat(float value)
{
    return _mm256_set1_ps(value);
}

YURE_INLINE wide load(const float *from)
{
    return _mm256_loadu_ps(from);
}

YURE_INLINE void store(float *to, wide value)
{
    _mm256_storeu_ps(to, value);
}

YURE_INLINE wide add(wide a, wide b)
{
    return _mm256_add_ps(a, b);
}

YURE_INLINE wide sub(wide a, wide b)
{
    return _mm256_sub_ps(a, b);
}

YURE_INLINE wide mul(wide a, wide b)
{
    return _mm256_mul_ps(a, b);
}

YURE_INLINE wide over(wide a, wide b)
{
    return _mm256_div_ps(a, b);
}

YURE_INLINE wide root(wide a)
{
    return _mm256_sqrt_ps(a);
}

YURE_INLINE wide lesser(wide a, wide b)
{
    return _mm256_min_ps(a, b);
}

YURE_INLINE wide greater(wide a, wide b)
{
    return _mm256_max_ps(a, b);
}

YURE_INLINE wide absolute(wide a)
{
    return _mm256_andnot_ps(splat(-0.0F), a);
}

YURE_INLINE wide negate(wide a)
{
    return _mm256_xor_ps(splat(-0.0F), a);
}

YURE_INLINE wide_mask below(wide a, wide b)
{
    return _mm256_cmp_ps(a, b, _CMP_LT_OQ);
}

YURE_INLINE wide_mask at_most(wide a, wide b)
{
    return _mm256_cmp_ps(a, b, _CMP_LE_OQ);
}

YURE_INLINE wide_mask both(wide_mask a, wide_mask b)
{
    return _mm256_and_ps(a, b);
}

YURE_INLINE wide_mask either(wide_mask a, wide_mask b)
{
    return _mm256_or_ps(a, b);
}

YURE_INLINE wide choose(wide_mask mask, wide yes, wide no)
{
    return _mm256_blendv_ps(no, yes, mask);
}

YURE_INLINE wide zero_unless(wide_mask mask, wide value)
{
    return _mm256_and_ps(mask, value);
}

YURE_INLINE uint32_t bits_of(wide_mask mask)
{
    return (uint32_t)_mm256_movemask_ps(mask);
}

YURE_INLINE wide_mask mask_of(uint32_t bits)
{
    const __m256i lanes = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
    return _mm256_castsi256_ps(
        _mm256_cmpeq_epi32(_mm256_and_si256(_mm256_set1_epi32((int)bits), lanes), lanes));
}

// Broadcasts and blends: the gather instruction is slow on many processors.
YURE_INLINE wide pick(const float *base, const int32_t *at)
{
    const wide pair0 = _mm256_blend_ps(splat(base[at[0]]), splat(base[at[1]]), 0xAA);
    const wide pair1 = _mm256_blend_ps(splat(base[at[2]]), splat(base[at[3]]), 0xAA);
    const wide pair2 = _mm256_blend_ps(splat(base[at[4]]), splat(base[at[5]]), 0xAA);
    const wide pair3 = _mm256_blend_ps(splat(base[at[6]]), splat(base[at[7]]), 0xAA);
    return _mm256_blend_ps(_mm256_blend_ps(pair0, pair1, 0xCC), _mm256_blend_ps(pair2, pair3, 0xCC),
                           0xF0);
}

#define HAS_POPCOUNT
YURE_INLINE uint32_t count_bits(uint32_t bits)
{
    return (uint32_t)_mm_popcnt_u32(bits);
}

#define HAS_PERMUTE
YURE_INLINE wide permute(wide value, const int32_t *lanes)
{
    return _mm256_permutevar8x32_ps(value, _mm256_loadu_si256((const __m256i *)lanes));
}

YURE_INLINE wide4 load_quads(const float *base, const int32_t *at)
{
    return (wide4){load_halves(base + at[0], base + at[4]), load_halves(base + at[1], base + at[5]),
                   load_halves(base + at[2], base + at[6]),
                   load_halves(base + at[3], base + at[7])};
}

YURE_INLINE void store_quads(float *base, const int32_t *at, wide4 quads)
{
    store_halves(base + at[0], base + at[4], quads.x);
    store_halves(base + at[1], base + at[5], quads.y);
    store_halves(base + at[2], base + at[6], quads.z);
    store_halves(base + at[3], base + at[7], quads.w);
}

YURE_INLINE wide4 transpose(wide4 m)
{
    const wide xy_low = _mm256_unpacklo_ps(m.x, m.y);
    const wide xy_high = _mm256_unpackhi_ps(m.x, m.y);
    const wide zw_low = _mm256_unpacklo_ps(m.z, m.w);
    const wide zw_high = _mm256_unpackhi_ps(m.z, m.w);
    return (wide4){_mm256_shuffle_ps(xy_low, zw_low, 0x44), _mm256_shuffle_ps(xy_low, zw_low, 0xEE),
                   _mm256_shuffle_ps(xy_high, zw_high, 0x44),
                   _mm256_shuffle_ps(xy_high, zw_high, 0xEE)};
}

#define KERNELS yure_avx2_kernels
#include "simd/all.inl"

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif
#endif
