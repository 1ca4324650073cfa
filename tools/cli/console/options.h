/// Options as tables, from which both the parser and --help work.
///
///     typedef struct bake_arguments { scene_options scene; const char *output; } bake_arguments;
///     static const option OPTIONS[] = {
///         {"--output", "FILE", OPTION_TEXT, offsetof(bake_arguments, output), "Where to write",
///          .alias = "-o"},
///         {0},
///     };
#ifndef YURE_CLI_CONSOLE_OPTIONS_H
#define YURE_CLI_CONSOLE_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

/// Each names the member that it fills. An option that is not given leaves its member zero.
typedef enum option_type {
    OPTION_FLAG,      ///< bool
    OPTION_TEXT,      ///< const char *
    OPTION_TEXT_LIST, ///< text_list: the option may repeat.
    OPTION_TEXT_PAIR, ///< const char *[2]: the option takes two values.
    OPTION_NUMBER,    ///< number_option
    OPTION_INTEGER,   ///< number_option, holding a whole number.
    OPTION_VECTOR,    ///< vector_option, written X,Y,Z.
} option_type;

typedef struct text_list {
    const char **items;
    size_t count;
} text_list;

typedef struct number_option {
    bool given;
    double value;
} number_option;

typedef struct vector_option {
    bool given;
    double value[3];
} vector_option;

/// What an option writes, and how to tell an earlier result of that kind, which it may replace.
typedef struct output_kind {
    const char *noun;                     ///< Such as "a report of yure compare".
    const char *opening;                  ///< A shell pattern for the first bytes of one,
    bool (*recognises)(const char *path); ///< or a test. With neither, the command must check.
    /// The one input that --force lets it replace: an option's name, or "MODEL". Optional.
    const char *renews;
} output_kind;

typedef struct option_row {
    const char *name;  ///< Such as "--fps". NULL ends a table.
    const char *value; ///< What --help calls the value, such as "FILE". NULL for a flag.
    option_type type;
    size_t offset;             ///< Of the member, in the table's struct.
    const char *help;          ///< One phrase, with the default. --help wraps it.
    double min, max;           ///< The range of each number, ends included.
    const char *alias;         ///< Optional, such as "-o".
    bool reads;                ///< Whether its text names input files.
    const output_kind *writes; ///< If its text names an output. See output_guard.h.
} option;

/// The row of every command that writes files.
#define FORCE_OPTION(offset)                                                                  \
    {                                                                                         \
        "--force", NULL, OPTION_FLAG, (offset),                                               \
            .help = "Lets an output replace a file that is not an earlier result of its kind" \
    }

/// A table, and where its struct lies in a command's arguments.
typedef struct option_group {
    const char *title; ///< The heading in --help. NULL ends a list of groups.
    const option *options;
    size_t offset;
} option_group;

static inline double number_or(number_option number, double fallback)
{
    return number.given ? number.value : fallback;
}

#endif
