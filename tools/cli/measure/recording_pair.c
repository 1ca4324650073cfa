#include "recording_pair.h"

#include "cli/console/message.h"
#include "cli/console/shell.h"
#include "cli/console/text_builder.h"
#include "meter.h"
#include "spin.h"

/// Seconds by which the rounding of printed times may put a frame outside the reference.
static const double TIME_SLACK = 1e-6;

static double frame_time(const csv_recording *file, size_t frame)
{
    return csv_recording_frame(file, frame)->at.time;
}

static double last_time(const csv_recording *file)
{
    return frame_time(file, file->frame_count - 1);
}

void recording_pair_place(const comparison *results, int file, size_t frame, dvec3 *positions)
{
    const recording_pair *pair = results->recordings;
    const recorded_row *rows = csv_recording_frame(&pair->files[file], frame);
    for (uint32_t i = 0; i < results->layout.point_count; ++i) {
        const sway_point *point = &results->layout.points[i];
        const recorded_row *row = &rows[pair->bone_of[file][i]];
        positions[i] = row->position;
        if (point->is_tip)
            positions[i] =
                dvec3_add(row->position, dquat_rotate(dquat_from_floats(row->rotation),
                                                      dvec3_scale(point->offset, pair->tip_scale)));
    }
}

static void match_bones(recording_pair *pair, comparison *results)
{
    const sway_layout *layout = &results->layout;
    for (int file = 0; file < 2; ++file) {
        pair->bone_of[file] = pool_alloc(&results->pool, layout->point_count, sizeof(uint32_t));
        for (uint32_t i = 0; i < layout->point_count; ++i)
            pair->bone_of[file][i] =
                (uint32_t)csv_recording_find_bone(&pair->files[file], layout->points[i].name);
    }
}

static bool is_measured(const comparison *results, double time)
{
    return time >= results->start - TIME_SLACK && time <= results->end + TIME_SLACK;
}

static bool find_common_time(comparison *results)
{
    const csv_recording *reference = &results->recordings->files[REFERENCE_FILE];
    const csv_recording *other = &results->recordings->files[OTHER_FILE];
    results->start = fmax(frame_time(reference, 0), frame_time(other, 0));
    results->end = fmin(last_time(reference), last_time(other));
    double first = INFINITY, last = -INFINITY;
    for (size_t frame = 0; frame < other->frame_count; ++frame) {
        if (is_measured(results, frame_time(other, frame))) {
            first = fmin(first, frame_time(other, frame));
            last = fmax(last, frame_time(other, frame));
        }
    }
    const char *spans =
        pool_format(&results->pool, "%s runs from %g to %g s, and %s from %g to %g s",
                    reference->path, frame_time(reference, 0), last_time(reference), other->path,
                    frame_time(other, 0), last_time(other));
    if (!(last > first))
        return FAIL("%s, so they have no stretch of time in common. Record both from the start of "
                    "the same clip, counting seconds from 0",
                    spans);
    double whole = fmax(last_time(reference), last_time(other)) -
                   fmin(frame_time(reference, 0), frame_time(other, 0));
    if (last - first < 0.9 * whole)
        print_warning("%s, so only %g to %g s is measured", spans, first, last);
    return true;
}

/// A strand of one bone has no length of its own, so it takes the longest strand's; or, if none has
/// any, the size of the whole.
static const char *settle_lengths(comparison *results, number_option given, dvec3 *positions)
{
    sway_layout *layout = &results->layout;
    recording_pair_place(results, REFERENCE_FILE, 0, positions);
    layout_grow_lengths(layout, positions, NULL);
    double longest = 0, size = 0;
    for (uint32_t i = 0; i < layout->point_count; ++i) {
        longest = fmax(longest, layout->points[i].length);
        size = fmax(size, dvec3_distance(positions[i], positions[0]));
    }
    double fallback = longest > 0 ? longest : size;
    fallback = fallback > 0 ? fallback : 1;
    for (uint32_t i = 0; i < layout->point_count; ++i)
        if (given.given || layout->points[i].length == 0)
            layout->points[i].length = number_or(given, fallback);
    layout_sum_up_chains(layout);
    if (!results->scene)
        results->recordings->tip_scale = number_or(given, fallback);

    if (given.given || longest == 0)
        return pool_format(&results->pool, "a length of %g, %s", number_or(given, fallback),
                           given.given
                               ? "from --length"
                               : "since no bones keep their distance: --length sets another");
    if (results->scene)
        return "its chain's length in the reference";
    return "the length of its strand: the neighbouring bones that keep their distance in the "
           "reference. A lone bone takes the longest strand's, and --length sets one for all";
}

/// `spans` receives the length of the bone that ends at each point, in x.
static void read_reference(comparison *results, dvec3 *positions, track *spans)
{
    sway_layout *layout = &results->layout;
    const csv_recording *reference = &results->recordings->files[REFERENCE_FILE];
    for (size_t frame = 0; frame < reference->frame_count; ++frame) {
        recording_pair_place(results, REFERENCE_FILE, frame, positions);
        reference_add(&results->reference, layout, frame_time(reference, frame), positions);
        dvec3 *lengths = track_add(spans, frame_time(reference, frame));
        for (uint32_t i = 0; i < layout->point_count; ++i) {
            int32_t parent = layout->points[i].parent;
            double length =
                parent == YURE_NONE ? 0 : dvec3_distance(positions[i], positions[parent]);
            lengths[i] = (dvec3){length, 0, 0};
        }
    }
}

static void add_stretch(const sway_layout *layout, moment now, const dvec3 *positions,
                        const dvec3 *lengths, chain_measures *measures)
{
    for (uint32_t i = 0; i < layout->point_count; ++i) {
        const sway_point *point = &layout->points[i];
        if (!point->keeps_length || lengths[i].x <= 1e-3 * layout_tree_length(layout, i))
            continue;
        double change = dvec3_distance(positions[i], positions[point->parent]) / lengths[i].x - 1;
        peak_raise(&measures[point->chain].of[MEASURE_STRETCH],
                   (peak){100 * fabs(change), now, point->name});
    }
}

/// A recording lacks what a root hangs from, so only the bones below can be told from the body.
static void read_turns(const comparison *results, const recorded_row *rows, bone_turn *turns)
{
    for (uint32_t i = 0; i < results->layout.point_count; ++i) {
        int32_t parent = results->layout.points[i].parent;
        turns[i].shown = dquat_unit(
            dquat_from_floats(rows[results->recordings->bone_of[OTHER_FILE][i]].rotation));
        turns[i].carried = turns[parent == YURE_NONE ? i : (uint32_t)parent].shown;
    }
}

static void measure_other(comparison *results, dvec3 *positions, const track *spans)
{
    const sway_layout *layout = &results->layout;
    const csv_recording *other = &results->recordings->files[OTHER_FILE];
    comparison_row *row = results->rows;
    dvec3 *lengths = pool_alloc(&results->pool, layout->point_count, sizeof *lengths);
    meter *gauge = meter_start(layout, &results->reference, row->chains);
    spin_gauge spins;
    spin_gauge_init(&spins, layout, &results->pool);
    for (size_t frame = 0; frame < other->frame_count; ++frame) {
        const recorded_row *first = csv_recording_frame(other, frame);
        if (!is_measured(results, first->at.time))
            continue;
        recording_pair_place(results, OTHER_FILE, frame, positions);
        meter_add(gauge, first->at, positions);
        track_sample(spans, first->at.time, lengths);
        add_stretch(layout, first->at, positions, lengths, row->chains);
        if (other->has_rotations) {
            read_turns(results, first, spins.turns);
            spin_gauge_add(&spins, first->at,
                           first->at.time - frame_time(other, frame - (frame > 0)), positions,
                           row->chains);
        }
        row->frames += first->at.time > results->start;
        row->steps += first->steps;
    }
    meter_finish(gauge);
}

static void add_row(comparison *results, const char *const paths[2], number_option length)
{
    asset_pool *pool = &results->pool;
    const char *rig =
        results->scene ? shell_options(pool, SCENE_RIG_OPTIONS, results->scene->options) : "";
    results->row_count = 1;
    results->rows = pool_alloc(pool, 1, sizeof *results->rows);
    *results->rows = (comparison_row){
        .mode = MODE_RECORDED,
        .gated = true,
        .rate_name = paths[OTHER_FILE],
        .replay =
            pool_format(pool, "yure compare%s%s --csv%s%s%s --html report.html",
                        shell_path(pool, results->model_file), rig, shell_path(pool, paths[0]),
                        shell_path(pool, paths[1]),
                        length.given ? pool_format(pool, " --length %.15g", length.value) : ""),
        .chains = pool_alloc(pool, results->layout.chain_count, sizeof(chain_measures)),
    };
}

bool recording_pair_measure(recording_pair *pair, comparison *results, const char *const paths[2],
                            number_option length)
{
    results->recordings = pair;
    if (!csv_recording_read(&pair->files[0], paths[0]) ||
        !csv_recording_read(&pair->files[1], paths[1]) ||
        !(results->scene ? recording_pair_find_chains : recording_pair_find_strands)(results) ||
        !find_common_time(results))
        return false;
    match_bones(pair, results);
    add_row(results, paths, length);

    asset_pool *pool = &results->pool;
    dvec3 *positions = pool_alloc(pool, results->layout.point_count, sizeof *positions);
    track spans = {.width = results->layout.point_count};
    const char *measure_of_length = settle_lengths(results, length, positions);
    read_reference(results, positions, &spans);
    measure_other(results, positions, &spans);
    track_release(&spans);

    results->title = pool_format(pool, "%s against %s, from %.3g to %.3g s", paths[OTHER_FILE],
                                 paths[REFERENCE_FILE], results->start, results->end);
    results->method =
        pool_format(pool, "The drift of %s is in percent of %s.",
                    results->scene ? "each chain's end" : "every bone", measure_of_length);
    return true;
}

void recording_pair_release(recording_pair *pair)
{
    csv_recording_release(&pair->files[0]);
    csv_recording_release(&pair->files[1]);
}
