// The back end of ARM64. scalar.c says what each operation gives.
#include "simd/kernels.h"

#if defined(YURE_HAS_NEON)
#include <arm_neon.h>

enum { WIDTH = 4 };
typedef float32x4_t wide;
typedef uint32x4_t wide_mask;
typedef struct wide4 {
    wide x, y, z, w;
} wide4;

static const uint32_t LANE_BITS[WIDTH] = {1, 2, 4, 8};

YURE_INLINE wide splat(float value)
{
    return vdupq_n_f32(value);
}

YURE_INLINE wide load(const float *from)
{
    return vld1q_f32(from);
}

YURE_INLINE void store(float *to, wide value)
{
    vst1q_f32(to, value);
}

YURE_INLINE wide add(wide a, wide b)
{
    return vaddq_f32(a, b);
}

YURE_INLINE wide sub(wide a, wide b)
{
    return vsubq_f32(a, b);
}

YURE_INLINE wide mul(wide a, wide b)
{
    return vmulq_f32(a, b);
}

YURE_INLINE wide over(wide a, wide b)
{
    return vdivq_f32(a, b);
}

YURE_INLINE wide root(wide a)
{
    return vsqrtq_f32(a);
}

// Not vminq or vmaxq, which treat NaN and signed zero otherwise than x86 does.
YURE_INLINE wide lesser(wide a, wide b)
{
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

YURE_INLINE wide greater(wide a, wide b)
{
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

YURE_INLINE wide absolute(wide a)
{
    return vabsq_f32(a);
}

YURE_INLINE wide negate(wide a)
{
    return vnegq_f32(a);
}

YURE_INLINE wide_mask below(wide a, wide b)
{
    return vcltq_f32(a, b);
}

YURE_INLINE wide_mask at_most(wide a, wide b)
{
    return vcleq_f32(a, b);
}

YURE_INLINE wide_mask both(wide_mask a, wide_mask b)
{
    return vandq_u32(a, b);
}

YURE_INLINE wide_mask either(wide_mask a, wide_mask b)
{
    return vorrq_u32(a, b);
}

YURE_INLINE wide choose(wide_mask mask, wide yes, wide no)
{
    return vbslq_f32(mask, yes, no);
}

YURE_INLINE wide zero_unless(wide_mask mask, wide value)
{
    return vreinterpretq_f32_u32(vandq_u32(mask, vreinterpretq_u32_f32(value)));
}

YURE_INLINE uint32_t bits_of(wide_mask mask)
{
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(LANE_BITS)));
}

YURE_INLINE wide_mask mask_of(uint32_t bits)
{
    return vtstq_u32(vdupq_n_u32(bits), vld1q_u32(LANE_BITS));
}

YURE_INLINE wide pick(const float *base, const int32_t *at)
{
    const float values[WIDTH] = {base[at[0]], base[at[1]], base[at[2]], base[at[3]]};
    return load(values);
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
    const wide xy_low = vzip1q_f32(m.x, m.y);
    const wide xy_high = vzip2q_f32(m.x, m.y);
    const wide zw_low = vzip1q_f32(m.z, m.w);
    const wide zw_high = vzip2q_f32(m.z, m.w);
    return (wide4){vcombine_f32(vget_low_f32(xy_low), vget_low_f32(zw_low)),
                   vcombine_f32(vget_high_f32(xy_low), vget_high_f32(zw_low)),
                   vcombine_f32(vget_low_f32(xy_high), vget_low_f32(zw_high)),
                   vcombine_f32(vget_high_f32(xy_high), vget_high_f32(zw_high))};
}

#define KERNELS yure_neon_kernels
#include "simd/all.inl"
#endif
