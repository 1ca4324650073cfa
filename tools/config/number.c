// The C library converts numbers exactly, but spells the decimal point as the locale does. So it
// is only ever given, and only ever trusted for, digits and an exponent.
#include "text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEPT_DIGITS = 40, LONGEST_NUMBER = 400, LARGEST_EXPONENT = 100000 };

/// digits * 10^exponent.
typedef struct decimal {
    char digits[KEPT_DIGITS + 24];
    int count;
    int64_t exponent;
} decimal;

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static const char *scan_digits(const char *next, decimal *number, bool fraction)
{
    for (; is_digit(*next); ++next) {
        if (number->count == KEPT_DIGITS) {
            number->exponent += !fraction;
            continue;
        }
        if (number->count > 0 || *next != '0')
            number->digits[number->count++] = *next;
        number->exponent -= fraction;
    }
    return next;
}

static const char *scan_exponent(const char *start, decimal *number)
{
    if (*start != 'e' && *start != 'E')
        return start;
    const char *next = start + 1 + (start[1] == '-' || start[1] == '+');
    if (!is_digit(*next))
        return start;
    int64_t exponent = 0;
    for (; is_digit(*next); ++next)
        if (exponent < LARGEST_EXPONENT)
            exponent = exponent * 10 + (*next - '0');
    number->exponent += start[1] == '-' ? -exponent : exponent;
    return next;
}

static double to_double(decimal *number)
{
    // Up to these sizes both factors are exact, so one rounding gives the nearest double.
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (number->count <= DBL_DIG && number->exponent >= -22 && number->exponent <= 22) {
        double whole = 0;
        for (int i = 0; i < number->count; ++i)
            whole = whole * 10 + (number->digits[i] - '0');
        return number->exponent < 0 ? whole / powers[-number->exponent]
                                    : whole * powers[number->exponent];
    }
    (void)snprintf(number->digits + number->count, 24, "e%lld", (long long)number->exponent);
    return number->count > 0 ? strtod(number->digits, NULL) : 0;
}

size_t yure_number_scan(const char *chars, double *value)
{
    const char *next = chars + (*chars == '-' || *chars == '+');
    if (!is_digit(next[0]) && !(next[0] == '.' && is_digit(next[1])))
        return 0;
    decimal number = {0};
    next = scan_digits(next, &number, false);
    if (*next == '.')
        next = scan_digits(next + 1, &number, true);
    next = scan_exponent(next, &number);
    double magnitude = to_double(&number);
    if (!isfinite(magnitude))
        return 0;
    *value = *chars == '-' ? -magnitude : magnitude;
    return (size_t)(next - chars);
}

static char *skip_spaces(char *next)
{
    for (;;) {
        if (*next == ' ' || (*next >= '\t' && *next <= '\r'))
            next += 1;
        else if (strncmp(next, "\xC2\xA0", 2) == 0) // No-break space.
            next += 2;
        else
            return next;
    }
}

static bool may_group_thousands(const char *number, const char *comma)
{
    number += *number == '-' || *number == '+';
    return comma > number && comma - number <= 3 && *number != '0' &&
           strspn(comma + 1, "0123456789") == 3 && comma[4] != 'e' && comma[4] != 'E';
}

yure_number_status yure_number_parse(const char *chars, size_t length, double *value)
{
    char copy[LONGEST_NUMBER + 1];
    if (length == 0 || length > LONGEST_NUMBER)
        return YURE_NUMBER_INVALID;
    memcpy(copy, chars, length);
    copy[length] = '\0';

    char *number = skip_spaces(copy);
    if (strncmp(number, "\xE2\x88\x92", 3) == 0) { // The typographic minus.
        number += 2;
        *number = '-';
    }
    char *comma = strchr(number, ',');
    if (comma && !is_digit(comma[1]))
        return YURE_NUMBER_INVALID;
    if (comma)
        *comma = '.';
    double parsed = 0;
    size_t taken = yure_number_scan(number, &parsed);
    if (taken == 0 || skip_spaces(number + taken) != copy + length)
        return YURE_NUMBER_INVALID;
    *value = parsed;
    return comma && may_group_thousands(number, comma) ? YURE_NUMBER_AMBIGUOUS : YURE_NUMBER_OK;
}

static decimal round_to_digits(float magnitude, int count)
{
    char printed[48];
    (void)snprintf(printed, sizeof printed, "%.*e", count - 1, (double)magnitude);
    decimal number = {0};
    const char *next = printed;
    for (; *next && *next != 'e'; ++next)
        if (is_digit(*next))
            number.digits[number.count++] = *next;
    number.exponent = 1 - count;
    scan_exponent(next, &number);
    return number;
}

void yure_number_format(float value, char text[YURE_NUMBER_CAPACITY])
{
    decimal number = {0};
    for (int count = 1; count <= FLT_DECIMAL_DIG; ++count) {
        number = round_to_digits(fabsf(value), count);
        decimal trial = number;
        if ((float)to_double(&trial) == fabsf(value))
            break;
    }
    const char *sign = value < 0 ? "-" : "";
    const char *digits = number.digits;
    int whole = number.count + (int)number.exponent; // Digits before the point.
    const size_t size = YURE_NUMBER_CAPACITY;
    if (whole < -4 || whole > 9)
        (void)snprintf(text, size, "%s%c%s%.8se%d", sign, digits[0], digits[1] ? "." : "",
                       digits + 1, (whole - 1) % 100);
    else if (whole <= 0)
        (void)snprintf(text, size, "%s0.%.*s%.9s", sign, -whole, "0000", digits);
    else if (whole >= number.count)
        (void)snprintf(text, size, "%s%.9s%.*s", sign, digits, whole - number.count, "00000000");
    else
        (void)snprintf(text, size, "%s%.*s.%.9s", sign, whole, digits, digits + whole);
}
