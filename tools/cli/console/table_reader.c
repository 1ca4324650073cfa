#include "table_reader.h"

#include "input_file.h"
#include "message.h"

#include <stdlib.h>
#include <string.h>

table_reader *table_open(const char *path, size_t max_bytes)
{
    yure_text text;
    if (!input_read_text(path, max_bytes, &text))
        return NULL;
    table_reader *table = asset_alloc(1, sizeof *table);
    table->path = path;
    table->text = text;
    table->rest = text.bytes;
    csv_init(&table->parser, 0);
    return table;
}

bool table_next_line(table_reader *table)
{
    if (!table->rest || !*table->rest)
        return false;
    table->line = strsep(&table->rest, "\n");
    table->line_number += 1;
    return true;
}

static void take_cell(void *text, size_t length, void *user)
{
    table_reader *table = user;
    if (table->cell_count == MAX_ROW_CELLS || table->cell_bytes + length >= MAX_ROW_BYTES) {
        table->too_long |= length > 0;
        return;
    }
    char *cell = &table->cell_text[table->cell_bytes];
    if (length > 0)
        memcpy(cell, text, length);
    cell[length] = '\0';
    table->cell_bytes += length + 1;
    table->cells[table->cell_count++] = cell;
    if (strspn(cell, " \t\x1a") < length)
        table->filled_count = table->cell_count;
}

static void end_row(int terminator, void *user)
{
    (void)terminator;
    ((table_reader *)user)->row_ended = true;
}

static void begin_row(table_reader *table)
{
    table->cell_count = table->filled_count = table->cell_bytes = 0;
    table->too_long = table->row_ended = false;
}

/// Returns how many bytes the line has.
static size_t parse_line(table_reader *table)
{
    size_t length = strlen(table->line);
    if (length < MAX_ROW_BYTES)
        csv_parse(&table->parser, table->line, length, take_cell, end_row, table);
    return length;
}

void table_split_line(table_reader *table, char separator)
{
    begin_row(table);
    csv_set_delim(&table->parser, (unsigned char)separator);
    if (parse_line(table) >= MAX_ROW_BYTES)
        table->too_long = true;
    csv_fini(&table->parser, take_cell, end_row, table);
}

bool table_next_row(table_reader *table)
{
    begin_row(table);
    for (size_t bytes = 0; !table->row_ended && !table->too_long && table_next_line(table);) {
        bytes += parse_line(table);
        csv_parse(&table->parser, "\n", 1, take_cell, end_row, table);
        table->too_long |= bytes >= MAX_ROW_BYTES;
    }
    csv_fini(&table->parser, take_cell, end_row, table);
    return table->row_ended || table->too_long;
}

bool table_check_length(const table_reader *table)
{
    return !table->too_long ||
           FAIL("%s:%u: this row passes the limit of %d bytes or %d cells. Look for a quote that "
                "is never closed",
                table->path, table->line_number, MAX_ROW_BYTES, MAX_ROW_CELLS);
}

void table_close(table_reader *table)
{
    if (!table)
        return;
    csv_free(&table->parser);
    yure_text_release(&table->text);
    free(table);
}
