#include "baseline.h"

#include "cli/console/message.h"
#include "formats/io/json_values.h"

#include <stdlib.h>

/// Positions are kept about this often a second, and to this share of the chain's length.
static const double SAMPLE_RATE = 30, PRECISION = 1e-4;

/// Each item goes on a line of its own, so that version control shows which chain changed.
static size_t write_list(FILE *stream, const char *key, json_t *items)
{
    size_t bytes = 0;
    fprintf(stream, ",\n\"%s\": [", key);
    for (size_t i = 0; i < json_array_size(items); ++i) {
        char *line = json_dumps(json_array_get(items, i), JSON_COMPACT | JSON_REAL_PRECISION(12));
        bytes += (size_t)fprintf(stream, "%s\n%s", i ? "," : "", line ? line : "");
        free(line);
    }
    fputs("\n]", stream);
    json_decref(items);
    return bytes;
}

/// The skeleton, by which another is told apart. Meshes and props may come and go.
static json_t *list_bones(const comparison *results)
{
    const asset_model *model = results->scene->model;
    bool *listed = asset_alloc(model->skeleton.node_count, sizeof *listed);
    bool has_joints = false;
    for (uint32_t i = 0; i < model->skeleton.node_count; ++i)
        has_joints |= model->skeleton.nodes[i].is_joint;
    for (uint32_t i = 0; i < results->layout.end_count; ++i) {
        int32_t node = results->layout.points[results->layout.ends[i]].bone;
        for (; node != YURE_NONE && !listed[node]; node = model->skeleton.nodes[node].parent)
            listed[node] = true;
    }
    json_t *bones = json_array();
    for (uint32_t i = 0; i < model->skeleton.node_count; ++i) {
        const skeleton_node *node = &model->skeleton.nodes[model->skeleton.order[i]];
        const char *parent =
            node->parent == YURE_NONE ? NULL : model->skeleton.nodes[node->parent].name;
        if (listed[model->skeleton.order[i]] || (has_joints ? node->is_joint : !node->has_mesh))
            json_array_append_new(bones,
                                  json_pack("{s:o, s:o, s:f}", "name", json_from_text(node->name),
                                            "parent", json_from_text(parent), "length",
                                            dvec3_length(node->rest.translation)));
    }
    free(listed);
    return bones;
}

static json_t *end_to_json(const comparison *results, uint32_t end, size_t stride)
{
    const sway_layout *layout = &results->layout;
    const track *reference = &results->reference;
    const sway_point *point = &layout->points[layout->ends[end]];
    double length = layout_tree_length(layout, layout->ends[end]);
    double unit = PRECISION * (length > 0 ? length : 1);
    dvec3 start = reference->positions[end];

    json_t *moves = json_array();
    double last[3] = {0};
    for (size_t frame = stride; frame < reference->frame_count; frame += stride) {
        dvec3 away = dvec3_sub(reference->positions[frame * reference->width + end], start);
        const double units[3] = {round(away.x / unit), round(away.y / unit), round(away.z / unit)};
        for (int axis = 0; axis < 3; ++axis) {
            json_array_append_new(moves, json_integer(llround(units[axis] - last[axis])));
            last[axis] = units[axis];
        }
    }
    return json_pack("{s:o, s:o, s:[fff], s:f, s:f, s:[fff], s:o}", "chain",
                     json_from_text(layout->chains[point->chain].name), "bone",
                     json_from_text(point->name), "offset", point->offset.x, point->offset.y,
                     point->offset.z, "length", length, "unit", unit, "start", start.x, start.y,
                     start.z, "moves", moves);
}

bool baseline_write(FILE *stream, const char *path, const comparison *results)
{
    double fps = results->reference_rate.fps, steps = (double)results->reference.frame_count - 1;
    size_t stride = (size_t)fmin(steps, fmax(1, round(fps / SAMPLE_RATE)));
    // Each position takes at least "0,0,0,".
    size_t bytes = 6 * (size_t)steps / stride * results->layout.end_count;
    if (bytes <= MAX_BASELINE_BYTES) {
        json_t *paths = json_array();
        for (uint32_t end = 0; end < results->layout.end_count; ++end)
            json_array_append_new(paths, end_to_json(results, end, stride));
        bytes =
            (size_t)fprintf(stream, "{\n\"format\": \"%s\",\n\"version\": %d,\n\"interval\": %.17g",
                            BASELINE_FORMAT, BASELINE_VERSION, (double)stride / fps);
        bytes += write_list(stream, "bones", list_bones(results));
        bytes += write_list(stream, "paths", paths);
        fputs("\n}\n", stream);
    }
    return bytes + 64 <= MAX_BASELINE_BYTES ||
           FAIL("%s: the baseline would pass its limit of %d MB. Give fewer --seconds", path,
                MAX_BASELINE_BYTES >> 20);
}
