#include "cli/measure/penetration.h"

#include "corpus.h"
#include "runtime/scenes/depth.h"
#include "support/paths.h"

#include <stdlib.h>

static const double DEEP = 0.005;

static bool cell_is_deep(const yure_shape *shape, const vec corners[4])
{
    dvec3 at[4];
    for (int i = 0; i < 4; i++)
        at[i] = (dvec3){corners[i].x, corners[i].y, corners[i].z};
    return triangle_depth(shape, at[0], at[1], at[2], DEEP) > DEEP ||
           triangle_depth(shape, at[0], at[2], at[3], DEEP) > DEEP;
}

static bool is_near(const yure_shape *shape, const vec corners[4])
{
    vec middle = v_lerp(corners[0], corners[2], 0.5);
    double reach = 0;
    for (int i = 1; i < 4; i++)
        reach = worse(reach, v_distance(middle, corners[i]));
    return shape_distance(shape, middle) < reach;
}

// The surface below the first row of bones. Hair has none, so its cells have no width.
static bool is_deep(const scene *s, const outfit *worn)
{
    const int width = worn->kind != LONG_HAIR;
    for (const yure_collider_def *c = s->colliders; c < s->colliders + s->def.collider_count; c++) {
        const xform mount = x_load(&s->given[c->bone]);
        vec at[SCENE_BONES];
        for (int bone = outfit_bone(worn, 0, 0); bone < (int)s->def.bone_count; bone++)
            at[bone] = x_inverse_point(mount, v_load(s->shown[bone].translation));
        for (int strand = 0; strand < worn->strands - (worn->kind == CAPE); strand++)
            for (int row = 1; row < worn->rows; row++) {
                const int own = outfit_bone(worn, strand, row);
                const int next = outfit_bone(worn, strand + width, row);
                const vec corners[4] = {at[own], at[next], at[next + 1], at[own + 1]};
                if (is_near(&c->shape, corners) && cell_is_deep(&c->shape, corners))
                    return true;
            }
    }
    return false;
}

static bool is_folded(const scene *s, const outfit *worn)
{
    for (int strand = 0; strand < worn->strands; strand++)
        for (int row = 1; row < worn->rows; row++) {
            const int bone = outfit_bone(worn, strand, row);
            const vec at = scene_position(s, bone);
            if (v_dot(v_unit(v_sub(at, scene_position(s, bone - 1))),
                      v_unit(v_sub(scene_position(s, bone + 1), at))) < -0.5)
                return true;
        }
    return false;
}

static void record_hem(const scene *s, const outfit *worn, vec *hems)
{
    for (int strand = 0; strand < worn->strands; strand++)
        hems[(s->frames - 1) * worn->strands + strand] =
            scene_position(s, outfit_bone(worn, strand, worn->rows));
}

static vec *room_for_hems(const outfit *worn, int frames)
{
    return test_keep(calloc((size_t)(frames + 1) * (size_t)worn->strands, sizeof(vec)));
}

static double squared_bend(vec before, vec now, vec after)
{
    vec bend = v_add(v_sub(before, v_times(now, 2)), after);
    return v_dot(bend, bend);
}

// As docs/clock.md defines them.
static void measure_drift(outfit *worn, const vec *at_60, outcome *result)
{
    const int frames = (int)((worn->motion->length + 1) * 144), count = frames * worn->strands;
    const int step = worn->strands;
    vec *hems = room_for_hems(worn, frames), *reference = room_for_hems(worn, frames);
    double apart = 0, own_bends = 0, reference_bends = 0;
    for (scene *s = dress(worn); s->frames < frames; record_hem(s, worn, hems))
        scene_frame(s, s->frames ? 1.0 / 144 : 0);
    for (int i = 0; i < count; i++) {
        const int sixtieths = i / step * 60, from = sixtieths / 144 * step + i % step;
        reference[i] = v_lerp(at_60[from], at_60[from + step], sixtieths % 144 / 144.0);
        apart += pow(v_distance(hems[i], reference[i]), 2);
        if (i < 72 * step)
            continue;
        own_bends += squared_bend(hems[i - 2 * step], hems[i - step], hems[i]);
        reference_bends += squared_bend(reference[i - 2 * step], reference[i - step], reference[i]);
    }
    result->drift = 100 * sqrt(apart / count) / worn->length;
    result->judder = sqrt(own_bends / reference_bends);
}

static stance held_at(const motion *m, double time)
{
    (void)time;
    return *m->frames;
}

// From an outfit that has stood in the last pose all along.
static double distance_from_home(const scene *s, outfit worn)
{
    const stance last = worn.motion->at(worn.motion, s->time);
    const motion held = {.at = held_at, .frames = &last};
    worn.motion = &held;
    scene *home = dress(&worn);
    scene_play(home, 60, 2);
    return scene_distance(s, home);
}

outcome wear(outfit_kind kind, int seed, const motion *played, unsigned wanted)
{
    outfit worn = {.kind = kind, .seed = seed, .motion = played};
    scene *s = dress(&worn);
    const double settling_time = kind == SKIRT ? 1.5 : 4; // What hangs free swings on for longer.
    const int frames = (int)lround((played->length + settling_time) * 60);
    vec *hems = room_for_hems(&worn, frames);
    outcome result = {0};
    while (s->frames <= frames) {
        if (s->time > played->length + settling_time - 1)
            result.tremble = worse(result.tremble, scene_play_for_travel(s, 60, 1.0 / 60));
        else
            scene_frame(s, s->frames ? 1.0 / 60 : 0);
        record_hem(s, &worn, hems);
        if ((wanted & DEPTH) && is_deep(s, &worn))
            result.deep += 100 / (60 * played->length);
        if ((wanted & DEPTH) && is_folded(s, &worn))
            result.folded += 100 / (60 * played->length);
    }
    if (wanted & HOME)
        result.away = distance_from_home(s, worn);
    if (wanted & DRIFT)
        measure_drift(&worn, hems, &result);
    return result;
}
