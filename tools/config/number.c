// The C library converts numbers, but spells the decimal point as the host's locale does. So it is
// given no point to read, and the one that it prints is replaced.
#include "text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum { LONGEST_NUMBER = 400 }; ///< Holds the largest double. Decimals past it are dropped.

size_t yure_number_scan(const char *chars, double *value)
{
    const size_t sign = *chars == '-' || *chars == '+';
    const size_t whole = sign + strspn(chars + sign, DIGITS);
    const char *fraction = chars + whole + (chars[whole] == '.');
    const size_t decimals = strspn(fraction, DIGITS);
    if (whole + decimals == sign || whole > LONGEST_NUMBER)
        return 0;
    char *end = (char *)fraction + decimals;
    long exponent = 0;
    if ((*end == 'e' || *end == 'E') && strspn(end + 1 + (end[1] == '-' || end[1] == '+'), DIGITS))
        exponent = strtol(end + 1, &end, 10);

    char plain[LONGEST_NUMBER + 32];
    const long kept = (long)(whole + decimals > LONGEST_NUMBER ? LONGEST_NUMBER - whole : decimals);
    (void)snprintf(plain, sizeof plain, "%.*s%.*se%ld", (int)whole, chars, (int)kept, fraction,
                   exponent < -INT32_MAX / 2 ? exponent : exponent - kept);
    const double number = strtod(plain, NULL);
    if (!(fabs(number) <= DBL_MAX))
        return 0;
    *value = number;
    return (size_t)(end - chars);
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
           strspn(comma + 1, DIGITS) == 3 && comma[4] != 'e' && comma[4] != 'E';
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
    if (comma && strspn(comma + 1, DIGITS) == 0)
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

void yure_number_format(float value, char text[YURE_NUMBER_CAPACITY])
{
    const double number = value == 0 ? 0 : value;
    char printed[YURE_NUMBER_CAPACITY];
    int decimals = -1;
    do
        (void)snprintf(printed, sizeof printed, "%.*e", ++decimals, number);
    while (decimals + 1 < FLT_DECIMAL_DIG && (float)strtod(printed, NULL) != value);
    const char *e = strchr(printed, 'e');
    const int exponent = e ? (int)strtol(e + 1, NULL, 10) : 0;
    const bool is_plain = exponent >= -5 && exponent <= 8;
    if (is_plain)
        (void)snprintf(printed, sizeof printed, "%.*f",
                       decimals > exponent ? decimals - exponent : 0, number);

    const size_t whole = strspn(printed, "-" DIGITS);
    const char *fraction = printed + whole + strcspn(printed + whole, "e" DIGITS);
    const int digits = (int)strspn(fraction, DIGITS);
    const int used = snprintf(text, YURE_NUMBER_CAPACITY, "%.*s%s%.*s", (int)whole, printed,
                              digits ? "." : "", digits, fraction);
    if (!is_plain)
        (void)snprintf(text + used, YURE_NUMBER_CAPACITY - (size_t)used, "e%d", exponent);
}
