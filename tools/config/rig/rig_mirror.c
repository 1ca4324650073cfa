#include "rig_mirror.h"

#include "config/problem.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct mirror {
    const yure_rig_def *def;
    const yure_axis_map *component, *bones;
} mirror;

// Axes

static int source_of(const yure_axis_map *map, int axis)
{
    return abs(map->from[axis]) - YURE_AXIS_X;
}

static float sign_of(const yure_axis_map *map, int axis)
{
    return map->from[axis] < 0 ? -1.0F : 1.0F;
}

/// -1 where the map changes the handedness.
static float handedness(const yure_axis_map *map)
{
    const float signs = sign_of(map, 0) * sign_of(map, 1) * sign_of(map, 2);
    return (source_of(map, 0) + 1) % 3 == source_of(map, 1) ? signs : -signs;
}

static bool is_map(const yure_axis_map *map)
{
    uint32_t met = 0;
    for (int axis = 0; map && axis < 3; ++axis)
        if (map->from[axis] >= -YURE_AXIS_Z && map->from[axis] <= YURE_AXIS_Z)
            met |= 1U << abs(map->from[axis]);
    return met == 0xEU && map->scale >= 1e-6F && map->scale <= 1e6F;
}

/// For three things of any type, one for each axis.
static void reorder(const yure_axis_map *map, void *items, size_t size)
{
    char old[3 * sizeof(yure_curve)];
    memcpy(old, items, 3 * size);
    for (int axis = 0; axis < 3; ++axis)
        memcpy((char *)items + (size_t)axis * size, old + (size_t)source_of(map, axis) * size,
               size);
}

static void map_vector(const yure_axis_map *map, float vector[3], float factor)
{
    reorder(map, vector, sizeof(float));
    for (int axis = 0; axis < 3; ++axis)
        vector[axis] = vector[axis] * sign_of(map, axis) * factor + 0.0F; // A file shows -0.
}

/// A mirror reverses the sense of a turn. It serves a quaternion too, whose w stays.
static void map_turn(const yure_axis_map *map, float axis[3])
{
    map_vector(map, axis, handedness(map));
}

static int32_t map_axis(const yure_axis_map *map, int32_t old)
{
    for (int axis = 0; axis < 3; ++axis)
        if (abs(map->from[axis]) == old)
            return YURE_AXIS_X + axis;
    return old;
}

/// Each single length and speed in the table of settings. Negative ones are codes.
static void scale_amounts(const mirror *m, void *item, int32_t owner)
{
    const yure_field *field = NULL;
    for (uint32_t i = 0; (field = yure_field_at(owner, i)) != NULL; ++i) {
        if (!field->is_length || field->type != YURE_FIELD_FLOAT)
            continue;
        float *amount = (float *)((char *)item + field->offset);
        *amount *= *amount > 0 ? m->component->scale : 1;
    }
}

static void scale_curve(yure_curve curve, float of_places, float of_values)
{
    yure_key *keys = (yure_key *)curve.keys;
    for (uint32_t i = 0; i < curve.key_count; ++i) {
        keys[i].at *= of_places;
        keys[i].value *= of_values;
        keys[i].arrive *= of_values / of_places;
        keys[i].leave *= of_values / of_places;
    }
}

// Limits. Their axes start from a bone's +Y, whichever way the bone points, so they do not simply
// follow the map.

static void normalize(float q[4])
{
    const float length = sqrtf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    for (int i = 0; i < 4; ++i)
        q[i] /= length;
}

/// By a unit quaternion, or with a `sense` of -1 by its inverse.
static void rotate(const float q[4], float sense, float v[3])
{
    float twice[3];
    for (int i = 0; i < 3; ++i)
        twice[i] = 2 * (q[(i + 1) % 3] * v[(i + 2) % 3] - q[(i + 2) % 3] * v[(i + 1) % 3]);
    for (int i = 0; i < 3; ++i)
        v[i] += sense * q[3] * twice[i] + q[(i + 1) % 3] * twice[(i + 2) % 3] -
                q[(i + 2) % 3] * twice[(i + 1) % 3];
}

/// As yure_limit describes it.
static void turn_from_up(const float v[3], float q[4])
{
    const float aside = v[0] * v[0] + v[2] * v[2];
    const float length = sqrtf(aside + v[1] * v[1]);
    const bool is_down = v[1] <= 0 && aside <= 1e-7F * length * length;
    q[0] = is_down ? 1 : v[2];
    q[1] = 0;
    q[2] = is_down ? 0 : -v[0];
    q[3] = is_down ? 0 : v[1] < 0 ? aside / (length - v[1]) : length + v[1];
    normalize(q);
}

/// Where a bone points in its own space: at a descendant, or else its first child, or else its tip.
static void find_aim(const yure_rig_def *def, const yure_chain_def *chain, int32_t bone,
                     int32_t below, float aim[3])
{
    for (uint32_t i = 0; i < def->bone_count && below == YURE_NONE; ++i)
        below = def->bones[i].parent == bone ? (int32_t)i : YURE_NONE;
    memset(aim, 0, 3 * sizeof *aim);
    if (below == YURE_NONE && chain->tip_axis[0] == 0 && chain->tip_axis[1] == 0 &&
        chain->tip_axis[2] == 0) {
        memcpy(aim, def->bones[bone].rest.translation, 3 * sizeof *aim);
        rotate(def->bones[bone].rest.rotation, -1, aim);
    } else if (below == YURE_NONE) {
        memcpy(aim, chain->tip_axis, 3 * sizeof *aim);
    }
    // The skeleton is checked only when the rig is built, so it may have a loop.
    for (uint32_t left = def->bone_count;
         left > 0 && below != bone && (uint32_t)below < def->bone_count; --left) {
        const yure_transform *rest = &def->bones[below].rest;
        for (int axis = 0; axis < 3; ++axis)
            aim[axis] *= rest->scale[axis];
        rotate(rest->rotation, 1, aim);
        for (int axis = 0; axis < 3; ++axis)
            aim[axis] += rest->translation[axis];
        below = def->bones[below].parent;
    }
}

static void mirror_limit(const mirror *m, const yure_chain_def *chain, int32_t bone, int32_t below,
                         yure_limit *limit)
{
    if (limit->shape == YURE_LIMIT_NONE)
        return;
    float aim[3];
    float old_aim[3];
    float turn[4];
    float old_turn[4];
    float axes[2][3] = {{1, 0, 0}, {0, 1, 0}};
    find_aim(m->def, chain, bone, below, aim);
    for (int axis = 0; axis < 3; ++axis)
        old_aim[source_of(m->bones, axis)] = aim[axis] * sign_of(m->bones, axis);
    turn_from_up(aim, turn);
    turn_from_up(old_aim, old_turn);
    normalize(limit->rotation);
    for (int i = 0; i < 2; ++i) {
        rotate(limit->rotation, 1, axes[i]);
        rotate(old_turn, 1, axes[i]);
        map_vector(m->bones, axes[i], 1);
        rotate(turn, -1, axes[i]);
    }
    // The new rotation is a twist about Y, then a tilt. A limit is alike to either side, so its X
    // may point either way.
    float tilt[4];
    const float *x = axes[0];
    turn_from_up(axes[1], tilt);
    rotate(tilt, -1, axes[0]);
    const float sine = x[0] < 0 ? x[2] : -x[2];
    const float cosine = 1 + fabsf(x[0]);
    limit->rotation[0] = tilt[0] * cosine - tilt[2] * sine;
    limit->rotation[1] = tilt[3] * sine;
    limit->rotation[2] = tilt[2] * cosine + tilt[0] * sine;
    limit->rotation[3] = tilt[3] * cosine;
    normalize(limit->rotation);
}

// Each part of a definition

static void mirror_tuning(const mirror *m, yure_tuning *tuning)
{
    scale_amounts(m, tuning, YURE_FIELDS_TUNING);
    map_vector(m->component, tuning->gravity, m->component->scale);
    map_vector(m->component, tuning->constant_force, m->component->scale);
    reorder(m->component, tuning->move_scale, sizeof(float));
    tuning->planar = map_axis(m->bones, tuning->planar);
    map_turn(m->bones, tuning->hinge_axis);
}

static void mirror_chain(const mirror *m, yure_chain_def *chain)
{
    scale_amounts(m, chain, YURE_FIELDS_CHAIN);
    mirror_tuning(m, &chain->tuning);
    map_vector(m->bones, chain->tip_axis, 1);
    yure_joint_def *joints = (yure_joint_def *)chain->joints;
    for (uint32_t i = 0; i < chain->joint_count; ++i) {
        const int32_t next = i + 1 < chain->joint_count ? joints[i + 1].bone : YURE_NONE;
        map_vector(m->component, joints[i].gravity, m->component->scale);
        mirror_limit(m, chain, joints[i].bone, next, &joints[i].limit);
    }
    if (chain->root_count + chain->joint_count > 0)
        mirror_limit(m, chain, chain->root_count > 0 ? chain->roots[0] : joints->bone, YURE_NONE,
                     &chain->limit);
}

static void mirror_collider(const mirror *m, yure_collider_def *collider)
{
    const yure_axis_map *map = collider->bone == YURE_NONE ? m->component : m->bones;
    yure_shape *shape = &collider->shape;
    scale_amounts(m, collider, YURE_FIELDS_COLLIDER);
    map_vector(map, shape->center, map->scale);
    map_vector(map, shape->from, map->scale);
    map_vector(map, shape->to, map->scale);
    map_vector(map, shape->normal, 1);
    map_turn(map, shape->rotation);
    reorder(map, shape->half_extents, sizeof(float));
    for (int axis = 0; axis < 3; ++axis)
        shape->half_extents[axis] *= m->component->scale;
}

static void mirror_sync(const mirror *m, yure_sync_def *sync)
{
    scale_amounts(m, sync, YURE_FIELDS_SYNC);
    scale_curve(sync->distance_curve, m->component->scale, 1);
    reorder(m->component, sync->scale, sizeof(float));
    reorder(m->component, sync->directions, sizeof(int32_t));
    for (int axis = 0; axis < 3; ++axis) {
        int32_t *direction = &sync->directions[axis];
        if (m->component->from[axis] < 0 &&
            (*direction == YURE_SYNC_POSITIVE || *direction == YURE_SYNC_NEGATIVE))
            *direction = YURE_SYNC_POSITIVE + YURE_SYNC_NEGATIVE - *direction;
    }
}

static void mirror_force(const mirror *m, yure_force_def *force)
{
    const yure_axis_map *map = force->space == YURE_SPACE_BONE ? m->bones : m->component;
    float *vector = force->vector;
    if (force->kind == YURE_FORCE_PROCEDURAL_WIND && vector[0] == 0 && vector[1] == 0 &&
        vector[2] == 0)
        vector[0] = 1;
    scale_amounts(m, force, YURE_FIELDS_FORCE);
    map_vector(map, vector, m->component->scale);
    reorder(map, force->curves, sizeof(yure_curve));
    for (int axis = 0; axis < 3; ++axis)
        scale_curve(force->curves[axis], 1, sign_of(map, axis) * m->component->scale);
}

yure_result yure_mirror_def(yure_rig_def *def, const yure_axis_map *component,
                            const yure_axis_map *bones, yure_error *error)
{
    const mirror m = {def, component, bones ? bones : component};
    if (!is_map(m.component) || !is_map(m.bones))
        return yure_problem(error, YURE_ERROR_ARGUMENT, (yure_place){0},
                            "%s: name each of the three axes once, and give a scale above 0",
                            is_map(m.component) ? "bones" : "component");
    if (handedness(m.component) != handedness(m.bones))
        return yure_problem(error, YURE_ERROR_ARGUMENT, (yure_place){0},
                            "bones: only one of the maps is a mirror; both must be, or neither");
    scale_amounts(&m, def, YURE_FIELDS_RIG);
    def->units_per_meter *= component->scale;
    def->guess_units = def->guess_units && component->scale == 1;
    def->mirror_axis = map_axis(component, def->mirror_axis);
    map_turn(component, def->upright_rotation);
    for (uint32_t i = 0; i < def->chain_count; ++i)
        mirror_chain(&m, (yure_chain_def *)&def->chains[i]);
    for (uint32_t i = 0; i < def->preset_count; ++i)
        mirror_tuning(&m, (yure_tuning *)&def->presets[i].tuning);
    for (uint32_t i = 0; i < def->collider_count; ++i)
        mirror_collider(&m, (yure_collider_def *)&def->colliders[i]);
    for (uint32_t i = 0; i < def->link_count; ++i)
        scale_amounts(&m, (yure_link_def *)&def->links[i], YURE_FIELDS_LINK);
    for (uint32_t i = 0; i < def->sync_count; ++i)
        mirror_sync(&m, (yure_sync_def *)&def->syncs[i]);
    for (uint32_t i = 0; i < def->force_count; ++i)
        mirror_force(&m, (yure_force_def *)&def->forces[i]);
    return YURE_OK;
}
