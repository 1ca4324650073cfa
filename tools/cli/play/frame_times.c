#include "frame_times.h"

#include "cli/console/message.h"
#include "cli/console/table_reader.h"
#include "config/text.h"
#include "frame_column.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_BYTES = 128 << 20, MAX_TITLES = 50 };

typedef struct reader {
    frame_times *times;
    table_reader *table;
    frame_column column;

    // Lines above the first time. A header under them clears these.
    uint32_t title_count;
    yure_shown doubtful_title; ///< One that may be a mistyped number.
    uint32_t mistyped_line;    ///< Set if it is more likely that.

    char separator;     ///< 0 for a list. The members of this group are for tables.
    size_t cell, width; ///< The place of the times, and the header's count of cells.
    bool from_unreal;   ///< It adds columns as it goes, and ends with notes.
    int process_cell;   ///< Or -1. PresentMon captures every program, unless it is told one.
    yure_shown process;
    bool rows_are_numbered;

    uint32_t ambiguous_line; ///< Of the first number such as 16,667.
    bool has_decimal_commas;
} reader;

#define HOW_TO_WRITE                                                                               \
    "Give one frame's length on each line, or name its column in a header, such as \"dt (s)\" or " \
    "\"dt (ms)\""

#define REFUSE_LINE(in, format, ...) \
    FAIL("%s:%u: " format, (in)->table->path, (in)->table->line_number, __VA_ARGS__)

static bool is_number(const char *text)
{
    double value = 0;
    return yure_number_parse(text, strlen(text), &value) != YURE_NUMBER_INVALID;
}

static bool has_number(const table_reader *table)
{
    for (size_t i = 0; i < table->filled_count; ++i)
        if (is_number(table->cells[i]))
            return true;
    return false;
}

static int find_cell(const table_reader *table, const char *name)
{
    for (size_t i = 0; i < table->filled_count; ++i)
        if (yure_same_ignoring_case(table->cells[i], name))
            return (int)i;
    return -1;
}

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

static void note_title(reader *in, const char *title)
{
    bool has_letter = false, has_fraction = false;
    for (const char *next = title; *next; ++next) {
        has_letter |= isalpha((unsigned char)*next) != 0;
        has_fraction |= strchr(".,", *next) && isdigit((unsigned char)next[1]);
    }
    bool is_doubtful = has_fraction || !has_letter;
    bool is_mistyped = !is_title(title) || (is_doubtful && in->column.role != COLUMN_UNKNOWN);
    if (in->mistyped_line == 0 && (is_doubtful || is_mistyped)) {
        in->doubtful_title = yure_show(title);
        in->mistyped_line = is_mistyped ? in->table->line_number : 0;
    }
    in->title_count += 1;
    if (in->column.role == COLUMN_UNKNOWN)
        in->column = frame_column_named(title);
}

/// Takes the line as the header if it names a column of times. Returns how many might be that one.
static size_t try_header(reader *in, char separator)
{
    table_reader *table = in->table;
    table_split_line(table, separator);
    reader found = {.times = in->times,
                    .table = table,
                    .separator = (char)(table->filled_count > 1 ? separator : 0),
                    .width = table->cell_count,
                    .from_unreal = find_cell(table, "EVENTS") >= 0,
                    .process_cell = find_cell(table, "ProcessID")};
    size_t candidates = 0;
    for (size_t i = 0; i < table->filled_count; ++i) {
        frame_column column = frame_column_named(table->cells[i]);
        if (column.role > found.column.role) {
            found.column = column;
            found.cell = i;
            candidates = 0;
        }
        candidates += column.role == found.column.role;
    }
    if (found.column.role == COLUMN_UNKNOWN || has_number(table))
        return 0;
    *in = found;
    return candidates;
}

static size_t try_separators(reader *in)
{
    size_t candidates = 0;
    const char *line = in->table->line;
    bool has_any = strpbrk(line, TABLE_SEPARATORS) != NULL;
    for (const char *separator = TABLE_SEPARATORS; *separator && candidates == 0; ++separator)
        if (!has_any || strchr(line, *separator))
            candidates = try_header(in, *separator);
    return candidates;
}

/// Whether the line is a row of units under a table's header, whose unit it then takes.
static bool try_units(reader *in)
{
    table_split_line(in->table, in->separator);
    if (in->cell >= in->table->filled_count || has_number(in->table))
        return false;
    frame_column units = frame_column_named(in->table->cells[in->cell]);
    if (units.states_unit)
        in->column = (frame_column){in->column.role, units.unit, true};
    return units.states_unit;
}

static bool refuse_text(const reader *in, uint32_t line, yure_shown text)
{
    return FAIL("%s:%u: \"%s\" is not one number. " HOW_TO_WRITE, in->table->path, line, text.text);
}

static bool add_time(reader *in, const char *cell)
{
    frame_times *times = in->times;
    double value = 0;
    yure_number_status status = yure_number_parse(cell, strlen(cell), &value);
    if (in->mistyped_line > 0)
        return refuse_text(in, in->mistyped_line, in->doubtful_title);
    if (status == YURE_NUMBER_INVALID)
        return refuse_text(in, in->table->line_number, yure_show(cell));
    if (value < 0)
        return REFUSE_LINE(in, "a time cannot be %g. Give 0 for a pause", value);
    if (times->count == MAX_FRAMES)
        return REFUSE_LINE(in, "this passes the limit of %d frames. Shorten the file", MAX_FRAMES);
    if (status == YURE_NUMBER_AMBIGUOUS && in->ambiguous_line == 0)
        in->ambiguous_line = in->table->line_number;
    in->has_decimal_commas |= status == YURE_NUMBER_OK && strchr(cell, ',');
    times->lengths = asset_grow(times->lengths, times->count, sizeof *times->lengths);
    times->lengths[times->count++] = value;
    return true;
}

static bool check_process(reader *in)
{
    if (in->process_cell < 0 || (size_t)in->process_cell >= in->table->cell_count)
        return true;
    yure_shown process = yure_show(in->table->cells[in->process_cell]);
    if (in->times->count == 0)
        in->process = process;
    return strcmp(process.text, in->process.text) == 0 ||
           REFUSE_LINE(in,
                       "this frame is of the process %s, and the first of %s. Keep only the game's "
                       "rows, or capture with --process_name",
                       process.text, in->process.text);
}

static bool read_row(reader *in)
{
    table_reader *table = in->table;
    table_split_line(table, in->separator);
    if (!table_check_length(table))
        return false;
    const char *first = table->filled_count > 0 ? table->cells[0] : "#";
    const char *cell = in->cell < table->cell_count ? table->cells[in->cell] : "";
    bool is_note = in->from_unreal && first[0] == '[' && first[strlen(first) - 1] == ']';
    bool is_comment = first[0] == '#' && !is_spreadsheet_error(first);
    bool repeats_header = !is_number(cell) && frame_column_named(cell).role == in->column.role;
    bool is_subtitle = in->times->count == 0 && table->filled_count > 1 && !has_number(table);
    if (is_note || is_comment || repeats_header || is_subtitle)
        return true;
    if (table->filled_count > in->width && !in->from_unreal)
        return REFUSE_LINE(in,
                           "this row has %zu cells, and the header %zu. Write numbers with a "
                           "decimal point, and quote text that holds the separator",
                           table->filled_count, in->width);
    if (in->times->count == 0)
        in->rows_are_numbered = in->cell > 0 && is_number(first);
    if ((in->rows_are_numbered && !is_number(first)) || yure_same_ignoring_case(first, "total"))
        return REFUSE_LINE(in, "\"%s\" does not start a frame's row. Delete totals and notes",
                           yure_show(first).text);
    return check_process(in) && add_time(in, cell);
}

static bool read_line(reader *in)
{
    char *line = in->table->line;
    bool in_heading = in->times->count == 0;
    if (in_heading && in->separator && try_units(in))
        return true;
    size_t candidates = in_heading ? try_separators(in) : 0;
    if (candidates > 0)
        return candidates == 1 ||
               REFUSE_LINE(in,
                           "%zu columns could hold the frame times, \"%s\" among them. Rename or "
                           "delete all but one",
                           candidates, yure_show(in->table->cells[in->cell]).text);
    if (in_heading && in->separator && !strchr(line, in->separator) && is_number(line))
        in->separator = 0; // What passed for a header was a list's title.
    if (in->separator)
        return read_row(in);
    const char *cell = bare_cell(line);
    if (*cell && in_heading && !is_number(cell) && in->title_count < MAX_TITLES)
        note_title(in, cell);
    else if (*cell)
        return add_time(in, cell);
    return true;
}

static bool read_lines(reader *in)
{
    const char *path = in->table->path;
    while (table_next_line(in->table))
        if (!read_line(in))
            return false;
    if (in->mistyped_line > 0)
        return refuse_text(in, in->mistyped_line, in->doubtful_title);
    if (in->times->count == 0)
        return FAIL("%s: it holds no frame times. " HOW_TO_WRITE, path);
    if (in->ambiguous_line > 0 && !in->has_decimal_commas)
        return FAIL("%s:%u: the comma here could be a decimal point, or part thousands or columns. "
                    "Write numbers with a point, such as 0.0167",
                    path, in->ambiguous_line);
    if (in->doubtful_title.text[0])
        print_warning(
            "%s: \"%s\" is skipped as a title. If it is a frame, write it as a plain number", path,
            in->doubtful_title.text);
    return frame_column_convert(in->column, in->times);
}

bool frame_times_read(const char *path, frame_times *times)
{
    *times = (frame_times){.path = path};
    reader in = {.times = times, .table = table_open(path, MAX_BYTES)};
    bool read = in.table && read_lines(&in);
    table_close(in.table);
    return read;
}

void frame_times_release(frame_times *times)
{
    free(times->lengths);
    *times = (frame_times){0};
}
