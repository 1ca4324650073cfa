#include "physics.h"

#include <cglm/cglm.h>

enum { MOST_BODIES = 128, MOST_CONTACTS = 4 };

bool physics_open(physics *self, const skeleton *body)
{
    if (!gd_is_set(&self->sphere)) {
        self->sphere = gd_new("SphereShape3D");
        self->shape_query = gd_new("PhysicsShapeQueryParameters3D");
        self->ray_query = gd_new("PhysicsRayQueryParameters3D");
        self->point_query = gd_new("PhysicsPointQueryParameters3D");
        gd_set(&self->shape_query, "shape", gd_copy(&self->sphere));
        gd_set(&self->point_query, "collide_with_areas", gd_bool(true));
        gd_set(&self->point_query, "collide_with_bodies", gd_bool(false));
    }
    self->body = body;
    gd_variant node = gd_object(body->object), world = GD_ASK(&node, "get_world_3d");
    self->space = GD_ASK(&world, "get_direct_space_state");
    gd_drop(world);
    return gd_is_set(&self->space);
}

void physics_release(physics *self)
{
    gd_drop(self->sphere);
    gd_drop(self->shape_query);
    gd_drop(self->ray_query);
    gd_drop(self->point_query);
}

static gd_variant ask_about_sphere(physics *self, const char *question, const float center[3],
                                   float radius, int most)
{
    matrix place = MATRIX_IDENTITY;
    glm_vec3_copy((float *)center, place.origin);
    if (radius != self->radius)
        GD_DO(&self->sphere, "set_radius", gd_float(radius));
    self->radius = radius;
    GD_DO(&self->shape_query, "set_transform", gd_wrap(GD_TYPE(TRANSFORM3D), &place));
    return GD_CALL(&self->space, question, gd_copy(&self->shape_query), gd_int(most));
}

// The nearest body above the skeleton that is no part of the level, or else the skeleton.
static gd_variant character_of(GDExtensionObjectPtr object)
{
    for (gd_variant node = gd_object(object); gd_is_set(&node); node = GD_ASK(&node, "get_parent"))
        if (gd_is_a(&node, "CharacterBody3D") || gd_is_a(&node, "RigidBody3D"))
            return node;
    return gd_object(object);
}

static bool is_part_of(gd_variant *character, gd_variant *body)
{
    return gd_is_a(body, "Node") &&
           (gd.variant_hash_compare(character, body) ||
            gd_take_bool(GD_CALL(character, "is_ancestor_of", gd_copy(body))));
}

bodies physics_find_bodies(physics *self, const bounds *within, int64_t mask)
{
    gd_variant own = gd_empty(GD_TYPE(ARRAY)), character = character_of(self->body->object);
    gd_set(&self->shape_query, "exclude", gd_copy(&own));
    gd_set(&self->shape_query, "collision_mask", gd_int(mask));
    gd_set(&self->ray_query, "collision_mask", gd_int(mask));
    gd_variant hits =
        ask_about_sphere(self, "intersect_shape", within->center, within->radius, MOST_BODIES);
    bodies found = NO_BODIES;
    for (int64_t i = 0; i < gd_size(&hits); ++i) {
        gd_variant hit = gd_at(&hits, i), body = gd_get(&hit, "collider");
        if (is_part_of(&character, &body))
            GD_DO(&own, "append", gd_get(&hit, "rid"));
        else if (gd_is_a(&body, "AnimatableBody3D") ||
                 (gd_is_a(&body, "PhysicsBody3D") && !gd_is_a(&body, "StaticBody3D")))
            found = MOVING_BODIES;
        else if (found == NO_BODIES)
            found = STILL_BODIES;
        gd_drop(body);
        gd_drop(hit);
    }
    gd_set(&self->shape_query, "exclude", gd_copy(&own));
    gd_set(&self->ray_query, "exclude", own);
    gd_drop(hits);
    return found;
}

// Brings a point that has passed through a surface back onto it.
static bool stop_at_surface(physics *self, float from[3], float to[3], float radius)
{
    GD_DO(&self->ray_query, "set_from", gd_vector(from));
    GD_DO(&self->ray_query, "set_to", gd_vector(to));
    gd_variant hit = GD_CALL(&self->space, "intersect_ray", gd_copy(&self->ray_query));
    const bool has_hit = gd_is_set(&hit);
    if (has_hit) {
        vec3 surface, normal;
        gd_take_vector(gd_get(&hit, "position"), surface);
        gd_take_vector(gd_get(&hit, "normal"), normal);
        glm_vec3_sub(surface, to, surface);
        glm_vec3_muladds(normal, glm_vec3_dot(surface, normal) + radius, to);
    }
    gd_drop(hit);
    return has_hit;
}

// Contacts come in pairs: the sphere's deepest point, and the body's.
static bool lift_out(physics *self, float center[3], float radius)
{
    gd_variant points = ask_about_sphere(self, "collide_shape", center, radius, MOST_CONTACTS);
    const int64_t count = gd_size(&points);
    vec3 lift = {0};
    for (int64_t i = 0; i + 1 < count; i += 2) {
        vec3 inside, out;
        gd_take_vector(gd_at(&points, i), inside);
        gd_take_vector(gd_at(&points, i + 1), out);
        glm_vec3_sub(out, inside, out);
        const float depth = glm_vec3_norm(out);
        glm_vec3_normalize(out);
        glm_vec3_muladds(out, fmaxf(depth - glm_vec3_dot(lift, out), 0), lift);
    }
    glm_vec3_add(center, lift, center);
    gd_drop(points);
    return count > 0;
}

// Godot's own cast ignores what a shape already touches, and would not let it slide. The ray starts
// at the particle above where there is one, so that none is ever left behind a thin wall.
void physics_sweep(void *user, const yure_step_info *step, yure_sweep *sweeps, uint32_t count)
{
    (void)step;
    physics *self = user;
    for (yure_sweep *sweep = sweeps; sweep < sweeps + count; ++sweep) {
        const bool follows = sweep > sweeps && sweep->bone != YURE_NONE &&
                             (sweep[-1].bone == sweep->bone ||
                              sweep[-1].bone == self->body->bones[sweep->bone].parent);
        vec3 from, to;
        for (int axis = 0; axis < 3; ++axis) {
            from[axis] = (float)(follows ? sweep[-1].to : sweep->from)[axis];
            to[axis] = (float)sweep->to[axis];
        }
        sweep->hit = !glm_vec3_eqv(from, to) && stop_at_surface(self, from, to, sweep->radius);
        sweep->hit |= lift_out(self, to, sweep->radius);
        for (int axis = 0; axis < 3 && sweep->hit; ++axis)
            sweep->to[axis] = to[axis];
    }
}

// It blows along its source's -Z, and weakens by a power of the distance past the first metre.
static void add_wind_of(gd_variant *area, const float point[3], float wind[3])
{
    gd_variant source = GD_CALL(area, "get_node_or_null", gd_get(area, "wind_source_path"));
    if (!gd_is_a(&source, "Node3D"))
        return;
    matrix place;
    gd_unwrap(GD_ASK(&source, "get_global_transform"), &place);
    vec3 direction = {-place.rows[0][2], -place.rows[1][2], -place.rows[2][2]};
    glm_vec3_normalize(direction);
    const float distance = fmaxf(glm_vec3_distance((float *)point, place.origin), 1);
    const double speed = gd_take_float(gd_get(area, "wind_force_magnitude")) *
                         pow(distance, -gd_take_float(gd_get(area, "wind_attenuation_factor")));
    glm_vec3_muladds(direction, (float)speed, wind);
}

void physics_add_wind(physics *self, const float point[3], int64_t mask, float wind[3])
{
    GD_DO(&self->point_query, "set_position", gd_vector(point));
    GD_DO(&self->point_query, "set_collision_mask", gd_int(mask));
    gd_variant hits = GD_CALL(&self->space, "intersect_point", gd_copy(&self->point_query));
    gd_variant seen = gd_empty(GD_TYPE(ARRAY)); // An area is listed once for each of its shapes.
    for (int64_t i = 0; i < gd_size(&hits); ++i) {
        gd_variant hit = gd_at(&hits, i), area = gd_get(&hit, "collider");
        if (gd_is_a(&area, "Area3D") && !gd_take_bool(GD_CALL(&seen, "has", gd_copy(&area))))
            add_wind_of(&area, point, wind);
        GD_DO(&seen, "append", area);
        gd_drop(hit);
    }
    gd_drop(seen);
    gd_drop(hits);
}
