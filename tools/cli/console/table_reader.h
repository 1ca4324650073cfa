/// Reads a text file line by line, and parts lines into cells as CSV does.
#ifndef YURE_CLI_CONSOLE_TABLE_READER_H
#define YURE_CLI_CONSOLE_TABLE_READER_H

#include <yure/config.h>

#include <csv.h>

/// What spreadsheets and profilers put between cells.
#define TABLE_SEPARATORS ",;\t|"

enum { MAX_ROW_CELLS = 1 << 14, MAX_ROW_BYTES = 1 << 18 };

typedef struct table_reader {
    const char *path;
    uint32_t line_number;
    char *line;
    char *cells[MAX_ROW_CELLS];
    size_t cell_count;
    size_t filled_count; ///< Of the cells up to the last that is not blank.
    bool too_long;       ///< Whether the row passes a limit, and so is cut.

    yure_text text;
    char *rest;
    struct csv_parser parser;
    char cell_text[MAX_ROW_BYTES];
    size_t cell_bytes;
    bool row_ended;
} table_reader;

/// NULL, after an error message, on failure.
table_reader *table_open(const char *path, size_t max_bytes);

/// False at the end.
bool table_next_line(table_reader *table);

/// Parts the current line alone into cells.
void table_split_line(table_reader *table, char separator);

/// Reads a row by the last separator, over several lines if a quoted cell has breaks. False at the
/// end.
bool table_next_row(table_reader *table);

/// Refuses a row that is too long.
bool table_check_length(const table_reader *table);

/// NULL is ignored.
void table_close(table_reader *table);

#endif
