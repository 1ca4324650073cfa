#include "bake_clip.h"

#include "authoring/motion/pose_recording.h"
#include "cli/console/message.h"
#include "cli/play/run_notes.h"
#include "config/text.h"
#include "formats/io/asset_limits.h"
#include "formats/model/root_motion.h"

#include <math.h>
#include <stdlib.h>

/// Degrees by which a clip's own ends may differ before its loop visibly jumps.
static const double SEAM_WARNING_ANGLE = 1;

/// A bone whose offset or scale changes by less than this share of it has not really changed.
static const double SOLVER_ROUNDING = 2e-5;

typedef struct clip_baker {
    const loaded_scene *scene;
    const bake_plan *plan;
    progress_bar *progress;
    scene_player player;
    run_notes notes;
    double
        laps_ahead; ///< Whole laps added to every time, so that a loop's lead-in is not before 0.
    double time;    ///< Of the last frame played.
    bool *keyed;    ///< PATH_COUNT for each node: whether the clip has that channel.
    bool *swaying;  ///< For each node.
    local_transform *pose, *other_pose;
    asset_pool pool;
} clip_baker;

/// Seconds from frame 0.
static double key_time(const bake_plan *plan, double frame)
{
    return frame == plan->last_frame ? plan->length : frame * plan->frame_time;
}

/// Frames before 0 are the lead-in.
static bool play_frame(clip_baker *baker, int64_t frame)
{
    const bake_plan *plan = baker->plan;
    double time =
        fmax(0, plan->start + key_time(plan, (double)frame + baker->laps_ahead * plan->last_frame));
    bool is_short = frame == plan->last_frame || (baker->time == 0 && plan->lead_frames > 0);
    double delta_time = is_short ? time - baker->time : plan->frame_time;
    if (frame == -(int64_t)plan->lead_frames)
        delta_time = 0;
    baker->time = time;
    if (!player_play(&baker->player, time * scene_clip_speed(baker->scene), delta_time))
        return false;
    if (frame >= 0 && frame <= plan->last_frame)
        run_notes_add(&baker->notes, &baker->player, (size_t)frame, key_time(plan, (double)frame));
    progress_advance(baker->progress);
    return true;
}

static bool store(clip_baker *baker, pose_recording *recording, uint32_t frame,
                  const local_transform *pose)
{
    recording->times[frame] = key_time(baker->plan, frame);
    if (pose_recording_store(recording, frame, pose))
        return true;
    progress_clear(baker->progress);
    return FAIL("%s: %u frames of these bones pass the limit of %d numbers in a clip. Bake a "
                "shorter range with --seconds, or lower --fps",
                baker->scene->model->path, recording->frame_count, ASSET_MAX_KEY_NUMBERS);
}

static void begin_recording(const clip_baker *baker, pose_recording *recording, yure_arena *arena,
                            bool swaying_only)
{
    pose_recording_init(recording, arena, baker->plan->last_frame + 1);
    for (int32_t node = 0; node < (int32_t)baker->scene->model->skeleton.node_count; ++node)
        for (model_path path = 0; path < PATH_COUNT; ++path)
            if (baker->swaying[node] || (!swaying_only && baker->keyed[node * PATH_COUNT + path]))
                pose_recording_add_track(recording, node, path);
}

/// For a translation or a scale.
static bool stays_at_rest(const recorded_track *track, uint32_t frame_count,
                          const local_transform *rest)
{
    if (!track->values)
        return track_is_at_rest(track, rest);
    dvec3 value = track->path == PATH_SCALE ? rest->scale : rest->translation;
    for (size_t frame = 0; frame < frame_count; ++frame)
        if (dvec3_distance(dvec3_from_floats(track->values + 3 * frame), value) >
            SOLVER_ROUNDING * dvec3_length(value))
            return false;
    return true;
}

/// A chain mostly only turns, but links move its root, and jiggle moves and scales its bones.
static void drop_unused_tracks(const clip_baker *baker, pose_recording *recording)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < recording->track_count; ++i) {
        const recorded_track *track = &recording->tracks[i];
        if (track->path == PATH_ROTATION || baker->keyed[track->node * PATH_COUNT + track->path] ||
            !stays_at_rest(track, recording->frame_count,
                           &baker->scene->model->skeleton.nodes[track->node].rest))
            recording->tracks[kept++] = *track;
    }
    recording->track_count = kept;
}

static bool record_range(clip_baker *baker, pose_recording *recording)
{
    for (uint32_t frame = 0; frame <= baker->plan->last_frame; ++frame)
        if (!play_frame(baker, frame) || !store(baker, recording, frame, baker->player.swayed))
            return false;
    return true;
}

/// The player's pose without the root motion of earlier laps.
static const local_transform *pose_in_first_lap(clip_baker *baker, double laps)
{
    const clip_playback *playback = &baker->scene->playback;
    for (uint32_t i = 0; i < playback->root_count; ++i)
        root_motion_carry(&playback->roots[i], -laps,
                          &baker->player.swayed[playback->roots[i].node]);
    return baker->player.swayed;
}

static void blend_swaying(const clip_baker *baker, const local_transform *next_lap, double progress)
{
    double share = 1 - progress * progress * (3 - 2 * progress);
    for (uint32_t i = 0; i < baker->scene->model->skeleton.node_count; ++i) {
        local_transform *local = &baker->pose[i];
        if (baker->swaying[i])
            *local =
                (local_transform){dvec3_lerp(local->translation, next_lap[i].translation, share),
                                  dquat_slerp(local->rotation, next_lap[i].rotation, share),
                                  dvec3_lerp(local->scale, next_lap[i].scale, share)};
    }
}

/// The loop starts as the next lap does, and fades into the kept one. So its end leads into its
/// start just as one lap led into the next, in speed as well as in pose.
static bool record_loop(clip_baker *baker, pose_recording *recording)
{
    const bake_plan *plan = baker->plan;
    pose_recording lap;
    yure_arena scratch = asset_arena();
    begin_recording(baker, &lap, &scratch, true);
    bool recorded = true;
    for (uint32_t frame = 0; recorded && frame <= plan->last_frame; ++frame)
        recorded = play_frame(baker, frame) &&
                   store(baker, &lap, frame, pose_in_first_lap(baker, baker->laps_ahead));
    for (uint32_t frame = 0; recorded && frame <= plan->last_frame; ++frame) {
        playback_sample(&baker->scene->playback,
                        (plan->start + key_time(plan, frame)) * scene_clip_speed(baker->scene),
                        baker->pose);
        pose_recording_fetch(&lap, frame, baker->pose);
        if (frame < plan->blend_frames) {
            // The next lap's frame 0 is the kept lap's last, which is played and taken back
            // already.
            recorded = frame == 0 || play_frame(baker, (int64_t)plan->last_frame + frame);
            double laps = frame == 0 ? 1 : baker->laps_ahead + 1;
            blend_swaying(baker, pose_in_first_lap(baker, laps),
                          (double)frame / plan->blend_frames);
        }
        recorded = recorded && store(baker, recording, frame, baker->pose);
    }
    yure_arena_release(&scratch);
    return recorded;
}

static void warn_of_open_seam(const clip_baker *baker)
{
    const clip_playback *playback = &baker->scene->playback;
    const asset_model *model = playback->model;
    const model_clip *clip = &model->clips[playback->clip];
    playback_sample(playback, clip->start, baker->pose);
    playback_sample(playback, clip->end, baker->other_pose);
    for (uint32_t i = 0; i < playback->root_count; ++i)
        root_motion_carry(&playback->roots[i], 1, &baker->pose[playback->roots[i].node]);
    double widest = 0;
    const char *bone = NULL;
    for (uint32_t i = 0; i < model->skeleton.node_count; ++i) {
        double angle = dquat_angle(baker->pose[i].rotation, baker->other_pose[i].rotation) /
                       RADIANS_PER_DEGREE;
        if (!baker->swaying[i] && angle > widest) {
            widest = angle;
            bone = model->skeleton.nodes[i].name;
        }
    }
    if (widest > SEAM_WARNING_ANGLE)
        print_warning("%s: \"%s\" does not end as it starts: \"%s\" is %.1f degrees off. The sway "
                      "loops, but the body will jump there",
                      model->path, yure_show(clip->name).text, yure_show(bone).text, widest);
}

static void prepare(clip_baker *baker)
{
    const loaded_scene *scene = baker->scene;
    const asset_model *model = scene->model;
    const model_clip *clip = &model->clips[baker->plan->clip];
    baker->keyed = pool_alloc(&baker->pool, model->skeleton.node_count, PATH_COUNT * sizeof(bool));
    baker->swaying = pool_alloc(&baker->pool, model->skeleton.node_count, sizeof(bool));
    baker->pose = pool_alloc(&baker->pool, model->skeleton.node_count, sizeof *baker->pose);
    baker->other_pose = pool_alloc(&baker->pool, model->skeleton.node_count, sizeof *baker->pose);
    for (uint32_t i = 0; i < clip->channel_count; ++i)
        baker->keyed[clip->channels[i].node * PATH_COUNT + clip->channels[i].path] = true;
    for (uint32_t i = 0; i < model->constraint_count; ++i)
        baker->keyed[model->constraints[i].node * PATH_COUNT + PATH_ROTATION] = true;
    for (uint32_t i = 0; i < scene->info.written_bone_count; ++i)
        baker->swaying[scene->info.written_bones[i]] = true;
    if (baker->plan->seamless)
        baker->laps_ahead = ceil((double)baker->plan->lead_frames / baker->plan->last_frame);
}

static bool record(clip_baker *baker, pose_recording *recording)
{
    if (!player_start(&baker->player, baker->scene))
        return false;
    baker->player.keep_all_time = true;
    for (int64_t frame = -(int64_t)baker->plan->lead_frames; frame < 0; ++frame)
        if (!play_frame(baker, frame))
            return false;
    return baker->plan->seamless ? record_loop(baker, recording) : record_range(baker, recording);
}

bool bake_clip(loaded_scene *scene, const bake_plan *plan, const char *name, progress_bar *progress,
               baked_clip *baked)
{
    scene_set_clip(scene, plan->clip);
    clip_baker baker = {.scene = scene, .plan = plan, .progress = progress};
    prepare(&baker);
    pose_recording recording;
    begin_recording(&baker, &recording, &scene->model->arena, false);
    bool recorded = record(&baker, &recording);
    progress_clear(progress);
    if (recorded) {
        run_notes_print(&baker.notes, scene);
        if (plan->seamless)
            warn_of_open_seam(&baker);
        drop_unused_tracks(&baker, &recording);
        *baked = (baked_clip){
            .source_clip = plan->clip,
            .source_loops = scene->playback.loop,
            .source_start = plan->start * scene_clip_speed(scene),
            .source_speed = scene_clip_speed(scene),
            .times = recording.times,
            .frame_count = recording.frame_count,
        };
        baked->clip = model_add_clip(scene->model, name);
        pose_recording_finish(&recording, &scene->model->clips[baked->clip]);
    }
    player_stop(&baker.player);
    pool_release(&baker.pool);
    return recorded;
}
