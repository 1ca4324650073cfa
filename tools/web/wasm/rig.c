// Builds a rig file for a skeleton, and describes the result.
#include "binding.h"
#include "config/problem.h"
#include "config/rig/rig_spelling.h"

#include <string.h>

/// A skeleton and its place, in the order that src/rig.ts lends them.
typedef struct skeleton_arrays {
    const char *names; ///< One string after another.
    const int32_t *parents;
    const yure_transform *rest;
    const float (*pivots)[3];
    const float *upright; ///< The component's rotation at rest.
} skeleton_arrays;

static yure_bone_def *name_bones(uint32_t count, const char *name)
{
    yure_bone_def *bones = web_allocate(count * sizeof *bones);
    for (uint32_t i = 0; bones && i < count; ++i, name += strlen(name) + 1) {
        yure_bone_def_init(&bones[i], sizeof *bones);
        bones[i].name = *name ? name : NULL;
    }
    return bones;
}

static yure_bone_def *describe_bones(uint32_t count, const skeleton_arrays *arrays)
{
    yure_bone_def *bones = name_bones(count, arrays->names);
    for (uint32_t i = 0; bones && i < count; ++i) {
        bones[i].parent = arrays->parents[i];
        bones[i].rest = arrays->rest[i];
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
/// it is an avatar without springs, or a rig that an editor has only begun. It gets one chain that
/// is switched off.
static yure_rig *compile(yure_rig_file *file, float component_scale, const skeleton_arrays *arrays)
{
    yure_rig_def *def = yure_rig_file_def(file);
    def->component_scale = component_scale;
    if (def->upright_rotation[3] == 1)
        memcpy(def->upright_rotation, arrays->upright, sizeof def->upright_rotation);
    measure_from_pivots(def, arrays->pivots);
    yure_chain_def idle;
    const int32_t root = (int32_t)def->bone_count - 1;
    if (def->chain_count == 0) {
        yure_chain_def_init(&idle, sizeof idle, def->units_per_meter);
        idle.roots = &root;
        idle.root_count = 1;
        idle.tuning.alpha = 0;
        def->chains = &idle;
        def->chain_count = 1;
        def->warn = NULL;
    }
    yure_rig *rig = NULL;
    yure_rig_file_create_rig(file, &rig, &web_error);
    def->chains = NULL;
    return rig;
}

yure_rig *WEB_EXPORT(rig_create)(const char *file_name, const char *text, float component_scale,
                                 uint32_t bone_count, const skeleton_arrays *arrays)
{
    yure_source source = yure_source_of(file_name, text, strlen(text));
    source.allocator = WEB_ALLOCATOR;
    source.warn = host_warn;
    yure_bone_def *bones = describe_bones(bone_count, arrays);
    yure_rig_file *file = NULL;
    yure_rig *rig = NULL;
    if (bones && yure_rig_file_read(&source, bones, bone_count, &file, &web_error) == YURE_OK)
        rig = compile(file, component_scale, arrays);
    yure_rig_file_destroy(file);
    web_release(bones, bone_count * sizeof *bones);
    return rig;
}

/// Respells a rig file's name for one of these bones, in place.
bool WEB_EXPORT(spell_as_bones)(char *text, uint32_t bone_count, const char *names)
{
    yure_bone_def *bones = name_bones(bone_count, names);
    if (bones)
        yure_spell_as_bones(bones, bone_count, text);
    web_release(bones, bone_count * sizeof *bones);
    return bones != NULL;
}

void WEB_EXPORT(rig_destroy)(yure_rig *rig)
{
    yure_rig_destroy(rig);
}

yure_rig_info info_of(const yure_rig *rig)
{
    yure_rig_info info;
    yure_rig_get_info(rig, &info, sizeof info);
    return info;
}

float WEB_EXPORT(rig_units_per_meter)(const yure_rig *rig)
{
    return info_of(rig).units_per_meter;
}

float WEB_EXPORT(rig_length_factor)(const yure_rig *rig)
{
    return info_of(rig).length_factor;
}

/// YURE_NONE past the last.
int32_t WEB_EXPORT(rig_used_bone)(const yure_rig *rig, bool written, uint32_t index)
{
    const yure_rig_info info = info_of(rig);
    if (written)
        return index < info.written_bone_count ? info.written_bones[index] : YURE_NONE;
    return index < info.read_bone_count ? info.read_bones[index] : YURE_NONE;
}

void WEB_IMPORT(chain)(const char *name, int32_t model);
void WEB_IMPORT(collider)(const char *name, int32_t bone);
void WEB_IMPORT(particle)(int32_t kind, int32_t bone, int32_t chain, int32_t parent, float length,
                          const float tip_offset[3]);

/// Tells the host of each chain, each collider and each particle.
void WEB_EXPORT(rig_describe)(const yure_rig *rig)
{
    yure_chain_info chain;
    for (uint32_t i = 0; yure_rig_get_chain(rig, i, &chain, sizeof chain); ++i)
        host_chain(chain.name, chain.model);
    yure_collider_def collider;
    for (uint32_t i = 0; yure_rig_get_collider(rig, i, &collider, sizeof collider); ++i)
        host_collider(collider.name ? collider.name : "", collider.bone);
    yure_particle_info each;
    for (uint32_t i = 0; yure_rig_get_particle(rig, i, &each, sizeof each); ++i)
        host_particle(each.kind, each.bone, each.chain, each.parent, each.length, each.tip_offset);
}
