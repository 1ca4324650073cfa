// Elementary functions from arithmetic alone: the C library's differ between platforms.
#ifndef YURE_BASE_SERIES_H
#define YURE_BASE_SERIES_H

#include "base/strict_float.h"

#define YURE_TAU 6.283185307179586

// Angles are in whole turns, which wrap exactly however long a wind has blown.
double yure_sine(double turns);
double yure_cosine(double turns);

// base to a positive power, for a base from 0 to 1.
double yure_power(double base, double exponent);

#endif
