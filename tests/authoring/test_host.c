// The library as an engine uses it: on plain arrays and the host's allocator, with no file.
#include "authoring/humanoid.h"
#include "authoring/motion/retarget.h"
#include "authoring/rigs/vrm_rig.h"
#include "authoring/unique_names.h"
#include "support/heap.h"

#include <criterion/criterion.h>

static const struct {
    const char *name;
    int32_t parent;
    dvec3 offset;
} BONES[] = {
    {"hips", -1, {0, 1, 0}},      {"spine", 0, {0, 0.3, 0}},       {"head", 1, {0, 0.3, 0}},
    {"thigh.L", 0, {0.1, 0, 0}},  {"shin.L", 3, {0, -0.5, 0}},     {"foot.L", 4, {0, -0.4, 0}},
    {"thigh.R", 0, {-0.1, 0, 0}}, {"shin.R", 6, {0, -0.5, 0}},     {"foot.R", 7, {0, -0.4, 0}},
    {"arm.L", 1, {0.2, 0.2, 0}},  {"forearm.L", 9, {0.3, 0, 0}},   {"hand.L", 10, {0.3, 0, 0}},
    {"arm.R", 1, {-0.2, 0.2, 0}}, {"forearm.R", 12, {-0.3, 0, 0}}, {"hand.R", 13, {-0.3, 0, 0}},
    {"cloak", 1, {0, 0.2, -0.2}}, {"cloak", 15, {0, -0.3, -0.1}},  {"", 16, {0, -0.3, 0}},
};
enum { BONE_COUNT = sizeof BONES / sizeof *BONES, CLOAK = 15 };

typedef struct figure {
    skeleton_node nodes[BONE_COUNT];
    skeleton_tree tree;
} figure;

static bool build(figure *body, double scale, yure_arena *arena, asset_log *log)
{
    for (int i = 0; i < BONE_COUNT; ++i) {
        body->nodes[i] = (skeleton_node){
            .name = BONES[i].name, .parent = BONES[i].parent, .rest = LOCAL_IDENTITY};
        body->nodes[i].rest.translation = dvec3_scale(BONES[i].offset, scale);
    }
    body->tree = (skeleton_tree){.nodes = body->nodes, .node_count = BONE_COUNT};
    skeleton_link_children(&body->tree, NULL);
    return skeleton_build(&body->tree, arena, log) &&
           (skeleton_measure(&body->tree, arena) || asset_out_of_memory(log));
}

static bool convert_springs(const skeleton_tree *tree, yure_arena *arena, asset_log *log)
{
    vrm_joint joints[3];
    for (int i = 0; i < 3; ++i) {
        joints[i] = (vrm_joint){.tail = i < 2 ? CLOAK + i + 1 : YURE_NONE};
        yure_joint_def_init(&joints[i].values, sizeof joints[i].values);
        joints[i].values.bone = CLOAK + i;
    }
    vrm_springs springs = {&(vrm_spring){"", VRM_CENTER_COMPONENT, NULL, 0}, 1, joints, 3, NULL, 0};
    yure_rig_def alike, varied;
    if (!vrm_rig(tree, &springs, arena, &alike, log))
        return false;
    joints[1].values.stiffness = 4;
    if (!vrm_rig(tree, &springs, arena, &varied, log))
        return false;
    cr_expect(alike.chain_count == 1 && alike.chains->root_count == 1);
    cr_expect(varied.chains->tuning.stiffness == 4 && varied.chains->joints->stiffness == 0.25F);
    cr_expect_float_eq(varied.chains->tip_length, 0.07, 1e-7);
    return true;
}

static bool walk_a_giant(const skeleton_tree *tree, yure_arena *arena, asset_log *log)
{
    enum { KEYS = 200 }; // Enough for the arena to need more blocks.
    double times[KEYS];
    float places[KEYS][3];
    for (int key = 0; key < KEYS; ++key) {
        times[key] = key / 30.0;
        dvec3_to_floats((dvec3){0, 1, (double)key / (KEYS - 1)}, places[key]);
    }
    model_channel steps = {0, PATH_TRANSLATION, KEYS_LINEAR, KEYS, times, places[0]};
    model_clip walk = {"walk", &steps, 1, 0, times[KEYS - 1], YURE_NONE}, fitted = {0};
    figure giant;
    if (!build(&giant, 2, arena, log) ||
        !retarget_clip(&giant.tree, tree, &walk, arena, &fitted, log))
        return false;
    local_transform pose[BONE_COUNT];
    skeleton_rest_pose(&giant.tree, pose);
    clip_sample(&fitted, fitted.end, 0, pose);
    cr_expect_lt(dvec3_distance(pose[0].translation, (dvec3){0, 2, 2}), 1e-6);
    return true;
}

Test(authoring_host, every_task_survives_every_failed_allocation)
{
    bool done = false;
    for (size_t fail_at = 1; !done; ++fail_at) {
        test_heap heap = {.fail_at = fail_at};
        yure_arena arena = {.allocator = test_heap_allocator(&heap)};
        asset_log log = {0};
        figure body;
        done = build(&body, 1, &arena, &log) && convert_springs(&body.tree, &arena, &log) &&
               walk_a_giant(&body.tree, &arena, &log);
        yure_arena_release(&arena);
        cr_assert_eq(heap.live_bytes, 0);
        cr_assert_eq(done, heap.requests < fail_at, "request %zu", fail_at);
        cr_assert_eq(log.error.code, done ? YURE_OK : YURE_ERROR_OUT_OF_MEMORY);
    }
}

Test(authoring_host, names_become_unique)
{
    yure_arena arena = {0};
    figure body;
    cr_assert(build(&body, 1, &arena, &(asset_log){0}));
    cr_expect_str_eq(body.nodes[CLOAK + 1].name, "cloak_16");
    cr_expect_eq(skeleton_find_node(&body.tree, "node_17"), CLOAK + 2);

    yure_name_index names = {0};
    const char *wanted[] = {"a", "a_2", "a", "a"}, *expected[] = {"a", "a_2", "a_3", "a_4"};
    for (uint32_t i = 0; i < 4; ++i)
        cr_expect_str_eq(name_by_count(&names, &arena, i, wanted[i]), expected[i]);
    yure_arena_release(&arena);
}
