// What the stages of one evaluation read besides the node and the step.
#ifndef YURE_SOLVE_EVALUATION_H
#define YURE_SOLVE_EVALUATION_H

#include "solve/scratch.h"

// Constant once the pose has been read.
typedef struct yure_evaluation {
    const yure_rig *rig;
    const yure_frame *frame;
    const yure_kernels *kernels;
    yure_whereabouts where;
    vec3s per_scale;   // 1 / the component's scale
    vec3s force_scale; // from a force's world vector, once it is turned into the component
    float size;        // of the character, against its rest pose
    float thickness;   // the same for its chains' radii, which a squash makes less
    float shortest;    // a bone shorter than this has no direction
    vec3s mirror;      // the signs of the character's scale, in a rig with limits or `over`
    uint32_t solid_rows;
    bool has_outside_sets; // whether the scratch's `outside_meets` is filled in
    bool has_lifts;        // and its `lifts`
    yure_scratch scratch;
} yure_evaluation;

// Which kinds of island there are.
typedef struct yure_resting {
    bool has_active;
    bool has_resting; // asleep or muted
    bool has_muted;
    bool is_still;   // whether the frame's inputs are the last one's
    bool pose_moved; // in this step; known only while something sleeps
} yure_resting;

static inline void yure_begin_zone(const yure_evaluation *in, const char *name)
{
    if (YURE_RARELY(in->frame->begin_zone))
        in->frame->begin_zone(in->frame->user, name);
}

static inline void yure_end_zone(const yure_evaluation *in, const char *name)
{
    if (YURE_RARELY(in->frame->end_zone))
        in->frame->end_zone(in->frame->user, name);
}

// Runs one call inside a profiler zone.
#define YURE_IN_ZONE(in, name, call)       \
    do {                                   \
        yure_begin_zone(in, "Yure_" name); \
        call;                              \
        yure_end_zone(in, "Yure_" name);   \
    } while (0)

static inline bool yure_is_awake(const yure_step *step, uint32_t island)
{
    return !step->awake_islands || step->awake_islands[island];
}

// Returns the step to the lanes that are not resting.
static inline void yure_activate_awake(yure_step *step)
{
    step->active = step->awake;
    step->active_links = step->awake_links;
}

static inline void yure_copy_points(yure_vec3_row *to, const yure_vec3_row *from, uint32_t rows)
{
    memcpy(to, from, rows * sizeof *to);
}

static inline void yure_copy_solids(const yure_evaluation *in, yure_solid_row *to,
                                    const yure_solid_row *from)
{
    if (in->solid_rows > 0)
        memcpy(to, from, in->solid_rows * sizeof *to);
}

// The allowance for rounding when two times are compared.
static inline double yure_snap_of(const yure_node *node)
{
    return YURE_SNAP * node->state->clock.step_length;
}

// Where in seeded noise a value that is drawn anew in each step is read.
static inline double yure_draw_position(const yure_node *node, const yure_step *step)
{
    return step->info.time / node->state->clock.step_length + 0.5;
}

static inline bool yure_solids_differ(const yure_evaluation *in, const void *a, const void *b)
{
    return memcmp(a, b, in->solid_rows * sizeof(yure_solid_row)) != 0;
}

// A force's vector in the component, at the character's size. Bone space is left unturned.
YURE_INLINE vec3s yure_force_vector(const yure_evaluation *in, const yure_step *step, vec3s vector,
                                    int32_t space)
{
    if (space == YURE_SPACE_WORLD)
        return yure_apply_linear(&step->from_world, vector);
    return in->rig->rules.scale_forces ? glms_vec3_scale(vector, in->size) : vector;
}

#endif
