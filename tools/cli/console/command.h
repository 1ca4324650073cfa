/// The commands of `yure`. Each is one constant, listed in main.c.
#ifndef YURE_CLI_CONSOLE_COMMAND_H
#define YURE_CLI_CONSOLE_COMMAND_H

#include "message.h"
#include "options.h"

typedef struct command_example {
    const char *purpose; ///< NULL ends a list of examples.
    const char *line;    ///< Such as "yure simulate fox.glb --chain tail".
} command_example;

typedef struct command {
    const char *name;
    const char *summary;     ///< One line, for the list of commands.
    const char *description; ///< Paragraphs, parted by "\n\n". --help wraps them.
    bool takes_model;
    const option_group *groups;
    const command_example *examples;
    size_t arguments_size; ///< Of the struct that the groups fill.
    /// `model_file` is NULL for the built-in character.
    exit_status (*run)(const char *model_file, const void *arguments);
} command;

extern const command SIMULATE_COMMAND;
extern const command COMPARE_COMMAND;
extern const command BAKE_COMMAND;
extern const command INSPECT_COMMAND;
extern const command RIG_COMMAND;
extern const command BENCH_COMMAND;

#endif
