#include "trials.h"

#include "support/paths.h"

#include <stdlib.h>

void expect_within(double value, double low, double high, const char *what, int line)
{
    if (!(value >= low && value <= high))
        cr_expect_fail("line %d: %s is %g, outside %g to %g", line, what, value, low, high);
}

void expect_refused(yure_result result, const yure_error *error, yure_result code,
                    const char *words, int line)
{
    cr_expect(result == code && error->code == (int32_t)code && strstr(error->message, words),
              "line %d: wanted code %d and \"%s\", got %d and \"%s\"", line, code, words, result,
              result == YURE_OK ? "" : error->message);
}

scene *shaken_hair(void)
{
    scene *s = hair_scene(1);
    s->motion = shake;
    return s;
}

static vec direction_of(const scene *s, int bone)
{
    return v_sub(scene_position(s, bone), scene_position(s, s->bones[bone].parent));
}

double widest_swing(const scene *s)
{
    double widest = 0;
    for (int bone = 0; bone < (int)s->def.bone_count; bone++)
        if (s->bones[bone].parent != YURE_NONE)
            widest = worse(widest, scene_swing(s, bone));
    return widest;
}

double widest_angle_between(const scene *a, const scene *b, vec mirror)
{
    double widest = 0;
    for (int bone = 0; bone < (int)a->def.bone_count; bone++)
        if (a->bones[bone].parent != YURE_NONE)
            widest =
                worse(widest, v_angle(direction_of(a, bone), v_mul(direction_of(b, bone), mirror)));
    return widest;
}

static bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

bool show_same_bits(const scene *a, const scene *b)
{
    return same_bytes(a->shown, b->shown, a->def.bone_count * sizeof *a->shown);
}

bool shows_the_animation(const scene *s)
{
    return same_bytes(s->shown, s->given, s->def.bone_count * sizeof *s->shown);
}

static long start(scene *s, double fps, double seconds)
{
    scene_play(s, fps, 0);
    return lround(fps * seconds);
}

double play_for_swing(scene *s, double fps, double seconds)
{
    double widest = 0;
    for (long left = start(s, fps, seconds); left > 0; left--) {
        scene_frame(s, 1 / fps);
        widest = worse(widest, widest_swing(s));
    }
    return widest;
}

double play_for_speed(scene *s, int bone, double fps, double seconds)
{
    double fastest = 0;
    for (long left = start(s, fps, seconds); left > 0; left--) {
        vec before = scene_position(s, bone);
        scene_frame(s, 1 / fps);
        fastest = worse(fastest, v_distance(before, scene_position(s, bone)) * fps);
    }
    return fastest;
}

double play_for_distance(scene *a, scene *b, double fps, double seconds)
{
    double farthest = 0;
    start(b, fps, seconds);
    for (long left = start(a, fps, seconds); left > 0; left--) {
        scene_frame(a, 1 / fps);
        scene_frame(b, 1 / fps);
        farthest = worse(farthest, scene_distance(a, b));
    }
    return farthest;
}

double play_for_angle(scene *a, scene *b, vec mirror, double fps, double seconds)
{
    double widest = 0;
    start(b, fps, seconds);
    for (long left = start(a, fps, seconds); left > 0; left--) {
        scene_frame(a, 1 / fps);
        scene_frame(b, 1 / fps);
        widest = worse(widest, widest_angle_between(a, b, mirror));
    }
    return widest;
}

double play_for_drift(scene *s, scene *reference, int bone, double fps, double seconds,
                      double time_scale)
{
    long steps = start(reference, 60, seconds * time_scale) + 3;
    vec *path = test_keep(calloc((size_t)steps, sizeof *path));
    for (long step = 0; step < steps; step++) {
        path[step] = scene_position(reference, bone);
        scene_frame(reference, 1 / 60.0);
    }
    double farthest = 0;
    for (long left = start(s, fps, seconds); left > 0; left--) {
        scene_frame(s, 1 / fps);
        double at = s->time * time_scale * 60;
        vec expected = v_lerp(path[(long)at], path[(long)at + 1], at - floor(at));
        farthest = worse(farthest, v_distance(scene_position(s, bone), expected));
    }
    return farthest;
}

yure_tuning scene_tuning(const scene *s, uint32_t chain)
{
    yure_tuning tuning;
    MUST(yure_node_get_tuning(s->node, chain, &tuning, NULL));
    return tuning;
}

void scene_retune(scene *s, uint32_t chain, yure_tuning tuning)
{
    if (yure_node_set_tuning(s->node, chain, &tuning, &s->error) != YURE_OK)
        cr_assert_fail("%s", s->error.message);
}

void scene_place(scene *s, double x)
{
    s->frame.component.position[0] = x * s->def.units_per_meter;
}

void scene_yaw(scene *s, double degrees)
{
    q_store(q_about(VEC(0, 1, 0), degrees), s->frame.component.rotation);
}

int32_t model_count(void)
{
    const yure_field *field = yure_field_at(YURE_FIELDS_CHAIN, 0);
    cr_assert_str_eq(field->name, "model");
    return (int32_t)field->max + 1;
}
