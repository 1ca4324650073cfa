// What a fused file needs in place of the build's flags.
#define CGLM_USE_ANONYMOUS_STRUCT 1
#if defined(_MSC_VER) && !defined(_CRT_SECURE_NO_WARNINGS)
#define _CRT_SECURE_NO_WARNINGS
#endif

// In one file, a local name may hide another file's private one, and headers' functions go unused.
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wunused-function"
#elif defined(_MSC_VER)
#pragma warning(disable : 4459 4505)
#pragma warning(disable : 4201 4668) // cglm has nameless structs, and tests undefined macros.
#endif

#ifdef __cplusplus
// The source is C. GCC and Clang take its literals and initialisers in C++ too.
#if defined(_MSC_VER) && !defined(__clang__)
#error "MSVC takes this file only as C. Keep the name's ending .c, and leave out /TP."
#endif
#pragma GCC diagnostic ignored "-Wextra"
#pragma GCC diagnostic ignored "-Wnarrowing"
#pragma GCC diagnostic ignored "-Wparentheses"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wc99-designator"
#pragma clang diagnostic ignored "-Wc99-extensions"
#pragma clang diagnostic ignored "-Wmissing-braces"
#endif

#define _Static_assert static_assert

// C++ would give these a float's precision for a float, where C gives a double's.
#include <math.h>
#define ceil(x) ceil((double)(x))
#define copysign(x, y) copysign((double)(x), (double)(y))
#define fabs(x) fabs((double)(x))
#define floor(x) floor((double)(x))
#define fmax(x, y) fmax((double)(x), (double)(y))
#define fmin(x, y) fmin((double)(x), (double)(y))
#define sqrt(x) sqrt((double)(x))
#endif
