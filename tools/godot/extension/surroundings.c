// What the scene adds to a frame: a reference, outside colliders, bodies, wind, pins and the LOD.
// Each costs nothing until it is used.
#include "collider.h"
#include "modifier.h"

#include <cglm/cglm.h>
#include <stdlib.h>

static gd_variant node_at(const modifier *self, gd_variant path)
{
    gd_variant node = gd_object(self->object);
    return GD_CALL(&node, "get_node_or_null", path);
}

static bool is_placed(gd_variant *node)
{
    return gd_is_a(node, "Node3D") && gd_take_bool(GD_ASK(node, "is_inside_tree"));
}

static bounds bounds_of(const simulation *sim)
{
    const yure_transform world = node_transform(sim->skeleton.object);
    yure_transform root = skeleton_bone_place(&sim->skeleton, sim->first_root);
    bounds found = {.radius = sim->reach * scale_magnitude(world.scale)};
    transform_point(&world, root.translation);
    glm_vec3_copy(root.translation, found.center);
    return found;
}

// Colliders

static bool is_near(yure_world_collider *placed, const bounds *within)
{
    yure_shape *shape = &placed->shape;
    vec3 point;
    for (int axis = 0; axis < 3; ++axis)
        point[axis] = (float)(within->center[axis] - placed->origin[axis]);
    switch (shape->kind) {
    case YURE_SHAPE_PLANE:
        return true;
    case YURE_SHAPE_CAPSULE:
        return glm_vec3_distance(point, shape->from) - glm_vec3_distance(shape->from, shape->to) <
               within->radius + fmaxf(shape->radius, shape->radius_to);
    case YURE_SHAPE_BOX:
        return glm_vec3_distance(point, shape->center) <
               within->radius + glm_vec3_norm(shape->half_extents);
    default:
        return glm_vec3_distance(point, shape->center) < within->radius + shape->radius;
    }
}

// Counts on past the capacity, so that the excess can be reported.
static void offer(surroundings *around, yure_world_collider placed, const bounds *within)
{
    if (is_near(&placed, within) && around->collider_count++ < MAX_OUTSIDE_COLLIDERS)
        around->colliders[around->collider_count - 1] = placed;
}

// Its floor and the shapes that keep its own chains in are no part of its body.
static void offer_body(surroundings *around, const yure_node *other, const bounds *within)
{
    const uint32_t count = yure_node_get_colliders(other, NULL, 0, sizeof(yure_world_collider));
    yure_world_collider *body = gd_allocate(count, sizeof *body);
    yure_node_get_colliders(other, body, count, sizeof *body);
    for (uint32_t i = 0; i < count; ++i)
        if (body[i].shape.kind != YURE_SHAPE_PLANE && !body[i].shape.inside)
            offer(around, body[i], within);
    free(body);
}

static void gather_colliders(modifier *self, surroundings *around, const bounds *within)
{
    GDExtensionObjectPtr world = level_colliders() ? world_of(self->object) : NULL;
    for (const collider *each = level_colliders(); each; each = each->next)
        if (each->world == world)
            offer(around, collider_in_world(each), within);
    for (int64_t i = 0; i < gd_size(&self->other_characters); ++i) {
        gd_variant node = node_at(self, gd_at(&self->other_characters, i));
        const modifier *other = class_instance(&node, MODIFIER_CLASS);
        if (other && other != self && other->has_started && other->simulation.node)
            offer_body(around, other->simulation.node, within);
    }
}

// Pins

static void follow_pins(modifier *self)
{
    simulation *sim = &self->simulation;
    while (sim->pin_count > 0)
        yure_node_release(sim->node, sim->pinned[--sim->pin_count]);
    gd_variant bones = GD_ASK(&self->pins, "keys");
    yure_error error = {0};
    for (int64_t i = 0; i < gd_size(&bones); ++i) {
        gd_variant target = node_at(self, GD_CALL(&self->pins, "get", gd_at(&bones, i)));
        char *bone = gd_take_text(gd_at(&bones, i));
        uint32_t particle = 0;
        if (is_placed(&target) &&
            simulation_pin(sim, bone,
                           placement_from(node_transform(gd_take_object(target))).position,
                           &particle, &error) &&
            sim->pin_count < YURE_MAX_PINS)
            sim->pinned[sim->pin_count++] = particle;
        free(bone);
    }
    modifier_note(self, &self->refusals[REFUSED_PIN], (yure_result)error.code, &error);
    gd_drop(bones);
}

// The frame

static void ask_physics(modifier *self, const bounds *within, yure_frame *frame)
{
    if (!physics_open(&self->physics, &self->simulation.skeleton))
        return;
    if (self->wind_mask)
        physics_add_wind(&self->physics, within->center, self->wind_mask, frame->wind);
    const bodies found = self->collision_mask && within->radius > 0
                             ? physics_find_bodies(&self->physics, within, self->collision_mask)
                             : NO_BODIES;
    if (found == MOVING_BODIES)
        yure_node_wake(self->simulation.node);
    frame->sweep_world = found == NO_BODIES ? NULL : physics_sweep;
    frame->user = &self->physics;
}

void modifier_look_around(modifier *self, surroundings *around, yure_frame *frame)
{
    gd_variant reference =
        gd_is_set(&self->reference_node) ? node_at(self, gd_copy(&self->reference_node)) : GD_NULL;
    if (is_placed(&reference)) {
        around->reference = placement_from(node_transform(gd_take_object(gd_copy(&reference))));
        frame->reference = &around->reference;
        frame->reference_id = (uint32_t)gd.object_get_instance_id(gd_take_object(reference));
    }
    if (gd_is_set(&self->pins) || self->simulation.pin_count > 0 ||
        self->refusals[REFUSED_PIN].code)
        follow_pins(self);

    around->collider_count = 0;
    const bool asks_physics = self->collision_mask || self->wind_mask;
    if (asks_physics || level_colliders() || gd_is_set(&self->other_characters)) {
        const bounds within = bounds_of(&self->simulation);
        gather_colliders(self, around, &within);
        if (asks_physics)
            ask_physics(self, &within, frame);
    }
    static const yure_error CROWDED = {YURE_ERROR_LIMIT,
                                       "Too many colliders of the level and of other characters "
                                       "are near, so some are passed over; use fewer"};
    const bool is_crowded = around->collider_count > MAX_OUTSIDE_COLLIDERS;
    modifier_note(self, &self->refusals[REFUSED_COLLIDERS], is_crowded ? YURE_ERROR_LIMIT : YURE_OK,
                  &CROWDED);
    frame->colliders = around->colliders;
    frame->collider_count = is_crowded ? MAX_OUTSIDE_COLLIDERS : around->collider_count;
}

// Level of detail

static bool is_in_view(gd_variant *camera, const bounds *within)
{
    gd_variant planes = GD_ASK(camera, "get_frustum");
    bool is_inside = true;
    for (int64_t i = 0; i < gd_size(&planes); ++i) {
        float plane[4]; // A normal that points out, and a distance.
        gd_unwrap(gd_at(&planes, i), plane);
        is_inside &= glm_vec3_dot(plane, (float *)within->center) - plane[3] < within->radius;
    }
    gd_drop(planes);
    return is_inside;
}

int32_t modifier_choose_lod(modifier *self)
{
    if ((self->fade_distance <= 0 && !self->fade_off_screen && !gd_is_set(&self->lod_distances)) ||
        gd_is_in_editor())
        return 0;
    gd_variant node = gd_object(self->object), viewport = GD_ASK(&node, "get_viewport");
    gd_variant camera = GD_ASK(&viewport, "get_camera_3d");
    if (!gd_is_set(&camera))
        return 0;
    bounds within = bounds_of(&self->simulation);
    yure_transform eye = node_transform(gd_take_object(gd_copy(&camera)));
    const double distance = glm_vec3_distance(eye.translation, within.center);
    if ((self->fade_distance > 0 && distance > self->fade_distance) ||
        (self->fade_off_screen && !is_in_view(&camera, &within)))
        return LOD_UNSEEN;
    int32_t lod = 0;
    for (int64_t i = 0; i < gd_size(&self->lod_distances); ++i)
        lod += distance > gd_take_float(gd_at(&self->lod_distances, i));
    return lod;
}
