// Identical bits need every operation rounded on its own, in the order written. Every runtime
// header includes this first, so the rule holds even when an engine brings its own flags. A build
// that has -ffp-contract=off and no fast-math option says so by defining YURE_EXACT_FLAGS.
#ifndef YURE_BASE_STRICT_FLOAT_H
#define YURE_BASE_STRICT_FLOAT_H

#include <float.h>

#if defined(FLT_EVAL_METHOD) && (FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2)
#error "Yure needs floats rounded to their own width: compile with -msse2 -mfpmath=sse."
#endif

#if defined(__clang__) && (defined(__x86_64__) || defined(__i386__))
#pragma float_control(precise, on)
#pragma clang fp contract(off)
// Those two leave square roots estimated and products fused under fast flags, and no macro tells of
// every such flag. This one holds regardless, for about 7% more instructions.
#if !defined(YURE_EXACT_FLAGS)
#pragma clang fp exceptions(maytrap)
#endif
#elif defined(__clang__)
// On other processors no pragma of Clang's is enough. yure_rig_create finds what no macro shows.
#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || __FINITE_MATH_ONLY__
#error "On this processor Clang cannot keep Yure exact: compile it without -ffast-math or /fp:fast."
#endif
#pragma clang fp contract(off) reassociate(off)
#elif defined(_MSC_VER)
#pragma float_control(precise, on)
#pragma fp_contract(off)
#elif defined(__GNUC__) && !defined(YURE_EXACT_FLAGS)
#pragma GCC optimize("no-fast-math", "no-unsafe-math-optimizations", "no-associative-math",        \
                     "no-reciprocal-math", "no-finite-math-only", "signed-zeros", "no-math-errno", \
                     "fp-contract=off")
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
