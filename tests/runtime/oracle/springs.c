#include "springs.h"

#include "runtime/scenes/depth.h"

static vec at_length(vec head, vec towards, double length)
{
    return v_add(head, v_times(v_unit(v_sub(towards, head)), length));
}

static vec way_out(const yure_shape *shape, vec point)
{
    if (shape->kind == YURE_SHAPE_PLANE)
        return v_unit(v_load(shape->normal));
    vec nearest = v_load(shape->center);
    if (shape->kind == YURE_SHAPE_CAPSULE) {
        vec from = v_load(shape->from), axis = v_sub(v_load(shape->to), from);
        double t = clamped(v_dot(v_sub(point, from), axis) / v_dot(axis, axis), 0, 1);
        nearest = v_add(from, v_times(axis, t));
    }
    return v_times(v_unit(v_sub(point, nearest)), shape->inside ? -1 : 1);
}

static xform animated_in_world(const scene *s, int bone)
{
    xform component = x_load_placement(&s->frame.component);
    return bone == YURE_NONE ? component : x_compose(component, scene_animated(s, bone));
}

static vec collide(springs *all, const scene *s, vec head, vec tail, double radius)
{
    double length = v_distance(head, tail);
    for (uint32_t i = 0; i < s->def.collider_count; i++) {
        const yure_shape *shape = &s->colliders[i].shape;
        xform mount = animated_in_world(s, s->colliders[i].bone);
        vec local = x_inverse_point(mount, tail);
        double gap = shape_distance(shape, local) - radius;
        if (gap >= 0)
            continue;
        vec pushed = x_point(mount, v_sub(local, v_times(way_out(shape, local), gap)));
        tail = at_length(head, pushed, length);
        all->hits++;
    }
    return tail;
}

static void update_joint(springs *all, const scene *s, int bone)
{
    spring_joint *joint = &all->joints[bone];
    xform *world = &all->world[bone];
    xform center = {{0, 0, 0}, NO_TURN, {1, 1, 1}};
    if (joint->center != YURE_NONE)
        center = animated_in_world(s, joint->center);
    vec local =
        joint->tail == YURE_NONE
            ? joint->tip
            : x_inverse_point(scene_animated(s, bone), scene_animated(s, joint->tail).translation);
    vec head = world->translation, rest = v_sub(x_point(*world, local), head);
    if (s->frame.delta_time == 0) {
        joint->now = joint->before = x_inverse_point(center, v_add(head, rest));
        return;
    }
    vec tail = x_point(center, v_lerp(joint->before, joint->now, 2 - joint->drag));
    vec velocity = v_add(v_times(v_unit(rest), joint->stiffness), joint->gravity);
    tail = at_length(head, v_add(tail, v_times(velocity, s->frame.delta_time)), v_length(rest));
    tail = collide(all, s, head, tail, joint->radius);
    joint->before = joint->now;
    joint->now = x_inverse_point(center, tail);
    quat swing = q_arc(rest, v_sub(tail, head));
    all->widest_swing = worse(all->widest_swing, q_angle(swing, NO_TURN));
    world->rotation = q_mul(swing, world->rotation);
}

void springs_follow(springs *all, const scene *s)
{
    for (int bone = 0; bone < (int)s->def.bone_count; bone++) {
        int parent = s->bones[bone].parent;
        xform above = parent == YURE_NONE ? animated_in_world(s, parent) : all->world[parent];
        all->world[bone] = x_compose(above, x_load(&s->local[bone]));
        if (all->joints[bone].sways)
            update_joint(all, s, bone);
    }
}
