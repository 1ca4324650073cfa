#include "authoring/rigs/starter.h"
#include "config/fixture.h"
#include "formats/model/model.h"

#include <math.h>

static asset_model *model;
static yure_arena arena;
static double size;
static dquat stance;

static void release(void)
{
    model_destroy(model);
    yure_arena_release(&arena);
}

TestSuite(starter, .fini = release);

static int32_t add(const char *name, const char *parent, double x, double y, double z)
{
    local_transform rest = LOCAL_IDENTITY;
    rest.translation = dquat_rotate(stance, dvec3_scale((dvec3){x, y, z}, size));
    int32_t above = YURE_NONE;
    for (uint32_t i = 0; i < model->skeleton.node_count; ++i)
        above = strcmp(model->skeleton.nodes[i].name, parent) == 0 ? (int32_t)i : above;
    return model_add_node(model, name, above, rest);
}

static void add_strand(const char *name, const char *parent, dvec3 start, dvec3 step, int count)
{
    add(test_format("%s_0", name), parent, start.x, start.y, start.z);
    for (int i = 1; i < count; ++i)
        add(test_format("%s_%d", name, i), test_format("%s_%d", name, i - 1), step.x, step.y,
            step.z);
}

/// A figure 1.6 `scale` tall.
static void make_figure(double scale, double lean_degrees)
{
    release();
    model = model_create("figure");
    size = scale;
    stance = dquat_about((dvec3){1, 0, 0}, lean_degrees * RADIANS_PER_DEGREE);
    add("Hips", "", 0, 0.95, 0);
    add("Spine", "Hips", 0, 0.2, 0);
    add("Neck", "Spine", 0, 0.3, 0);
    add("Head", "Neck", 0, 0.1, 0);
    for (int side = -1; side <= 1; side += 2) {
        const char *s = side > 0 ? "Left" : "Right";
        add(test_format("%sUpLeg", s), "Hips", 0.09 * side, -0.05, 0);
        add(test_format("%sLeg", s), test_format("%sUpLeg", s), 0, -0.42, 0);
        add(test_format("%sFoot", s), test_format("%sLeg", s), 0, -0.42, 0);
        add(test_format("%sArm", s), "Spine", 0.18 * side, 0.25, 0);
        add(test_format("%sForeArm", s), test_format("%sArm", s), 0.28 * side, 0, 0);
        add(test_format("%sHand", s), test_format("%sForeArm", s), 0.25 * side, 0, 0);
    }
    add_strand("hair", "Head", (dvec3){0, 0.1, -0.075}, (dvec3){0, -0.1, -0.01}, 6);
    add_strand("bang", "Head", (dvec3){0, 0.12, 0.1}, (dvec3){0, -0.03, 0}, 2);
    add_strand("tail", "Hips", (dvec3){0, 0, -0.15}, (dvec3){0, 0, -0.01}, 80);
    add_strand("strap", "Hips", (dvec3){0.3, 0, 0}, (dvec3){0, -0.1, 0}, 2);
    add("strap_end", "strap_1", 0, -0.1, 0);
    add("belly", "Spine", 0, -0.05, 0.02);
    cr_assert(model_finish(model, &(asset_log){0}));
}

/// Also checks that the rig builds with no warning.
static yure_rig_def start(const char *const *names)
{
    int32_t roots[16];
    uint32_t count = 0;
    for (; names[count]; ++count)
        roots[count] = model_find_node(model, names[count]);
    starter_request request = {.skeleton = &model->skeleton,
                               .bones = model_bone_defs(model),
                               .bone_count = model->skeleton.node_count,
                               .roots = roots,
                               .root_count = count};
    yure_rig_def def;
    cr_assert_eq(starter_rig(&request, &arena, &def, NULL), YURE_OK);

    const char *warnings = "";
    yure_rig_def heard = def;
    heard.warn = collect_warning;
    heard.warn_user = (void *)&warnings;
    yure_rig *rig = NULL;
    yure_error error;
    cr_assert_eq(yure_rig_create(&heard, &rig, &error), YURE_OK, "%s", error.message);
    yure_rig_destroy(rig);
    cr_expect_str_empty(warnings);
    return def;
}

#define START(...) start((const char *[]){__VA_ARGS__, NULL})

Test(starter, chains_of_one_kind_are_tuned_alike_and_listed_once)
{
    make_figure(1, 0);
    yure_rig_def def = START("hair_0", "bang_0", "tail_0", "hair_0");
    cr_assert(def.chain_count == 3 && def.collider_count == 0);
    cr_expect_eq(def.chains[1].tuning.stiffness, def.chains[0].tuning.stiffness);
    cr_expect_gt(def.chains[2].tuning.stiffness, def.chains[0].tuning.stiffness);
}

Test(starter, tips_are_left_to_the_runtime_so_that_flesh_bobs)
{
    make_figure(1, 0);
    yure_rig_def def = START("hair_0", "belly", "strap_0");
    cr_expect_eq(def.chains[0].tip_length, 0);
    cr_expect(def.chains[1].tip_length == 0 && def.chains[1].tuning.stretch > 0);
    cr_expect_eq(def.chains[2].tip_length, 0);
}

Test(starter, lengths_follow_the_models_size_and_gravity_its_up_axis)
{
    make_figure(1, 0);
    yure_tuning small = START("hair_0").chains->tuning;
    make_figure(100, 90);
    yure_rig_def def = START("hair_0");
    const yure_tuning *large = &def.chains->tuning;
    cr_expect(def.units_per_meter == 100 && large->damping == small.damping);
    cr_expect_float_eq(large->radius, 100 * small.radius, 1e-4);
    cr_expect(small.gravity[1] < -8 && large->gravity[1] == 0);
    cr_expect_float_eq(large->gravity[2], 100 * small.gravity[1], 1e-2);
}
