// yure-reference CHECKOUT [--check]: rewrites the generated parts of the files below, or with
// --check names those that are out of date.
#include "reference.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct target {
    const char *path;
    reference_part_fn *write;
    bool is_whole; ///< All of it is generated, and it has no marks.
} target;

static const target TARGETS[] = {
    {"docs/rig.schema.json", write_schema, true},
    {"docs/rig-files.md", write_manual_table, false},
    {"docs/settings.md", write_manual_table, false},
    {"tools/web/src/rig-file.ts", write_typescript, false},
};

/// Copies the text with each part written anew. False if it has none, or one that is faulty.
static bool write_parts(FILE *out, const char *text, reference_part_fn *write)
{
    static const char START[] = "generated: ";
    const char *copied = text;
    for (const char *mark = strstr(text, START); mark; mark = strstr(copied, START)) {
        char part[32] = "";
        const char *start = strchr(mark, '\n');
        const char *end = start ? strstr(start, "end of generated") : NULL;
        if (!end || sscanf(mark + strlen(START), "%31[a-z ]", part) != 1)
            return false;
        fwrite(copied, 1, (size_t)(start + 1 - copied), out);
        if (!write(out, part))
            return false;
        for (copied = end; copied[-1] != '\n';)
            --copied;
    }
    fputs(copied, out);
    return copied != text;
}

/// NULL, or what is wrong with the file.
static const char *update(const target *file, bool check_only)
{
    char *before = NULL, *after = NULL;
    size_t capacity = 0, size = 0;
    const char *problem = NULL;
    FILE *in = fopen(file->path, "r"), *out = open_memstream(&after, &size);
    if (!in || !out || getdelim(&before, &capacity, '\0', in) < 0)
        problem = "cannot be read";
    else if (!(file->is_whole ? file->write(out, "") : write_parts(out, before, file->write)))
        problem = "has lost the marks around its generated parts; put them back";
    if (in)
        fclose(in);
    if (out)
        fclose(out);

    if (!problem && strcmp(before, after) != 0) {
        out = check_only ? NULL : fopen(file->path, "w");
        if (!out || fputs(after, out) < 0 || fclose(out) != 0)
            problem = check_only
                          ? "differs from the table of settings; run tools/reference/write.sh"
                          : "cannot be written";
    }
    free(before);
    free(after);
    return problem;
}

int main(int argc, char **argv)
{
    const bool check_only = argc == 3 && strcmp(argv[2], "--check") == 0;
    if (argc != 2 + check_only || chdir(argv[1]) != 0) {
        fputs("usage: yure-reference CHECKOUT [--check]\n", stderr);
        return 2;
    }
    int status = 0;
    for (size_t i = 0; i < sizeof TARGETS / sizeof TARGETS[0]; ++i) {
        const char *problem = update(&TARGETS[i], check_only);
        if (problem) {
            fprintf(stderr, "%s %s\n", TARGETS[i].path, problem);
            status = 1;
        }
    }
    return status;
}
