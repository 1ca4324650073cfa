// The back end of WebAssembly built with -msimd128. scalar.c says what each operation gives.
#include "simd/kernels.h"

#if defined(YURE_HAS_WASM)
#include <wasm_simd128.h>

enum { WIDTH = 4 };
typedef v128_t wide;
typedef v128_t wide_mask;
typedef struct wide4 {
    wide x, y, z, w;
} wide4;

YURE_INLINE wide splat(float value)
{
    return wasm_f32x4_splat(value);
}

YURE_INLINE wide load(const float *from)
{
    return wasm_v128_load(from);
}

YURE_INLINE void store(float *to, wide value)
{
    wasm_v128_store(to, value);
}

YURE_INLINE wide add(wide a, wide b)
{
    return wasm_f32x4_add(a, b);
}

YURE_INLINE wide sub(wide a, wide b)
{
    return wasm_f32x4_sub(a, b);
}

YURE_INLINE wide mul(wide a, wide b)
{
    return wasm_f32x4_mul(a, b);
}

YURE_INLINE wide over(wide a, wide b)
{
    return wasm_f32x4_div(a, b);
}

YURE_INLINE wide root(wide a)
{
    return wasm_f32x4_sqrt(a);
}

YURE_INLINE wide lesser(wide a, wide b)
{
    return wasm_f32x4_pmin(b, a);
}

YURE_INLINE wide greater(wide a, wide b)
{
    return wasm_f32x4_pmax(b, a);
}

YURE_INLINE wide absolute(wide a)
{
    return wasm_f32x4_abs(a);
}

YURE_INLINE wide negate(wide a)
{
    return wasm_f32x4_neg(a);
}

YURE_INLINE wide_mask below(wide a, wide b)
{
    return wasm_f32x4_lt(a, b);
}

YURE_INLINE wide_mask at_most(wide a, wide b)
{
    return wasm_f32x4_le(a, b);
}

YURE_INLINE wide_mask both(wide_mask a, wide_mask b)
{
    return wasm_v128_and(a, b);
}

YURE_INLINE wide_mask either(wide_mask a, wide_mask b)
{
    return wasm_v128_or(a, b);
}

YURE_INLINE wide choose(wide_mask mask, wide yes, wide no)
{
    return wasm_v128_bitselect(yes, no, mask);
}

YURE_INLINE wide zero_unless(wide_mask mask, wide value)
{
    return wasm_v128_and(mask, value);
}

YURE_INLINE uint32_t bits_of(wide_mask mask)
{
    return (uint32_t)wasm_i32x4_bitmask(mask);
}

YURE_INLINE wide_mask mask_of(uint32_t bits)
{
    const v128_t lanes = wasm_i32x4_make(1, 2, 4, 8);
    return wasm_i32x4_eq(wasm_v128_and(wasm_i32x4_splat((int32_t)bits), lanes), lanes);
}

YURE_INLINE wide pick(const float *base, const int32_t *at)
{
    return wasm_f32x4_make(base[at[0]], base[at[1]], base[at[2]], base[at[3]]);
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
    const wide xy_low = wasm_i32x4_shuffle(m.x, m.y, 0, 4, 1, 5);
    const wide xy_high = wasm_i32x4_shuffle(m.x, m.y, 2, 6, 3, 7);
    const wide zw_low = wasm_i32x4_shuffle(m.z, m.w, 0, 4, 1, 5);
    const wide zw_high = wasm_i32x4_shuffle(m.z, m.w, 2, 6, 3, 7);
    return (wide4){wasm_i32x4_shuffle(xy_low, zw_low, 0, 1, 4, 5),
                   wasm_i32x4_shuffle(xy_low, zw_low, 2, 3, 6, 7),
                   wasm_i32x4_shuffle(xy_high, zw_high, 0, 1, 4, 5),
                   wasm_i32x4_shuffle(xy_high, zw_high, 2, 3, 6, 7)};
}

#define KERNELS yure_wasm_kernels
#include "simd/all.inl"
#endif
