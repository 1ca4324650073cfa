#include "csv_recording.h"

#include "cli/console/message.h"
#include "cli/console/table_reader.h"
#include "cli/play/recording_format.h"
#include "config/text.h"

#include <string.h>

enum { MAX_TITLE_LINES = 50 };

/// The first six are required.
typedef enum column { FRAME, TIME, BONE, X, Y, Z, STEPS, QX, QY, QZ, QW, COLUMN_COUNT } column;

static const char *const COLUMN_NAMES[COLUMN_COUNT] = {"frame", "time", "bone", "x",  "y", "z",
                                                       "steps", "qx",   "qy",   "qz", "qw"};

typedef struct reader {
    csv_recording *file;
    table_reader *table;

    int cell_of[COLUMN_COUNT]; ///< -1 for a column that the header lacks.
    size_t header_width;
    const char *repeated_column;

    uint32_t ambiguous_line; ///< Of the first number such as 1,250.
    bool has_decimal_commas;
} reader;

/// Returns how many of the required columns the cells name.
static int read_header(reader *in)
{
    for (column each = 0; each < COLUMN_COUNT; ++each)
        in->cell_of[each] = -1;
    in->repeated_column = NULL;
    in->header_width = in->table->cell_count;
    for (size_t cell = 0; cell < in->table->cell_count; ++cell) {
        char *name = in->table->cells[cell] + strspn(in->table->cells[cell], " #");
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
    int found = 0;
    for (column each = 0; each < STEPS; ++each)
        found += in->cell_of[each] >= 0;
    return found;
}

static bool read_number(reader *in, column which, double *value)
{
    const char *cell = in->table->cells[in->cell_of[which]];
    yure_number_status status = yure_number_parse(cell, strlen(cell), value);
    if (status == YURE_NUMBER_AMBIGUOUS && in->ambiguous_line == 0)
        in->ambiguous_line = in->table->line_number;
    in->has_decimal_commas |= status == YURE_NUMBER_OK && strchr(cell, ',');
    bool is_count = which == FRAME || which == STEPS;
    if (status == YURE_NUMBER_INVALID || fabs(*value) > 1e15)
        return FAIL("%s:%u: %s is \"%s\". Give a finite number, with no unit and no mark between "
                    "thousands",
                    in->file->path, in->table->line_number, COLUMN_NAMES[which],
                    yure_show(cell).text);
    if (is_count && (*value < 0 || *value != floor(*value) || status != YURE_NUMBER_OK))
        return FAIL("%s:%u: %s is \"%s\". Give a whole number from 0, in plain digits",
                    in->file->path, in->table->line_number, COLUMN_NAMES[which],
                    yure_show(cell).text);
    return true;
}

static bool find_or_add_bone(reader *in, uint32_t *bone)
{
    csv_recording *file = in->file;
    const char *name = recording_cell_name(in->table->cells[in->cell_of[BONE]]);
    int32_t known = csv_recording_find_bone(file, name);
    *bone = known == YURE_NONE ? file->bone_count : (uint32_t)known;
    if (known != YURE_NONE)
        return true;
    if (!*name)
        return FAIL("%s:%u: the bone has no name. Give one in every row", file->path,
                    in->table->line_number);
    if (file->bone_count == YURE_MAX_BONES)
        return FAIL("%s:%u: this passes the limit of %d bones. Record only those that sway",
                    file->path, in->table->line_number, YURE_MAX_BONES);
    json_object_set_new_nocheck(file->bone_indices, name, json_integer(file->bone_count));
    file->bones = asset_grow(file->bones, file->bone_count, sizeof *file->bones);
    file->bones[file->bone_count++] = pool_text(&file->pool, name);
    return true;
}

static bool read_row(reader *in)
{
    csv_recording *file = in->file;
    if (in->table->filled_count > in->header_width)
        return FAIL("%s:%u: this row has %zu cells, and the header %zu. Quote names and numbers "
                    "that hold the separator",
                    file->path, in->table->line_number, in->table->filled_count, in->header_width);
    if (file->row_count == MAX_RECORDING_ROWS)
        return FAIL("%s:%u: this passes the limit of %d rows. Record less time or fewer bones",
                    file->path, in->table->line_number, MAX_RECORDING_ROWS);
    double values[COLUMN_COUNT] = {[QW] = 1};
    for (column each = 0; each < COLUMN_COUNT; ++each) {
        if (in->cell_of[each] >= (int)in->table->cell_count)
            return FAIL("%s:%u: this row ends before its \"%s\". Complete it, or delete it",
                        file->path, in->table->line_number, COLUMN_NAMES[each]);
        if (each != BONE && in->cell_of[each] >= 0 && !read_number(in, each, &values[each]))
            return false;
    }
    recorded_row row = {.at = {(size_t)values[FRAME], values[TIME]},
                        .position = {values[X], values[Y], values[Z]},
                        .steps = (uint32_t)fmin(values[STEPS], UINT32_MAX),
                        .line = in->table->line_number};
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
        return in->table->cells[0][0] == '#' && in->table->filled_count < STEPS;
    double value = 0;
    for (size_t i = 0; i < in->table->cell_count; ++i)
        if (yure_number_parse(in->table->cells[i], strlen(in->table->cells[i]), &value) !=
            YURE_NUMBER_INVALID)
            return false;
    return true;
}

static bool check_header(const reader *in)
{
    for (column each = 0; each < STEPS; ++each)
        if (in->cell_of[each] < 0)
            return FAIL("%s:%u: the header lacks the column \"%s\". It should be " RECORDING_HEADER,
                        in->file->path, in->table->line_number, COLUMN_NAMES[each]);
    if (in->repeated_column)
        return FAIL("%s:%u: the header has two columns called \"%s\". Rename or delete one",
                    in->file->path, in->table->line_number, in->repeated_column);
    in->file->has_rotations = in->cell_of[QX] >= 0 && in->cell_of[QY] >= 0 &&
                              in->cell_of[QZ] >= 0 && in->cell_of[QW] >= 0;
    return true;
}

/// Skips titles.
static bool find_header(reader *in)
{
    while (in->table->line_number < MAX_TITLE_LINES && table_next_line(in->table)) {
        for (const char *separator = TABLE_SEPARATORS; *separator; ++separator) {
            table_split_line(in->table, *separator);
            if (read_header(in) >= 3)
                return check_header(in);
        }
    }
    return FAIL("%s: it has no header. A recording starts with " RECORDING_HEADER, in->file->path);
}

static bool read_rows(reader *in)
{
    while (table_next_row(in->table))
        if (!table_check_length(in->table) ||
            (in->table->filled_count > 0 && !is_remark(in) && !read_row(in)))
            return false;
    if (in->ambiguous_line > 0 && !in->has_decimal_commas)
        return FAIL("%s:%u: a comma in a number here could be a decimal point or part thousands. "
                    "Save the numbers without grouping",
                    in->file->path, in->ambiguous_line);
    return true;
}

bool csv_recording_parse(csv_recording *file)
{
    reader in = {.file = file, .table = table_open(file->path, MAX_RECORDING_BYTES)};
    bool read = in.table && find_header(&in) && read_rows(&in);
    table_close(in.table);
    return read;
}
