#include "base/series.h"

#include <math.h>

double yure_sine(double turns)
{
    double near_zero = turns - floor(turns + 0.5);
    if (fabs(near_zero) > 0.25)
        near_zero = copysign(0.5, near_zero) - near_zero;
    const double angle = near_zero * YURE_TAU;
    double sum = 1;
    for (int power = 15; power > 1; power -= 2)
        sum = 1 - sum * angle * angle / (power * (power - 1));
    return angle * sum;
}

double yure_cosine(double turns)
{
    return yure_sine(turns + 0.25);
}

static const double LN_2 = 0.6931471805599453;

// ln x = 2 atanh((x - 1) / (x + 1)), after taking out the power of two.
static double logarithm(double x)
{
    int twos = 0;
    const double mantissa = frexp(x, &twos);
    const double ratio = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int power = 21; power > 0; power -= 2)
        sum = sum * ratio * ratio + 1.0 / power;
    return 2 * ratio * sum + twos * LN_2;
}

double yure_power(double base, double exponent)
{
    if (base <= 0 || base >= 1)
        return base <= 0 ? 0 : 1;
    const double total = exponent * logarithm(base);
    if (!(total > -64 && total < 64))
        return 0;
    const double twos = floor(total / LN_2 + 0.5);
    const double rest = total - twos * LN_2;
    double sum = 1;
    for (int power = 10; power > 0; --power)
        sum = 1 + sum * rest / power;
    return ldexp(sum, (int)twos);
}
