// Matches two humanoids, whatever their names, axes, sizes and rest poses.
#include "authoring/humanoid.h"
#include "key_times.h"
#include "retarget_map.h"

#include <math.h>

/// A skeleton at rest, by role.
typedef struct figure {
    const skeleton_tree *skeleton;
    const world_transform *rest;
} figure;

static dvec3 place_of(figure body, int role)
{
    return body.rest[body.skeleton->roles[role]].position;
}

static dvec3 middle_of(figure body, int left_role)
{
    return dvec3_lerp(place_of(body, left_role), place_of(body, left_role + ROLE_SIDE_STRIDE), 0.5);
}

static double leg_length(figure body)
{
    dvec3 knee = place_of(body, ROLE_LEFT_LOWER_LEG);
    return dvec3_distance(place_of(body, ROLE_LEFT_UPPER_LEG), knee) +
           dvec3_distance(knee, place_of(body, ROLE_LEFT_FOOT));
}

/// VRM asks for a T-pose, of avatars and animations alike.
static bool both_in_t_pose(const retarget_map *map)
{
    return !map->source->roles_guessed && !map->target->roles_guessed;
}

static bool is_long_bone(int role)
{
    role -= role >= ROLE_RIGHT_EYE ? ROLE_SIDE_STRIDE : 0;
    return role == ROLE_LEFT_UPPER_LEG || role == ROLE_LEFT_LOWER_LEG ||
           role == ROLE_LEFT_UPPER_ARM || role == ROLE_LEFT_LOWER_ARM;
}

/// The turns that bring the target's arms and legs to the source's rest, as from an A-pose to a
/// T-pose. Hands and feet go along. A spine keeps its own curve, which is the figure's build.
static void align_limbs(const retarget_map *map, dquat turns[ROLE_COUNT])
{
    figure target = {map->target, map->target->rest_world};
    figure source = {map->source, map->source->rest_world};
    bool aligns = !both_in_t_pose(map) && skeleton_is_humanoid(map->source);
    turns[ROLE_HIPS] = DQUAT_IDENTITY;
    for (int role = ROLE_HIPS + 1; role < ROLE_COUNT; ++role) {
        turns[role] = turns[humanoid_role_parent(role)];
        if (!aligns || !is_long_bone(role))
            continue;
        dvec3 has = dvec3_sub(place_of(target, role + 1), place_of(target, role));
        dvec3 wants = dvec3_sub(place_of(source, role + 1), place_of(source, role));
        dquat turn =
            dquat_between(dquat_rotate(turns[role], has), dquat_rotate(map->facing, wants));
        turns[role] = dquat_mul(turn, turns[role]);
    }
}

/// The point between the ankles of a source that stands where its clip begins. The floor is where
/// the lower ankle keeps coming down to, since a capture's rest pose need not stand on it.
static dvec3 find_standing_place(const retarget_map *map)
{
    enum { SAMPLES = 101, LOW_SAMPLE = 10 };
    const skeleton_tree *source = map->source;
    const model_clip *clip = map->clip;
    figure posed = {source, map->source_world};
    double heights[SAMPLES];
    for (int i = SAMPLES - 1; i >= 0; --i) {
        retarget_pose_source(map, clip->start + (clip->end - clip->start) * i / (SAMPLES - 1));
        heights[i] = fmin(dvec3_dot(place_of(posed, ROLE_LEFT_FOOT), source->up),
                          dvec3_dot(place_of(posed, ROLE_RIGHT_FOOT), source->up));
    }
    dvec3 start = dvec3_across(middle_of(posed, ROLE_LEFT_UPPER_LEG), source->up);
    sort_doubles(heights, SAMPLES);
    return dvec3_add(start, dvec3_scale(source->up, heights[LOW_SAMPLE]));
}

/// Below the hip joints, level with the ankles.
static dvec3 rest_standing_place(figure body)
{
    dvec3 up = body.skeleton->up;
    return dvec3_add(dvec3_across(middle_of(body, ROLE_LEFT_UPPER_LEG), up),
                     dvec3_scale(up, dvec3_dot(middle_of(body, ROLE_LEFT_FOOT), up)));
}

/// Matches the point between the hip joints, scaled by the legs, which keeps feet on the floor.
static void bind_hips_by_legs(retarget_map *map, figure target, figure source)
{
    hips_binding *hips = &map->hips;
    map->size_ratio = leg_length(target) / leg_length(source);
    hips->sources[0] = source.skeleton->roles[ROLE_LEFT_UPPER_LEG];
    hips->sources[1] = source.skeleton->roles[ROLE_RIGHT_UPPER_LEG];
    hips->target_origin = rest_standing_place(target);
    hips->source_origin = rest_standing_place(source);
    double ankle_height = dvec3_dot(hips->source_origin, source.skeleton->up) / leg_length(source);
    if (source.skeleton->is_capture || ankle_height < -0.05 || ankle_height > 0.3)
        hips->source_origin = find_standing_place(map);
    hips->pivot = dquat_rotate(
        dquat_inverse(target.rest[hips->node].rotation),
        dvec3_sub(middle_of(target, ROLE_LEFT_UPPER_LEG), place_of(target, ROLE_HIPS)));
}

static void bind_hips(retarget_map *map)
{
    figure target = {map->target, map->target->rest_world};
    figure source = {map->source, map->source->rest_world};
    int32_t source_hips = map->source->roles[ROLE_HIPS];
    map->hips = (hips_binding){.node = map->target->roles[ROLE_HIPS],
                               .sources = {source_hips, source_hips}};
    double target_height = dvec3_dot(place_of(target, ROLE_HIPS), map->target->up);
    double source_height = dvec3_dot(place_of(source, ROLE_HIPS), map->source->up);
    double source_legs = skeleton_is_humanoid(map->source) ? leg_length(source) : 0;
    bool both_stand = source_height > 0.5 * source_legs && target_height > 0.5 * leg_length(target);
    if (both_stand && (both_in_t_pose(map) || source_legs == 0)) {
        map->size_ratio = target_height / source_height; // As VRM animation specifies.
    } else if (source_legs > 0) {
        bind_hips_by_legs(map, target, source);
    } else {
        map->hips.source_origin = place_of(source, ROLE_HIPS);
        map->hips.target_origin = place_of(target, ROLE_HIPS);
    }
}

/// Names still bind what hangs from the body, such as a tail. Within the body they mislead.
static void unbind_body_names(retarget_map *map)
{
    for (int32_t i = 0; i < (int32_t)map->target->node_count; ++i) {
        bone_binding *binding = &map->bindings[i];
        for (int role = 0; role < ROLE_COUNT && binding->source != YURE_NONE; ++role)
            if (skeleton_descends(map->target, map->target->roles[role], i) ||
                skeleton_descends(map->source, map->source->roles[role], binding->source))
                binding->source = YURE_NONE;
    }
}

void retarget_bind_roles(retarget_map *map)
{
    map->facing =
        dquat_mul(humanoid_facing(map->target), dquat_inverse(humanoid_facing(map->source)));
    unbind_body_names(map);
    dquat turns[ROLE_COUNT];
    align_limbs(map, turns);
    for (int role = 0; role < ROLE_COUNT; ++role) {
        int32_t to = map->target->roles[role];
        int32_t from = map->source->roles[role];
        if (to == YURE_NONE || from == YURE_NONE)
            continue;
        dquat source = dquat_mul(map->facing, map->source->rest_world[from].rotation);
        dquat target = dquat_mul(turns[role], map->target->rest_world[to].rotation);
        map->bindings[to] = (bone_binding){from, dquat_mul(dquat_inverse(source), target), false};
    }
    bind_hips(map);
}
