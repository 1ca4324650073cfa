#include "timeline.h"

#include "cli/console/message.h"
#include "cli/console/text_builder.h"

#include <math.h>

#define AT(member) offsetof(timeline_options, member)

static const double DEFAULT_FPS = 60;

const option TIMELINE_OPTIONS[] = {
    {"--fps", "N", OPTION_NUMBER, AT(fps), .help = "Frames a second. Default for simulate: 60",
     .min = MIN_FPS, .max = MAX_FPS},
    {"--seconds", "S", OPTION_NUMBER, AT(seconds),
     .help = "How long to play, before --time-scale. Default: the clip's length", .min = 0,
     .max = MAX_SECONDS},
    {"--jitter", "PERCENT", OPTION_NUMBER, AT(jitter),
     .help = "Makes each frame up to this much longer or shorter, by --seed", .min = 0, .max = 99},
    {"--hitch", "SECONDS", OPTION_NUMBER, AT(hitch),
     .help = "Now and then, a frame lasts this long", .min = 0.001, .max = 3600},
    {"--hitch-every", "SECONDS", OPTION_NUMBER, AT(hitch_every),
     .help = "The time between hitches. Default: 1", .min = 0.001, .max = MAX_SECONDS},
    {"--frame-times", "FILE", OPTION_TEXT, AT(frame_times), .reads = true,
     .help = "Plays frames as captured from a game: one length in seconds on each line, and 0 "
             "for a pause; or the CSV of PresentMon, Unreal, MangoHud or Fraps"},
    {0},
};

bool timeline_options_check(const timeline_options *options)
{
    return options->hitch.given || !options->hitch_every.given ||
           FAIL("--hitch-every spaces hitches, but there are none. Add --hitch SECONDS");
}

frame_rate frame_rate_from_options(const timeline_options *options, double clip_length,
                                   number_option seed)
{
    return (frame_rate){
        .fps = number_or(options->fps, DEFAULT_FPS),
        .jitter = options->jitter.value,
        .hitch = options->hitch.value,
        .hitch_every = number_or(options->hitch_every, 1),
        .seed = (int32_t)seed.value,
        .seconds = number_or(options->seconds, clip_length),
    };
}

bool frame_rate_capture(frame_rate *rate, const timeline_options *options, frame_times *times)
{
    *rate = (frame_rate){.captured = times, .seconds = number_or(options->seconds, INFINITY)};
    return frame_times_read(options->frame_times, times);
}

bool frame_rate_check(const frame_rate *rate)
{
    if (rate->captured)
        return true;
    double fps = rate->fps + (rate->hitch > 0 ? 1 / (rate->hitch + rate->hitch_every) : 0);
    if (rate->seconds <= MAX_SECONDS && round(fps * rate->seconds) <= MAX_FRAMES)
        return true;
    return FAIL("%g s at %g fps passes the limit of %d frames or %.0f s. Give fewer --seconds",
                rate->seconds, rate->fps, MAX_FRAMES, MAX_SECONDS);
}

const char *frame_rate_name(const frame_rate *rate, asset_pool *pool)
{
    if (rate->captured)
        return "captured";
    return pool_format(pool, "%g%s%s", rate->fps, rate->jitter > 0 ? " uneven" : "",
                       rate->hitch > 0 ? " hitching" : "");
}

timeline_options frame_rate_options(const frame_rate *rate)
{
    return (timeline_options){
        .fps = {!rate->captured, rate->fps},
        .seconds = {isfinite(rate->seconds), rate->seconds},
        .jitter = {rate->jitter > 0, rate->jitter},
        .hitch = {rate->hitch > 0, rate->hitch},
        .hitch_every = {rate->hitch > 0, rate->hitch_every},
        .frame_times = rate->captured ? rate->captured->path : NULL,
    };
}

/// -1 to 1, and the same on every platform: SplitMix64's mixer.
static double noise(int32_t seed, size_t frame)
{
    uint64_t bits = (((uint64_t)(uint32_t)seed << 32) + frame + 1) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return (double)((bits ^ (bits >> 31)) >> 11) * 0x1p-52 - 1;
}

static double next_uneven_length(timeline *line)
{
    const frame_rate *rate = line->rate;
    if (rate->captured)
        return rate->captured->lengths[line->frame];
    if (rate->hitch > 0 && line->time >= line->last_hitch + rate->hitch_every - 1e-9) {
        line->last_hitch = line->time + rate->hitch;
        return rate->hitch;
    }
    return (1 + rate->jitter / 100 * noise(rate->seed, line->frame)) / rate->fps;
}

bool timeline_next(timeline *line)
{
    const frame_rate *rate = line->rate;
    if (!rate->captured && rate->jitter == 0 && rate->hitch == 0) {
        if ((double)line->frame >= round(rate->fps * rate->seconds))
            return false;
        line->delta_time = 1 / rate->fps;
        line->time = (double)++line->frame / rate->fps;
        return true;
    }
    if (rate->captured && line->frame == rate->captured->count)
        return false;
    double length = next_uneven_length(line);
    if (line->time + length / 2 > rate->seconds)
        return false;
    line->frame += 1;
    line->delta_time = length;
    line->time += length;
    return true;
}
