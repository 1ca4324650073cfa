// The stages of a step, in the order that they run. Each takes what it reads as const, and what it
// writes without. A stage's result is in the rows that the step points to.
#ifndef YURE_SOLVE_STAGES_H
#define YURE_SOLVE_STAGES_H

#include "solve/evaluation.h"

// step.c: sets what all of a frame's steps share.
void yure_open_step(const yure_evaluation *in, const yure_node *node, yure_step *step);

// Lets loose bones roll for this long since the last step.
void yure_set_roll_time(const yure_node *node, yure_step *step, double seconds);

// Steps between the step's `from` and `to`. A trial writes to the scratch's rows, and changes
// nothing in the node. Any other step is committed, and its `to` becomes `from`.
void yure_take_step(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                    yure_step *step, double length, bool is_trial);

// islands.c
void yure_mask_islands(const yure_rig *rig, const uint8_t *islands, yure_masks masks);
void yure_activate(const yure_evaluation *in, yure_step *step, const uint8_t *islands,
                   yure_masks masks);
// The greatest of the active lanes' measures in each island, or -1.
const float *yure_greatest_by_island(const yure_evaluation *in, const yure_step *step,
                                     const yure_float_row *measures, uint32_t rows);
// Activates the islands with the least count above `after`, and returns it; 0 when none is left.
uint32_t yure_activate_next_count(const yure_evaluation *in, yure_step *step, uint32_t after);
void yure_note_micro_steps(yure_node *node, const yure_step *step, uint32_t used, float needed);

// settings.c
void yure_tune_step(const yure_evaluation *in, yure_node *node, yure_step *step);
void yure_prepare_chains(const yure_evaluation *in, const yure_node *node, yure_step *step);

// pins.c
// Between the strands' coasting and their solve.
void yure_hold_pins(const yure_evaluation *in, const yure_node *node, const yure_step *step);
// Cones and jiggle would only fight a pin, so the bones that lead to one lose theirs.
void yure_give_way_to_pins(const yure_node *node, yure_tuned_row *tuned);

// riders.c: points the step at a pose in which riding chains have swung with their mounts.
void yure_turn_riding_pose(const yure_evaluation *in, yure_step *step);

// layers.c. Runs stages that lead from `now` to `next` once for each turn, with its islands active.
typedef void yure_stage_fn(const yure_evaluation *in, yure_node *node, yure_step *step);
void yure_step_in_turns(const yure_evaluation *in, yure_node *node, yure_step *step,
                        yure_stage_fn *stages);
// The same for stages that mend a picture which is in `next` already.
void yure_picture_in_turns(const yure_evaluation *in, yure_node *node, yure_step *step,
                           yure_stage_fn *stages);
// Copies the active lanes of `next` to the scratch's `solved`.
void yure_keep_active(const yure_evaluation *in, const yure_step *step);
// Moves the scratch's solids as the picture carries them, and notes that for the host.
void yure_show_carried(const yure_evaluation *in, yure_node *node, const yure_step *step,
                       const yure_picture *picture);
bool yure_is_led_awake(const yure_evaluation *in, const yure_node *node, uint32_t island);

// lie_over.c: within a turn, between the limits and swept contact. Bones keep their lengths.
void yure_lie_over(const yure_evaluation *in, yure_step *step);

// easing.c: the limits stage, while a changed plane or hinge closes in.
void yure_limit_with_slack(const yure_evaluation *in, const yure_node *node, yure_step *step);

// stillness.c
// Whether this frame's inputs are the last one's, to the bit.
bool yure_frame_is_still(const yure_evaluation *in, const yure_node *node,
                         const yure_rigid *travel);
// After a step under still inputs.
void yure_watch_rest(const yure_evaluation *in, yure_node *node, const yure_resting *resting,
                     const yure_step *step);
// A step that is left out counts what it would have found.
void yure_count_resting_step(yure_node *node, yure_step *step);

// After so long, that cannot be the turning point of a slow swing.
static inline bool yure_is_at_rest(const yure_node *node)
{
    return node->state->rest_time > 0.5F;
}

// rest.c
void yure_find_resting(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                       yure_step *step);
void yure_wake_disturbed(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                         yure_step *step);
// Whether anything differs between the step's `from` and `to` that could wake an island.
bool yure_may_wake(const yure_evaluation *in, const yure_node *node, const yure_step *step);
// Lets into the picture what the next step will wake. In the node it sleeps on.
void yure_wake_for_trial(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                         yure_step *step);
void yure_follow_pose(const yure_evaluation *in, const yure_step *step,
                      const yure_vec3_row *last_pose);
void yure_doze(const yure_evaluation *in, yure_node *node, yure_resting *resting, yure_step *step);

// inertia.c and forces.c
void yure_feel_motion(const yure_evaluation *in, const yure_rigid *motion, yure_affine *map);
void yure_prepare_strands(const yure_evaluation *in, const yure_node *node, yure_step *step);
void yure_add_inertia(const yure_evaluation *in, const yure_node *node, const yure_step *step);
// Where the particles would stay if nothing acted on them. Call it after yure_add_forces.
const yure_vec3_row *yure_find_waiting(const yure_evaluation *in, const yure_step *step);
void yure_remember_base_bones(const yure_evaluation *in, yure_node *node, const yure_step *step);
void yure_add_forces(const yure_evaluation *in, const yure_node *node, yure_step *step);
// Whether any force or override differs between the last step and this one.
bool yure_effects_vary(const yure_evaluation *in, const yure_node *node, const yure_step *step);

// host.c
void yure_add_custom_force(const yure_evaluation *in, const yure_step *step);
void yure_sweep_world(const yure_evaluation *in, yure_step *step);
void yure_to_world(const yure_evaluation *in, yure_rigid placement, vec3s point, double out[3]);
vec3s yure_from_world(const yure_evaluation *in, yure_rigid placement, const double point[3]);

// links.c
void yure_solve_links(const yure_evaluation *in, yure_node *node, yure_step *step, int32_t sweeps);
void yure_remember_coasting(const yure_evaluation *in, const yure_step *step);
void yure_integrate_springs(const yure_evaluation *in, yure_node *node, yure_step *step);
void yure_feed_back_bridges(const yure_evaluation *in, const yure_step *step);
void yure_recall_lost_roots(const yure_evaluation *in, const yure_step *step);

#endif
