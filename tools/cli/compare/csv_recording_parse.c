#include "csv_recording.h"

#include "cli/console/input_file.h"
#include "cli/console/message.h"
#include "cli/play/recording_format.h"
#include "config/text.h"

#include <csv.h>
#include <string.h>

enum { MAX_TITLE_LINES = 50, MAX_CELLS = 256, MAX_ROW_BYTES = 1 << 16 };

/// The first six are required.
typedef enum column { FRAME, TIME, BONE, X, Y, Z, STEPS, QX, QY, QZ, QW, COLUMN_COUNT } column;

static const char *const COLUMN_NAMES[COLUMN_COUNT] = {"frame", "time", "bone", "x",  "y", "z",
                                                       "steps", "qx",   "qy",   "qz", "qw"};

typedef struct reader {
    csv_recording *file;
    struct csv_parser parser;
    uint32_t line;
    bool failed;

    int cell_of[COLUMN_COUNT]; ///< -1 for a column that the header lacks.
    size_t header_width;
    bool in_header;
    const char *repeated_column;

    char text[MAX_ROW_BYTES]; ///< The row's cells, each with a zero after it.
    size_t text_length;
    const char *cells[MAX_CELLS];
    size_t cell_count, filled_width;

    uint32_t ambiguous_line; ///< Of the first number such as 1,250.
    bool has_decimal_commas;
} reader;

static bool refuse_long_row(const reader *in)
{
    return FAIL(
        "%s:%u: this row passes the limit of %d bytes or %d cells. Look for a quote that is "
        "never closed",
        in->file->path, in->line, MAX_ROW_BYTES, MAX_CELLS);
}

static void take_cell(void *text, size_t length, void *user)
{
    reader *in = user;
    bool fits = in->cell_count < MAX_CELLS && in->text_length + length < MAX_ROW_BYTES;
    if (!fits && length > 0 && !in->failed && !in->in_header)
        in->failed = !refuse_long_row(in);
    if (!fits)
        return;
    char *cell = &in->text[in->text_length];
    if (length > 0)
        memcpy(cell, text, length);
    cell[length] = '\0';
    in->text_length += length + 1;
    in->cells[in->cell_count++] = cell;
    if (strspn(cell, " \t\x1a") < length)
        in->filled_width = in->cell_count;
}

static void read_header(reader *in)
{
    in->header_width = in->cell_count;
    for (size_t cell = 0; cell < in->cell_count; ++cell) {
        char *name = (char *)in->cells[cell] + strspn(in->cells[cell], " #");
        for (size_t length = strlen(name); length > 0 && name[length - 1] == ' ';)
            name[--length] = '\0';
        for (column each = 0; each < COLUMN_COUNT; ++each) {
            if (!yure_same_ignoring_case(name, COLUMN_NAMES[each]))
                continue;
            if (in->cell_of[each] >= 0)
                in->repeated_column = COLUMN_NAMES[each];
            in->cell_of[each] = (int)cell;
        }
    }
}

static bool read_number(reader *in, column which, double *value)
{
    const char *cell = in->cells[in->cell_of[which]];
    yure_number_status status = yure_number_parse(cell, strlen(cell), value);
    if (status == YURE_NUMBER_AMBIGUOUS && in->ambiguous_line == 0)
        in->ambiguous_line = in->line;
    in->has_decimal_commas |= status == YURE_NUMBER_OK && strchr(cell, ',');
    bool is_count = which == FRAME || which == STEPS;
    if (status == YURE_NUMBER_INVALID || fabs(*value) > 1e15)
        return FAIL("%s:%u: %s is \"%s\". Give a finite number, with no unit and no mark between "
                    "thousands",
                    in->file->path, in->line, COLUMN_NAMES[which], yure_show(cell).text);
    if (is_count && (*value < 0 || *value != floor(*value) || status != YURE_NUMBER_OK))
        return FAIL("%s:%u: %s is \"%s\". Give a whole number from 0, in plain digits",
                    in->file->path, in->line, COLUMN_NAMES[which], yure_show(cell).text);
    return true;
}

static bool find_or_add_bone(reader *in, uint32_t *bone)
{
    csv_recording *file = in->file;
    const char *name = recording_cell_name(in->cells[in->cell_of[BONE]]);
    int32_t known = csv_recording_find_bone(file, name);
    *bone = known == YURE_NONE ? file->bone_count : (uint32_t)known;
    if (known != YURE_NONE)
        return true;
    if (!*name)
        return FAIL("%s:%u: the bone has no name. Give one in every row", file->path, in->line);
    if (file->bone_count == YURE_MAX_BONES)
        return FAIL("%s:%u: this passes the limit of %d bones. Record only those that sway",
                    file->path, in->line, YURE_MAX_BONES);
    json_object_set_new_nocheck(file->bone_indices, name, json_integer(file->bone_count));
    file->bones = asset_grow(file->bones, file->bone_count, sizeof *file->bones);
    file->bones[file->bone_count++] = pool_text(&file->pool, name);
    return true;
}

static bool read_row(reader *in)
{
    csv_recording *file = in->file;
    if (in->filled_width > in->header_width)
        return FAIL("%s:%u: this row has %zu cells, and the header %zu. Quote names and numbers "
                    "that hold the separator",
                    file->path, in->line, in->filled_width, in->header_width);
    if (file->row_count == MAX_RECORDING_ROWS)
        return FAIL("%s:%u: this passes the limit of %d rows. Record less time or fewer bones",
                    file->path, in->line, MAX_RECORDING_ROWS);
    double values[COLUMN_COUNT] = {[QW] = 1};
    for (column each = 0; each < COLUMN_COUNT; ++each) {
        if (in->cell_of[each] >= (int)in->cell_count)
            return FAIL("%s:%u: this row ends before its \"%s\". Complete it, or delete it",
                        file->path, in->line, COLUMN_NAMES[each]);
        if (each != BONE && in->cell_of[each] >= 0 && !read_number(in, each, &values[each]))
            return false;
    }
    recorded_row row = {.at = {(size_t)values[FRAME], values[TIME]},
                        .position = {values[X], values[Y], values[Z]},
                        .steps = (uint32_t)fmin(values[STEPS], UINT32_MAX),
                        .line = in->line};
    dquat_to_floats(dquat_unit((dquat){values[QX], values[QY], values[QZ], values[QW]}),
                    row.rotation);
    if (!find_or_add_bone(in, &row.bone))
        return false;
    file->rows = asset_grow(file->rows, file->row_count, sizeof row);
    file->rows[file->row_count++] = row;
    return true;
}

/// A comment, or a row of units under the header.
static bool is_remark(const reader *in)
{
    if (in->file->row_count > 0)
        return in->cells[0][0] == '#' && in->filled_width < STEPS;
    double value = 0;
    for (size_t i = 0; i < in->cell_count; ++i)
        if (yure_number_parse(in->cells[i], strlen(in->cells[i]), &value) != YURE_NUMBER_INVALID)
            return false;
    return true;
}

static void end_row(int terminator, void *user)
{
    (void)terminator;
    reader *in = user;
    if (in->in_header)
        read_header(in);
    else if (in->filled_width > 0 && !in->failed && !is_remark(in))
        in->failed = !read_row(in);
    in->text_length = in->cell_count = in->filled_width = 0;
}

/// Returns how many of the required columns the line names, when parted by this separator.
static int try_header(reader *in, const char *line, size_t length, char separator)
{
    for (column each = 0; each < COLUMN_COUNT; ++each)
        in->cell_of[each] = -1;
    in->repeated_column = NULL;
    csv_set_delim(&in->parser, (unsigned char)separator);
    csv_parse(&in->parser, line, length, take_cell, end_row, in);
    csv_fini(&in->parser, take_cell, end_row, in);
    int found = 0;
    for (column each = 0; each < STEPS; ++each)
        found += in->cell_of[each] >= 0;
    return found;
}

static bool check_header(const reader *in)
{
    for (column each = 0; each < STEPS; ++each)
        if (in->cell_of[each] < 0)
            return FAIL("%s:%u: the header lacks the column \"%s\". It should be " RECORDING_HEADER,
                        in->file->path, in->line, COLUMN_NAMES[each]);
    if (in->repeated_column)
        return FAIL("%s:%u: the header has two columns called \"%s\". Rename or delete one",
                    in->file->path, in->line, in->repeated_column);
    in->file->has_rotations = in->cell_of[QX] >= 0 && in->cell_of[QY] >= 0 &&
                              in->cell_of[QZ] >= 0 && in->cell_of[QW] >= 0;
    return true;
}

/// Skips titles, and moves `text` past the header.
static bool find_header(reader *in, const char **text)
{
    in->in_header = true;
    for (in->line = 1; **text && in->line <= MAX_TITLE_LINES; ++in->line) {
        const char *line = *text;
        size_t length = strcspn(line, "\n");
        *text += length + (line[length] == '\n');
        for (const char *separator = ",;\t|"; *separator && length < MAX_ROW_BYTES; ++separator) {
            if (try_header(in, line, length, *separator) >= 3) {
                in->in_header = false;
                return check_header(in);
            }
        }
    }
    return FAIL("%s: it has no header. A recording starts with " RECORDING_HEADER, in->file->path);
}

static bool read_rows(reader *in, const char *text)
{
    while (*text && !in->failed) {
        size_t length = strcspn(text, "\n");
        length += text[length] == '\n';
        in->line += 1;
        if (length > MAX_ROW_BYTES ||
            csv_get_buffer_size(&in->parser) > (size_t)2 * MAX_ROW_BYTES ||
            csv_parse(&in->parser, text, length, take_cell, end_row, in) != length)
            return refuse_long_row(in);
        text += length;
    }
    csv_fini(&in->parser, take_cell, end_row, in);
    if (!in->failed && in->ambiguous_line > 0 && !in->has_decimal_commas)
        return FAIL("%s:%u: a comma in a number here could be a decimal point or part thousands. "
                    "Save the numbers without grouping",
                    in->file->path, in->ambiguous_line);
    return !in->failed;
}

bool csv_recording_parse(csv_recording *file)
{
    yure_text text;
    if (!input_read_text(file->path, MAX_RECORDING_BYTES, &text))
        return false;
    reader *in = pool_alloc(&file->pool, 1, sizeof *in);
    in->file = file;
    csv_init(&in->parser, 0);
    const char *rest = text.bytes;
    bool read = find_header(in, &rest) && read_rows(in, rest);
    csv_free(&in->parser);
    yure_text_release(&text);
    return read;
}
