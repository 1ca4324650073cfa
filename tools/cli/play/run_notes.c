#include "run_notes.h"

#include "cli/console/message.h"
#include "cli/console/text_builder.h"

#include <math.h>

static void list_frame(frame_list *list, size_t frame, double time)
{
    if (list->count++ == 0)
        list->first_time = time;
    size_t last = list->range_count - 1;
    if (list->range_count > 0 && list->ranges[last][1] + 1 == frame) {
        list->ranges[last][1] = frame;
        list->listed += 1;
    } else if (list->range_count < MAX_LISTED_RANGES) {
        list->ranges[list->range_count][0] = list->ranges[list->range_count][1] = frame;
        list->range_count += 1;
        list->listed += 1;
    }
}

void run_notes_add(run_notes *notes, const scene_player *player, size_t frame, double time)
{
    const yure_counters *counters = &player->counters;
    if (counters->discarded_time > 0)
        list_frame(&notes->capped, frame, time);
    if (counters->total_teleports < notes->teleported.count) // The last was a sudden start.
        notes->teleported = notes->earlier_teleports;
    if (counters->teleported) {
        notes->earlier_teleports = notes->teleported;
        list_frame(&notes->teleported, frame, time);
    }
    if (counters->hit_micro_step_ceiling)
        list_frame(&notes->at_ceiling, frame, time);
    if (counters->micro_steps_needed > notes->micro_steps_needed)
        notes->micro_steps_needed = counters->micro_steps_needed;
    notes->discarded_time += counters->discarded_time;
    notes->longest_frame = fmax(notes->longest_frame, player->frame.delta_time);
}

static const char *describe_frames(const frame_list *list, asset_pool *pool)
{
    text_builder text;
    text_begin(&text);
    fputs(list->count == 1 ? "frame" : "frames", text.stream);
    for (size_t i = 0; i < list->range_count; ++i) {
        fprintf(text.stream, "%s %zu", i ? "," : "", list->ranges[i][0]);
        if (list->ranges[i][1] > list->ranges[i][0])
            fprintf(text.stream, "-%zu", list->ranges[i][1]);
    }
    if (list->count > list->listed)
        fprintf(text.stream, " and %zu more", list->count - list->listed);
    fprintf(text.stream, " (%s %.3f s)", list->count == 1 ? "at" : "from", list->first_time);
    return text_end(&text, pool);
}

const char *run_notes_cap_advice(const run_notes *notes, const loaded_scene *scene,
                                 asset_pool *pool)
{
    double needed =
        ceil(notes->longest_frame * scene_time_scale(scene) * scene_step_rate(scene) - 1e-4);
    if (needed <= YURE_MAX_SUBSTEPS)
        return pool_format(pool, "Max substeps is %d, and %.0f would keep all time",
                           scene->settings.max_substeps, needed);
    return pool_format(pool,
                       "The longest frame needs %.0f steps, and max substeps can be at most %d",
                       needed, YURE_MAX_SUBSTEPS);
}

static const char *ceiling_advice(const run_notes *notes, const yure_rig_def *def, asset_pool *pool)
{
    const char *other = def->link_mode == YURE_LINKS_EXPLICIT
                            ? "choose a softer material for the links, or position links"
                            : "widen the colliders or the chains' radius, or use swept contact";
    if (notes->micro_steps_needed > YURE_MAX_MICRO_STEPS)
        return pool_format(pool, "The most allowed is %d, so %s", YURE_MAX_MICRO_STEPS, other);
    return pool_format(pool, "Raise auto_substeps.max to %u in the rig, or %s",
                       notes->micro_steps_needed, other);
}

void run_notes_print_teleports(const run_notes *notes, const char *run)
{
    asset_pool pool = {0};
    print_warning("%sthe character jumped in %s, and the chains did not feel it. If they should, "
                  "set teleport_distance and teleport_angle to 0 in the rig",
                  run, describe_frames(&notes->teleported, &pool));
    pool_release(&pool);
}

void run_notes_print_ceiling(const run_notes *notes, const loaded_scene *scene, const char *run)
{
    asset_pool pool = {0};
    const char *harm = scene->def.link_mode == YURE_LINKS_EXPLICIT
                           ? "links were softened or contacts missed"
                           : "contacts may have been missed";
    print_warning("%s%s hit the ceiling of %d micro-steps, and needed up to %u, so %s. %s", run,
                  describe_frames(&notes->at_ceiling, &pool), scene->def.auto_substeps.max,
                  notes->micro_steps_needed, harm, ceiling_advice(notes, &scene->def, &pool));
    pool_release(&pool);
}

void run_notes_print(const run_notes *notes, const loaded_scene *scene)
{
    asset_pool pool = {0};
    if (notes->capped.count > 0)
        print_warning("%.3f s was discarded, in %s. %s", notes->discarded_time,
                      describe_frames(&notes->capped, &pool),
                      run_notes_cap_advice(notes, scene, &pool));
    pool_release(&pool);
    if (notes->teleported.count > 0)
        run_notes_print_teleports(notes, "");
    if (notes->at_ceiling.count > 0)
        run_notes_print_ceiling(notes, scene, "");
}
