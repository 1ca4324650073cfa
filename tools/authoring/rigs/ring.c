#include "ring.h"

#include "authoring/humanoid.h"

#include <math.h>
#include <stdlib.h>

typedef struct placed_strand {
    int32_t node;
    double bearing; ///< Radians around the body.
} placed_strand;

static int by_bearing(const void *left, const void *right)
{
    const placed_strand *a = left, *b = right;
    return a->bearing == b->bearing ? a->node - b->node : (a->bearing > b->bearing) * 2 - 1;
}

/// Its second joint, since first ones may all start from one point.
static dvec3 place_of(const skeleton_tree *skeleton, int32_t strand)
{
    int32_t child = skeleton->nodes[strand].first_child;
    return skeleton->rest_world[child == YURE_NONE ? strand : child].position;
}

static dvec3 find_center(const skeleton_tree *skeleton, const int32_t *strands, uint32_t count)
{
    if (skeleton_is_humanoid(skeleton))
        return skeleton->rest_world[skeleton->roles[ROLE_HIPS]].position;
    dvec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < count; ++i)
        sum = dvec3_add(sum, place_of(skeleton, strands[i]));
    return dvec3_scale(sum, 1.0 / count);
}

void ring_init(yure_link_def *link, const int32_t *strands, uint32_t count, bool open)
{
    yure_link_def_init(link, sizeof *link);
    link->kind = YURE_LINK_RING;
    link->ring = strands;
    link->ring_count = count;
    link->open = open;
    link->compliance = yure_material_compliance(YURE_MATERIAL_MUSCLE);
}

bool ring_around(const skeleton_tree *skeleton, dvec3 center, dquat facing, const int32_t *strands,
                 uint32_t count, yure_arena *arena, yure_link_def *link)
{
    placed_strand *placed = yure_arena_array(arena, count, sizeof *placed);
    int32_t *ring = yure_arena_array(arena, count, sizeof *ring);
    if (!placed || !ring)
        return false;
    dquat to_front = dquat_inverse(facing);
    for (uint32_t i = 0; i < count; ++i) {
        dvec3 out = dquat_rotate(to_front, dvec3_sub(place_of(skeleton, strands[i]), center));
        placed[i] = (placed_strand){strands[i], atan2(out.x, out.z)};
    }
    qsort(placed, count, sizeof *placed, by_bearing);

    uint32_t first = 0;
    double widest = placed[0].bearing + FULL_TURN - placed[count - 1].bearing;
    for (uint32_t i = 1; i < count; ++i) {
        if (placed[i].bearing - placed[i - 1].bearing > widest) {
            widest = placed[i].bearing - placed[i - 1].bearing;
            first = i;
        }
    }
    bool open = widest > 2 * (FULL_TURN - widest) / (count - 1);
    for (uint32_t i = count; !open && i-- > 0;)
        first = placed[i].bearing > -1e-6 ? i : first;
    for (uint32_t i = 0; i < count; ++i)
        ring[i] = placed[(first + i) % count].node;
    ring_init(link, ring, count, open);
    return true;
}

bool ring_link(const skeleton_tree *skeleton, const int32_t *strands, uint32_t count,
               yure_arena *arena, yure_link_def *link)
{
    return ring_around(skeleton, find_center(skeleton, strands, count), humanoid_facing(skeleton),
                       strands, count, arena, link);
}
