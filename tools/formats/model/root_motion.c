#include "root_motion.h"

#include "authoring/humanoid.h"

#include <math.h>
#include <stdlib.h>

/// In shares of the model's size. Less is the untidy end of a clip that plays in place.
static const double LEAST_TRAVEL = 0.005;
static const double LEAST_CLIMB = 0.05;
static const double LEAST_TURN = 2 * RADIANS_PER_DEGREE;
/// A body that ends tilted by more has fallen or lain down, and is not climbing.
static const double MOST_CLIMBING_TILT = 10 * RADIANS_PER_DEGREE;

typedef struct clip_ends {
    const asset_model *model;
    local_transform *first, *last;
    world_transform *world; ///< Of `first`.
    int32_t *bases;         ///< Each node's topmost joint, or else topmost node.
} clip_ends;

static int32_t *find_bases(const asset_model *model)
{
    int32_t *bases = asset_alloc(model->skeleton.node_count, sizeof *bases);
    for (uint32_t rank = 0; rank < model->skeleton.node_count; ++rank) {
        int32_t index = model->skeleton.order[rank];
        const skeleton_node *node = &model->skeleton.nodes[index];
        bool is_base = node->parent == YURE_NONE ||
                       (node->is_joint && !model->skeleton.nodes[bases[node->parent]].is_joint);
        bases[index] = is_base ? index : bases[node->parent];
    }
    return bases;
}

static double turn_about(dquat turn, dvec3 axis)
{
    turn = dquat_align(turn, DQUAT_IDENTITY);
    return 2 * atan2(dvec3_dot((dvec3){turn.x, turn.y, turn.z}, axis), turn.w);
}

/// False if the node ends the clip where it began.
static bool measure_root(const clip_ends *ends, int32_t index, root_motion *root)
{
    const asset_model *model = ends->model;
    const skeleton_node *node = &model->skeleton.nodes[index];
    const local_transform *first = &ends->first[index];
    const local_transform *last = &ends->last[index];
    world_transform parent = node->parent == YURE_NONE ? WORLD_IDENTITY : ends->world[node->parent];
    double size = model->skeleton.size / world_mean_scale(&parent);
    dquat turn = dquat_mul(last->rotation, dquat_inverse(first->rotation));
    dvec3 move = dvec3_sub(last->translation, first->translation);

    // A bone leans and bobs as it goes, so only its heading and its way over the ground add up.
    // Any other node is a mover, whose whole motion does.
    bool is_bone = node->is_joint || index == model->skeleton.roles[ROLE_HIPS];
    dvec3 up =
        dvec3_unit(world_point_to_local(&parent, dvec3_add(parent.position, model->skeleton.up)));
    dvec3 axis = is_bone ? up : dvec3_unit((dvec3){turn.x, turn.y, turn.z});
    double angle = turn_about(turn, axis);
    if (is_bone && (fabs(dvec3_dot(move, up)) < LEAST_CLIMB * size ||
                    dquat_angle(dquat_about(axis, angle), turn) > MOST_CLIMBING_TILT))
        move = dvec3_across(move, up);

    bool may_turn = ends->bases[index] == index ||
                    skeleton_descends(&model->skeleton, model->skeleton.roles[ROLE_HIPS], index);
    if (dvec3_length(move) <= LEAST_TRAVEL * size && !(may_turn && fabs(angle) > LEAST_TURN))
        return false;
    if (is_bone && fabs(angle) <= LEAST_TURN)
        angle = 0;
    dvec3 turned = dquat_rotate(dquat_about(axis, angle), first->translation);
    *root =
        (root_motion){index, axis, angle, dvec3_sub(dvec3_add(first->translation, move), turned)};
    return true;
}

/// A foot or a prop that ends elsewhere is not root motion: a root carries most of its skeleton.
static bool carries_skeleton(const clip_ends *ends, int32_t index)
{
    const asset_model *model = ends->model;
    const skeleton_node *node = &model->skeleton.nodes[index];
    if (node->descendants == 0)
        return false;
    return skeleton_descends(&model->skeleton, model->skeleton.roles[ROLE_HIPS], index) ||
           2 * node->descendants >= model->skeleton.nodes[ends->bases[index]].descendants;
}

void root_motion_find(clip_playback *playback)
{
    const asset_model *model = playback->model;
    asset_pool pool = {0};
    clip_ends ends = {
        .model = model,
        .first = pool_alloc(&pool, model->skeleton.node_count, sizeof *ends.first),
        .last = pool_alloc(&pool, model->skeleton.node_count, sizeof *ends.last),
        .world = pool_alloc(&pool, model->skeleton.node_count, sizeof *ends.world),
        .bases = pool_adopt(&pool, find_bases(model)),
    };
    playback_sample(playback, model->clips[playback->clip].start, ends.first);
    playback_sample(playback, model->clips[playback->clip].end, ends.last);
    skeleton_compose(&model->skeleton, ends.first, NULL, ends.world);
    for (uint32_t rank = 0; rank < model->skeleton.node_count; ++rank) {
        int32_t index = model->skeleton.order[rank];
        root_motion root;
        if (!carries_skeleton(&ends, index) || !measure_root(&ends, index, &root))
            continue;
        playback->roots = asset_grow(playback->roots, playback->root_count, sizeof root);
        playback->roots[playback->root_count++] = root;
        rank += model->skeleton.nodes[index].descendants;
    }
    pool_release(&pool);
}

void root_motion_carry(const root_motion *root, double laps, local_transform *local)
{
    // The laps' moves are chords of a circle about the axis, and sum in closed form.
    dvec3 across = dvec3_across(root->move, root->axis);
    dvec3 along = dvec3_sub(root->move, across);
    double half = root->turn / 2;
    double chords = fabs(half) > 1e-12 ? sin(laps * half) / sin(half) : laps;
    across = dquat_rotate(dquat_about(root->axis, (laps - 1) * half), dvec3_scale(across, chords));
    dquat turn = dquat_about(root->axis, laps * root->turn);
    local->translation = dvec3_add(dquat_rotate(turn, local->translation),
                                   dvec3_add(across, dvec3_scale(along, laps)));
    local->rotation = dquat_mul(turn, local->rotation);
}
