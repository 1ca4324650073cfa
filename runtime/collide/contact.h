// Contact within a step, under the conventions of solve/stages.h.
#ifndef YURE_COLLIDE_CONTACT_H
#define YURE_COLLIDE_CONTACT_H

#include "solve/evaluation.h"

// obstacles.c
// Lists the solids that may meet the active particles at `next`. With `from`, that is at any time
// since then, and anywhere that the chains can reach.
bool yure_find_obstacles(const yure_evaluation *in, yure_step *step, const yure_solid_row *from,
                         const yure_solid_row *to);
// Moves them to a fraction of the way, and records how far they go in a `share` of it.
void yure_move_obstacles(yure_step *step, float fraction, float share);

static inline bool yure_any_swings(const yure_step *step)
{
    bool any = false;
    for (uint32_t i = 0; i < step->obstacle_count; ++i)
        any |= step->obstacles[i].swings;
    return any;
}

// parts.c: fills in the islands' counts, and leaves the obstacles at the step's end. It fills in
// none, and returns false, when nothing hurries.
bool yure_count_parts(const yure_evaluation *in, yure_node *node, yure_step *step);
// The same for the way from the state to a picture.
bool yure_count_picture_parts(const yure_evaluation *in, yure_step *step);

// ride_up.c: lifts the scratch's pose, by `alpha` of the way. A parent-local picture must then be
// told, since its roots' translations are not written otherwise.
void yure_ride_up(yure_evaluation *in, const yure_tuning *tunings, float alpha);
void yure_show_lifts(const yure_evaluation *in, const yure_picture *picture);

// limbs.c. The waist does not tilt with roots that have ridden up by `lifts`, which may be NULL.
void yure_pose_waist(const yure_garment *garment, const yure_vec3_row *roots,
                     const yure_vec3_row *lifts, const yure_vec3_row *pose, vec3s axes[3]);
// At the obstacles as they stand, and the roots of `next`. NULL when the rig has none.
const yure_posed_garment *yure_pose_garments(const yure_evaluation *in, const yure_step *step);

// contact.c
void yure_point_contact(const yure_evaluation *in, yure_node *node, yure_step *step);
void yure_swept_contact(const yure_evaluation *in, yure_node *node, yure_step *step);
// Brings a picture, `next`, out of the solids of `to`, on the side that the state is on.
void yure_clear_picture(const yure_evaluation *in, yure_node *node, yure_step *step);

#endif
