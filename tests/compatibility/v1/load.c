// A program of version 1.0, in the C that is also C++: it reads the files beside it, which between
// them have every key of that version. It must pass with every later version, so never edit it.
#include <yure/config.h>
#include <yure/yure.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition)

enum { SPINE, LEG_L, LEG_R, SKIRT_A, SKIRT_B = 6, TAIL = 9, STRAP = 12, BONES = 15 };

static yure_error error;

static void expect(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "load: expected %s. %s\n", what, error.message);
        exit(1);
    }
}

static yure_source read_source(const char *name)
{
    static char bytes[16384];
    FILE *file = fopen(name, "rb");
    expect(file != NULL, name);
    yure_source source;
    yure_source_init(&source, sizeof source);
    source.name = name;
    source.bytes = bytes;
    source.byte_count = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return source;
}

static void make_skeleton(yure_bone_def *bones)
{
    static const char *const names[BONES] = {"spine_0",  "leg_L_0",  "leg_R_0",  "skirta_0",
                                             "skirta_1", "skirta_2", "skirtb_0", "skirtb_1",
                                             "skirtb_2", "tail_0",   "tail_1",   "tail_2",
                                             "strap_0",  "strap_1",  "strap_2"};
    for (int i = 0; i < BONES; ++i) {
        bool first = i < SKIRT_A || i % 3 == 0;
        yure_bone_def_init(&bones[i], sizeof bones[i]);
        bones[i].name = names[i];
        bones[i].parent = first && i != SPINE ? SPINE : i - 1;
        bones[i].rest.translation[first ? 0 : 1] = first ? 0.02F * (float)i : -0.1F;
    }
}

static void check_chains(const yure_chain_def *chains)
{
    const yure_tuning *skirt = &chains[0].tuning, *tail = &chains[1].tuning;
    EXPECT(chains[0].root_count == 2 && chains[0].roots[1] == SKIRT_B);
    EXPECT(chains[0].collider_count == 2 && chains[0].colliders[1] == 3);
    EXPECT(skirt->damping == 0.25F && skirt->stiffness == 0.125F && skirt->limit_angle == 45);
    EXPECT(skirt->gravity[1] == -4 && skirt->gravity_space == YURE_SPACE_COMPONENT);
    EXPECT(skirt->inertia == YURE_INERTIA_ACCELERATION && skirt->legacy_gravity == 1);
    EXPECT(tail->space == YURE_SPACE_BONE && tail->planar == YURE_AXIS_X && tail->hinge_max == 60);
    EXPECT(tail->damping == 0.1F && tail->stiffness == 0.05F); // Defaults are kept too.
    EXPECT(chains[1].excluded[0] == TAIL + 2 && chains[1].tip_length == 0.125F);
    EXPECT(chains[1].curves[YURE_SETTING_RADIUS].keys[1].arrive == 0.25F);
    EXPECT(chains[2].model == YURE_MODEL_VRM && chains[2].joints[1].bone == STRAP + 2);
}

static void check_lists(const yure_rig_def *def)
{
    EXPECT(def->colliders[0].bone == LEG_L && def->colliders[0].shape.radius_to == 0.0625F);
    EXPECT(def->colliders[1].shape.inside && def->colliders[2].shape.half_extents[1] == 0.125F);
    EXPECT(def->colliders[3].bone == YURE_NONE && def->colliders[3].shape.kind == YURE_SHAPE_PLANE);
    EXPECT(def->links[0].compliance == yure_material_compliance(YURE_MATERIAL_RUBBER));
    EXPECT(def->links[1].kind == YURE_LINK_PATTERN && def->links[2].ring_count == 2);
    EXPECT(def->syncs[0].directions[2] == YURE_SYNC_NEGATIVE);
    EXPECT(def->syncs[0].targets[0].bone == SKIRT_A + 1);
    EXPECT(def->forces[0].interval == 0.5F && def->forces[1].curves[1].key_count == 2);
    EXPECT(def->forces[2].kind == YURE_FORCE_PROCEDURAL_WIND && def->forces[2].wind.sway == 0.25F);
    EXPECT(strcmp(def->presets[0].name, "wet") == 0 && def->presets[0].chain == 1);
    EXPECT(def->bones[TAIL + 2].max_lod == 1 && def->mirror_pairs[1] == LEG_R);
}

static void check_rig_file(void)
{
    yure_bone_def bones[BONES];
    make_skeleton(bones);
    yure_source source = read_source("character.rig.json");
    yure_rig_file *file = NULL;
    EXPECT(yure_rig_file_read(&source, bones, BONES, &file, &error) == YURE_OK);

    const yure_rig_def *def = yure_rig_file_def(file);
    EXPECT(def->target_framerate == 90 && def->time_scale == 0.75F && def->seed == 7);
    EXPECT(def->contact == YURE_CONTACT_SWEPT && def->link_iterations_after == 3);
    EXPECT(def->auto_substeps.enabled && def->auto_substeps.max == 8 && def->sleep.time == 2);
    check_chains(def->chains);
    check_lists(def);

    yure_rig *rig = NULL;
    EXPECT(yure_rig_file_create_rig(file, &rig, &error) == YURE_OK);
    yure_rig_info info;
    yure_rig_get_info(rig, &info, sizeof info);
    EXPECT(info.chain_count == 3 && info.collider_count == 5);
    printf("%u particles and %u links\n", (unsigned)info.particle_count, (unsigned)info.link_count);
    yure_rig_destroy(rig);
    yure_rig_file_destroy(file);
}

int main(void)
{
    check_rig_file();

    yure_settings settings;
    yure_settings_init(&settings, sizeof settings);
    yure_source source = read_source("project.ini");
    EXPECT(yure_settings_read(&source, &settings, &error) == YURE_OK);
    EXPECT(!settings.fixed_substepping && settings.max_substeps == 7);
    EXPECT(settings.presentation == YURE_PRESENTATION_HOLD && settings.simd == YURE_SIMD_SCALAR);
    return 0;
}
