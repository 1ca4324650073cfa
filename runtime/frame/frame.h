// The stages of one frame, in the order that they run. Those before the steps may refuse the frame,
// and change nothing in the node.
#ifndef YURE_FRAME_FRAME_H
#define YURE_FRAME_FRAME_H

#include "solve/work.h"

// check.c
bool yure_check_settings(yure_checker *check, const yure_settings *settings, uint32_t backends);
bool yure_check_frame(yure_checker *check, const yure_node *node, const yure_frame *frame);

// read_pose.c: gathers the pose and places the colliders, into the scratch.
bool yure_read_pose(yure_work *work, yure_checker *check);
// The pose that was gathered: the host's, or a copy with its vanished bones filled in.
const yure_transform *yure_whole_pose(const yure_work *work);

// wind.c. `*wind` is NULL where the air is still.
bool yure_ask_for_wind(yure_work *work, yure_checker *check, const yure_vec3_row **wind);
// Makes the last frame's wind ready to blend from, and returns whether there is any in either.
bool yure_prepare_wind(yure_work *work, const yure_vec3_row *wind);
void yure_remember_wind(yure_work *work, const yure_vec3_row *wind);

// resize.c: brings what the node keeps to this frame's size. From no size, the chains start again.
void yure_follow_size(yure_work *work);

// history.c: what the node keeps of the last frame and the last step.
void yure_start_at_rest(yure_work *work);
void yure_admit_colliders(yure_work *work);
bool yure_pose_changed(const yure_work *work);
// Moves the last frame's inputs this share of the way to this frame's, and the chains with them.
void yure_carry_chains(yure_work *work, float fraction);
// Whether steps read the bones' rotations, and not only their positions.
bool yure_needs_rotations(const yure_work *work);
void yure_remember_frame(yure_work *work, bool ends_on_step);

// advance.c
yure_moment yure_frame_moment(const yure_work *work);
void yure_advance(yure_work *work, const yure_plan *plan, const yure_vec3_row *wind);

// show.c
void yure_present(yure_work *work, const yure_settings *settings);
// Writes the animated pose as the result, for a node that is not being simulated.
void yure_pass_pose_through(const yure_rig *rig, const yure_frame *frame);

// draw.c
void yure_draw(const yure_work *work, const yure_vec3_row *positions);

#endif
