// Fitting takes whatever it is given: bad, shuffled or random input, and failing memory.
#include "fitted.h"
#include "support/heap.h"

#include <math.h>
#include <stdlib.h>

TestSuite(fit_input, .fini = release_fit);

static void expect_refusal(yure_fit_def def, yure_result code, const char *cause)
{
    yure_error error;
    cr_expect_eq(yure_fit_create(&def, &fit, &error), code, "%s", cause);
    EXPECT_TEXT(error.message, cause);
    cr_expect_null(fit);
}

Test(fit_input, bad_input_is_refused_by_name)
{
    doll_begin_person(style_of(0));
    expect_refusal(doll_def(), YURE_ERROR_NOT_FOUND, "nothing seems to sway");
    expect_refusal((yure_fit_def){0}, YURE_ERROR_ARGUMENT, "yure_fit_def_init");
    yure_fit_def def = doll_def();
    def.roots = (const int32_t[]){(int32_t)def.bone_count};
    def.root_count = 1;
    expect_refusal(def, YURE_ERROR_BONE, "roots");
    def = doll_def();
    def.pose_count = 1;
    expect_refusal(def, YURE_ERROR_RANGE, "poses");

    def = doll_def();
    const yure_mesh sound = *def.meshes;
    yure_mesh mesh = sound;
    def.meshes = &mesh;
    mesh.vertex_count = 3;
    expect_refusal(def, YURE_ERROR_RANGE, "an index");
    mesh.index_count = 0;
    mesh.positions = (const float[9]){NAN};
    expect_refusal(def, YURE_ERROR_RANGE, "not a number");
    mesh = sound;
    mesh.joint_bones = (const int32_t[]){0};
    mesh.joint_count = 1;
    expect_refusal(def, YURE_ERROR_RANGE, "a joint that does not exist");
    mesh.vertex_count = UINT32_MAX;
    expect_refusal(def, YURE_ERROR_LIMIT, "limit");
}

static uint32_t random_state = 1;

/// From -1 to 1, and often exactly 0.
static float random_number(void)
{
    random_state = random_state * 1664525U + 1013904223U;
    return random_state >> 30 == 0 ? 0 : (float)(random_state >> 8 & 0xFFFF) / 32768 - 1;
}

static uint32_t random_below(uint32_t count)
{
    random_number();
    return (random_state >> 8) % count;
}

/// The doll's mesh several times over, each a little off, with its vertices in the seed's order.
static yure_mesh dense_mesh(const yure_mesh *from, uint32_t seed)
{
    enum { COPIES = 12, MOST = 4000 * COPIES };
    static float positions[3 * MOST], weights[MOST];
    static uint32_t order[MOST], joints[MOST], indices[6 * MOST];
    yure_mesh mesh = *from;
    mesh.vertex_count *= COPIES;
    cr_assert_leq(mesh.vertex_count, MOST);
    random_state = seed;
    for (uint32_t i = 0; i < mesh.vertex_count; ++i) {
        uint32_t other = random_below(i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    random_state = 1;
    for (size_t i = 0; i < mesh.vertex_count; ++i) {
        size_t own = i % from->vertex_count;
        for (size_t axis = 0; axis < 3; ++axis)
            positions[3 * (size_t)order[i] + axis] =
                from->positions[3 * own + axis] + (own == i ? 0 : 0.01F * random_number());
        joints[order[i]] = from->joints[own];
        weights[i] = 1;
    }
    for (uint32_t i = 0; i < mesh.index_count; ++i)
        indices[i] = order[from->indices[i]];
    mesh.positions = positions;
    mesh.joints = joints;
    mesh.weights = weights;
    mesh.indices = indices;
    return mesh;
}

Test(fit_input, the_order_of_the_vertices_does_not_matter)
{
    dress_person(style_of(0));
    const char *first = NULL;
    for (uint32_t seed = 1; seed <= 3; ++seed) {
        yure_fit_def def = doll_def();
        const yure_mesh mesh = dense_mesh(def.meshes, seed);
        def.meshes = &mesh;
        fit_to(def);
        first = first ? first : test_format("%s", yure_fit_rig_text(fit));
        cr_expect_str_eq(yure_fit_rig_text(fit), first);
    }
}

Test(fit_input, nor_does_how_an_importer_rounds_painted_weights)
{
    static float weights[12000][2];
    static uint32_t joints[12000][2];
    doll_begin_beast(style_of(0));
    const char *first = NULL;
    for (int side = -1; side <= 1; side += 2) {
        yure_fit_def def = doll_def();
        yure_mesh mesh = *def.meshes;
        for (uint32_t i = 0; i < mesh.vertex_count; ++i) {
            joints[i][0] = mesh.joints[i];
            joints[i][1] = (uint32_t)def.bones[mesh.joints[i]].parent;
            weights[i][1] = (i % 2 ? 0.1F : 0.3F) + (float)side / 65535;
            weights[i][0] = 1 - weights[i][1];
        }
        mesh.influence_count = 2;
        mesh.joints = joints[0];
        mesh.weights = weights[0];
        def.meshes = &mesh;
        fit_to(def);
        first = first ? first : test_format("%s", yure_fit_rig_text(fit));
    }
    cr_expect_str_eq(yure_fit_rig_text(fit), first);
}

Test(fit_input, any_skeleton_and_skin_give_a_rig_that_builds)
{
    enum { BONES = 40, VERTICES = 150 };
    static const char *const words[] = {"Bone", "Bone", "Bone", "skirt", "hair", "tail", "belly"};
    int built = 0;
    for (int round = 0; round < 150; ++round) {
        yure_bone_def bones[BONES];
        float positions[3 * VERTICES], weights[2 * VERTICES];
        uint32_t joints[2 * VERTICES], count = 1 + random_below(BONES);
        for (uint32_t i = 0; i < count; ++i) {
            yure_bone_def_init(&bones[i], sizeof bones[i]);
            bones[i].name = test_format("%s%u", words[random_below(i < 3 ? 3 : 7)], i);
            bones[i].parent = (int32_t)(random_below(3) ? i : random_below(i + 1)) - 1;
            for (int axis = 0; axis < 3; ++axis)
                bones[i].rest.translation[axis] = random_number() / 4;
        }
        for (int i = 0; i < 3 * VERTICES; ++i) {
            positions[i] = random_number();
            weights[i * 2 / 3] = random_number();
            joints[i * 2 / 3] = random_below(count);
        }
        const yure_mesh mesh = {.size = sizeof mesh,
                                .vertex_count = VERTICES,
                                .positions = positions,
                                .influence_count = 2,
                                .joints = joints,
                                .weights = weights};
        const int32_t roots[] = {(int32_t)random_below(count), (int32_t)random_below(count)};
        const yure_fit_def def = {.size = sizeof def,
                                  .bones = bones,
                                  .bone_count = count,
                                  .meshes = &mesh,
                                  .mesh_count = random_below(2),
                                  .roots = roots,
                                  .root_count = random_below(3),
                                  .component_scale = 1};
        yure_error error;
        yure_result result = yure_fit_create(&def, &fit, &error);
        if (result == YURE_OK) {
            const char *text = yure_fit_rig_text(fit);
            const yure_source source = fixture_source("fitted", text, strlen(text));
            yure_rig *loaded = NULL;
            cr_assert_eq(yure_rig_load(&source, bones, count, &loaded, &error), YURE_OK,
                         "round %d: %s\n%s", round, error.message, text);
            yure_rig_destroy(loaded);
            ++built;
        } else {
            cr_assert_eq(result, YURE_ERROR_NOT_FOUND, "round %d: %s", round, error.message);
        }
        release_fit();
    }
    cr_expect_gt(built, 100);
}

Test(fit_input, survives_every_failed_allocation)
{
    doll_begin_beast(style_of(0));
    doll_add_cloth((doll_cloth){"cape", "spine", 3, 2, 60, 120, 0.7, 0.4, 0.2, 0.25, 0, 0});
    yure_fit_def def = doll_def();
    yure_result result = YURE_ERROR_OUT_OF_MEMORY;
    for (size_t fail_at = 1; result != YURE_OK; ++fail_at) {
        test_heap heap = {.fail_at = fail_at};
        def.allocator = test_heap_allocator(&heap);
        result = yure_fit_create(&def, &fit, NULL);
        release_fit();
        cr_assert_eq(heap.live_bytes, 0);
        cr_assert_eq(result, heap.requests < fail_at ? YURE_OK : YURE_ERROR_OUT_OF_MEMORY);
    }
}
