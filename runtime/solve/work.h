// One evaluation's working state, and the stages of a step, in the order that they run.
#ifndef YURE_SOLVE_WORK_H
#define YURE_SOLVE_WORK_H

#include "solve/scratch.h"

// The inputs at the end of one step.
typedef struct yure_moment {
    const yure_vec3_row *pose;
    const yure_quat_row *rotations;
    const yure_solid_row *solids;
    const yure_vec3_row *air; // the wind in the world, or NULL for none
    yure_rigid placement;     // of the component, as seen from this frame's, in world units
} yure_moment;

typedef struct yure_work {
    yure_node *node;
    const yure_rig *rig;
    const yure_frame *frame;
    const yure_kernels *kernels;
    yure_whereabouts where;
    vec3s per_scale;   // 1 / the component's scale
    vec3s force_scale; // from a force's world vector, once it is turned into the component
    uint32_t solid_rows;
    bool has_muted;

    yure_moment last, moment; // of the last committed step, and of the one in hand
    yure_step_info info;
    yure_rigid motion, motion_before; // the component's in this step and the last, in world units
    yure_affine from_world;           // turns and scales a force's vector in this step
    const yure_vec3_row *air;         // this step's wind in the component, or NULL
    bool is_legacy;
    bool has_tuned_rows; // that hold for the rest of the frame
    bool has_resting;    // islands that are asleep, frozen or muted
    bool has_frozen;
    bool has_active;
    bool pose_moved; // in this step; known only while something sleeps

    yure_step step;
    yure_scratch scratch;
} yure_work;

static inline void yure_begin_zone(const yure_work *work, const char *name)
{
    if (YURE_RARELY(work->frame->begin_zone))
        work->frame->begin_zone(work->frame->user, name);
}

static inline void yure_end_zone(const yure_work *work, const char *name)
{
    if (YURE_RARELY(work->frame->end_zone))
        work->frame->end_zone(work->frame->user, name);
}

// Runs one call inside a profiler zone.
#define YURE_IN_ZONE(work, name, call)       \
    do {                                     \
        yure_begin_zone(work, "Yure_" name); \
        call;                                \
        yure_end_zone(work, "Yure_" name);   \
    } while (0)

static inline void yure_copy_points(yure_vec3_row *to, const yure_vec3_row *from, uint32_t rows)
{
    memcpy(to, from, rows * sizeof *to);
}

// The allowance for rounding when two times are compared.
static inline double yure_snap_of(const yure_work *work)
{
    return YURE_SNAP * work->node->state->clock.step_length;
}

// Where in seeded noise a value that is drawn anew in each step is read.
static inline double yure_draw_position(const yure_work *work)
{
    return work->info.time / work->node->state->clock.step_length + 0.5;
}

static inline bool yure_solids_differ(const yure_work *work, const void *a, const void *b)
{
    return memcmp(a, b, work->solid_rows * sizeof(yure_solid_row)) != 0;
}

// How long chains may take to come to rest by themselves.
enum { YURE_SETTLING_STEPS = 60 };

// Whether a swept rig's inputs have been still for so long that its chains should be, too.
static inline bool yure_is_calm(const yure_work *work)
{
    return work->rig->rules.swept && work->node->state->calm_steps > YURE_SETTLING_STEPS;
}

// A force's vector in the component, at the character's size. Bone space is left unturned.
YURE_INLINE vec3s yure_force_vector(const yure_work *work, vec3s vector, int32_t space)
{
    if (space == YURE_SPACE_WORLD)
        return yure_apply_linear(&work->from_world, vector);
    return work->rig->rules.scale_forces ? glms_vec3_scale(vector, work->step.size) : vector;
}

// step.c: steps from `last` to `moment`. A trial writes to the scratch's rows, and changes nothing
// in the node. Any other step is committed, and becomes `last`.
void yure_take_step(yure_work *work, double length, bool is_trial);

// islands.c
void yure_mask_islands(const yure_rig *rig, const uint8_t *islands, yure_masks masks);
void yure_activate(yure_work *work, const uint8_t *islands, yure_masks masks);
// Returns the step to the lanes that are not resting.
void yure_activate_awake(yure_work *work);
// The greatest of the active lanes' measures in each island, or -1.
const float *yure_greatest_by_island(yure_work *work, const yure_float_row *measures,
                                     uint32_t rows);
// Activates the islands with the least count above `after`, and returns it; 0 when none is left.
uint32_t yure_activate_next_count(yure_work *work, uint32_t after);
void yure_note_micro_steps(yure_work *work, uint32_t used, float needed);

// settings.c
void yure_tune_step(yure_work *work);
void yure_prepare_chains(yure_work *work);

// easing.c: the limits stage, while a changed plane or hinge closes in.
void yure_limit_with_slack(yure_work *work);

// rest.c
void yure_find_resting(yure_work *work);
// Sets whether frozen islands are left out from here on.
void yure_set_frozen(yure_work *work, bool has_frozen);
void yure_wake_disturbed(yure_work *work);
void yure_follow_pose(yure_work *work, const yure_vec3_row *last_pose);
void yure_doze(yure_work *work);
// The farthest that the component's motion, or a sync bone, moves anything in this step, and how
// many radians it turns the chains.
float yure_shared_travel(const yure_work *work, float *turn);

// calm.c: before and after the stages of a committed step.
void yure_watch_calm(yure_work *work);
void yure_calm(yure_work *work);
// Lets frozen islands into a picture whose `moment` has moved on. The node's state keeps them.
void yure_thaw_picture(yure_work *work);

// freeze.c
bool yure_is_frozen(const yure_island_state *island);
bool yure_find_frozen(const yure_work *work);
// Takes the brake's measure of the active lanes.
void yure_count_reversals(yure_work *work, const yure_float_row *progress);
// How much farther the inputs may travel before all thaws.
float yure_creep_left(const yure_work *work);
void yure_thaw(yure_work *work);

// inertia.c and forces.c
yure_affine yure_felt_motion(const yure_work *work, yure_rigid motion);
void yure_add_inertia(yure_work *work);
// Where the particles would stay if nothing acted on them. Call it after yure_add_forces.
const yure_vec3_row *yure_find_waiting(yure_work *work);
void yure_remember_base_bones(yure_work *work);
void yure_add_forces(yure_work *work);
// Whether any force or override differs between the last step and this one.
bool yure_effects_vary(const yure_work *work);

// host.c
void yure_add_custom_force(yure_work *work);
void yure_sweep_world(yure_work *work);
void yure_to_world(const yure_work *work, yure_rigid placement, vec3s point, double out[3]);

// links.c
void yure_solve_links(yure_work *work, int32_t sweeps);
void yure_remember_coasting(yure_work *work);
void yure_integrate_springs(yure_work *work);
void yure_feed_back_bridges(yure_work *work);
void yure_recall_lost_roots(yure_work *work);

// obstacles.c
// Lists the solids that may meet the active particles at `next`. With `from`, that is at any time
// since then, and anywhere that the chains can reach.
bool yure_find_obstacles(yure_work *work, const yure_solid_row *from, const yure_solid_row *to);
// Moves them to a fraction of the way, and records how far they go in a `share` of it.
void yure_move_obstacles(yure_work *work, float fraction, float share);

// parts.c: fills in the islands' counts, and leaves the obstacles at the step's end.
void yure_count_parts(yure_work *work);
// The same for the way from the state to a picture. It fills in none, and returns false, when
// nothing hurries.
bool yure_count_picture_parts(yure_work *work);

// contact.c
void yure_point_contact(yure_work *work);
void yure_swept_contact(yure_work *work);
// Brings a picture, `next`, out of the `moment`'s solids, on the side that the state is on.
void yure_clear_picture(yure_work *work);

#endif
