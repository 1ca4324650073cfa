#include "help.h"

#include "terminal_text.h"

enum { HELP_COLUMN = 31 };

static const command_example FIRST_STEPS[] = {
    {"See the built-in character sway alike at every frame rate",
     "yure compare --html report.html"},
    {"Find the bones of your own model that could sway", "yure inspect model.glb"},
    {"Write a rig file to tune", "yure rig model.glb --chain tail_1 -o model.rig.json"},
    {"Fail a build if it sways differently at some frame rate",
     "yure compare model.glb --rig model.rig.json --tolerance 2.5"},
    {0},
};

static void print_examples(FILE *stream, const char *title, const command_example *examples)
{
    if (examples)
        fprintf(stream, "\n%s:\n", title);
    for (; examples && examples->purpose; ++examples)
        fprintf(stream, "  # %s\n  %s\n", examples->purpose, examples->line);
}

static void print_option(FILE *stream, const option *row)
{
    int column = fprintf(stream, "  ");
    if (row->alias)
        column += fprintf(stream, "%s, ", row->alias);
    column += fprintf(stream, "%s", row->name);
    if (row->value)
        column += fprintf(stream, " %s", row->value);
    if (column > HELP_COLUMN - 2) {
        fputc('\n', stream);
        column = 0;
    }
    print_wrapped(stream, row->help, column, HELP_COLUMN);
}

void help_print_overview(FILE *stream, const command *const *commands)
{
    fputs("Yure sways hair, skirts, tails and straps, the same at any frame rate.\n\n"
          "Usage: yure COMMAND [MODEL] [options]\n\n"
          "MODEL is a glTF, GLB, VRM, FBX, BVH or Collada file. Without one, Yure uses its\n"
          "built-in character.\n\nCommands:\n",
          stream);
    for (; *commands; ++commands)
        fprintf(stream, "  %-10s%s\n", (*commands)->name, (*commands)->summary);
    print_examples(stream, "First steps", FIRST_STEPS);
    fputs("\n\"yure COMMAND --help\" explains a command, and \"yure --version\" prints the "
          "version.\nThe exit code is 0 for success, 1 for a failed gate, and 2 for bad usage or "
          "input.\n",
          stream);
}

void help_print_command(FILE *stream, const command *described)
{
    fprintf(stream, "Usage: yure %s%s [options]\n\n", described->name,
            described->takes_model ? " [MODEL]" : "");
    print_wrapped(stream, described->description, 0, 0);
    print_examples(stream, "Examples", described->examples);
    for (const option_group *group = described->groups; group && group->title; ++group) {
        fprintf(stream, "\n%s:\n", group->title);
        for (const option *row = group->options; row->name; ++row)
            print_option(stream, row);
    }
}
