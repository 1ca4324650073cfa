#include "output_guard.h"

#include "formats/gltf/gltf.h"
#include "formats/load/load.h"
#include "output_file.h"
#include "text_builder.h"

#include <fnmatch.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/// A file that the command line names.
typedef struct named_file {
    const char *option;
    const char *path;
    const output_kind *writes; ///< NULL for an input.
} named_file;

typedef struct file_list {
    named_file *files;
    size_t count;
    bool force;
    asset_pool pool;
} file_list;

bool holds_data(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}

/// Devices such as /dev/null and terminals hold nothing, and so count as no file.
static bool find_file(const char *path, struct stat *status)
{
    int result = is_standard_output(path) ? fstat(STDOUT_FILENO, status) : stat(path, status);
    return result == 0 && !S_ISCHR(status->st_mode);
}

bool same_file(const char *path, const char *other)
{
    struct stat first, second;
    return path && other && find_file(path, &first) && find_file(other, &second) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

/// Names that differ only in case are one file on many disks.
static bool same_destination(asset_pool *pool, const char *path, const char *other)
{
    if (is_standard_output(path) && is_standard_output(other))
        return true;
    if (is_standard_output(path) || is_standard_output(other) || access(path, F_OK) == 0 ||
        access(other, F_OK) == 0)
        return same_file(path, other);
    const char *targets[] = {pool_adopt(pool, output_target(path)),
                             pool_adopt(pool, output_target(other))};
    const char *names[2], *folders[2];
    for (int i = 0; i < 2; ++i) {
        names[i] = path_base_name(targets[i]);
        folders[i] = pool_format(pool, "%.*s.", (int)(names[i] - targets[i]), targets[i]);
    }
    return strcasecmp(names[0], names[1]) == 0 && same_file(folders[0], folders[1]);
}

static void add_file(file_list *list, const char *option_name, const char *path,
                     const output_kind *writes)
{
    if (!path)
        return;
    list->files = asset_grow(list->files, list->count, sizeof *list->files);
    list->files[list->count++] = (named_file){option_name, path, writes};
}

static file_list list_files(const command *chosen, const command_line *line)
{
    static const output_kind RESULTS = {0};
    file_list list = {0};
    bool prints_results = true;
    add_file(&list, "MODEL", line->model_file, NULL);
    for (const option_group *group = chosen->groups; group->title; ++group) {
        for (const option *row = group->options; row->name; ++row) {
            const void *member = (const char *)line->arguments + group->offset + row->offset;
            const char *const *paths = member;
            if (row->reads || row->writes)
                add_file(&list, row->name, paths[0], row->writes);
            if (row->reads && row->type == OPTION_TEXT_PAIR)
                add_file(&list, row->name, paths[1], NULL);
            if (strcmp(row->name, "--output") == 0)
                prints_results = !paths[0];
            if (strcmp(row->name, "--force") == 0)
                list.force = *(const bool *)member;
        }
    }
    if (prints_results)
        add_file(&list, "standard output", "/dev/stdout", &RESULTS);
    pool_adopt(&list.pool, list.files);
    return list;
}

static bool is_earlier_result(const named_file *output)
{
    const output_kind *kind = output->writes;
    if (!kind->opening)
        return !kind->recognises || kind->recognises(output->path);
    char opening[1024] = {0};
    FILE *file = fopen(output->path, "rb");
    bool read = file && fread(opening, 1, sizeof opening - 1, file) > 0;
    if (file)
        fclose(file);
    return read && fnmatch(kind->opening, opening, 0) == 0;
}

/// Whether `input` is a model, and keeps a buffer or an image in the file at `path`.
static bool model_refers_to(const char *input, const char *path)
{
    asset_log quiet = {0};
    asset_model *model = holds_data(input) ? model_load(input, &quiet) : NULL;
    gltf_document *document = model ? model->document : NULL;
    if (!document) { // A BVH has none.
        model_destroy(model);
        return false;
    }
    const json_t *images = gltf_list(document, "images");
    for (size_t i = 0; i < json_array_size(images); ++i)
        gltf_read_uri(document, gltf_text(json_array_get(images, i), "uri"), "", &(byte_span){0},
                      &quiet);
    bool refers = false;
    for (size_t i = 0; i < json_array_size(document->side_files); ++i)
        refers |= same_file(json_string_value(json_array_get(document->side_files, i)), path);
    model_destroy(model);
    return refers;
}

static bool spares_input(const file_list *list, const named_file *output, const named_file *input)
{
    const char *renews = output->writes->renews;
    if (!same_file(output->path, input->path)) {
        // Without --force, a model's other files are safe as files of another kind.
        bool is_part =
            list->force && holds_data(output->path) && model_refers_to(input->path, output->path);
        return !is_part || FAIL("%s: writing it would destroy an input, a part of %s. Choose "
                                "another path",
                                output->path, input->path);
    }
    if (!renews || strcmp(renews, input->option) != 0)
        return FAIL("%s: writing it would destroy an input, the file of %s. Choose another path",
                    output->path, input->option);
    return list->force || FAIL("%s: that is the file of %s itself. Choose another path, or add "
                               "--force to replace it",
                               output->path, input->option);
}

static bool check_output(file_list *list, const named_file *output)
{
    for (const named_file *other = list->files; other < list->files + list->count; ++other) {
        if (!other->writes && !spares_input(list, output, other))
            return false;
        if (other->writes && other > output &&
            same_destination(&list->pool, output->path, other->path))
            return FAIL("%s: both %s and %s would go there. Give each its own path", output->path,
                        output->option, other->option);
    }
    return list->force || is_standard_output(output->path) || !holds_data(output->path) ||
           is_earlier_result(output) ||
           FAIL("%s: %s would replace a file that is not %s. Choose another path, or add --force",
                output->path, output->option, output->writes->noun);
}

bool outputs_are_safe(const command *chosen, const command_line *line)
{
    file_list list = list_files(chosen, line);
    bool safe = true;
    for (size_t i = 0; safe && i < list.count; ++i)
        safe = !list.files[i].writes || check_output(&list, &list.files[i]);
    pool_release(&list.pool);
    return safe;
}
