#include "comparison.h"

#include "formats/io/json_values.h"

/// Keys are only ever added, so this changes only if one must change its meaning.
enum { RESULTS_VERSION = 1 };

static void set_moment(json_t *object, peak worst)
{
    bool known = !isnan(worst.value);
    json_object_set_new(object, "time", known ? json_real(worst.at.time) : json_null());
    json_object_set_new(object, "frame",
                        known ? json_integer((json_int_t)worst.at.frame) : json_null());
    json_object_set_new(object, "bone", json_from_text(worst.bone));
}

static json_t *row_chain_to_json(const char *name, const chain_measures *measures)
{
    json_t *chain = json_pack("{s:o}", "name", json_from_text(name));
    for (measure kind = 0; kind < MEASURE_COUNT; ++kind)
        json_object_set_new(chain, MEASURES[kind].key, json_from_measure(measures->of[kind].value));
    set_moment(chain, measures->of[MEASURE_DRIFT]);
    return chain;
}

static json_t *cuts_to_json(const comparison *results, const comparison_row *row)
{
    json_t *list = json_array();
    for (size_t i = 0; i < row->cut_count; ++i) {
        const cut_place *place = &row->cuts[i];
        json_t *object = json_pack("{s:o, s:f, s:f}", "chain",
                                   json_from_text(results->layout.chains[place->chain].name),
                                   MEASURES[MEASURE_CUT].key, place->depth.value,
                                   MEASURES[MEASURE_CUT_FRAMES].key, place->share);
        set_moment(object, place->depth);
        json_array_append_new(list, object);
    }
    return list;
}

static json_t *row_to_json(const comparison *results, const comparison_row *row)
{
    bool played = row->mode != MODE_RECORDED, regular = played && !row->rate.captured;
    json_t *object =
        json_pack("{s:s, s:o, s:b, s:o, s:o, s:o, s:I, s:I, s:o, s:o, s:o}", "mode",
                  mode_name(row->mode), "rate", json_from_text(row->rate_name), "gated", row->gated,
                  "fps", json_from_measure(regular ? row->rate.fps : NAN), "jitter_percent",
                  json_from_measure(regular ? row->rate.jitter : NAN), "hitch_seconds",
                  json_from_measure(regular ? row->rate.hitch : NAN), "frames",
                  (json_int_t)row->frames, "steps", (json_int_t)row->steps, "discarded_seconds",
                  json_from_measure(played ? row->notes.discarded_time : NAN), "teleports",
                  played ? json_integer((json_int_t)row->notes.teleported.count) : json_null(),
                  "ceiling_frames",
                  played ? json_integer((json_int_t)row->notes.at_ceiling.count) : json_null());
    for (measure kind = 0; kind < MEASURE_COUNT; ++kind)
        json_object_set_new(object, MEASURES[kind].key,
                            json_from_measure(row_worst(results, row, YURE_NONE, kind).value));
    json_t *chains = json_array();
    for (uint32_t i = 0; i < results->layout.chain_count; ++i)
        json_array_append_new(chains,
                              row_chain_to_json(results->layout.chains[i].name, &row->chains[i]));
    json_object_set_new(object, "replay", json_from_text(row->replay));
    json_object_set_new(object, "chains", chains);
    json_object_set_new(object, "cuts", cuts_to_json(results, row));
    return object;
}

static json_t *chain_to_json(const comparison *results, uint32_t index)
{
    const sway_layout *layout = &results->layout;
    const chain_summary *summary = &results->chains[index];
    json_t *calmer = summary->calmer.found
                         ? json_pack("{s:f, s:f, s:f}", "damping", summary->calmer.damping,
                                     "stiffness", summary->calmer.stiffness, "chaos_floor_percent",
                                     summary->calmer.chaos_floor.value)
                         : json_null();
    json_t *chain = json_pack(
        "{s:o, s:o, s:o, s:s, s:o, s:o, s:o}", "name", json_from_text(layout->chains[index].name),
        "length", json_from_measure(layout->chains[index].length), "measured_bones", json_array(),
        "verdict", verdict_name(summary->verdict), "advice", json_from_text(summary->advice),
        "chaos_floor_percent", json_from_measure(summary->chaos_floor.value), "calmer", calmer);
    for (measure kind = 0; kind < MEASURE_COUNT; ++kind) {
        peak worst = mode_worst(results, comparison_own_mode(results), (int32_t)index, kind);
        json_object_set_new(chain, MEASURES[kind].key, json_from_measure(worst.value));
    }
    json_object_set_new(chain, "unswayed_drift_percent",
                        json_from_measure(unswayed_worst(results, index, MEASURE_DRIFT).value));
    json_object_set_new(chain, "unswayed_judder",
                        json_from_measure(unswayed_worst(results, index, MEASURE_JUDDER).value));
    return chain;
}

static json_t *baseline_to_json(const baseline_distance *chain)
{
    json_t *object = json_pack("{s:o, s:o}", "name", json_from_text(chain->chain),
                               "distance_percent", json_from_measure(chain->distance.value));
    set_moment(object, chain->distance);
    return object;
}

static json_t *failure_to_json(const gate_check *check)
{
    json_t *object = json_pack("{s:s, s:o, s:o, s:o, s:f}", "gate", check->gate, "chain",
                               json_from_text(check->chain), "rate",
                               json_from_text(check->row ? check->row->rate_name : NULL), "value",
                               json_from_measure(check->found.value), "limit", check->limit);
    set_moment(object, check->found);
    json_object_set_new(object, "message", json_from_text(check->message));
    json_object_set_new(object, "replay", json_from_text(check->replay));
    return object;
}

static json_t *scene_to_json(const comparison *results)
{
    const loaded_scene *scene = results->scene;
    if (results->recordings)
        return json_null();
    return json_pack("{s:o, s:o, s:f, s:i}", "model", json_from_text(results->model_file), "clip",
                     json_from_text(scene_clip_name(scene)), "target_framerate",
                     scene_step_rate(scene), "max_substeps", scene->settings.max_substeps);
}

static json_t *limits_to_json(const gate_limits *limits)
{
    json_t *object = json_object();
    for (measure kind = 0; kind < MEASURE_COUNT; ++kind)
        if (MEASURES[kind].gate)
            json_object_set_new(object, MEASURES[kind].gate, json_from_measure(limits->of[kind]));
    json_object_set_new(object, "discarded", json_from_measure(limits->discarded));
    json_object_set_new(object, "baseline", json_from_measure(limits->baseline));
    return object;
}

static json_t *advice_to_json(const comparison *results)
{
    json_t *list = json_array();
    for (const shared_advice *each = results->advice;
         each < results->advice + results->advice_count; ++each)
        json_array_append_new(
            list, json_pack("{s:s, s:o, s:o}", "verdict", verdict_name(each->verdict), "subject",
                            json_from_text(each->subject), "text", json_from_text(each->text)));
    return list;
}

json_t *comparison_to_json(const comparison *results)
{
    json_t *chains = json_array(), *rows = json_array();
    json_t *baseline = json_array(), *failures = json_array();
    for (uint32_t i = 0; i < results->layout.chain_count; ++i)
        json_array_append_new(chains, chain_to_json(results, i));
    for (uint32_t i = 0; i < results->layout.end_count; ++i) {
        const sway_point *end = &results->layout.points[results->layout.ends[i]];
        if (!end->is_tip || end->parent != YURE_NONE)
            json_array_append_new(
                json_object_get(json_array_get(chains, end->chain), "measured_bones"),
                json_from_text(end->name));
    }
    for (size_t i = 0; i < results->row_count; ++i)
        json_array_append_new(rows, row_to_json(results, &results->rows[i]));
    for (size_t i = 0; i < results->baseline_count; ++i)
        json_array_append_new(baseline, baseline_to_json(&results->baseline[i]));
    for (size_t i = 0; i < results->check_count; ++i)
        if (results->checks[i].failed)
            json_array_append_new(failures, failure_to_json(&results->checks[i]));

    const char *simd = results->recordings ? NULL : yure_simd_name(results->simd);
    return json_pack("{s:i, s:s, s:b, s:I, s:o, s:o, s:o, s:o, s:f, s:o, s:o, s:o, s:o, s:o, s:o}",
                     "version", RESULTS_VERSION, "yure", yure_version(), "passed",
                     results->failure_count == 0, "checks", (json_int_t)results->check_count,
                     "title", json_from_text(results->title), "method",
                     json_from_text(results->method), "simd", json_from_text(simd), "scene",
                     scene_to_json(results), "seconds", results->end - results->start, "chains",
                     chains, "advice", advice_to_json(results), "rows", rows, "baseline", baseline,
                     "limits", limits_to_json(&results->limits), "failures", failures);
}
