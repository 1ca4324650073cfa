// A program of version 1.0 that hands the libraries every struct that records its size, each in
// memory of just that size, and prints a hash of what comes back. Never edit it.
#include <yure/config.h>
#include <yure/yure.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition)
#define OK(call) expect((call) == YURE_OK, #call)
#define NEW(type, count) ((type *)allocate((count) * sizeof(type)))
#define NEW_LIST(name, type, count, ...)       \
    type *name = NEW(type, count);             \
    for (int each = 0; each < (count); ++each) \
    type##_init(&name[each], __VA_ARGS__)

enum { BONES = 7, HAIR = 1, STRAP = 4 };

static yure_error error;
static void *blocks[32];
static int block_count;
static uint32_t hash;

static void expect(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "every_struct: expected %s. %s\n", what, error.message);
        exit(1);
    }
}

static void *allocate(size_t size)
{
    void *block = blocks[block_count++] = malloc(size);
    return memset(block, 0xA5, size);
}

static void add_to_hash(const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; ++i)
        hash = hash * 31 + ((const unsigned char *)bytes)[i];
}

static void describe_skeleton(yure_rig_def *def)
{
    static const char *const names[BONES] = {"head", "a0", "a1", "a2", "b0", "b1", "b2"};
    NEW_LIST(bones, yure_bone_def, BONES, sizeof *bones);
    for (int i = 0; i < BONES; ++i) {
        bones[i].name = names[i];
        bones[i].parent = i == STRAP ? 0 : i - 1;
        bones[i].rest.translation[i == STRAP ? 2 : 0] = 0.125F;
    }
    def->bones = bones;
    def->bone_count = BONES;
}

static void describe_chains(yure_rig_def *def)
{
    static const int32_t root = HAIR;
    NEW_LIST(joints, yure_joint_def, 3, sizeof *joints);
    for (int i = 0; i < 3; ++i)
        joints[i].bone = STRAP + i;
    joints[1].gravity[1] = -0.5F;
    NEW_LIST(chains, yure_chain_def, 2, sizeof *chains, 1);
    chains[0].roots = &root;
    chains[0].root_count = 1;
    chains[1].model = YURE_MODEL_VRM;
    chains[1].joints = joints;
    chains[1].joint_count = 3;
    NEW_LIST(presets, yure_preset_def, 2, sizeof *presets, 1);
    presets[0].name = "dry";
    presets[1].name = "wet";
    presets[1].tuning.damping = 0.25F;
    def->chains = chains;
    def->presets = presets;
    def->chain_count = def->preset_count = 2;
}

static void describe_the_rest(yure_rig_def *def)
{
    NEW_LIST(colliders, yure_collider_def, 2, sizeof *colliders);
    NEW_LIST(links, yure_link_def, 2, sizeof *links);
    NEW_LIST(targets, yure_sync_target, 2, sizeof *targets);
    NEW_LIST(syncs, yure_sync_def, 2, sizeof *syncs);
    NEW_LIST(forces, yure_force_def, 2, sizeof *forces);
    for (int i = 0; i < 2; ++i) {
        colliders[i].shape.center[0] = 0.375F + (float)i;
        colliders[i].shape.center[1] = -0.125F;
        colliders[i].shape.radius = 0.0625F;
        links[i].bones[0] = targets[i].bone = HAIR + 1 + i;
        links[i].bones[1] = STRAP + 1 + i;
        syncs[i].bone = 0;
        syncs[i].targets = targets;
        syncs[i].target_count = 2;
        forces[i].vector[1 + i] = -0.25F;
    }
    def->colliders = colliders;
    def->links = links;
    def->syncs = syncs;
    def->forces = forces;
    def->collider_count = def->link_count = def->sync_count = def->force_count = 2;
}

static void add_effects(yure_node *node)
{
    NEW_LIST(force, yure_force_def, 1, sizeof *force);
    NEW_LIST(stiffer, yure_override_def, 1, sizeof *stiffer);
    yure_handle handle = 0;
    OK(yure_node_add_force(node, force, &handle, &error));
    OK(yure_force_apply_wind_preset(force, "storm", 1, &error));
    OK(yure_node_set_force(node, handle, force, &error));
    stiffer->factors[YURE_SETTING_STIFFNESS] = 2;
    OK(yure_node_add_override(node, stiffer, NULL, &error));
    OK(yure_node_apply_preset(node, "wet", &error));
}

static void play(const yure_rig *rig, const yure_bone_def *bones, const yure_settings *settings)
{
    NEW_LIST(def, yure_node_def, 1, sizeof *def);
    NEW_LIST(frame, yure_frame, 1, sizeof *frame);
    yure_world_collider *others = NEW(yure_world_collider, 2);
    yure_counters *counters = NEW(yure_counters, 1);
    yure_node *node = NULL;
    OK(yure_node_create(rig, def, &node, &error));
    add_effects(node);
    yure_transform pose[BONES];
    frame->settings = settings;
    frame->pose = frame->out_pose = pose;
    frame->pose_space = YURE_POSE_LOCAL;
    frame->bone_count = BONES;
    frame->scratch_size = yure_node_scratch_size(node);
    frame->scratch = allocate(frame->scratch_size);
    frame->colliders = others;
    frame->delta_time = 0.025;
    for (int i = 0; i < 20; ++i) {
        for (int bone = 0; bone < BONES; ++bone)
            pose[bone] = bones[bone].rest;
        OK(yure_node_evaluate(node, frame, &error));
        add_to_hash(pose, sizeof pose);
        frame->collider_count = yure_node_get_colliders(node, others, 2, sizeof *others);
        others[1].origin[0] = -1;
        others[1].origin[1] = 0.0625;
    }
    yure_node_get_counters(node, counters, sizeof *counters);
    EXPECT(counters->colliders == 4 && counters->contacts > 0 && counters->forces == 3);
    yure_node_destroy(node);
}

static yure_settings *settings_through_a_file(yure_source *source)
{
    NEW_LIST(settings, yure_settings, 2, sizeof *settings);
    yure_text text;
    settings[0].presentation = YURE_PRESENTATION_HOLD;
    OK(yure_settings_check(&settings[0], &error));
    OK(yure_settings_write(&settings[0], source, &text, &error));
    source->bytes = text.bytes;
    source->byte_count = text.byte_count;
    OK(yure_settings_read(source, &settings[1], &error));
    EXPECT(settings[1].presentation == YURE_PRESENTATION_HOLD);
    yure_text_release(&text);
    return &settings[1];
}

static yure_rig *rig_through_a_file(const yure_rig_def *def, yure_source *source)
{
    yure_text text;
    yure_rig_file *file = NULL;
    yure_rig *rig = NULL;
    OK(yure_rig_file_write(def, &text, &error));
    source->bytes = text.bytes;
    source->byte_count = text.byte_count;
    OK(yure_rig_file_read(source, def->bones, BONES, &file, &error));
    yure_text_release(&text);

    const yure_rig_def *read = yure_rig_file_def(file);
    EXPECT(read->chains[1].joints[1].gravity[1] == -0.5F && read->bones[STRAP].parent == 0);
    EXPECT(read->syncs[1].targets[1].bone == HAIR + 2 && read->links[1].bones[1] == STRAP + 2);
    EXPECT(read->forces[1].vector[2] == -0.25F && read->presets[1].tuning.damping == 0.25F);
    yure_rig_def *copy = NEW(yure_rig_def, 1);
    *copy = *read;
    OK(yure_rig_create(copy, &rig, &error));
    yure_rig_destroy(rig);

    ((yure_collider_def *)read->colliders)[1].shape.radius = 0.09375F;
    OK(yure_rig_file_create_rig(file, &rig, &error));
    yure_rig_file_destroy(file);
    yure_collider_def *collider = NEW(yure_collider_def, 1);
    EXPECT(yure_rig_get_collider(rig, 1, collider, sizeof *collider));
    EXPECT(collider->shape.radius == 0.09375F && collider->size == sizeof *collider);
    return rig;
}

int main(void)
{
    NEW_LIST(def, yure_rig_def, 1, sizeof *def, 1);
    NEW_LIST(source, yure_source, 1, sizeof *source);
    describe_skeleton(def);
    describe_chains(def);
    describe_the_rest(def);
    const yure_settings *settings = settings_through_a_file(source);
    yure_rig *rig = rig_through_a_file(def, source);
    play(rig, def->bones, settings);
    printf("the poses hash to %08x\n", (unsigned)hash);
    yure_rig_destroy(rig);
    while (block_count > 0)
        free(blocks[--block_count]);
    return 0;
}
