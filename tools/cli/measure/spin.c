#include "spin.h"

#include <string.h>

void spin_gauge_init(spin_gauge *gauge, const sway_layout *layout, asset_pool *pool)
{
    *gauge = (spin_gauge){layout, pool_alloc(pool, layout->point_count, sizeof(bone_turn)),
                          pool_alloc(pool, layout->point_count, sizeof(bone_turn)), false};
}

void spin_gauge_read(spin_gauge *gauge, const scene_player *player)
{
    for (uint32_t i = 0; i < gauge->layout->point_count; ++i) {
        int32_t bone = gauge->layout->points[i].bone;
        const local_transform *animated = &player->animated[bone], *swayed = &player->swayed[bone];
        int32_t parent = player->scene->model->skeleton.nodes[bone].parent;
        dvec3 scale = parent == YURE_NONE ? (dvec3){1, 1, 1} : player->world[parent].scale;
        dquat undo =
            dquat_mirror(dquat_mul(dquat_inverse(swayed->rotation), animated->rotation), scale);
        dquat shown = player->world[bone].rotation;
        gauge->turns[i] = (bone_turn){shown, dquat_mul(shown, undo)};
    }
    // A break in the motion puts the chains elsewhere at once.
    gauge->started &= !player->counters.teleported;
}

/// In radians: by how much a turn rolls a bone more than it swings it. `axis` is in the bone's
/// space.
static double excess_roll(dquat before, dquat after, dvec3 axis)
{
    dquat turn = dquat_mul(dquat_inverse(before), after);
    dvec3 about = {turn.x, turn.y, turn.z};
    double along = fabs(dvec3_dot(about, axis)), across = dvec3_length(dvec3_across(about, axis));
    return 2 * (atan2(along, fabs(turn.w)) - asin(fmin(1, across)));
}

static dquat sway_of(bone_turn turn)
{
    return dquat_mul(dquat_inverse(turn.carried), turn.shown);
}

void spin_gauge_add(spin_gauge *gauge, moment now, double seconds, const dvec3 *positions,
                    chain_measures *results)
{
    const sway_layout *layout = gauge->layout;
    for (uint32_t i = 0; gauge->started && i + 1 < layout->point_count; ++i) {
        if (layout->points[i + 1].parent != (int32_t)i || layout->points[i].is_end_marker)
            continue;
        bone_turn before = gauge->last_turns[i], after = gauge->turns[i];
        dvec3 axis = dquat_rotate(dquat_inverse(after.shown),
                                  dvec3_unit(dvec3_sub(positions[i + 1], positions[i])));
        // A bone that turns with the body, or stays while the body turns, does not spin.
        double roll = fmin(excess_roll(before.shown, after.shown, axis),
                           excess_roll(sway_of(before), sway_of(after), axis));
        peak_raise(&results[layout->points[i].chain].of[MEASURE_SPIN],
                   (peak){fmax(0, roll) / RADIANS_PER_DEGREE / fmax(1, 60 * seconds), now,
                          layout->points[i].name});
    }
    memcpy(gauge->last_turns, gauge->turns, layout->point_count * sizeof *gauge->turns);
    gauge->started = true;
}
