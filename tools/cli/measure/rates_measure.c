#include "rates.h"

#include "cli/console/message.h"
#include "cli/console/text_builder.h"
#include "mesh_cuts.h"
#include "meter.h"
#include "penetration.h"
#include "run.h"
#include "spin.h"
#include "tangle.h"

static const double LONGEST_OVERTIME = 60;

static bool play_reference(comparison *results)
{
    const frame_rate *rate = &results->reference_rate;
    double steps = rate->fps * rate->seconds;
    if (steps * results->layout.end_count > MAX_TRACK_POSITIONS)
        return FAIL("%.0f steps of %u chain ends pass the limit of %d positions in a comparison. "
                    "Give fewer --seconds",
                    steps, results->layout.end_count, MAX_TRACK_POSITIONS);
    scene_run run;
    for (run_start(&run, results, MODE_FIXED, rate); run_next(&run);) {
        reference_add(&results->reference, &results->layout, run.now.time, run.positions);
        if (run.player.counters.teleported)
            track_mark_jump(&results->reference, run.now.frame);
        layout_grow_lengths(&results->layout, run.positions, &run.player);
        results->simd = run.player.counters.simd;
    }
    layout_sum_up_chains(&results->layout);
    return run_finish(&run);
}

static void add_stretch(const scene_run *run, chain_measures *measures)
{
    const sway_layout *layout = run->layout;
    for (uint32_t i = 0; i < layout->point_count; ++i) {
        const sway_point *point = &layout->points[i];
        if (!point->keeps_length)
            continue;
        const sway_chain *chain = &layout->chains[point->chain];
        double change = layout_stretch(layout, &run->player, i) - 1;
        double excess = fmax(0, fmax(change - chain->stretch, -change - chain->squash));
        peak_raise(&measures[point->chain].of[MEASURE_STRETCH],
                   (peak){100 * excess, run->now, point->name});
    }
}

/// A limb that is outside when the run ends is given the time to come home, so that a short clip
/// hides no tangle.
static void play_overtime(scene_run *run, tangle_gauge *tangles, double limit,
                          chain_measures *measures)
{
    const double speed = scene_time_scale(run->player.scene),
                 step = 1 / (speed * scene_step_rate(run->player.scene));
    const frame_rate overtime = {.fps = 1 / step,
                                 .seconds = (fmin(limit, LONGEST_OVERTIME) + 0.1) / speed};
    const moment end = run->now;
    run->line = (timeline){.rate = &overtime};
    run->delay = -end.time;
    run->player.profile = NULL;
    while (run_next(run) && tangle_gauge_add(tangles, &run->player, speed * run->now.time, end,
                                             run->positions, measures) <= limit)
        continue;
    run->line.rate = NULL;
}

static bool measure_row(const comparison *results, comparison_row *row, run_profile *profile)
{
    asset_pool pool = {0};
    depth_gauge depths;
    depth_gauge_init(&depths, &results->layout, results->scene, &pool);
    tangle_gauge tangles;
    tangle_gauge_init(&tangles, &results->layout, results->scene, &pool);
    spin_gauge spins;
    spin_gauge_init(&spins, &results->layout, &pool);
    meter *gauge = meter_start(&results->layout, &results->reference, row->chains);
    profile_name_run(profile, row_place(row, &pool));

    scene_run run;
    run_start(&run, results, row->mode, &row->rate);
    run.player.profile = profile;
    const double speed = scene_time_scale(results->scene);
    double outside = NAN;
    while (run_next(&run)) {
        meter_add(gauge, run.now, run.positions);
        add_stretch(&run, row->chains);
        depth_gauge_add(&depths, &run.player, run.now, run.positions, row->chains);
        run_notes_add(&row->notes, &run.player, run.now.frame, run.now.time);
        row->steps += run.player.counters.steps;
        if (!row->gated)
            continue;
        outside = tangle_gauge_add(&tangles, &run.player, speed * run.now.time, run.now,
                                   run.positions, row->chains);
        spin_gauge_read(&spins, &run.player);
        spin_gauge_add(&spins, run.now, speed * run.line.delta_time, run.positions, row->chains);
    }
    if (outside <= results->limits.of[MEASURE_TANGLE])
        play_overtime(&run, &tangles, results->limits.of[MEASURE_TANGLE], row->chains);
    meter_finish(gauge);
    pool_release(&pool);
    return run_finish(&run);
}

static void start_unswayed(scene_run *run, const comparison *results, const frame_rate *rate)
{
    run_start(run, results, MODE_FIXED, rate);
    if (!run->failed)
        yure_node_set_alpha(run->player.node, 0, NULL);
}

/// The reference runs straight between its frames, and a fast clip does not. So the clip alone has
/// some drift and judder, which this measures at each rate that gates.
static bool measure_unswayed(comparison *results)
{
    const sway_layout *layout = &results->layout;
    track reference = {0};
    scene_run run;
    for (start_unswayed(&run, results, &results->reference_rate); run_next(&run);)
        reference_add(&reference, layout, run.now.time, run.positions);
    track_copy_jumps(&reference, &results->reference);
    bool played = run_finish(&run);
    for (size_t i = 0; played && i < results->row_count; ++i) {
        comparison_row *row = &results->rows[i];
        if (!row->gated)
            continue;
        row->unswayed = pool_alloc(&results->pool, layout->chain_count, sizeof *row->unswayed);
        meter *gauge = meter_start(layout, &reference, row->unswayed);
        for (start_unswayed(&run, results, &row->rate); run_next(&run);)
            meter_add(gauge, run.now, run.positions);
        meter_finish(gauge);
        played = run_finish(&run);
    }
    track_release(&reference);
    return played;
}

/// The table shows discarded time. Of the rest, the worst row stands for all.
static void print_notes(comparison *results)
{
    const comparison_row *teleported = NULL, *at_ceiling = NULL;
    for (const comparison_row *row = results->rows; row < results->rows + results->row_count;
         ++row) {
        if (row->gated &&
            row->notes.teleported.count > (teleported ? teleported->notes.teleported.count : 0))
            teleported = row;
        if (row->gated && row->notes.at_ceiling.count > 0 &&
            (!at_ceiling || row->notes.micro_steps_needed > at_ceiling->notes.micro_steps_needed))
            at_ceiling = row;
    }
    asset_pool *pool = &results->pool;
    if (teleported)
        run_notes_print_teleports(&teleported->notes,
                                  pool_format(pool, "%s, ", row_place(teleported, pool)));
    if (at_ceiling)
        run_notes_print_ceiling(&at_ceiling->notes, results->scene,
                                pool_format(pool, "%s, ", row_place(at_ceiling, pool)));
}

bool rates_measure(comparison *results, run_profile *profile)
{
    if (!play_reference(results) || !mesh_cuts_prepare(results))
        return false;
    for (size_t i = 0; i < results->row_count; ++i)
        if (!measure_row(results, &results->rows[i], results->rows[i].gated ? profile : NULL))
            return false;
    if (!measure_unswayed(results) || !mesh_cuts_measure(results))
        return false;
    print_notes(results);

    const loaded_scene *scene = results->scene;
    results->title = pool_format(
        &results->pool, "%s: \"%s\", %.3g s", scene->model->path, scene_clip_name(scene),
        results->rows->rate.captured ? results->end : results->rows->rate.seconds);
    results->method = pool_format(
        &results->pool,
        "Each run is held against the one at %g fps, whose frames are one step long. Max substeps "
        "is %d, and the back end is %s.",
        results->reference_rate.fps, scene->settings.max_substeps, yure_simd_name(results->simd));
    return true;
}
