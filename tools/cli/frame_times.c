#include "frame_times.h"

#include "config/text.h"
#include "input_file.h"
#include "message.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_BYTES = 128 << 20 };

static const double LONGEST_FRAME = 86400;

/// Strips a comment, and the quotes and empty cells that a spreadsheet adds.
static char *bare_cell(char *line)
{
    static const char PADDING[] = " \t\";\x1a";
    line[strcspn(line, "#")] = '\0';
    char *end = line + strlen(line);
    while (end > line && (strchr(PADDING, end[-1]) || end[-1] == ','))
        *--end = '\0';
    return line + strspn(line, PADDING);
}

/// A mistyped first number must not pass for a title.
static bool is_title(const char *cell)
{
    cell += strspn(cell, "+-.,");
    return !isdigit((unsigned char)*cell) && strcasecmp(cell, "nan") != 0 &&
           strcasecmp(cell, "inf") != 0 && strcasecmp(cell, "infinity") != 0;
}

static bool read_line(frame_times *times, size_t line, const char *cell)
{
    double length = 0;
    yure_number_status status = yure_number_parse(cell, strlen(cell), &length);
    if (status == YURE_NUMBER_INVALID && times->count == 0 && is_title(cell))
        return true;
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
    for (size_t i = 0; i < times->count; ++i) {
        very_long += times->lengths[i] >= 2;
        rising += i > 0 && times->lengths[i] > times->lengths[i - 1];
    }
    if (times->count >= 30 && rising == times->count - 1 && times->lengths[rising] > 0.4)
        print_warning("%s: each number is larger than the last, like timestamps. They are played "
                      "as frame lengths",
                      times->path);
    else if (very_long >= 3 && very_long > times->count * 3 / 4)
        return FAIL("%s: most frames last 2 s or more, so these look like milliseconds. Divide "
                    "them by 1000",
                    times->path);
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
