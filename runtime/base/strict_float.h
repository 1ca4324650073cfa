// Identical bits need every operation rounded on its own, in the order written. Every runtime
// header includes this first, so the rule holds even when an engine brings its own flags.
#ifndef YURE_BASE_STRICT_FLOAT_H
#define YURE_BASE_STRICT_FLOAT_H

#include <float.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__ASSOCIATIVE_MATH__) || \
    defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__) ||                   \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Yure needs exact floating point: compile its runtime without -ffast-math or /fp:fast."
#endif

#if defined(FLT_EVAL_METHOD) && (FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2)
#error "Yure needs floats rounded to their own width: compile with -msse2 -mfpmath=sse."
#endif

#if defined(__clang__)
// Clang defines no macro for some of fast-math's parts, but refuses this pragma under any of them.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma float_control(except, on, push) // Yure needs exact floating point: no fast-math option.
#pragma float_control(pop)
#pragma clang diagnostic pop
#pragma STDC FP_CONTRACT OFF
#pragma clang fp reassociate(off)
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#elif defined(__GNUC__) && defined(__FP_FAST_FMAF) && !defined(__STRICT_ANSI__)
#pragma GCC optimize("fp-contract=off")
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#define YURE_INLINE static __forceinline
#define YURE_OUTLINE __declspec(noinline)
#define YURE_RARELY(condition) (condition)
#define YURE_UNROLL
#else
#define YURE_INLINE static inline __attribute__((always_inline))
#define YURE_OUTLINE __attribute__((noinline))
#define YURE_RARELY(condition) __builtin_expect(!!(condition), 0)
#define YURE_UNROLL _Pragma("GCC unroll 8")
#endif

#endif
