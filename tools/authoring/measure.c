// What a skeleton's rest pose says of its size, units and stance.
#include "humanoid.h"

#include <math.h>
#include <yure/units.h>

static double skeleton_size(const skeleton_tree *skeleton, bool joints_only)
{
    dvec3 low = {INFINITY, INFINITY, INFINITY};
    dvec3 high = dvec3_scale(low, -1);
    for (uint32_t i = 0; i < skeleton->node_count; ++i) {
        const skeleton_node *node = &skeleton->nodes[i];
        bool is_prop = node->parent == YURE_NONE && node->descendants == 0; // Such as a camera.
        if (joints_only ? !node->is_joint : is_prop)
            continue;
        dvec3 at = skeleton->rest_world[i].position;
        low = (dvec3){fmin(low.x, at.x), fmin(low.y, at.y), fmin(low.z, at.z)};
        high = (dvec3){fmax(high.x, at.x), fmax(high.y, at.y), fmax(high.z, at.z)};
    }
    double size = fmax(high.x - low.x, fmax(high.y - low.y, high.z - low.z));
    return isfinite(size) ? size : 0;
}

/// A VRM is in metres, and a humanoid from a capture is as tall as a person.
static double find_units(const skeleton_tree *skeleton, const yure_bone_def *bones)
{
    const double human_height = 1.6;
    double size = skeleton->size;
    bool human = skeleton_is_humanoid(skeleton);
    if (human && !skeleton->roles_guessed)
        return 1;
    if (human && size > 6 && size < 60)
        return size / human_height;
    return yure_guess_units(bones, skeleton->node_count, 1);
}

bool skeleton_measure(skeleton_tree *skeleton, yure_arena *arena)
{
    const world_transform scene = WORLD_IDENTITY;
    for (uint32_t rank = 0; rank < skeleton->node_count; ++rank) {
        const skeleton_node *node = &skeleton->nodes[skeleton->order[rank]];
        skeleton->rest_world[skeleton->order[rank]] = world_compose(
            node->parent == YURE_NONE ? &scene : &skeleton->rest_world[node->parent], &node->rest);
    }
    if (skeleton->roles[ROLE_HIPS] == YURE_NONE &&
        !humanoid_guess_roles(skeleton, arena->allocator))
        return false;
    skeleton->size = skeleton_size(skeleton, true);
    if (skeleton->size == 0)
        skeleton->size = skeleton_size(skeleton, false);
    skeleton->up = humanoid_up(skeleton);
    const yure_bone_def *bones = skeleton_bone_defs(skeleton, arena);
    if (arena->failed)
        return false;
    skeleton->units_per_meter = find_units(skeleton, bones);
    return true;
}
