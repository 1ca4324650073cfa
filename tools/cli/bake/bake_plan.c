#include "bake_clip.h"
#include "cli/console/message.h"
#include "config/text.h"
#include "formats/io/asset_limits.h"

#include <float.h>
#include <math.h>

/// A seamless loop plays this long before the lap that is kept, so that the sway is under way.
static const double SETTLING_SECONDS = 5;
/// The most of a lap's start over which its end is faded out.
static const double BLEND_SECONDS = 1;
static const double LONGEST_SECONDS = 100000;

static bool check_length(const loaded_scene *scene, int32_t clip, double seconds, double fps)
{
    return (seconds <= LONGEST_SECONDS && seconds * fps < ASSET_MAX_FRAMES) ||
           FAIL(
               "%s: \"%s\": %g s at %g fps passes the limit of %d frames or %.0f s. Bake a shorter "
               "range with --seconds, or lower --fps",
               scene->model->path, yure_show(scene->model->clips[clip].name).text, seconds, fps,
               ASSET_MAX_FRAMES, LONGEST_SECONDS);
}

static bool plan_loop(const loaded_scene *scene, double fps, bake_plan *plan)
{
    const model_clip *clip = &scene->model->clips[plan->clip];
    double lap = (clip->end - clip->start) / scene_clip_speed(scene);
    if (!check_length(scene, plan->clip, lap + SETTLING_SECONDS, fps))
        return false;
    plan->seamless = true;
    plan->start = clip->start / scene_clip_speed(scene);
    plan->last_frame = (uint32_t)fmax(1, round(lap * fps));
    plan->frame_time = lap / plan->last_frame;
    plan->length = lap;
    plan->lead_frames = (uint32_t)ceil(SETTLING_SECONDS * fps);
    plan->blend_frames = (uint32_t)fmin(plan->last_frame, ceil(BLEND_SECONDS * fps));
    return true;
}

bool bake_plan_clip(const loaded_scene *scene, int32_t clip, const bake_range *range,
                    bake_plan *plan)
{
    const model_clip *source = &scene->model->clips[clip];
    double fps = number_or(range->fps, 60);
    *plan = (bake_plan){.clip = clip, .start = range->from.value, .frame_time = 1 / fps};
    if (range->to.given && range->seconds.given)
        return FAIL("--to and --seconds each end the range. Leave one out");
    bool is_whole = !range->from.given && !range->to.given && !range->seconds.given;
    if (scene->options->loop && is_whole && source->end > source->start &&
        scene_clip_speed(scene) > 0)
        return plan_loop(scene, fps, plan);

    double speed = scene_clip_speed(scene),
           clip_end = speed > 0 ? source->end / speed : source->end;
    double end =
        range->seconds.given ? plan->start + range->seconds.value : number_or(range->to, clip_end);
    if (end < plan->start && range->to.given)
        return FAIL("--from %g is after --to %g. Swap them", plan->start, end);
    if (end < plan->start)
        return FAIL(
            "%s: --from %g is after the end of \"%s\", at %g s. Start earlier, or give --seconds",
            scene->model->path, plan->start, yure_show(source->name).text, end);
    if (!check_length(scene, clip, end, fps))
        return false;
    plan->length =
        range->seconds.given ? round(range->seconds.value * fps) / fps : end - plan->start;
    // Key times are floats, so an end within their rounding of a frame is that frame.
    plan->last_frame = (uint32_t)fmax(0, ceil((plan->length - 4 * FLT_EPSILON * end) * fps));
    plan->lead_frames = (uint32_t)fmax(0, ceil(plan->start * fps - 1e-6));
    return true;
}

size_t bake_plan_frames(const bake_plan *plan)
{
    return (size_t)plan->lead_frames + plan->last_frame + 1 + plan->blend_frames;
}
