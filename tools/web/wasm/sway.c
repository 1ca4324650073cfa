// Creates a character from a rig file, and describes it.
#include "binding.h"

#include <string.h>

/// `names` holds one string after another.
static yure_bone_def *describe_bones(uint32_t count, const char *names, const int32_t *parents,
                                     const yure_transform *rest)
{
    yure_bone_def *bones = web_allocate(count * sizeof *bones);
    for (uint32_t i = 0; bones && i < count; ++i) {
        yure_bone_def_init(&bones[i], sizeof *bones);
        bones[i].name = *names ? names : NULL;
        bones[i].parent = parents[i];
        bones[i].rest = rest[i];
        names += strlen(names) + 1;
    }
    return bones;
}

/// A file gives a collider's points from its bone's origin, and the runtime's bone is at the pivot.
static void measure_from_pivots(yure_rig_def *def, const float (*pivots)[3])
{
    for (uint32_t i = 0; i < def->collider_count; ++i) {
        yure_collider_def *collider = (yure_collider_def *)&def->colliders[i];
        for (int axis = 0; (uint32_t)collider->bone < def->bone_count && axis < 3; ++axis) {
            collider->shape.center[axis] -= pivots[collider->bone][axis];
            collider->shape.from[axis] -= pivots[collider->bone][axis];
            collider->shape.to[axis] -= pivots[collider->bone][axis];
        }
    }
}

/// The runtime refuses a rig without chains, which a tool's user has surely made by mistake. Here
/// it is an avatar without springs, or a rig that an editor has only begun.
static bool create_rig(web_sway *sway, yure_rig_file *file, float component_scale,
                       const float (*pivots)[3])
{
    yure_rig_def *def = yure_rig_file_def(file);
    def->component_scale = component_scale;
    measure_from_pivots(def, pivots);
    yure_chain_def idle;
    const int32_t root = (int32_t)def->bone_count - 1;
    sway->has_no_chains = def->chain_count == 0;
    if (sway->has_no_chains) {
        yure_chain_def_init(&idle, sizeof idle, def->units_per_meter);
        idle.roots = &root;
        idle.root_count = 1;
        idle.tuning.alpha = 0;
        def->chains = &idle;
        def->chain_count = 1;
        def->warn = NULL;
    }
    const bool created = yure_rig_file_create_rig(file, &sway->rig, &web_error) == YURE_OK;
    def->chains = NULL;
    return created;
}

static size_t pose_bytes(const web_sway *sway)
{
    return sway->frame.bone_count * sizeof(yure_transform);
}

static bool create_node(web_sway *sway)
{
    yure_node_def def;
    yure_node_def_init(&def, sizeof def);
    def.collider_capacity = 0;
    def.tunable_curves = true;
    if (yure_node_create(sway->rig, &def, &sway->node, &web_error) != YURE_OK)
        return false;
    yure_frame *frame = &sway->frame;
    frame->pose_space = YURE_POSE_LOCAL;
    frame->scratch_size = yure_node_scratch_size(sway->node);
    frame->scratch = web_allocate(frame->scratch_size);
    frame->pose = sway->pose = web_allocate(pose_bytes(sway));
    frame->out_pose = web_allocate(pose_bytes(sway));
    return frame->scratch && frame->pose && frame->out_pose;
}

void WEB_EXPORT(destroy)(web_sway *sway)
{
    web_release(sway->frame.out_pose, pose_bytes(sway));
    web_release(sway->pose, pose_bytes(sway));
    web_release(sway->frame.scratch, sway->frame.scratch_size);
    yure_node_destroy(sway->node);
    yure_rig_destroy(sway->rig);
    web_release(sway, sizeof *sway);
}

web_sway *WEB_EXPORT(create)(const char *file_name, const void *file, size_t file_size,
                             float component_scale, uint32_t bone_count, const char *names,
                             const int32_t *parents, const yure_transform *rest,
                             const float (*pivots)[3])
{
    web_sway *sway = web_allocate(sizeof *sway);
    if (!sway)
        return NULL;
    *sway = (web_sway){0};
    yure_frame_init(&sway->frame, sizeof sway->frame);
    yure_settings_init(&sway->settings, sizeof sway->settings);
    sway->frame.settings = &sway->settings;
    sway->frame.bone_count = bone_count;

    yure_source source;
    yure_source_init(&source, sizeof source);
    source.name = file_name;
    source.bytes = file;
    source.byte_count = file_size;
    source.allocator = WEB_ALLOCATOR;
    source.warn = host_warn;
    yure_bone_def *bones = describe_bones(bone_count, names, parents, rest);
    yure_rig_file *read = NULL;
    bool created = bones &&
                   yure_rig_file_read(&source, bones, bone_count, &read, &web_error) == YURE_OK &&
                   create_rig(sway, read, component_scale, pivots) && create_node(sway);
    yure_rig_file_destroy(read);
    web_release(bones, bone_count * sizeof *bones);
    if (created)
        return sway;
    web_destroy(sway);
    return NULL;
}

yure_transform *WEB_EXPORT(pose)(web_sway *sway)
{
    return sway->pose;
}

yure_transform *WEB_EXPORT(out_pose)(web_sway *sway)
{
    return sway->frame.out_pose;
}

static yure_rig_info info_of(const web_sway *sway)
{
    yure_rig_info info;
    yure_rig_get_info(sway->rig, &info, sizeof info);
    return info;
}

float WEB_EXPORT(units_per_meter)(const web_sway *sway)
{
    return info_of(sway).units_per_meter;
}

float WEB_EXPORT(length_factor)(const web_sway *sway)
{
    return info_of(sway).length_factor;
}

/// YURE_NONE past the last.
int32_t WEB_EXPORT(used_bone)(const web_sway *sway, bool written, uint32_t index)
{
    const yure_rig_info info = info_of(sway);
    if (written)
        return index < info.written_bone_count ? info.written_bones[index] : YURE_NONE;
    return index < info.read_bone_count ? info.read_bones[index] : YURE_NONE;
}

/// NULL past the last.
const char *WEB_EXPORT(chain_name)(const web_sway *sway, uint32_t index)
{
    yure_chain_info info;
    bool exists = !sway->has_no_chains && yure_rig_get_chain(sway->rig, index, &info, sizeof info);
    return exists ? info.name : NULL;
}

void WEB_IMPORT(chain_bone)(int32_t chain, int32_t bone);

/// Tells the host of each bone that belongs to a chain, roots included.
void WEB_EXPORT(list_chain_bones)(const web_sway *sway)
{
    yure_particle_info particle;
    for (uint32_t i = 0; yure_rig_get_particle(sway->rig, i, &particle, sizeof particle); ++i)
        if (particle.kind == YURE_PARTICLE_ROOT || particle.kind == YURE_PARTICLE_BONE)
            host_chain_bone(particle.chain, particle.bone);
}
