#include "csv_recording.h"

#include "cli/console/message.h"
#include "config/text.h"

#include <stdlib.h>

static int order_rows(const void *first, const void *second)
{
    const recorded_row *a = first, *b = second;
    if (a->at.frame != b->at.frame)
        return a->at.frame < b->at.frame ? -1 : 1;
    if (a->bone != b->bone)
        return a->bone < b->bone ? -1 : 1;
    return a->line < b->line ? -1 : 1;
}

static bool check_frame(const csv_recording *file, const recorded_row *rows, size_t count)
{
    for (size_t i = 1; i < count; ++i) {
        if (rows[i].bone == rows[i - 1].bone)
            return FAIL("%s:%u: frame %zu has the bone \"%s\" on line %u too. Record one character "
                        "and one run in a file, and give each bone its own name",
                        file->path, rows[i].line, rows[i].at.frame,
                        yure_show(file->bones[rows[i].bone]).text, rows[i - 1].line);
        if (fabs(rows[i].at.time - rows[0].at.time) > 1e-6)
            return FAIL("%s:%u: frame %zu is at %g s here, but at %g s on line %u. Give all rows "
                        "of a frame the same time",
                        file->path, rows[i].line, rows[i].at.frame, rows[i].at.time,
                        rows[0].at.time, rows[0].line);
    }
    if (rows > file->rows && rows[0].at.time < rows[-1].at.time - 1e-6)
        return FAIL("%s:%u: time runs back from %g to %g s. Record the sum of the frames' lengths",
                    file->path, rows[0].line, rows[-1].at.time, rows[0].at.time);
    return true;
}

static bool refuse_gap(const csv_recording *file, const recorded_row *rows, size_t count)
{
    uint32_t missing = 0;
    while (missing < count && rows[missing].bone == missing)
        ++missing;
    return FAIL("%s:%u: frame %zu lacks the bone \"%s\". Record every bone in every frame",
                file->path, rows[0].line, rows[0].at.frame, yure_show(file->bones[missing]).text);
}

static bool gather_frames(csv_recording *file)
{
    if (file->row_count == 0)
        return FAIL("%s: it has no rows under its header. Record at least two frames", file->path);
    qsort(file->rows, file->row_count, sizeof *file->rows, order_rows);
    for (size_t first = 0, count = 0; first < file->row_count; first += count) {
        const recorded_row *rows = &file->rows[first];
        for (count = 1; first + count < file->row_count && rows[count].at.frame == rows->at.frame;)
            ++count;
        if (!check_frame(file, rows, count))
            return false;
        if (count == file->bone_count)
            file->frame_count += 1;
        else if (first + count < file->row_count || first == 0)
            return refuse_gap(file, rows, count);
        else
            print_warning("%s:%u: the last frame is cut short, so it is left out", file->path,
                          rows->line);
    }
    return true;
}

bool csv_recording_read(csv_recording *file, const char *path)
{
    *file = (csv_recording){.path = path, .bone_indices = json_object()};
    return csv_recording_parse(file) && gather_frames(file);
}

int32_t csv_recording_find_bone(const csv_recording *file, const char *name)
{
    json_t *index = json_object_get(file->bone_indices, name);
    return index ? (int32_t)json_integer_value(index) : YURE_NONE;
}

const recorded_row *csv_recording_frame(const csv_recording *file, size_t frame)
{
    return &file->rows[frame * file->bone_count];
}

void csv_recording_release(csv_recording *file)
{
    json_decref(file->bone_indices);
    free(file->bones);
    free(file->rows);
    pool_release(&file->pool);
    *file = (csv_recording){0};
}
