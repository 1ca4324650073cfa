// Engines often run with flush-to-zero on. Yure computes in the default mode, and restores theirs.
// Do the arithmetic in a YURE_OUTLINE function between the two calls, so that none moves past them.
#ifndef YURE_BASE_FLOAT_MODE_H
#define YURE_BASE_FLOAT_MODE_H

#include <stdbool.h>
#include <stdint.h>

// Returns the host's mode.
uint64_t yure_enter_default_float_mode(void);
void yure_restore_float_mode(uint64_t host_mode);

// One operation, rounded to the nearest whatever the host's mode.
float yure_nearest_product(double a, double b);
float yure_nearest_sum(float a, float b);

// Whether the compiler has left products unfused, and sums in their order.
bool yure_arithmetic_is_exact(void);

#endif
