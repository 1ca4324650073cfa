// One update of the skeleton: pose in, Yure, pose out.
#include "godot/extension/engine/project_settings.h"
#include "modifier.h"

#include <time.h>

static GDExtensionMethodBindPtr can_process, is_active;

void modifier_find_methods(void)
{
    can_process = gd_method_bind("Node", "can_process", 36873697);
    is_active = gd_method_bind("SkeletonModifier3D", "is_active", 36873697);
}

static bool ask(const modifier *self, GDExtensionMethodBindPtr method)
{
    GDExtensionBool answer = false;
    gd.object_method_bind_ptrcall(method, self->object, NULL, &answer);
    return answer;
}

bool modifier_is_active(const modifier *self)
{
    return ask(self, is_active);
}

static double milliseconds_now(void)
{
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

typedef enum update { ADVANCE, SHOW } update;

yure_frame modifier_frame(const modifier *self)
{
    const simulation *sim = &self->simulation;
    yure_frame frame;
    yure_frame_init(&frame, sizeof frame);
    frame.pose = sim->skeleton.pose;
    frame.out_pose = sim->skeleton.swayed;
    frame.bone_count = sim->skeleton.bone_count;
    frame.pose_space = YURE_POSE_LOCAL;
    frame.lod = self->lod;
    frame.component = skeleton_placement(&sim->skeleton);
    frame.teleport = self->teleport;
    frame.cut = self->cut;
    frame.scratch = sim->scratch;
    frame.scratch_size = yure_node_scratch_size(sim->node);
    for (int axis = 0; axis < 3; ++axis)
        frame.wind[axis] = self->wind[axis];
    return frame;
}

static bool evaluate(modifier *self, update kind, double delta_time)
{
    yure_node *node = self->simulation.node;
    const yure_settings settings = project_settings_get();
    yure_frame frame = modifier_frame(self);
    frame.delta_time = delta_time;
    frame.settings = &settings;
    surroundings around;
    modifier_look_around(self, &around, &frame);

    yure_error error;
    const yure_result result = kind == SHOW ? yure_node_show(node, &frame, &error)
                                            : yure_node_evaluate(node, &frame, &error);
    modifier_note(self, &self->refusals[REFUSED_FRAME], result, &error);
    return result == YURE_OK;
}

static bool advance(modifier *self, double delta_time)
{
    if (!self->has_started && self->warm_up_steps != 0) {
        yure_error error;
        const yure_result result =
            yure_node_warm_up(self->simulation.node, (int32_t)self->warm_up_steps, &error);
        modifier_note(self, &self->refusals[REFUSED_WARM_UP], result, &error);
    }
    if (!evaluate(self, ADVANCE, delta_time))
        return false;
    if (!self->has_started)
        self->has_scale = !gd_is_in_editor();
    self->has_started = true;
    self->teleport = self->cut = false;
    yure_node_get_counters(self->simulation.node, &self->counters, sizeof self->counters);
    return true;
}

static bool is_engine_stopped(void)
{
    gd_variant engine = gd_singleton("Engine");
    return gd_take_float(GD_ASK(&engine, "get_time_scale")) == 0;
}

// A skeleton updates once as it enters the tree, before any script has set it up or placed it.
static bool is_skeleton_ready(const modifier *self)
{
    gd_variant node = gd_object(self->object), parent = GD_ASK(&node, "get_parent");
    return gd_take_bool(GD_ASK(&parent, "is_node_ready"));
}

// Godot also runs modifiers, with no time, whenever a bone is posed between two frames: by an
// animation in the physics tick, say. That is no pause, and the next frame must feel the motion.
static bool sway(modifier *self, double delta_time)
{
    if (!self->has_started || self->time_scale == 0 || !ask(self, can_process))
        return advance(self, 0);
    if (delta_time == 0 && !is_engine_stopped())
        return evaluate(self, SHOW, 0);
    return advance(self, delta_time);
}

void modifier_process(modifier *self, double delta_time)
{
    if ((!self->has_started && !is_skeleton_ready(self)) || !modifier_prepare(self))
        return;
    const double start = milliseconds_now();
    simulation *sim = &self->simulation;
    // Bones cost more than the solver, so once the sway has faded out they are left alone.
    const bool has_faded = self->lod == LOD_UNSEEN && self->counters.simd == YURE_SIMD_AUTO;
    self->lod = modifier_choose_lod(self);
    const bool is_shown = !has_faded || self->lod != LOD_UNSEEN;
    if (is_shown)
        skeleton_get_pose(&sim->skeleton, &sim->info, self->lod);
    if (sway(self, delta_time) && is_shown)
        skeleton_set_pose(&sim->skeleton, &sim->info);
    self->milliseconds = milliseconds_now() - start;
}

// On the last pose, since outside an update the skeleton lacks the work of earlier modifiers.
void modifier_resume(modifier *self)
{
    if (self->has_started && !self->is_stale && !self->teleport && !self->cut)
        advance(self, 0);
}

void modifier_reset(modifier *self)
{
    if (self->simulation.node)
        yure_node_reset(self->simulation.node);
    self->has_started = false;
    self->counters = (yure_counters){0};
    self->milliseconds = 0;
}
