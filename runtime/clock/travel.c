#include "clock/travel.h"

#include "base/series.h"

#include <string.h>

YURE_INLINE yure_stance stance_of(const yure_placement *placement)
{
    const float *q = placement->rotation;
    const double norm_squared =
        ((double)q[0] * q[0] + (double)q[1] * q[1]) + ((double)q[2] * q[2] + (double)q[3] * q[3]);
    // Near 1, one step of Newton's method is as exact as a root, and sooner done.
    const double scale =
        fabs(norm_squared - 1) < 1e-6 ? 1.5 - 0.5 * norm_squared : 1 / sqrt(norm_squared);
    const double *p = placement->position;
    return (yure_stance){{p[0], p[1], p[2]},
                         {q[0] * scale, q[1] * scale, q[2] * scale, q[3] * scale}};
}

// `from` as seen from `to`. Terms are paired so that equal stances give no motion at all.
YURE_INLINE yure_stance seen_from(const yure_stance *to, const yure_stance *from)
{
    const double a[4] = {-to->rotation[0], -to->rotation[1], -to->rotation[2], to->rotation[3]};
    const double *b = from->rotation;
    const double v[3] = {from->position[0] - to->position[0], from->position[1] - to->position[1],
                         from->position[2] - to->position[2]};
    const double twice[3] = {2 * (a[1] * v[2] - a[2] * v[1]), 2 * (a[2] * v[0] - a[0] * v[2]),
                             2 * (a[0] * v[1] - a[1] * v[0])};
    return (yure_stance){{v[0] + a[3] * twice[0] + (a[1] * twice[2] - a[2] * twice[1]),
                          v[1] + a[3] * twice[1] + (a[2] * twice[0] - a[0] * twice[2]),
                          v[2] + a[3] * twice[2] + (a[0] * twice[1] - a[1] * twice[0])},
                         {(a[3] * b[0] + a[0] * b[3]) + (a[1] * b[2] - a[2] * b[1]),
                          (a[3] * b[1] + a[1] * b[3]) + (a[2] * b[0] - a[0] * b[2]),
                          (a[3] * b[2] + a[2] * b[3]) + (a[0] * b[1] - a[1] * b[0]),
                          (a[3] * b[3] - a[0] * b[0]) - (a[1] * b[1] + a[2] * b[2])}};
}

void yure_find_whereabouts(const yure_frame *frame, yure_whereabouts *where)
{
    const yure_stance nowhere = {{0}, {0}};
    where->component = stance_of(&frame->component);
    if (frame->reference)
        where->reference = stance_of(frame->reference);
    else
        where->reference = nowhere;
    memcpy(where->scale, frame->component.scale, sizeof where->scale);
    where->has_reference = frame->reference != NULL;
    where->unused = 0;
    where->reference_id = frame->reference ? frame->reference_id : 0;
}

static bool has_collapsed(float scale)
{
    return fabsf(scale) < 1 / YURE_MAX_MAGNITUDE;
}

bool yure_find_travel(const yure_whereabouts *last, const yure_whereabouts *now, yure_rigid *travel)
{
    *travel = YURE_NO_MOTION;
    if (last->has_reference != now->has_reference || last->reference_id != now->reference_id ||
        has_collapsed(now->scale[0]) || has_collapsed(now->scale[1]) ||
        has_collapsed(now->scale[2]))
        return false;
    const yure_stance from =
        now->has_reference ? seen_from(&last->reference, &last->component) : last->component;
    const yure_stance to =
        now->has_reference ? seen_from(&now->reference, &now->component) : now->component;
    const yure_stance way = seen_from(&to, &from);
    const double *q = way.rotation;
    const double side = q[3] < 0 ? -1 : 1;
    *travel = (yure_rigid){
        yure_vec3((float)way.position[0], (float)way.position[1], (float)way.position[2]),
        {(float)(side * q[0]), (float)(side * q[1]), (float)(side * q[2]), (float)(side * q[3])}};
    return true;
}

bool yure_turns_beyond(yure_quat turn, double degrees)
{
    // The first test spares most frames the sine: sin x > 0.6 x up to a quarter turn.
    const double half_turns = degrees / 720;
    const double least = 0.6 * YURE_TAU * half_turns;
    const double sine_squared = turn.x * turn.x + turn.y * turn.y + turn.z * turn.z;
    return degrees < 180 && sine_squared > least * least &&
           sqrt(sine_squared) > yure_sine(half_turns);
}

static yure_quat towards_no_turn(yure_quat q, float t)
{
    const float left = q.w < 0 ? t - 1 : 1 - t;
    return yure_quat_unit((yure_quat){q.x * left, q.y * left, q.z * left, q.w * left + t});
}

yure_rigid yure_travel_left(yure_rigid travel, float fraction)
{
    // A normalised lerp runs fast in the middle. The next term of slerp's series evens it out, to
    // 0.001 degrees in a turn of 45.
    const float t = fraction;
    const float evened = t + t * (1 - t) * (1 - 2 * t) * (1 - travel.turn.w) / 3;
    return (yure_rigid){glms_vec3_scale(travel.offset, 1 - t),
                        towards_no_turn(travel.turn, evened)};
}

yure_rigid yure_travel_beyond(yure_rigid from, float reach)
{
    return (yure_rigid){glms_vec3_scale(from.offset, 1 - reach), towards_no_turn(from.turn, reach)};
}

vec3s yure_per_scale(const yure_whereabouts *where)
{
    const float *scale = where->scale;
    return yure_vec3(has_collapsed(scale[0]) ? 1 : 1 / scale[0],
                     has_collapsed(scale[1]) ? 1 : 1 / scale[1],
                     has_collapsed(scale[2]) ? 1 : 1 / scale[2]);
}

yure_quat yure_world_rotation(const yure_whereabouts *where)
{
    const double *q = where->component.rotation;
    return (yure_quat){(float)q[0], (float)q[1], (float)q[2], (float)q[3]};
}
