#include "frame_column.h"

#include "cli/console/message.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/// In seconds. A game's typical frame lies between these, which tells its unit.
static const double FASTEST_GAME = 0.00025, SLOWEST_GAME = 1;
static const double LONGEST_FRAME = 86400;

static const struct {
    const char *name;
    double per_second;
    const char *spellings;
} UNITS[UNIT_COUNT] = {
    {"seconds", 1, " s sec secs second seconds "},
    {"milliseconds", 1e3, " ms msec msecs millis millisec millisecs millisecond milliseconds "},
    {"microseconds", 1e6, " us µs μs usec usecs micros microsecond microseconds "},
    {"nanoseconds", 1e9, " ns nsec nanos nanosecond nanoseconds "},
};

static const struct {
    const char *names;
    frame_column column;
} KNOWN_COLUMNS[] = {
    {" betweenpresents msbetweenpresents ", {COLUMN_PRESENTS, MILLISECONDS, false}},
    {" frametime frametimes frametimems dtms ", {COLUMN_LENGTH, MILLISECONDS, false}},
    {" dt Δt delta deltat deltatime framedelta framedt duration frameduration framelength ",
     {COLUMN_LENGTH, SECONDS, false}},
    {" time t timestamp elapsed elapsedtime ", {COLUMN_TIME, SECONDS, false}},
};

enum { LONGEST_NAME = 80 };

static bool is_listed(const char *list, const char *word)
{
    char spaced[LONGEST_NAME + 3];
    snprintf(spaced, sizeof spaced, " %s ", word);
    return strstr(list, spaced) != NULL;
}

/// Bytes of other scripts count as small letters.
static bool is_small(char letter)
{
    return islower((unsigned char)letter) || (unsigned char)letter >= 0x80;
}

static bool is_in_word(char letter)
{
    return isalnum((unsigned char)letter) || is_small(letter);
}

/// Copies the next word in small letters, and returns the text after it.
static const char *take_word(const char *text, char *word)
{
    while (*text && !is_in_word(*text))
        ++text;
    while (is_in_word(*text)) {
        *word++ = (char)tolower((unsigned char)*text++);
        if (isupper((unsigned char)*text) && (is_small(text[-1]) || is_small(text[1])))
            break;
    }
    *word = '\0';
    return text;
}

frame_column frame_column_named(const char *name)
{
    frame_column named = {0};
    char subject[LONGEST_NAME + 1] = "";
    if (strlen(name) > LONGEST_NAME)
        return named;
    for (char *word = subject; *name; word += strlen(word)) {
        name = take_word(name, word);
        for (time_unit unit = 0; unit < UNIT_COUNT; ++unit) {
            if (is_listed(UNITS[unit].spellings, word)) {
                named = (frame_column){COLUMN_TIME, unit, true};
                *word = '\0';
            }
        }
        if (strcmp(word, "in") == 0)
            *word = '\0';
    }
    for (size_t i = 0; i < sizeof KNOWN_COLUMNS / sizeof KNOWN_COLUMNS[0]; ++i) {
        if (is_listed(KNOWN_COLUMNS[i].names, subject)) {
            named.role = KNOWN_COLUMNS[i].column.role;
            return named.states_unit ? named : KNOWN_COLUMNS[i].column;
        }
    }
    if (!*subject || strcmp(subject, "frame") == 0)
        return named;
    // In other titles, "s" and "us" are more often words.
    return (frame_column){.unit = named.unit == MILLISECONDS ? MILLISECONDS : SECONDS};
}

/// The first reading ends a frame only if the clock could have started at that frame's start.
static bool clock_to_lengths(frame_times *times)
{
    double *values = times->lengths, longest = 0;
    for (size_t i = times->count - 1; i > 0; --i) {
        if (values[i] < values[i - 1])
            return FAIL("%s: the time runs back from %.10g to %.10g. Keep one capture in a file",
                        times->path, values[i - 1], values[i]);
        values[i] -= values[i - 1];
        longest = fmax(longest, values[i]);
    }
    if (values[0] == 0 || values[0] > longest * (1 + 1e-6))
        memmove(values, values + 1, --times->count * sizeof *values);
    return true;
}

/// Whether over half of the frames, but for pauses, would lie in this range of seconds.
static bool most_last(const frame_times *times, time_unit unit, double least, double most)
{
    size_t played = 0, within = 0;
    for (size_t i = 0; i < times->count; ++i) {
        double length = times->lengths[i] / UNITS[unit].per_second;
        played += length > 0;
        within += length > 0 && length >= least && length <= most;
    }
    return 2 * within > played;
}

static bool settle_unit(frame_column *column, const frame_times *times)
{
    if (column->states_unit || most_last(times, column->unit, FASTEST_GAME, SLOWEST_GAME))
        return true;
    // One or two long frames in a list are a pause that someone typed.
    if (!most_last(times, SECONDS, nextafter(SLOWEST_GAME, 2), INFINITY) ||
        (column->unit == SECONDS && times->count < 3)) {
        column->unit = SECONDS;
        return true;
    }
    for (time_unit unit = MILLISECONDS; column->role != COLUMN_UNKNOWN && unit < UNIT_COUNT;
         ++unit) {
        if (most_last(times, unit, FASTEST_GAME, SLOWEST_GAME)) {
            print_warning("%s: it names no unit, and is read as %s by the size of its numbers",
                          times->path, UNITS[unit].name);
            column->unit = unit;
            return true;
        }
    }
    return FAIL("%s: most frames would last over a second, so the unit is in doubt. Name it in a "
                "title above them: \"dt (ms)\" for milliseconds, or \"dt (s)\"",
                times->path);
}

bool frame_column_convert(frame_column column, frame_times *times)
{
    size_t rises = 0, falls = 0;
    for (size_t i = 1; i < times->count; ++i) {
        rises += times->lengths[i] > times->lengths[i - 1];
        falls += times->lengths[i] < times->lengths[i - 1];
    }
    if (column.role == COLUMN_UNKNOWN && rises >= 30 && rises == times->count - 1 &&
        times->lengths[rises] > 0.4)
        return FAIL("%s: each number is larger than the last, like timestamps. Title them \"time\" "
                    "if they are, or \"dt\" if they are frames' lengths",
                    times->path);
    bool is_clock = column.role == COLUMN_TIME && rises > 1 + 3 * falls;
    if ((is_clock && !clock_to_lengths(times)) || !settle_unit(&column, times))
        return false;
    for (size_t i = 0; i < times->count; ++i) {
        times->lengths[i] /= UNITS[column.unit].per_second;
        if (times->lengths[i] > LONGEST_FRAME)
            return FAIL("%s: frame %zu cannot last %g s. The most is %g", times->path, i + 1,
                        times->lengths[i], LONGEST_FRAME);
    }
    return true;
}
