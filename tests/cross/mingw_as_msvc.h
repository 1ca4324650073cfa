// Included first under clang-cl. Microsoft's C library cannot be had on Linux, so MinGW's stands
// in. Its headers need __GNUC__, which the runtime must not see: real clang-cl does not define it.
#define __GNUC__ 12
#define __GNUC_MINOR__ 0
#include <assert.h>
#include <float.h>
#include <limits.h>
#include <malloc.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#undef __GNUC__
#undef __GNUC_MINOR__

// Clang's intrin.h includes setjmp.h for this type alone, and disagrees with the rest of MinGW's.
#define _INC_SETJMP
typedef int jmp_buf[16];
