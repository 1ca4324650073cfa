#include "base/float_mode.h"

#if defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#include <xmmintrin.h>

// MXCSR: round to nearest, keep denormals, trap nothing. The low six bits are only flags.
enum { DEFAULT_MODE = 0x1F80, MODE_BITS = 0xFFC0 };

static uint64_t read_mode(void)
{
    return _mm_getcsr() & MODE_BITS;
}

static void write_mode(uint64_t mode)
{
    _mm_setcsr((unsigned)mode);
}

#elif defined(__aarch64__) || defined(_M_ARM64)

enum { DEFAULT_MODE = 0 };

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>

static uint64_t read_mode(void)
{
    return (uint64_t)_ReadStatusReg(ARM64_FPCR);
}

static void write_mode(uint64_t mode)
{
    _WriteStatusReg(ARM64_FPCR, (__int64)mode);
}
#else
static uint64_t read_mode(void)
{
    uint64_t mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void write_mode(uint64_t mode)
{
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}
#endif

#else // WebAssembly has one mode only.

enum { DEFAULT_MODE = 0 };

static uint64_t read_mode(void)
{
    return DEFAULT_MODE;
}

static void write_mode(uint64_t mode)
{
    (void)mode;
}

#endif

uint64_t yure_enter_default_float_mode(void)
{
    const uint64_t host_mode = read_mode();
    if (host_mode != DEFAULT_MODE)
        write_mode(DEFAULT_MODE);
    return host_mode;
}

void yure_restore_float_mode(uint64_t host_mode)
{
    if (host_mode != DEFAULT_MODE)
        write_mode(host_mode);
}

// In these two, `volatile` keeps the arithmetic between the changes of mode.

float yure_nearest_product(double a, double b)
{
    const uint64_t host_mode = yure_enter_default_float_mode();
    const volatile double factor = a;
    const volatile float product = (float)(factor * b);
    yure_restore_float_mode(host_mode);
    return product;
}

float yure_nearest_sum(float a, float b)
{
    const uint64_t host_mode = yure_enter_default_float_mode();
    const volatile float term = a;
    const volatile float sum = term + b;
    yure_restore_float_mode(host_mode);
    return sum;
}

bool yure_arithmetic_is_exact(void)
{
    const volatile float factor = 1 + 0x1p-12F; // Its square rounds off 2^-24.
    const volatile float square = 1 + 0x1p-11F;
    const volatile float large = 0x1p30F;
    const float sum = large;
    return factor * factor - square == 0 && (factor + sum) - sum == 0;
}
