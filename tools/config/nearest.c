#include "text.h"

#include <string.h>

/// Only this many bytes at the end of a name are compared: names differ less in their prefixes.
enum { COMPARED = 63 };

/// A change of case or of separator is a smaller slip than a wrong letter.
enum { SLIP = 1, EDIT = 4 };

static int lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : (unsigned char)c;
}

bool yure_same_ignoring_case(const char *a, const char *b)
{
    for (; *a && lower(*a) == lower(*b); ++a)
        ++b;
    return *a == *b;
}

static bool is_separator(char c)
{
    return c == '_' || c == ' ' || c == '.' || c == '-' || c == ':' || c == '|';
}

static uint32_t change_cost(char a, char b)
{
    if (a == b)
        return 0;
    return lower(a) == lower(b) || (is_separator(a) && is_separator(b)) ? SLIP : EDIT;
}

static uint32_t gap_cost(char c)
{
    return is_separator(c) ? 2 * SLIP : EDIT;
}

static uint32_t least(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static const char *compared_part(const char *name)
{
    size_t length = strlen(name);
    return length > COMPARED ? name + length - COMPARED : name;
}

/// Edit distance, in which swapping two neighbours is one edit.
static uint32_t distance(const char *a, const char *b)
{
    uint32_t rows[3][COMPARED + 1] = {{0}};
    size_t a_length = strlen(a);
    size_t b_length = strlen(b);
    for (size_t j = 1; j <= b_length; ++j)
        rows[0][j] = rows[0][j - 1] + gap_cost(b[j - 1]);
    for (size_t i = 1; i <= a_length; ++i) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i - 1) % 3];
        row[0] = above[0] + gap_cost(a[i - 1]);
        for (size_t j = 1; j <= b_length; ++j) {
            row[j] = least(above[j - 1] + change_cost(a[i - 1], b[j - 1]),
                           least(above[j] + gap_cost(a[i - 1]), row[j - 1] + gap_cost(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = least(row[j], rows[(i - 2) % 3][j - 2] + EDIT - 1);
        }
    }
    return rows[a_length % 3][b_length];
}

static bool contains(const char *whole, const char *part)
{
    for (; *whole; ++whole) {
        size_t i = 0;
        while (part[i] && lower(whole[i]) == lower(part[i]))
            ++i;
        if (!part[i])
            return strlen(part) >= 3;
    }
    return false;
}

/// Such as "WorldDampingLocation" and "world_damping_location".
static bool same_letters(const char *a, const char *b)
{
    for (;; ++a, ++b) {
        while (is_separator(*a))
            ++a;
        while (is_separator(*b))
            ++b;
        if (!*a || lower(*a) != lower(*b))
            return !*a && !*b;
    }
}

void yure_nearest_offer(yure_nearest *nearest, const char *candidate)
{
    if (!candidate || !*candidate)
        return;
    if (!nearest->compared)
        nearest->compared = compared_part(nearest->wanted);
    const char *wanted = nearest->compared;
    const char *offered = compared_part(candidate);
    uint32_t cost = distance(wanted, offered);
    // A missing prefix or suffix, as in "Head" for "mixamorig:Head", is little more than one edit.
    if (contains(offered, wanted) || contains(wanted, offered))
        cost = least(cost, EDIT + cost / 16);
    if (same_letters(wanted, offered))
        cost = least(cost, EDIT - 1);
    if (!nearest->best || cost < nearest->cost) {
        nearest->best = candidate;
        nearest->cost = cost;
    }
}
