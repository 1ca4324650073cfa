#include "baseline.h"

#include "cli/console/input_file.h"
#include "cli/console/message.h"
#include "cli/measure/run.h"
#include "config/text.h"

#include <jansson.h>
#include <string.h>

#define SAVE_AGAIN "Restore it, or make a new one with --save-baseline"

/// The stored path of one chain end.
typedef struct stored_path {
    const char *bone;
    int32_t node;
    dvec3 offset;
    double length, unit;
    dvec3 position; ///< At the sample last read.
    json_t *moves;
    size_t result; ///< Its chain's index in the comparison's `baseline`.
} stored_path;

typedef struct baseline {
    comparison *results;
    const char *path;
    json_t *root;
    double interval;
    bool *has_bone; ///< For each of the model's nodes.
    stored_path *paths;
    size_t path_count, sample_count;
} baseline;

static bool parse(baseline *stored)
{
    yure_text text;
    if (!input_read_text(stored->path, MAX_BASELINE_BYTES, &text))
        return false;
    json_error_t error;
    stored->root = json_loadb(text.bytes, text.byte_count, JSON_DECODE_INT_AS_REAL, &error);
    yure_text_release(&text);
    if (!stored->root)
        return FAIL("%s:%d: this is not a whole baseline: %s. " SAVE_AGAIN, stored->path,
                    error.line, error.text);

    const char *format = "";
    double version = 0;
    json_unpack(stored->root, "{s?s, s?F}", "format", &format, "version", &version);
    if (strcmp(format, BASELINE_FORMAT) != 0)
        return FAIL("%s: this is not a baseline, whose \"format\" is \"" BASELINE_FORMAT
                    "\". Make one with --save-baseline",
                    stored->path);
    if (version != BASELINE_VERSION)
        return FAIL("%s: this baseline has version %g, and this Yure reads version %d. Update "
                    "Yure, or make a new one with --save-baseline",
                    stored->path, version, BASELINE_VERSION);
    return true;
}

static bool refuse_damage(const baseline *stored, const char *list, size_t index, const char *cause)
{
    return FAIL("%s: %s[%zu] is damaged: %s. " SAVE_AGAIN, stored->path, list, index, cause);
}

static bool refuse_skeleton(const baseline *stored, const char *bone, const char *difference)
{
    return FAIL("%s: this is a baseline of another skeleton: in %s, the bone \"%s\" %s. Use the "
                "model that it was saved from, or make a new one with --save-baseline",
                stored->path, stored->results->scene->model->path, yure_show(bone).text,
                difference);
}

static bool check_bone(const baseline *stored, json_t *item, size_t index)
{
    const asset_model *model = stored->results->scene->model;
    const char *name = NULL;
    json_t *parent = NULL;
    double length = 0;
    json_error_t error;
    if (json_unpack_ex(item, &error, 0, "{s:s, s:o, s:F}", "name", &name, "parent", &parent,
                       "length", &length) != 0)
        return refuse_damage(stored, "bones", index, error.text);
    int32_t found = model_find_node(model, name);
    if (found == YURE_NONE)
        return refuse_skeleton(stored, name, "does not exist");
    const skeleton_node *node = &model->skeleton.nodes[found];
    const char *above = node->parent == YURE_NONE ? "" : model->skeleton.nodes[node->parent].name;
    if (strcmp(above, json_is_string(parent) ? json_string_value(parent) : "") != 0)
        return refuse_skeleton(stored, name, "has another parent");
    // Exporting a model again moves its joints by a rounding.
    if (fabs(dvec3_length(node->rest.translation) - length) >
        0.01 * length + 1e-5 * model->skeleton.size)
        return refuse_skeleton(stored, name, "has another length");
    stored->has_bone[found] = true;
    return true;
}

/// A chain that has grown has ends that no stored path watches.
static bool check_no_chain_grew(const baseline *stored)
{
    const sway_layout *layout = &stored->results->layout;
    for (uint32_t i = 0; i < layout->point_count; ++i) {
        const sway_point *point = &layout->points[i];
        if (point->parent != YURE_NONE && !stored->has_bone[point->bone] &&
            stored->has_bone[layout->points[point->parent].bone])
            return refuse_skeleton(stored, point->name, "is new in a chain");
    }
    return true;
}

static size_t find_or_add_result(comparison *results, const char *chain)
{
    // A chain's paths are stored together, so the last is nearly always the one.
    for (size_t i = results->baseline_count; i-- > 0;)
        if (strcmp(results->baseline[i].chain, chain) == 0)
            return i;
    results->baseline[results->baseline_count] =
        (baseline_distance){pool_text(&results->pool, chain), NO_PEAK};
    return results->baseline_count++;
}

static bool are_moves(json_t *moves, size_t sample_count)
{
    for (size_t i = 0; i < json_array_size(moves); ++i)
        if (!(fabs(json_number_value(json_array_get(moves, i))) < 1e18) ||
            !json_is_number(json_array_get(moves, i)))
            return false;
    return sample_count > 1 && json_array_size(moves) == 3 * (sample_count - 1);
}

static bool read_path(baseline *stored, json_t *item, size_t index)
{
    stored_path *end = &stored->paths[index];
    const char *chain = NULL;
    json_error_t error;
    if (json_unpack_ex(item, &error, 0, "{s:s, s:s, s:[FFF!], s:F, s:F, s:[FFF!], s:o}", "chain",
                       &chain, "bone", &end->bone, "offset", &end->offset.x, &end->offset.y,
                       &end->offset.z, "length", &end->length, "unit", &end->unit, "start",
                       &end->position.x, &end->position.y, &end->position.z, "moves", &end->moves))
        return refuse_damage(stored, "paths", index, error.text);
    if (index == 0)
        stored->sample_count = json_array_size(end->moves) / 3 + 1;
    if (!are_moves(end->moves, stored->sample_count))
        return refuse_damage(stored, "paths", index, "its moves are incomplete");
    if (end->length < 0 || end->unit <= 0 || end->length + end->unit > 1e30)
        return refuse_damage(stored, "paths", index, "its length or unit is out of range");
    if (stored->results->baseline_count == YURE_MAX_CHAINS + 1)
        return refuse_damage(stored, "paths", index, "there are more chains than a rig can have");

    const asset_model *model = stored->results->scene->model;
    end->node = model_find_node(model, end->bone);
    if (end->node == YURE_NONE)
        return refuse_skeleton(stored, end->bone, "does not exist");
    end->bone = model->skeleton.nodes[end->node].name;
    end->result = find_or_add_result(stored->results, chain);
    return true;
}

static bool read_lists(baseline *stored)
{
    json_t *bones = json_object_get(stored->root, "bones");
    json_t *paths = json_object_get(stored->root, "paths");
    stored->interval = json_number_value(json_object_get(stored->root, "interval"));
    stored->path_count = json_array_size(paths);
    if (stored->interval <= 0 || json_array_size(bones) == 0 || stored->path_count == 0 ||
        stored->path_count > YURE_MAX_PARTICLES)
        return FAIL(
            "%s: its \"interval\", \"bones\" or \"paths\" is missing or damaged. " SAVE_AGAIN,
            stored->path);

    asset_pool *pool = &stored->results->pool;
    stored->paths = pool_alloc(pool, stored->path_count, sizeof *stored->paths);
    stored->results->baseline = pool_alloc(pool, stored->path_count, sizeof(baseline_distance));
    stored->has_bone =
        pool_alloc(pool, stored->results->scene->model->skeleton.node_count, sizeof(bool));
    for (size_t i = 0; i < json_array_size(bones); ++i)
        if (!check_bone(stored, json_array_get(bones, i), i))
            return false;
    for (size_t i = 0; i < stored->path_count; ++i)
        if (!read_path(stored, json_array_get(paths, i), i))
            return false;
    return check_no_chain_grew(stored);
}

/// The bones are read from the pose, so that a chain that no longer sways is measured too.
static bool play(baseline *stored, track *today)
{
    frame_rate *rate = &stored->results->baseline_rate;
    double seconds = stored->interval * (double)(stored->sample_count - 1);
    *rate = one_step_rate(stored->results->scene, seconds);
    if (!(rate->fps * seconds * (double)stored->path_count <= MAX_TRACK_POSITIONS))
        return FAIL("%s: its %g s pass the limit of %d positions in a comparison. Make a shorter "
                    "one with --save-baseline",
                    stored->path, seconds, MAX_TRACK_POSITIONS);
    today->width = stored->path_count;
    scene_run run;
    for (run_start(&run, stored->results, MODE_FIXED, rate); run_next(&run);) {
        dvec3 *positions = track_add(today, run.now.time);
        for (size_t i = 0; i < stored->path_count; ++i)
            positions[i] =
                world_point(&run.player.world[stored->paths[i].node], stored->paths[i].offset);
    }
    return run_finish(&run);
}

static dvec3 stored_move(const stored_path *end, size_t sample)
{
    double move[3];
    for (size_t axis = 0; axis < 3; ++axis)
        move[axis] = json_number_value(json_array_get(end->moves, 3 * (sample - 1) + axis));
    return dvec3_scale((dvec3){move[0], move[1], move[2]}, end->unit);
}

static void measure_distances(baseline *stored, const track *today)
{
    comparison *results = stored->results;
    baseline_paths *kept = &results->baseline_ends;
    size_t count = kept->stored.width = kept->today.width = stored->path_count;
    kept->chain_of = pool_alloc(&results->pool, count, sizeof *kept->chain_of);
    kept->distances = pool_alloc(&results->pool, count * stored->sample_count, sizeof(double));
    for (size_t sample = 0; sample < stored->sample_count; ++sample) {
        double time = stored->interval * (double)sample;
        moment now = {(size_t)llround(time * results->baseline_rate.fps), time};
        dvec3 *positions = track_add(&kept->today, time),
              *approved = track_add(&kept->stored, time);
        track_sample(today, time, positions);
        for (size_t i = 0; i < stored->path_count; ++i) {
            stored_path *end = &stored->paths[i];
            if (sample > 0)
                end->position = dvec3_add(end->position, stored_move(end, sample));
            // What rounding to the stored unit explains is no change.
            double distance = fmax(0, dvec3_distance(positions[i], end->position) - end->unit);
            double percent = 100 * distance / fmax(end->length, end->unit);
            peak_raise(&results->baseline[end->result].distance, (peak){percent, now, end->bone});
            approved[i] = end->position;
            kept->chain_of[i] = end->result;
            kept->distances[sample * count + i] = percent;
        }
    }
}

static void warn_of_new_chains(const baseline *stored)
{
    const comparison *results = stored->results;
    const sway_layout *layout = &results->layout;
    asset_pool pool = {0};
    bool *is_stored = pool_alloc(&pool, results->scene->model->skeleton.node_count, sizeof(bool));
    bool *is_covered = pool_alloc(&pool, layout->chain_count, sizeof(bool));
    for (size_t i = 0; i < stored->path_count; ++i)
        is_stored[stored->paths[i].node] = true;
    for (uint32_t i = 0; i < layout->point_count; ++i)
        is_covered[layout->points[i].chain] |= is_stored[layout->points[i].bone];
    for (uint32_t i = 0; i < layout->chain_count; ++i)
        if (!is_covered[i])
            print_warning("%s: it lacks the chain \"%s\", which goes unchecked. Save it again",
                          stored->path, yure_show(layout->chains[i].name).text);
    pool_release(&pool);
}

bool baseline_measure(comparison *results, const char *path)
{
    baseline stored = {.results = results, .path = path};
    track today = {0};
    bool played = parse(&stored) && read_lists(&stored) && play(&stored, &today);
    if (played) {
        measure_distances(&stored, &today);
        warn_of_new_chains(&stored);
    }
    track_release(&today);
    json_decref(stored.root);
    return played;
}
