/// The triangles of a posed skin that do not sway, in a tree of boxes for each bone.
#ifndef YURE_AUTHORING_CUTS_BODY_H
#define YURE_AUTHORING_CUTS_BODY_H

#include "posed_skin.h"

typedef struct bounds {
    vec3s low, high;
} bounds;

#define EMPTY_BOUNDS ((bounds){{{FLT_MAX, FLT_MAX, FLT_MAX}}, {{-FLT_MAX, -FLT_MAX, -FLT_MAX}}})

static inline void bounds_add(bounds *box, vec3s point)
{
    box->low = glms_vec3_minv(box->low, point);
    box->high = glms_vec3_maxv(box->high, point);
}

typedef struct body_trees {
    posed_skin *posed;
    uint32_t (*triangles)[3];
    struct body_box *boxes;
    struct body_region *regions, **near_regions;
    uint32_t region_count, near_count;
} body_trees;

/// The nearest place on the body.
typedef struct body_place {
    vec3s position;
    float distance;
    float facing; ///< 1 if the point is straight in front of it, and -1 if straight behind.
    int32_t node;
} body_place;

/// Takes the triangles whose corners are all NONE in `chain_of_vertex`. False when memory has run
/// out.
bool body_trees_init(body_trees *body, posed_skin *posed, const int32_t *chain_of_vertex,
                     yure_arena *arena);

/// Follows the skin's pose. Until the next call, regions far from `wanted` count as absent.
void body_trees_fit(body_trees *body, bounds wanted);

/// False, quickly, for most points that are outside the body.
bool body_trees_find_nearest(const body_trees *body, vec3s point, body_place *nearest);

/// Whether the first face that a ray hits is seen from behind.
bool body_trees_wall_in(const body_trees *body, vec3s from, vec3s direction);

#endif
