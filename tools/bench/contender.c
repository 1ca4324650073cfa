#include "contender.h"

#include "formats/io/wall_clock.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

static const yure_transform *pose_at(const bench_loop *loop, uint32_t frame)
{
    return loop->poses + (size_t)frame * loop->bone_count;
}

static yure_frame frame_for(const bench_contender *contender, uint32_t thread)
{
    yure_frame frame;
    yure_frame_init(&frame, sizeof frame);
    frame.settings = &contender->loop.settings;
    frame.bone_count = contender->loop.bone_count;
    frame.pose_space = contender->loop.pose_space;
    frame.scratch = contender->scratch[thread];
    frame.scratch_size = yure_node_scratch_size(contender->nodes[0]);
    return frame;
}

static bool evaluate(const bench_loop *loop, yure_node *node, yure_frame *frame, uint32_t index,
                     yure_error *error)
{
    frame->delta_time = loop->delta_times[index];
    frame->component = loop->components[index];
    return yure_node_evaluate(node, frame, error) == YURE_OK;
}

// Poses are copied this many bytes at a time, so that they are in cache, as an engine's just
// animated one is, and as the peers' bones are.
enum { BATCH_BYTES = 64 * 1024 };

static uint32_t frames_in_a_batch(const bench_loop *loop)
{
    return 1 + (uint32_t)(BATCH_BYTES / (loop->bone_count * sizeof *loop->poses));
}

// Changes a fresh copy of each pose in place, as engines do, and returns the seconds that the loop
// took, or a negative number on failure. With `frame_seconds`, it keeps each frame's least time.
static double play_alone(bench_contender *contender, double *frame_seconds, yure_error *error)
{
    const bench_loop *loop = &contender->loop;
    yure_frame frame = frame_for(contender, 0);
    double seconds = 0;
    for (uint32_t first = 0; first < loop->frame_count; first += frames_in_a_batch(loop)) {
        const uint32_t count = (uint32_t)fmin(frames_in_a_batch(loop), loop->frame_count - first);
        memcpy(contender->poses, pose_at(loop, first),
               (size_t)count * loop->bone_count * sizeof *loop->poses);
        const double batch_start = wall_seconds();
        for (uint32_t i = 0; i < count; ++i) {
            const double start = frame_seconds ? wall_seconds() : 0;
            frame.pose = frame.out_pose = contender->poses + (size_t)i * loop->bone_count;
            if (!evaluate(loop, contender->nodes[0], &frame, first + i, error))
                return -1;
            if (frame_seconds)
                frame_seconds[first + i] = fmin(frame_seconds[first + i], wall_seconds() - start);
        }
        seconds += wall_seconds() - batch_start;
    }
    return seconds;
}

typedef struct crowd_run {
    bench_contender *contender;
    uint32_t frames, timed_frames; // The timed ones come last.
    atomic_uint arrivals;
} crowd_run;

typedef struct crowd_share {
    crowd_run *run;
    uint32_t thread;
    double seconds;
    yure_error error;
} crowd_share;

// Spins, since waking a sleeping thread takes a good part of a frame.
static void meet(crowd_run *run, uint32_t *meetings)
{
    const uint32_t everyone = ++*meetings * run->contender->threads;
    atomic_fetch_add(&run->arrivals, 1);
    while (atomic_load(&run->arrivals) < everyone)
        sched_yield();
}

// As in a game, the animation writes every character's pose, and then each is changed in place.
// Only the second part is timed.
static void *play_share(void *argument)
{
    crowd_share *share = argument;
    const bench_contender *contender = share->run->contender;
    const bench_loop *loop = &contender->loop;
    const uint32_t first = contender->characters * share->thread / contender->threads;
    const uint32_t end = contender->characters * (share->thread + 1) / contender->threads;
    yure_frame frame = frame_for(contender, share->thread);
    uint32_t meetings = 0;
    for (uint32_t played = 0; played < share->run->frames; ++played) {
        const uint32_t now = contender->next_frame + played;
        for (uint32_t i = first; i < end; ++i)
            memcpy(contender->poses + (size_t)i * loop->bone_count,
                   pose_at(loop, (now + i) % loop->frame_count),
                   loop->bone_count * sizeof *loop->poses);
        meet(share->run, &meetings);
        const double start = wall_seconds();
        for (uint32_t i = first; i < end; ++i) {
            frame.pose = frame.out_pose = contender->poses + (size_t)i * loop->bone_count;
            evaluate(loop, contender->nodes[i], &frame, (now + i) % loop->frame_count,
                     &share->error);
        }
        meet(share->run, &meetings);
        if (played + share->run->timed_frames >= share->run->frames)
            share->seconds += wall_seconds() - start;
    }
    return NULL;
}

// Returns the seconds that the timed frames took, or a negative number on failure.
static double play_crowd(bench_contender *contender, uint32_t frames, uint32_t timed_frames,
                         yure_error *error)
{
    crowd_run run = {contender, frames, timed_frames, 0};
    crowd_share shares[BENCH_MOST_THREADS] = {{.run = &run}, {.run = &run, .thread = 1}};
    const bool has_second = contender->threads > 1;
    pthread_t second = {0};
    if (has_second && pthread_create(&second, NULL, play_share, &shares[1]) != 0) {
        snprintf(error->message, sizeof error->message, "cannot start a second thread");
        return -1;
    }
    play_share(&shares[0]);
    if (has_second)
        pthread_join(second, NULL);
    contender->next_frame += frames;
    *error = shares[shares[0].error.code == YURE_OK].error;
    return error->code == YURE_OK ? shares[0].seconds : -1;
}

static bool time_build(bench_contender *contender, yure_rig **rig, yure_error *error)
{
    const double start = wall_seconds();
    const bool built = yure_rig_create(contender->def, rig, error) == YURE_OK;
    contender->build_seconds = fmin(contender->build_seconds, wall_seconds() - start);
    return built;
}

// The particles that the step moves: one for each bone that it aims.
static uint32_t count_simulated(const yure_rig *rig)
{
    uint32_t count = 0;
    yure_particle_info particle;
    for (uint32_t i = 0; yure_rig_get_particle(rig, i, &particle, sizeof particle); ++i)
        count += particle.kind == YURE_PARTICLE_BONE || particle.kind == YURE_PARTICLE_TIP;
    return count;
}

bool bench_start(bench_contender *contender, asset_pool *pool, yure_error *error)
{
    const uint32_t settling_frames = 30; // until a crowd swings as widely as it will
    const bench_loop *loop = &contender->loop;
    contender->build_seconds = INFINITY;
    contender->nodes = pool_alloc(pool, contender->characters, sizeof(yure_node *));
    contender->poses = pool_alloc(
        pool,
        (size_t)(contender->characters > 1 ? contender->characters : frames_in_a_batch(loop)) *
            loop->bone_count,
        sizeof *contender->poses);
    contender->frame_seconds =
        pool_alloc(pool, loop->frame_count, sizeof *contender->frame_seconds);
    for (uint32_t i = 0; i < loop->frame_count; ++i)
        contender->frame_seconds[i] = INFINITY;
    if (!time_build(contender, &contender->rig, error))
        return false;
    if (contender->simulated_bones == 0)
        contender->simulated_bones = count_simulated(contender->rig);
    for (uint32_t i = 0; i < contender->characters; ++i)
        if (yure_node_create(contender->rig, NULL, &contender->nodes[i], error) != YURE_OK)
            return false;
    for (uint32_t i = 0; i < contender->threads; ++i)
        contender->scratch[i] = pool_alloc(pool, yure_node_scratch_size(contender->nodes[0]), 1);
    return (contender->characters > 1 ? play_crowd(contender, settling_frames, 0, error)
                                      : play_alone(contender, NULL, error)) >= 0;
}

static void add_run(bench_contender *contender, double seconds, uint32_t frames)
{
    const double figure =
        seconds * 1e9 / frames / contender->characters / contender->simulated_bones;
    uint32_t place = contender->run_count++;
    for (; place > 0 && contender->runs[place - 1] > figure; --place)
        contender->runs[place] = contender->runs[place - 1];
    contender->runs[place] = figure;
    yure_node_get_counters(contender->nodes[0], &contender->counters, sizeof contender->counters);
}

bool bench_run(bench_contender *contender, yure_error *error)
{
    if (contender->characters > 1) {
        const uint32_t frames = 1 + 600 / contender->characters;
        const double seconds = play_crowd(contender, frames + 1, frames, error);
        add_run(contender, seconds, frames);
        return seconds >= 0;
    }
    yure_rig *rig = NULL;
    const bool built = time_build(contender, &rig, error);
    yure_rig_destroy(rig);
    if (!built || play_alone(contender, contender->frame_seconds, error) < 0)
        return false;
    const double seconds = play_alone(contender, NULL, error);
    add_run(contender, seconds, contender->loop.frame_count);
    return seconds >= 0;
}

double bench_frame_seconds(const bench_contender *contender, double rank)
{
    const uint32_t count = contender->loop.frame_count;
    double found = 0;
    for (uint32_t i = 0; i < count; ++i) {
        uint32_t quicker = 0;
        for (uint32_t other = 0; other < count; ++other)
            quicker += contender->frame_seconds[other] < contender->frame_seconds[i];
        if (quicker <= rank * count)
            found = fmax(found, contender->frame_seconds[i]);
    }
    return found;
}

void bench_release(bench_contender *contender)
{
    for (uint32_t i = 0; contender->nodes && i < contender->characters; ++i)
        yure_node_destroy(contender->nodes[i]);
    yure_rig_destroy(contender->rig);
}
