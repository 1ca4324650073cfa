// The stages of one frame, in the order that they run. Those before the steps may refuse the frame,
// and change nothing in the node.
#ifndef YURE_FRAME_FRAME_H
#define YURE_FRAME_FRAME_H

#include "solve/stages.h"

// check_frame.c
bool yure_check_settings(yure_checker *check, const yure_settings *settings, uint32_t backends);
bool yure_check_frame(yure_checker *check, const yure_node *node, const yure_frame *frame);

// read_pose.c: gathers the pose and places the colliders, into the scratch.
bool yure_read_pose(yure_evaluation *in, yure_checker *check);
// The pose that was gathered: the host's, or a copy with its vanished bones filled in.
const yure_transform *yure_whole_pose(const yure_evaluation *in);

// wind.c. `*wind` is NULL where the air is still.
bool yure_ask_for_wind(const yure_evaluation *in, const yure_node *node, yure_checker *check,
                       const yure_vec3_row **wind);
// Makes the last frame's wind ready to blend from, and returns whether there is any in either.
bool yure_prepare_wind(const yure_evaluation *in, yure_node *node, const yure_vec3_row *wind);
void yure_remember_wind(const yure_evaluation *in, yure_node *node, const yure_vec3_row *wind);

// resize.c: brings what the node keeps to this frame's size. From no size, the chains start again.
void yure_follow_size(const yure_evaluation *in, yure_node *node);

// history.c: what the node keeps of the last frame and the last step.
void yure_start_at_rest(const yure_evaluation *in, yure_node *node);
void yure_admit_colliders(const yure_evaluation *in, yure_node *node);
bool yure_pose_changed(const yure_evaluation *in, const yure_node *node);
// Moves the last frame's inputs this share of the way to this frame's, and the chains with them.
void yure_carry_chains(const yure_evaluation *in, yure_node *node, float fraction);
// Whether steps read the bones' rotations, and not only their positions.
bool yure_needs_rotations(const yure_node *node);
void yure_remember_frame(const yure_evaluation *in, yure_node *node, yure_step *step,
                         bool ends_on_step);

// advance.c
yure_moment yure_frame_moment(const yure_evaluation *in);
void yure_advance(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                  yure_step *step, const yure_plan *plan, const yure_vec3_row *wind);

// show.c
void yure_present(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                  yure_step *step, const yure_settings *settings);
// Writes the animated pose as the result, for a node that is not being simulated.
void yure_pass_pose_through(const yure_rig *rig, const yure_frame *frame);

// draw.c
void yure_draw(const yure_evaluation *in, const yure_node *node, const yure_resting *resting,
               const yure_step *step, const yure_vec3_row *positions);

#endif
