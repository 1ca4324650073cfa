// One character's rig and node, fed with moments.
#include "config/problem.h"
#include "parts.h"

#include <math.h>
#include <stdlib.h>

static void pass_warning(void *user, const char *message)
{
    (**(bridge_say **)user)(message);
}

/// The component is the bone that the rig names, which becomes a root. Any other name stands for
/// the armature, and none for the model.
static void choose_component(bridge_sway *sway, yure_rig_def *def, const yure_transform *model)
{
    const bool is_model = !def->component || strcmp(def->component, "scene") == 0;
    yure_bone_def *bones =
        yure_arena_copy(&sway->arena, def->bones, def->bone_count, sizeof *bones);
    sway->component = YURE_NONE;
    sway->rest = is_model ? *model : local_to_floats(&LOCAL_IDENTITY);
    if (!bones)
        return;
    for (uint32_t i = 0; !is_model && i < def->bone_count; ++i)
        if (strcmp(bones[i].name, def->component) == 0)
            sway->component = (int32_t)i;
    for (int32_t i = sway->component; i != YURE_NONE; i = bones[i].parent)
        sway->rest = bridge_compose(&bones[i].rest, &sway->rest);
    for (uint32_t i = 0; i < def->bone_count; ++i)
        if (bones[i].parent == YURE_NONE)
            bones[i].rest = bridge_relative(&sway->rest, &bones[i].rest);
    if (sway->component != YURE_NONE) {
        bones[sway->component].parent = YURE_NONE;
        bones[sway->component].rest = local_to_floats(&LOCAL_IDENTITY);
    }
    def->bones = bones;
}

static bool create_rig(bridge_sway *sway, const yure_source *source, const bridge_moment *first,
                       yure_error *error)
{
    const bridge_skeleton *skeleton = sway->skeleton;
    yure_rig_file *file = NULL;
    if (yure_rig_file_read(source, skeleton->bones, skeleton->count, &file, error) != YURE_OK)
        return false;
    yure_rig_def *def = yure_rig_file_def(file);
    const yure_transform model = bridge_upright(&first->world);
    choose_component(sway, def, &model);
    const yure_transform upright = bridge_relative(&model, &sway->rest);
    if (fabsf(def->upright_rotation[3]) == 1)
        memcpy(def->upright_rotation, upright.rotation, sizeof upright.rotation);
    def->component_scale = fabsf(first->world.scale[1]);
    def->world_units_per_meter = 1;
    sway->alpha = def->alpha;
    sway->longest_frame = YURE_MAX_SUBSTEPS / ((double)def->target_framerate * def->time_scale);
    const bool created = yure_rig_file_create_rig(file, &sway->rig, error) == YURE_OK;
    yure_rig_file_destroy(file);
    return created;
}

static bool create_buffers(bridge_sway *sway)
{
    yure_arena *arena = &sway->arena;
    yure_frame *frame = &sway->frame;
    const uint32_t count = sway->skeleton->count;
    yure_settings_init(&sway->settings, sizeof sway->settings);
    sway->settings.max_substeps = YURE_MAX_SUBSTEPS;
    yure_frame_init(frame, sizeof *frame);
    frame->settings = &sway->settings;
    frame->pose = sway->pose = yure_arena_array(arena, count, sizeof *sway->pose);
    frame->out_pose = sway->swayed = yure_arena_array(arena, count, sizeof *sway->swayed);
    frame->bone_count = count;
    frame->scratch_size = yure_node_scratch_size(sway->node);
    frame->scratch = yure_arena_array(arena, frame->scratch_size, 1);
    sway->between = yure_arena_array(arena, bridge_moment_size(sway->skeleton), 1);
    sway->swaying = yure_arena_array(arena, count, sizeof *sway->swaying);
    yure_particle_info particle;
    for (uint32_t i = 0;
         !arena->failed && yure_rig_get_particle(sway->rig, i, &particle, sizeof particle); ++i)
        if (particle.kind == YURE_PARTICLE_ROOT || particle.kind == YURE_PARTICLE_BONE) {
            uint32_t at = 0; // The end of one spring may be the start of another.
            while (at < sway->swaying_count && sway->swaying[at] != particle.bone)
                ++at;
            sway->swaying[at] = particle.bone;
            sway->swaying_count += at == sway->swaying_count;
        }
    return !arena->failed;
}

bridge_sway *bridge_sway_create(const bridge_skeleton *skeleton, const char *name, const char *rig,
                                size_t count, const bridge_moment *first, bridge_say *say)
{
    yure_source source = yure_source_of(name, rig, count);
    source.warn = pass_warning;
    source.warn_user = &say;
    yure_error error;
    yure_out_of_memory(&error);
    bridge_sway *sway = malloc(sizeof *sway);
    if (sway) {
        *sway = (bridge_sway){.skeleton = skeleton, .stuck = YURE_NONE};
        if (create_rig(sway, &source, first, &error) &&
            yure_node_create(sway->rig, NULL, &sway->node, &error) == YURE_OK &&
            create_buffers(sway))
            return sway;
    }
    bridge_sway_destroy(sway);
    bridge_fail(say, &error);
    return NULL;
}

void bridge_sway_destroy(bridge_sway *sway)
{
    if (!sway)
        return;
    yure_node_destroy(sway->node);
    yure_rig_destroy(sway->rig);
    yure_arena_release(&sway->arena);
    free(sway);
}

int32_t bridge_sway_bone(const bridge_sway *sway, uint32_t swing)
{
    return swing < sway->swaying_count ? sway->swaying[swing] : YURE_NONE;
}

int32_t bridge_stuck_bone(const bridge_sway *sway)
{
    return sway->stuck;
}

size_t bridge_swings_size(const bridge_sway *sway)
{
    return sway->swaying_count * sizeof(bridge_swing);
}

/// Returns the component's place in the world.
static world_transform take_pose(bridge_sway *sway, const bridge_moment *moment)
{
    const uint32_t count = sway->skeleton->count;
    yure_transform component = moment->world;
    memcpy(sway->pose, moment->bones, count * sizeof *sway->pose);
    if (sway->component != YURE_NONE || sway->rest.rotation[3] != 1) {
        const yure_transform *carrier =
            sway->component == YURE_NONE ? &sway->rest : &moment->bones[sway->component];
        component = bridge_compose(&component, carrier);
        for (uint32_t i = 0; i < count; ++i)
            sway->pose[i] = bridge_relative(carrier, &moment->bones[i]);
    }
    memcpy(sway->swayed, sway->pose, count * sizeof *sway->pose);
    memcpy(sway->frame.wind, moment->wind, sizeof moment->wind);
    const local_transform local = local_from_floats(&component);
    const world_transform world = world_compose(&WORLD_IDENTITY, &local);
    sway->frame.component = world_to_placement(&world);
    return world;
}

static const bridge_moment *moment_between(bridge_sway *sway, const bridge_moment *from,
                                           const bridge_moment *to, double share)
{
    bridge_moment *between = sway->between;
    *between = *to;
    between->world = bridge_between(&from->world, &to->world, share);
    for (uint32_t i = 0; i < sway->skeleton->count; ++i)
        between->bones[i] = bridge_between(&from->bones[i], &to->bones[i], share);
    return between;
}

bool bridge_step(bridge_sway *sway, const bridge_moment *from, const bridge_moment *to,
                 double seconds, bridge_swing *swings, bridge_say *say)
{
    const uint32_t parts = (uint32_t)fmax(1, ceil(seconds / sway->longest_frame));
    sway->frame.delta_time = seconds / parts;
    sway->frame.teleport = sway->frame.cut = seconds == 0;
    yure_error error;
    if (yure_node_set_alpha(sway->node, sway->alpha * to->influence, &error) != YURE_OK)
        return bridge_fail(say, &error);
    for (uint32_t part = 1; part <= parts; ++part) {
        take_pose(sway, part < parts ? moment_between(sway, from, to, (double)part / parts) : to);
        if (yure_node_evaluate(sway->node, &sway->frame, &error) != YURE_OK)
            return bridge_fail(say, &error);
    }
    bridge_find_swings(sway, swings);
    return true;
}

typedef struct line_list {
    world_transform component;
    bool of_colliders;
    float *ends;
    uint32_t count, capacity;
} line_list;

static void add_line(void *user, int32_t kind, const float from[3], const float to[3])
{
    line_list *lines = user;
    const bool of_chains =
        kind == YURE_LINE_PARTICLE || kind == YURE_LINE_BONE || kind == YURE_LINE_LINK;
    if (lines->of_colliders ? kind != YURE_LINE_COLLIDER : !of_chains)
        return;
    for (int end = 0; end < 2; ++end, lines->count += 3) {
        const dvec3 point = world_point(&lines->component, dvec3_from_floats(end ? to : from));
        if (lines->count + 3 <= lines->capacity)
            dvec3_to_floats((dvec3){point.x, -point.z, point.y}, lines->ends + lines->count);
    }
}

uint32_t bridge_draw(bridge_sway *sway, const bridge_moment *moment, bool colliders, float *ends,
                     uint32_t capacity)
{
    line_list lines = {take_pose(sway, moment), colliders, NULL, 0, capacity};
    lines.ends = ends;
    yure_frame frame = sway->frame;
    frame.delta_time = 0;
    frame.draw_line = add_line;
    frame.user = &lines;
    yure_node_reset(sway->node);
    yure_node_warm_up(sway->node, 0, NULL);
    yure_node_evaluate(sway->node, &frame, NULL);
    return lines.count;
}
