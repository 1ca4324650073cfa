#include "cli/console/command_line.h"
#include "cli/console/help.h"
#include "cli/console/output_guard.h"
#include "config/text.h"

#include <errno.h>
#include <string.h>

static const command *const COMMANDS[] = {
    &SIMULATE_COMMAND, &COMPARE_COMMAND, &BAKE_COMMAND, &INSPECT_COMMAND,
    &RIG_COMMAND,      &BENCH_COMMAND,   NULL,
};

static const command *find_command(const char *name)
{
    yure_nearest nearest = {.wanted = name};
    for (const command *const *each = COMMANDS; *each; ++each) {
        if (strcmp((*each)->name, name) == 0)
            return *each;
        yure_nearest_offer(&nearest, (*each)->name);
    }
    if (name[0] == '-' || strchr(name, '.'))
        print_error("a command must come before \"%s\", as in: yure compare %s. See yure --help",
                    name, name);
    else
        print_error("unknown command \"%s\". Did you mean %s? See yure --help", name, nearest.best);
    return NULL;
}

static bool asks_for_help(int word_count, char **words)
{
    for (int i = 0; i < word_count && strcmp(words[i], "--") != 0; ++i)
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0)
            return true;
    return false;
}

static exit_status print_help(const char *name)
{
    const command *chosen = name ? find_command(name) : NULL;
    if (chosen)
        help_print_command(stdout, chosen);
    else if (!name)
        help_print_overview(stdout, COMMANDS);
    return name && !chosen ? EXIT_BAD_INPUT : EXIT_OK;
}

static exit_status run(int word_count, char **words)
{
    if (word_count < 1) {
        help_print_overview(stderr, COMMANDS);
        return EXIT_BAD_INPUT;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("yure %s\n", yure_version());
        return EXIT_OK;
    }
    if (strcmp(words[0], "help") == 0 || asks_for_help(1, words))
        return print_help(word_count > 1 ? words[1] : NULL);
    if (asks_for_help(word_count, words))
        return print_help(words[0]);

    const command *chosen = find_command(words[0]);
    if (!chosen)
        return EXIT_BAD_INPUT;
    command_line line;
    exit_status status = EXIT_BAD_INPUT;
    if (command_line_parse(&line, chosen, COMMANDS, word_count, words) &&
        outputs_are_safe(chosen, &line))
        status = chosen->run(line.model_file, line.arguments);
    pool_release(&line.pool);
    return status;
}

int main(int argc, char **argv)
{
    exit_status status = run(argc - 1, argv + 1);
    if (status != EXIT_BAD_INPUT && (fflush(stdout) != 0 || ferror(stdout))) {
        print_error("cannot write to standard output: %s", strerror(errno));
        return EXIT_BAD_INPUT;
    }
    return (int)status;
}
