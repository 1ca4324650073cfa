// The single push-outs and cones of tests/cases/pushout.json, which are in centimetres.
#include "runtime/scenes/scene.h"
#include "support/paths.h"

#include <jansson.h>
#include <string.h>

static double number_of(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static vec vec_of(const json_t *object, const char *key)
{
    vec v = {0};
    cr_assert_eq(json_unpack(json_object_get(object, key), "[FFF]", &v.x, &v.y, &v.z), 0);
    return v;
}

static bool says(const json_t *object, const char *key, const char *text)
{
    const char *value = json_string_value(json_object_get(object, key));
    return value && strcmp(value, text) == 0;
}

static yure_shape shape_of(const json_t *collider)
{
    quat turn = NO_TURN;
    json_unpack(json_object_get(collider, "rotation"), "[FFFF]", &turn.x, &turn.y, &turn.z,
                &turn.w);
    vec center = vec_of(collider, "position"), up = q_rotate(turn, VEC(0, 0, 1));
    if (says(collider, "shape", "box"))
        return box_shape(center, turn, vec_of(collider, "Extent"));
    if (says(collider, "shape", "plane"))
        return plane_shape(center, up);
    yure_shape shape = sphere_shape(center, number_of(collider, "Radius"));
    shape.inside = says(collider, "LimitType", "Inner");
    if (says(collider, "shape", "sphere"))
        return shape;
    vec arm = v_times(up, number_of(collider, "Length") / 2);
    shape = capsule_shape(v_add(center, arm), v_sub(center, arm), shape.radius);
    if (says(collider, "shape", "tapered_capsule")) {
        shape.tapered = true;
        // Yure refuses a negative radius. At the end that has one, the plugin reads it as 0.
        shape.radius = (float)fmax(number_of(collider, "Radius0"), 0);
        shape.radius_to = (float)number_of(collider, "Radius1");
    }
    return shape;
}

// Bone 0 takes the chains from the particle's previous place to its present one, in one step.
static vec take_step(scene *s, const json_t *item, int particle)
{
    const json_t *given = json_object_get(item, "particle");
    scene_add_collider(s, YURE_NONE, shape_of(json_object_get(item, "collider")));
    s->chains[0].tuning.radius = (float)number_of(given, "radius");
    s->chains[0].tuning.stiffness = 1;
    v_store(vec_of(given, "previous"), s->local[0].translation);
    scene_frame(s, 0);
    v_store(vec_of(given, "position"), s->local[0].translation);
    scene_frame(s, 1.0 / 60);
    return scene_particle(s, particle);
}

// Nothing moves a bridge after its push.
static vec push_bridge(const json_t *item, int32_t simd)
{
    scene *s = scene_new(100);
    s->settings.simd = simd;
    scene_add_bone(s, "carrier", YURE_NONE, VEC(0, 0, 0));
    scene_add_chain(s, scene_add_bone(s, "left", 0, VEC(0, 64, 0)));
    scene_add_root(s, 0, scene_add_bone(s, "right", 0, VEC(0, -64, 0)));
    scene_add_link(s, 1, 2)->bridges = 1;
    s->def.link_tips = false;
    s->def.bridge_feedback = 0;
    return take_step(s, item, 4); // after two roots and their tips
}

// A bone regains its length after its push. Hung from as far from the right answer as from its
// start, it has nothing to regain; and two such roots leave no other answer that passes.
static vec push_bone(const json_t *item, int32_t simd, double side)
{
    vec push =
        v_sub(vec_of(item, "expected"), vec_of(json_object_get(item, "particle"), "position"));
    vec root = v_add(v_times(push, 0.5), VEC(0, side, 0));
    scene *s = scene_new(100);
    s->settings.simd = simd;
    scene_add_bone(s, "carrier", YURE_NONE, VEC(0, 0, 0));
    scene_add_chain(s, scene_add_strand(s, "bone", 0, root, v_times(root, -1), 2));
    return take_step(s, item, 1);
}

static json_t *load_cases(void)
{
    json_t *file = json_load_file(test_case_path("pushout.json"), 0, NULL);
    cr_assert_not_null(file);
    return file;
}

Test(pushout, every_shape_pushes_as_in_kawaiiphysics)
{
    json_t *file = load_cases(), *item = NULL;
    size_t index = 0;
    json_array_foreach (json_object_get(file, "cases"), index, item) {
        for (int32_t simd = 0; yure_simd_name(simd); simd++) {
            if (!yure_simd_available(simd))
                continue;
            vec got[] = {push_bridge(item, simd), push_bone(item, simd, 32),
                         push_bone(item, simd, -32)};
            for (int i = 0; i < 3; i++)
                cr_expect_leq(v_distance(got[i], vec_of(item, "expected")),
                              number_of(file, "tolerance"), "%s, way %d: (%g, %g, %g)",
                              json_string_value(json_object_get(item, "name")), i, got[i].x,
                              got[i].y, got[i].z);
        }
    }
    cr_expect_eq(index, 16);
    json_decref(file);
}

Test(pushout, the_cone_limits_as_in_kawaiiphysics)
{
    json_t *file = load_cases(), *item = NULL;
    size_t index = 0;
    json_array_foreach (json_object_get(file, "cone_cases"), index, item) {
        vec root = vec_of(item, "parent_pose"), pose = vec_of(item, "pose");
        scene *s = scene_new(100);
        scene_add_strand(s, "bone", YURE_NONE, root, v_sub(pose, root), 2);
        yure_tuning *tuning = &scene_add_chain(s, 0)->tuning;
        tuning->stiffness = 0;
        tuning->limit_angle = (float)number_of(item, "LimitAngle");
        v_store(v_times(v_sub(vec_of(item, "position"), pose), 60), tuning->constant_force);
        scene_play(s, 60, 1.0 / 60);
        cr_expect_leq(v_distance(scene_position(s, 1), vec_of(item, "expected")),
                      number_of(file, "tolerance"), "case %zu", index);
    }
    cr_expect_eq(index, 2);
    json_decref(file);
}
