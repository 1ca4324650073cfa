#include "compile/pattern.h"

#include <stddef.h>
#include <string.h>

// Past one character of UTF-8.
static const char *next_character(const char *text)
{
    do
        ++text;
    while (((unsigned char)*text & 0xC0U) == 0x80U);
    return text;
}

// Orders the first characters of two texts. The bytes of UTF-8 sort as its code points do.
static int compare_characters(const char *a, const char *b)
{
    const size_t lengths[] = {(size_t)(next_character(a) - a), (size_t)(next_character(b) - b)};
    const int order = memcmp(a, b, lengths[0] < lengths[1] ? lengths[0] : lengths[1]);
    return order != 0 ? order : (int)lengths[0] - (int)lengths[1];
}

static bool in_set(const char *set, const char *end, const char *character)
{
    for (; set < end; set = next_character(set)) {
        const char *low = set;
        const char *dash = next_character(set);
        if (dash + 1 < end && *dash == '-')
            set = dash + 1;
        if (compare_characters(character, low) >= 0 && compare_characters(character, set) <= 0)
            return true;
    }
    return false;
}

// Matches one element other than a star, and moves past it in both texts.
static bool match_one(const char **pattern, const char **name)
{
    const char *element = *pattern;
    const char *set_end = *element == '[' ? strchr(element, ']') : NULL;
    if (*element == '?' || set_end) {
        if (set_end && !in_set(element + 1, set_end, *name))
            return false;
        *pattern = (set_end ? set_end : element) + 1;
        *name = next_character(*name);
        return true;
    }
    if (*element == '\\' && element[1] != '\0')
        ++element;
    if (*element != **name)
        return false;
    *pattern = element + 1;
    ++*name;
    return true;
}

bool yure_matches(const char *pattern, const char *name)
{
    // Only the latest star ever needs to take more, which keeps the worst case quadratic.
    const char *after_star = NULL;
    const char *star_end = NULL;
    while (*name != '\0') {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = name;
        } else if (!match_one(&pattern, &name)) {
            if (!after_star)
                return false;
            pattern = after_star;
            name = star_end = next_character(star_end);
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}
