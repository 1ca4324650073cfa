#include "profile.h"

#include "cli/console/message.h"
#include "cli/console/output_file.h"
#include "formats/io/wall_clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ZONE_DEPTH = 32, MAX_ZONE_TOTALS = 64, MAX_TRACE_EVENTS = 2000000 };

static const output_kind TRACE = {"a trace of yure",
                                  .opening = "{\"displayTimeUnit\"*\"args\":{\"name\":\"yure\"}*"};

const option PROFILE_OPTIONS[] = {
    {"--stats", NULL, OPTION_FLAG, offsetof(profile_options, stats),
     .help = "Prints counters, timings and the real-time factor on standard error"},
    {"--trace", "FILE.json", OPTION_TEXT, offsetof(profile_options, trace), .writes = &TRACE,
     .help = "Writes the solver's zones as a Chrome trace, for Perfetto or chrome://tracing"},
    {0},
};

typedef struct zone_span {
    const char *name;
    int depth;
    double start, end; ///< Seconds since the profile began.
} zone_span;

typedef struct zone_total {
    const char *name;
    int depth;
    uint64_t calls;
    double seconds;
} zone_total;

typedef struct counter_totals {
    uint64_t frames, steps, stepless_frames, capped_frames, trial_frames, teleports;
    uint64_t contacts, link_sweeps, resting_particles, ceiling_frames;
    uint32_t most_steps, micro_steps;
    double link_residual, discarded, simulated, solving, slowest_frame;
} counter_totals;

struct run_profile {
    bool stats;
    double origin;
    counter_totals totals;
    yure_counters last;
    zone_total zones[MAX_ZONE_TOTALS];
    size_t zone_count;

    // A frame's spans are written after it, so that writing is not timed.
    zone_span *spans;
    size_t span_count, span_capacity;
    size_t open[MAX_ZONE_DEPTH];
    int depth;

    output_file trace;
    int track;
    size_t event_count;
};

bool profile_start(const profile_options *options, run_profile **profile)
{
    *profile = NULL;
    if (!options->stats && !options->trace)
        return true;
    run_profile *made = *profile = asset_alloc(1, sizeof *made);
    made->stats = options->stats;
    made->origin = wall_seconds();
    if (!options->trace)
        return true;
    if (!output_open(&made->trace, options->trace))
        return false;
    fputs("{\"displayTimeUnit\": \"ns\", \"traceEvents\": [\n"
          "{\"ph\":\"M\",\"pid\":1,\"tid\":0,\"ts\":0,\"name\":\"process_name\","
          "\"args\":{\"name\":\"yure\"}}",
          made->trace.stream);
    return true;
}

void profile_name_run(run_profile *profile, const char *name)
{
    if (profile && profile->trace.stream)
        fprintf(profile->trace.stream,
                ",\n{\"ph\":\"M\",\"pid\":1,\"tid\":%d,\"ts\":0,\"name\":\"thread_name\","
                "\"args\":{\"name\":\"%s\"}}",
                ++profile->track, name);
}

static void begin_zone(void *user, const char *name)
{
    run_profile *profile = user;
    int depth = profile->depth++;
    if (depth >= MAX_ZONE_DEPTH)
        return;
    if (profile->span_count == profile->span_capacity)
        profile->spans = asset_grow(profile->spans, profile->span_capacity++, sizeof(zone_span));
    profile->open[depth] = profile->span_count;
    profile->spans[profile->span_count++] =
        (zone_span){name, depth, wall_seconds() - profile->origin, 0};
}

static void end_zone(void *user, const char *name)
{
    (void)name;
    run_profile *profile = user;
    if (--profile->depth < MAX_ZONE_DEPTH)
        profile->spans[profile->open[profile->depth]].end = wall_seconds() - profile->origin;
}

/// Totals are listed as a tree, depth first. `path` holds those of the spans around this one.
static void count_span(run_profile *profile, const zone_span *span, size_t path[MAX_ZONE_DEPTH])
{
    zone_total *zones = profile->zones;
    size_t i = span->depth == 0 ? 0 : path[span->depth - 1] + 1;
    while (i < profile->zone_count && zones[i].depth >= span->depth &&
           (zones[i].depth > span->depth || strcmp(zones[i].name, span->name) != 0))
        ++i;
    path[span->depth] = i;
    if (i >= profile->zone_count || zones[i].depth != span->depth) {
        if (profile->zone_count == MAX_ZONE_TOTALS)
            return;
        memmove(&zones[i + 1], &zones[i], (profile->zone_count++ - i) * sizeof *zones);
        zones[i] = (zone_total){span->name, span->depth, 0, 0};
    }
    zones[i].calls += 1;
    zones[i].seconds += span->end - span->start;
}

static void count_frame(counter_totals *totals, const yure_counters *frame, double seconds)
{
    totals->frames += 1;
    totals->steps += frame->steps;
    totals->stepless_frames += frame->steps == 0;
    totals->capped_frames += frame->hit_substep_cap;
    totals->trial_frames += frame->looked_ahead;
    totals->teleports += frame->teleported;
    totals->contacts += frame->contacts;
    totals->link_sweeps += frame->link_sweeps;
    totals->resting_particles += frame->resting_particles;
    totals->ceiling_frames += frame->hit_micro_step_ceiling;
    if (frame->steps > totals->most_steps)
        totals->most_steps = frame->steps;
    if (frame->micro_steps > totals->micro_steps)
        totals->micro_steps = frame->micro_steps;
    totals->link_residual = fmax(totals->link_residual, frame->link_residual);
    totals->discarded += frame->discarded_time;
    totals->solving += seconds;
    totals->slowest_frame = fmax(totals->slowest_frame, seconds);
}

static void trace_frame(run_profile *profile, double start)
{
    FILE *stream = profile->trace.stream;
    if (!stream || profile->event_count > MAX_TRACE_EVENTS)
        return;
    for (size_t i = 0; i < profile->span_count; ++i) {
        const zone_span *span = &profile->spans[i];
        fprintf(stream,
                ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":%d,\"ts\":%.3f,\"dur\":%.3f,\"name\":\"%s\"}",
                profile->track, span->start * 1e6, (span->end - span->start) * 1e6, span->name);
    }
    fprintf(stream,
            ",\n{\"ph\":\"C\",\"pid\":1,\"tid\":%d,\"ts\":%.3f,\"name\":\"Yure_Counters\","
            "\"args\":{\"steps\":%u,\"contacts\":%u,\"micro_steps\":%u}}",
            profile->track, start * 1e6, profile->last.steps, profile->last.contacts,
            profile->last.micro_steps);
    profile->event_count += profile->span_count + 1;
    if (profile->event_count > MAX_TRACE_EVENTS)
        print_warning("%s: the trace ends at its limit of %d events. Trace fewer --seconds",
                      profile->trace.path, MAX_TRACE_EVENTS);
}

yure_result profile_evaluate(run_profile *profile, yure_node *node, yure_frame *frame,
                             yure_error *error)
{
    if (!profile)
        return yure_node_evaluate(node, frame, error);
    frame->user = profile;
    frame->begin_zone = begin_zone;
    frame->end_zone = end_zone;
    profile->span_count = 0;
    yure_counters before;
    yure_node_get_counters(node, &before, sizeof before);

    double start = wall_seconds();
    yure_result result = yure_node_evaluate(node, frame, error);
    double seconds = wall_seconds() - start;

    yure_node_get_counters(node, &profile->last, sizeof profile->last);
    trace_frame(profile, start - profile->origin);
    // The start and pauses simulate no time, so they would only blur the averages.
    if (frame->delta_time > 0) {
        count_frame(&profile->totals, &profile->last, seconds);
        profile->totals.simulated += profile->last.time - before.time;
        size_t path[MAX_ZONE_DEPTH] = {0};
        for (size_t i = 0; i < profile->span_count; ++i)
            count_span(profile, &profile->spans[i], path);
    }
    return result;
}

static void print_count(const char *name, uint64_t count)
{
    fprintf(stderr, "  %-34s %12llu\n", name, (unsigned long long)count);
}

static void print_amount(const char *name, double amount, const char *unit)
{
    fprintf(stderr, "  %-34s %12.3f%s\n", name, amount, unit);
}

static void print_counters(const counter_totals *totals, const yure_counters *last, double frames)
{
    fprintf(stderr, "Counters\n  %-34s %12s\n", "back end", yure_simd_name(last->simd));
    print_count("particles", last->particles);
    print_count("colliders", last->colliders);
    print_count("forces", last->forces);
    print_count("bytes of the node", last->bytes);
    print_count("frames", totals->frames);
    print_count("  with no step", totals->stepless_frames);
    print_count("  that looked ahead", totals->trial_frames);
    print_count("  that hit the substep cap", totals->capped_frames);
    print_count("  that hit the micro-step ceiling", totals->ceiling_frames);
    print_count("steps", totals->steps);
    print_count("  most in a frame", totals->most_steps);
    print_count("  most micro-steps in one", totals->micro_steps);
    print_amount("discarded time", totals->discarded, " s");
    print_count("teleports", totals->teleports);
    print_count("contacts", totals->contacts);
    print_count("link sweeps", totals->link_sweeps);
    fprintf(stderr, "  %-34s %12.3g\n", "largest link residual", totals->link_residual);
    print_amount("resting particles, on average", (double)totals->resting_particles / frames, "");
}

static void print_stats(const run_profile *profile)
{
    const counter_totals *totals = &profile->totals;
    double frames = fmax(1, (double)totals->frames), solving = fmax(totals->solving, 1e-9);
    fflush(stdout);
    print_counters(totals, &profile->last, frames);
    fputs("Timings, with the cost of the zones themselves\n", stderr);
    print_amount("simulated time", totals->simulated, " s");
    print_amount("solver time", totals->solving * 1e3, " ms");
    print_amount("  per frame", totals->solving * 1e6 / frames, " us");
    print_amount("  slowest frame", totals->slowest_frame * 1e6, " us");
    fprintf(stderr, "  %-34s %12.0f x\n", "real-time factor", totals->simulated / solving);
    fprintf(stderr, "%-36s %12s %12s %7s\n", "Zones", "calls", "us a frame", "share");
    for (size_t i = 0; i < profile->zone_count; ++i) {
        const zone_total *zone = &profile->zones[i];
        int indent = 2 + 2 * zone->depth;
        fprintf(stderr, "%*s%-*s %12llu %12.3f %6.1f%%\n", indent, "", 36 - indent, zone->name,
                (unsigned long long)zone->calls, zone->seconds * 1e6 / frames,
                100 * zone->seconds / solving);
    }
}

bool profile_finish(run_profile *profile)
{
    if (profile && profile->stats)
        print_stats(profile);
    if (!profile || !profile->trace.stream)
        return true;
    fputs("\n]}\n", profile->trace.stream);
    return output_commit(&profile->trace);
}

void profile_destroy(run_profile *profile)
{
    if (!profile)
        return;
    output_discard(&profile->trace);
    free(profile->spans);
    free(profile);
}
