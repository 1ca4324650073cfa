#include "frame_times.h"

#include "cli/console/input_file.h"
#include "cli/console/message.h"
#include "config/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_BYTES = 128 << 20 };

static const double LONGEST_FRAME = 86400;

/// Such as #DIV/0! or #N/A, which must not pass for a comment.
static bool is_spreadsheet_error(const char *text)
{
    size_t length = strcspn(text, " \t\";,");
    return text[0] == '#' && (strchr("!?", text[length - 1]) || strncmp(text, "#N/A", 4) == 0);
}

/// Strips a comment, and the quotes and empty cells that a spreadsheet adds.
static char *bare_cell(char *line)
{
    static const char PADDING[] = " \t\";\x1a";
    char *comment = strchr(line, '#');
    if (comment && !is_spreadsheet_error(comment))
        *comment = '\0';
    char *end = line + strlen(line);
    while (end > line && (strchr(PADDING, end[-1]) || end[-1] == ','))
        *--end = '\0';
    return line + strspn(line, PADDING);
}

/// The most letters in a row. Bytes of other scripts count as letters.
static size_t longest_word(const char *text)
{
    size_t longest = 0;
    for (size_t length = 0; *text; ++text) {
        length = isalpha((unsigned char)*text) || (unsigned char)*text >= 0x80 ? length + 1 : 0;
        longest = length > longest ? length : longest;
    }
    return longest;
}

/// A mistyped first number, or one with a unit, must not pass for a title. "60 fps capture" does.
static bool is_title(const char *cell)
{
    static const char *const NON_NUMBERS[] = {"nan", "inf", "infinity", "n/a", "na", "null"};
    cell += strspn(cell, "+-.,");
    for (size_t i = 0; i < sizeof NON_NUMBERS / sizeof NON_NUMBERS[0]; ++i)
        if (yure_same_ignoring_case(cell, NON_NUMBERS[i]))
            return false;
    if (!isdigit((unsigned char)*cell))
        return *cell != '#';
    size_t digits = strspn(cell, "0123456789");
    return cell[0] != '0' && !strchr(".,;\t", cell[digits]) && longest_word(cell) > 2;
}

/// Whether a title has the word "ms", as "dt (ms)", "frame_ms" and "MsBetweenPresents" do.
static bool names_milliseconds(const char *title)
{
    for (const char *at = title; *at; ++at) {
        bool starts_word = at == title || !isalpha((unsigned char)at[-1]) ||
                           (islower((unsigned char)at[-1]) && isupper((unsigned char)*at));
        if (starts_word && (strncasecmp(at, "millisec", 8) == 0 ||
                            (strncasecmp(at, "ms", 2) == 0 && !islower((unsigned char)at[2]))))
            return true;
    }
    return false;
}

static bool skip_title(frame_times *times, size_t line, const char *cell)
{
    times->titled_in_milliseconds = names_milliseconds(cell);
    bool has_letter = false, has_fraction = false;
    for (const char *next = cell; *next; ++next) {
        has_letter |= isalpha((unsigned char)*next) != 0;
        has_fraction |= strchr(".,", *next) && isdigit((unsigned char)next[1]);
    }
    if (has_fraction || !has_letter)
        print_warning(
            "%s:%zu: \"%s\" is skipped as a title. If it is a frame, write it as a plain number",
            times->path, line, yure_show(cell).text);
    return true;
}

static bool read_line(frame_times *times, size_t line, const char *cell)
{
    double length = 0;
    yure_number_status status = yure_number_parse(cell, strlen(cell), &length);
    if (status == YURE_NUMBER_INVALID && times->count == 0 && is_title(cell))
        return skip_title(times, line, cell);
    if (status == YURE_NUMBER_INVALID)
        return FAIL("%s:%zu: \"%s\" is not one number. Give one frame's length in seconds on each "
                    "line, such as 0.0167",
                    times->path, line, yure_show(cell).text);
    if (status == YURE_NUMBER_AMBIGUOUS)
        return FAIL("%s:%zu: the comma in \"%s\" could be a decimal point, or part thousands or "
                    "columns. Write seconds with a point, such as 0.0167",
                    times->path, line, yure_show(cell).text);
    if (length < 0 || length > LONGEST_FRAME)
        return FAIL("%s:%zu: a frame cannot last %g s. Give 0, for a pause, to %g", times->path,
                    line, length, LONGEST_FRAME);
    if (times->count == MAX_FRAMES)
        return FAIL("%s:%zu: this passes the limit of %d frames. Shorten the file", times->path,
                    line, MAX_FRAMES);
    times->lengths = asset_grow(times->lengths, times->count, sizeof *times->lengths);
    times->lengths[times->count++] = length;
    return true;
}

static bool check_units(const frame_times *times)
{
    if (times->count == 0)
        return FAIL("%s: it holds no frame times. Give one length in seconds on each line",
                    times->path);
    size_t very_long = 0, rising = 0;
    double very_long_frame = times->titled_in_milliseconds ? 0.25 : 2;
    for (size_t i = 0; i < times->count; ++i) {
        very_long += times->lengths[i] >= very_long_frame;
        rising += i > 0 && times->lengths[i] > times->lengths[i - 1];
    }
    if (times->count >= 30 && rising == times->count - 1 && times->lengths[rising] > 0.4)
        print_warning("%s: each number is larger than the last, like timestamps. They are played "
                      "as frame lengths",
                      times->path);
    else if ((very_long >= 3 || times->titled_in_milliseconds) && very_long > times->count * 3 / 4)
        return FAIL("%s: most frames last %g s or more, so these look like milliseconds. Divide "
                    "them by 1000",
                    times->path, very_long_frame);
    return true;
}

bool frame_times_read(const char *path, frame_times *times)
{
    *times = (frame_times){.path = path};
    yure_text text;
    bool read = input_read_text(path, MAX_BYTES, &text);
    char *rest = text.bytes;
    for (size_t line = 1; read && rest; ++line) {
        const char *cell = bare_cell(strsep(&rest, "\n"));
        read = !*cell || read_line(times, line, cell);
    }
    yure_text_release(&text);
    return read && check_units(times);
}

void frame_times_release(frame_times *times)
{
    free(times->lengths);
    *times = (frame_times){0};
}
