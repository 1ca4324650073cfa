// The methods that scripts call.
#include "modifier.h"
#include "monitors.h"

#include <stdio.h>
#include <stdlib.h>

static void reset(const method_call *call)
{
    modifier_reset(call->self);
}

static void teleport(const method_call *call)
{
    call->self->teleport = true;
}

static void cut(const method_call *call)
{
    call->self->cut = true;
}

static void reload(const method_call *call)
{
    modifier_invalidate(call->self);
}

static float number(const method_call *call, int index)
{
    return (float)gd_take_float(gd_copy(&call->arguments[index]));
}

static const float *vector(const method_call *call, int index)
{
    return gd_inside(&call->arguments[index]);
}

static void add_gust(const method_call *call)
{
    yure_node *node = modifier_prepare(call->self);
    yure_error error;
    if (node && yure_node_add_gust(node, vector(call, 0), number(call, 1), number(call, 2),
                                   number(call, 3), NULL, &error) != YURE_OK)
        modifier_announce(call->self, error.message);
}

static void add_impulse(const method_call *call)
{
    yure_node *node = modifier_prepare(call->self);
    yure_error error;
    if (node && yure_node_add_impulse(node, vector(call, 0), &error) != YURE_OK)
        modifier_announce(call->self, error.message);
}

static void add_blast(const method_call *call)
{
    yure_node *node = modifier_prepare(call->self);
    const float *at = vector(call, 0);
    yure_error error;
    if (node && yure_node_add_blast(node, (double[]){at[0], at[1], at[2]}, number(call, 1),
                                    number(call, 2), &error) != YURE_OK)
        modifier_announce(call->self, error.message);
}

static bool find_particle(const simulation *self, const char *name, uint32_t *index)
{
    const int32_t bone = skeleton_find_bone(&self->skeleton, name);
    yure_particle_info particle;
    for (*index = 0; yure_rig_get_particle(self->rig, *index, &particle, sizeof particle); ++*index)
        if (particle.bone == bone && particle.kind == YURE_PARTICLE_BONE)
            return true;
    return false;
}

bool simulation_pin(const simulation *self, const char *bone, const double position[3],
                    uint32_t *particle, yure_error *error)
{
    yure_error cause = {YURE_ERROR_BONE, "it does not sway; choose one below a chain's root"};
    if (find_particle(self, bone, particle) &&
        yure_node_pin(self->node, *particle, YURE_SPACE_WORLD, position, &cause) == YURE_OK)
        return true;
    error->code = cause.code;
    snprintf(error->message, sizeof error->message, "A pin on \"%.100s\": %.380s", bone,
             cause.message);
    return false;
}

static void pin(const method_call *call)
{
    char *bone = gd_take_text(gd_copy(&call->arguments[0]));
    const float *at = vector(call, 1);
    uint32_t particle = 0;
    yure_error error;
    if (modifier_prepare(call->self) &&
        !simulation_pin(&call->self->simulation, bone, (double[]){at[0], at[1], at[2]}, &particle,
                        &error))
        modifier_announce(call->self, error.message);
    free(bone);
}

static void release(const method_call *call)
{
    char *bone = gd_take_text(gd_copy(&call->arguments[0]));
    uint32_t particle = 0;
    if (modifier_prepare(call->self) && find_particle(&call->self->simulation, bone, &particle))
        yure_node_release(call->self->simulation.node, particle);
    free(bone);
}

static void get_warnings(const method_call *call)
{
    *call->result = modifier_warnings(call->self);
}

static void get_counters(const method_call *call)
{
    *call->result = monitors_of(call->self);
}

#define PARAMETER(text, TYPE)                 \
    {                                         \
        .name = (text), .type = GD_TYPE(TYPE) \
    }

void modifier_register_methods(void)
{
    static const method_info METHODS[] = {
        {"reset", reset, .help = "Starts again from the next pose, at rest."},
        {"teleport", teleport,
         .help = "Keeps the swing, but hides this frame's move of the character."},
        {"cut", cut, .help = "Keeps the swing, but hides this frame's jump of the pose."},
        {"reload", reload, .help = "Builds the rig again, and keeps the swing."},
        {"add_gust", add_gust,
         .parameters = {PARAMETER("velocity", VECTOR3), PARAMETER("rise", FLOAT),
                        PARAMETER("hold", FLOAT), PARAMETER("decay", FLOAT)},
         .help = "Adds to the wind for a while, with times in seconds. 5 m/s is a good gust."},
        {"add_impulse", add_impulse, .parameters = {PARAMETER("velocity", VECTOR3)},
         .help = "One push in the world, as from a hit."},
        {"add_blast", add_blast,
         .parameters = {PARAMETER("center", VECTOR3), PARAMETER("radius", FLOAT),
                        PARAMETER("speed", FLOAT)},
         .help = "One push away from a point in the world, which falls to none at the radius."},
        {"pin", pin, .parameters = {PARAMETER("bone", STRING), PARAMETER("position", VECTOR3)},
         .help = "Holds a bone of a strand at a point in the world. Call it again to move that."},
        {"release", release, .parameters = {PARAMETER("bone", STRING)},
         .help = "Lets go of a pinned bone."},
        {"get_warnings", get_warnings, .result.type = GD_TYPE(PACKED_STRING_ARRAY),
         .help = "The configuration warnings."},
        {"get_counters", get_counters, .result.type = GD_TYPE(DICTIONARY),
         .help = "This modifier's share of the monitors under Yure."},
    };
    for (size_t i = 0; i < GD_COUNT(METHODS); ++i)
        class_add_method(&METHODS[i]);
}
