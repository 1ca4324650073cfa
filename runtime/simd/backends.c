// Finds out which back ends can run, and picks one.
#include "simd/kernels.h"

#if defined(YURE_HAS_X86)
#if defined(_MSC_VER)
#include <intrin.h>

static void ask_processor(unsigned leaf, unsigned answer[4])
{
    __cpuidex((int *)answer, (int)leaf, 0);
}
#else
#include <cpuid.h>

// NOLINTNEXTLINE(readability-non-const-parameter): the macro's assembly writes to it.
static void ask_processor(unsigned leaf, unsigned answer[4])
{
    __cpuid_count(leaf, 0, answer[0], answer[1], answer[2], answer[3]);
}
#endif

static unsigned registers_that_the_system_saves(void)
{
#if defined(_MSC_VER) && !defined(__clang__)
    return (unsigned)_xgetbv(0);
#else
    unsigned low = 0;
    unsigned high = 0;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#endif
}

static bool has_avx2(void)
{
    const unsigned xsave_and_avx = 3U << 27U;
    const unsigned sse_and_avx_registers = 6U;
    const unsigned avx2 = 1U << 5U;
    unsigned answer[4] = {0};
    ask_processor(0, answer);
    if (answer[0] < 7)
        return false;
    ask_processor(1, answer);
    if ((answer[2] & xsave_and_avx) != xsave_and_avx ||
        (registers_that_the_system_saves() & sse_and_avx_registers) != sse_and_avx_registers)
        return false;
    ask_processor(7, answer);
    return (answer[1] & avx2) != 0;
}
#endif

uint32_t yure_available_backends(void)
{
    uint32_t backends = 1U << YURE_SIMD_AUTO | 1U << YURE_SIMD_SCALAR;
#if defined(YURE_HAS_X86)
    backends |= 1U << YURE_SIMD_SSE2 | (uint32_t)has_avx2() << YURE_SIMD_AVX2;
#elif defined(YURE_HAS_NEON)
    backends |= 1U << YURE_SIMD_NEON;
#elif defined(YURE_HAS_WASM)
    backends |= 1U << YURE_SIMD_WASM;
#endif
    return backends;
}

int32_t yure_choose_backend(const yure_rig *rig)
{
    uint32_t lanes = rig->mount_rows > 0 ? YURE_ALL_LANES : 0; // Solids are placed by whole rows.
    for (uint32_t row = 0; row < rig->state_rows; ++row)
        lanes |= rig->live[row];
    const uint32_t widest = yure_count_lanes(lanes);
    if (widest > 4 && (rig->backends >> YURE_SIMD_AVX2 & 1U))
        return YURE_SIMD_AVX2;
    for (int32_t simd = YURE_SIMD_SSE2; widest > 1 && yure_simd_name(simd); ++simd)
        if (rig->backends >> simd & 1U)
            return simd;
    return YURE_SIMD_SCALAR;
}

const yure_kernels *yure_kernels_for(int32_t simd)
{
    switch (simd) {
#if defined(YURE_HAS_X86)
    case YURE_SIMD_SSE2:
        return &yure_sse2_kernels;
    case YURE_SIMD_AVX2:
        return &yure_avx2_kernels;
#elif defined(YURE_HAS_NEON)
    case YURE_SIMD_NEON:
        return &yure_neon_kernels;
#elif defined(YURE_HAS_WASM)
    case YURE_SIMD_WASM:
        return &yure_wasm_kernels;
#endif
    default:
        return &yure_scalar_kernels;
    }
}

bool yure_simd_available(int32_t simd)
{
    return yure_simd_name(simd) && (yure_available_backends() >> simd & 1U);
}
