#include "clock/watch.h"

// Seconds: the longest frame in which fast play is promised to be felt. A jump lasts no longer.
static const float LONGEST_FRAME = 1 / 15.0F;
// Metres a second, for the first frame: a character may be under way already. A little over 150.
static const float TOP_SPEED = 160;
// Radians a second from a standstill: a little over 1,440 degrees.
static const float START_TURN_SPEED = 28;
// A motion capture's noise jerks a head by up to this angle, at up to this speed. Some frame rates
// would see a jump in that and others not, so none may.
static const float JERK_ANGLE = 0.7F;
static const float JERK_TURN_SPEED = 70;
// A root that travels faster than this, in metres a second, and is thrown back with less of a new
// turn than this, in radians a second, is looping. A far lower speed is a jump then, which catches
// the small first part of one that keys have spread.
static const float TRAVEL_SPEED = 0.5F;
static const float STEADY_TURN_SPEED = 2;

YURE_INLINE yure_stride stride_of(yure_rigid motion)
{
    const yure_quat q = motion.turn;
    const float scale = copysignf(4 / (1 + fabsf(q.w)), q.w);
    return (yure_stride){motion.offset, yure_vec3(q.x * scale, q.y * scale, q.z * scale)};
}

static yure_rigid motion_of(yure_stride stride)
{
    const float squared = glms_vec3_norm2(stride.turn) / 16;
    const vec3s axis = glms_vec3_scale(stride.turn, 0.5F / (1 + squared));
    const float w = (1 - squared) / (1 + squared);
    const float side = copysignf(1, w);
    return (yure_rigid){stride.move, {axis.x * side, axis.y * side, axis.z * side, w * side}};
}

static yure_stride scaled(yure_stride stride, float scale)
{
    return (yure_stride){glms_vec3_scale(stride.move, scale), glms_vec3_scale(stride.turn, scale)};
}

yure_rigid yure_motion_at(const yure_pace *pace, float seconds)
{
    return motion_of(scaled(pace->felt, seconds));
}

// How much may be new in a motion: shares of the allowance, and of the motion that is expected.
typedef struct slack {
    float start, growth;
} slack;

// Whatever moves may stop or turn back as suddenly as it likes.
static const slack ORDINARY = {1, 2};
// A start goes on much as it began.
static const slack AFTER_A_START = {1, 1};
// A jump that keys have spread over several frames may end with a small part.
static const slack AFTER_A_JUMP = {1 / 16.0F, 0};

static bool strays(vec3s seen, vec3s expected, float longest, float start, slack allowed)
{
    start *= allowed.start;
    return glms_vec3_distance2(seen, expected) >
           start * start +
               allowed.growth * allowed.growth * glm_max(glms_vec3_norm2(expected), longest);
}

static bool may_loop(yure_stride seen, yure_stride expected, float meter, float seconds)
{
    const float travel = TRAVEL_SPEED * meter * seconds;
    const float turn = STEADY_TURN_SPEED * seconds;
    return glms_vec3_dot(seen.move, expected.move) < 0 &&
           glms_vec3_norm2(expected.move) > travel * travel &&
           glms_vec3_distance2(seen.turn, expected.turn) < turn * turn;
}

static bool is_odd(const yure_watch *watch, const yure_pace *pace, const yure_allowance *allowance,
                   yure_stride seen, float seconds, slack allowed)
{
    const yure_stride expected = scaled(pace->felt, seconds);
    const float span = glm_min(seconds, LONGEST_FRAME);
    float start = (watch->is_set ? allowance->start_speed : TOP_SPEED) * allowance->meter * span;
    if (allowance->loops && may_loop(seen, expected, allowance->meter, seconds))
        start *= glm_max(span / LONGEST_FRAME, 0.25F);
    const float start_turn =
        glm_max(START_TURN_SPEED * span, glm_min(JERK_TURN_SPEED * span, JERK_ANGLE));
    return (allowance->start_speed > 0 &&
            strays(seen.move, expected.move, pace->longest, start, allowed)) ||
           (allowance->watches_turns && strays(seen.turn, expected.turn, 0, start_turn, allowed));
}

// `seen` if it differs from `expected` in the direction of `way`.
static vec3s if_towards(vec3s seen, vec3s expected, vec3s way)
{
    return glms_vec3_dot(glms_vec3_sub(seen, expected), way) > 0 ? seen : expected;
}

static bool ends_jump(const yure_watch *watch, const yure_pace *pace,
                      const yure_allowance *allowance, yure_stride seen, float seconds)
{
    const yure_stride expected = scaled(pace->felt, seconds);
    const yure_stride part = {if_towards(seen.move, expected.move, pace->odd.move),
                              if_towards(seen.turn, expected.turn, pace->odd.turn)};
    return is_odd(watch, pace, allowance, part, seconds, AFTER_A_JUMP);
}

YURE_INLINE void feel(yure_pace *pace, yure_stride stride, float seconds)
{
    const float left = glm_max(1 - seconds / LONGEST_FRAME, 0);
    pace->felt = scaled(stride, 1 / seconds);
    pace->longest = glm_max(glms_vec3_norm2(stride.move), pace->longest * left * left);
}

// Replaces the motions of a frame that nothing explains.
static yure_verdict bridge(yure_watch *watch, yure_pace *paces, yure_rigid *motions, uint32_t count,
                           float seconds, bool is_start)
{
    const float overdue = watch->doubt + seconds - LONGEST_FRAME;
    const bool is_old = watch->doubt > 0 && overdue > 1e-3F * LONGEST_FRAME;
    const float share = is_old && is_start ? glm_min(overdue / seconds, 1) : 0;
    for (uint32_t i = 0; i < count; ++i) {
        const yure_stride seen = stride_of(motions[i]);
        // Jump upon jump, as when a scene is scrubbed, leaves no motion to go on with.
        const yure_stride expected = scaled(paces[i].felt, is_old && !is_start ? 0 : seconds);
        motions[i] = motion_of((yure_stride){yure_lerp(expected.move, seen.move, share),
                                             yure_lerp(expected.turn, seen.turn, share)});
        paces[i].odd = scaled(seen, 1 / seconds);
        if (is_old)
            feel(&paces[i], is_start ? seen : expected, seconds);
    }
    watch->doubt = share > 0 ? 0 : watch->doubt + seconds;
    watch->quiet = 0;
    return (yure_verdict){.share = share};
}

static YURE_OUTLINE yure_verdict judge_doubt(yure_watch *watch, yure_pace *paces,
                                             yure_rigid *motions, uint32_t count,
                                             const yure_allowance *allowance, float seconds,
                                             bool is_told)
{
    const bool is_new = watch->doubt == 0;
    bool is_start = !is_new && !is_told;
    for (uint32_t i = 0; i < count; ++i) {
        const yure_pace since = {.felt = paces[i].odd};
        is_start &=
            !is_odd(watch, &since, allowance, stride_of(motions[i]), seconds, AFTER_A_START);
    }
    yure_verdict verdict = bridge(watch, paces, motions, count, seconds, is_start);
    if (is_told || is_new || (!is_start && watch->doubt > LONGEST_FRAME + seconds))
        verdict.jumps = 1;
    else if (verdict.share > 0 && watch->counted)
        verdict.jumps = -1;
    watch->counted = verdict.jumps > 0 ? !is_told : watch->counted;
    return verdict;
}

// Whether it is too small to be odd, whatever was expected, as most frames' motions are. That holds
// up to 0.86 of the least allowance, which for a move that loops is a quarter.
YURE_INLINE bool is_small(const yure_allowance *allowance, yure_stride seen, float seconds)
{
    const float span = glm_min(seconds, LONGEST_FRAME);
    const float move = 0.2F * allowance->start_speed * allowance->meter * span;
    const float turn = 0.8F * START_TURN_SPEED * span;
    return glms_vec3_norm2(seen.move) <= move * move && glms_vec3_norm2(seen.turn) <= turn * turn;
}

yure_verdict yure_judge_frame(yure_watch *watch, yure_pace *paces, yure_rigid *motions,
                              uint32_t count, const yure_allowance *allowance, float seconds,
                              bool is_told)
{
    bool is_jump = is_told;
    bool is_end = false;
    for (uint32_t i = 0; i < count; ++i) {
        const yure_stride seen = stride_of(motions[i]);
        is_jump |= !is_small(allowance, seen, seconds) &&
                   is_odd(watch, &paces[i], allowance, seen, seconds, ORDINARY);
        if (YURE_RARELY(watch->doubt > 0) && watch->quiet == 0 && watch->counted)
            is_end |= ends_jump(watch, &paces[i], allowance, seen, seconds);
    }
    if (YURE_RARELY(is_jump))
        return judge_doubt(watch, paces, motions, count, allowance, seconds, is_told);

    for (uint32_t i = 0; i < count; ++i)
        if (YURE_RARELY(is_end))
            motions[i] = yure_motion_at(&paces[i], seconds);
        else
            feel(&paces[i], stride_of(motions[i]), seconds);
    watch->is_set = true;
    if (YURE_RARELY(watch->doubt > 0)) {
        watch->quiet += seconds;
        watch->doubt = watch->quiet < LONGEST_FRAME / 2 ? watch->doubt + seconds : 0;
    }
    return (yure_verdict){.share = is_end ? 0 : 1};
}
