// The stages of one frame, in the order that they run. Those before the steps may refuse the frame,
// and change nothing in the node.
//
// Every frame's stages write their structs in place. Returned, each would be copied by wide loads
// just after its narrow stores, and the processor would wait.
#ifndef YURE_FRAME_FRAME_H
#define YURE_FRAME_FRAME_H

#include "solve/stages.h"

// read_pose.c: gathers the pose and places the colliders, into the scratch.
bool yure_read_pose(yure_evaluation *in, const yure_node *node, yure_checker *check);
// The pose that was gathered: the host's, or a copy with its vanished bones filled in.
const yure_transform *yure_whole_pose(const yure_evaluation *in);

// ground.c: both move the ground among the scratch's solids. The second is for a frame that does
// not say where it is.
void yure_place_given_ground(const yure_evaluation *in);
void yure_leave_ground_behind(const yure_evaluation *in, yure_node *node, yure_rigid travel,
                              float seconds);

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
void yure_restart_chains(const yure_evaluation *in, yure_node *node);
void yure_admit_colliders(const yure_evaluation *in, yure_node *node, bool has_teleported);
void yure_admit_changed_colliders(const yure_evaluation *in, yure_node *node);
void yure_place_bridges(const yure_evaluation *in, yure_vec3_row *points);
bool yure_pose_changed(const yure_evaluation *in, const yure_node *node);
void yure_remember_frame(const yure_evaluation *in, yure_node *node, yure_step *step,
                         bool ends_on_step);

// breaks.c
typedef struct yure_breaks {
    // The last frame's component as seen from this one's, for as much of the way as is felt. The
    // scratch's `anchor_motions` are the same for the pose.
    yure_rigid travel;
    bool teleported, cut; // whether the component's, or the pose's, is not the real motion
} yure_breaks;

void yure_find_breaks(const yure_evaluation *in, yure_node *node, const yure_plan *plan,
                      yure_breaks *breaks);
// Always that of the pose.
void yure_forget_pace(yure_node *node, bool of_travel);
uint8_t yure_steps_to_steady(const yure_plan *plan);

static inline yure_rigid yure_anchor_in(const yure_rig *rig, const yure_vec3_row *positions,
                                        const yure_quat_row *rotations, uint32_t anchor)
{
    return (yure_rigid){yure_get_vec3(positions, rig->anchors[anchor]),
                        yure_get_quat(rotations, rig->anchors[anchor])};
}

// carry.c. Each pose lies in the scratch, until the next step or the next such call.
// At this share of the way from the last frame's to this one's.
yure_moment yure_pose_between(const yure_evaluation *in, const yure_node *node, float fraction);
// This frame's, before the scratch's `anchor_motions`.
yure_moment yure_pose_before(const yure_evaluation *in);
// Both replace the last frame's inputs. The second takes the chains along.
void yure_set_last_frame(const yure_evaluation *in, yure_node *node, const yure_moment *to);
void yure_carry_chains(const yure_evaluation *in, yure_node *node, const yure_moment *to);

// warm_up.c. The chains have been carried to this frame's pose, and are left `seconds` before it.
void yure_warm_up(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                  yure_step *step, const yure_vec3_row *air, double seconds);
// A first frame cannot show how the character moves. Once one does, its warm-up is run again.
void yure_plan_second_warm_up(const yure_evaluation *in, yure_node *node);

// advance.c
YURE_INLINE yure_moment yure_frame_moment(const yure_evaluation *in)
{
    static const yure_rigid here = {.turn = {0, 0, 0, 1}};
    const yure_scratch *scratch = &in->scratch;
    return (yure_moment){.pose = scratch->pose.positions,
                         .rotations = scratch->pose.rotations,
                         .solids = scratch->solids,
                         .air = NULL,
                         .placement = here};
}

// Sets the step's `from` to the last step's inputs, given the frame's travel.
void yure_begin_at_last_step(const yure_node *node, const yure_rigid *travel, yure_step *step);
void yure_advance(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                  yure_step *step, const yure_plan *plan, const yure_vec3_row *wind);

// jiggle.c: before and after the picture is scattered.
void yure_unturn_bobbing(const yure_evaluation *in, const yure_step *step, yure_picture *picture);
void yure_show_jiggle(const yure_evaluation *in, const yure_step *step,
                      const yure_picture *picture);

// show.c
static inline float yure_shown_alpha(const yure_node_state *state)
{
    const float fade = state->lod_fade;
    return state->alpha * (fade * fade * (3 - 2 * fade));
}

void yure_present(const yure_evaluation *in, yure_node *node, yure_resting *resting,
                  yure_step *step, const yure_settings *settings);
// Fills in the frame's `out_particles`: these lanes from `positions`, and the rest from the pose.
void yure_show_particles(const yure_evaluation *in, const yure_vec3_row *positions,
                         const uint8_t *lanes);
// Writes the animated pose as the result, for a node that is not being simulated.
void yure_pass_pose_through(const yure_rig *rig, const yure_frame *frame);

// draw.c
void yure_draw(const yure_evaluation *in, const yure_node *node, const yure_resting *resting,
               const yure_step *step, const yure_vec3_row *positions);

#endif
