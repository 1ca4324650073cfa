#include "depth.h"

static double capsule_distance(const yure_shape *shape, vec point)
{
    vec from = v_load(shape->from), to = v_load(shape->to), axis = v_sub(to, from);
    double t = clamped(v_dot(v_sub(point, from), axis) / v_dot(axis, axis), 0, 1);
    double taper = shape->tapered ? shape->radius_to - shape->radius : 0;
    return v_distance(point, v_lerp(from, to, t)) - shape->radius - taper * t;
}

static double box_distance(const yure_shape *shape, vec offset)
{
    vec local = q_rotate(q_inverse(q_load(shape->rotation)), offset);
    vec past = v_sub(VEC(fabs(local.x), fabs(local.y), fabs(local.z)), v_load(shape->half_extents));
    return v_length(VEC(fmax(past.x, 0), fmax(past.y, 0), fmax(past.z, 0))) +
           fmin(fmax(past.x, fmax(past.y, past.z)), 0);
}

double shape_distance(const yure_shape *shape, vec point)
{
    vec offset = v_sub(point, v_load(shape->center));
    double side = shape->inside ? -1 : 1;
    switch (shape->kind) {
    case YURE_SHAPE_SPHERE:
        return side * (v_length(offset) - shape->radius);
    case YURE_SHAPE_CAPSULE:
        return side * capsule_distance(shape, point);
    case YURE_SHAPE_BOX:
        return box_distance(shape, offset);
    default:
        return v_dot(offset, v_unit(v_load(shape->normal)));
    }
}

// The deepest of 33 points along the line. Those that the last one's distance rules out are
// skipped.
static double line_depth(const yure_shape *shape, vec from, vec to)
{
    enum { SAMPLES = 32 };
    double steepest = 1;
    if (shape->kind == YURE_SHAPE_CAPSULE && shape->tapered)
        steepest += fabsf(shape->radius_to - shape->radius) /
                    v_distance(v_load(shape->from), v_load(shape->to));
    const double most_change = steepest * v_distance(from, to) / SAMPLES;
    double depth = 0;
    for (int i = 0; i <= SAMPLES; i++) {
        double distance = shape_distance(shape, v_lerp(from, to, (double)i / SAMPLES));
        depth = worse(depth, -distance);
        i += (int)clamped((distance + depth) / most_change, 0, SAMPLES);
    }
    return depth;
}

static double collider_depth(const scene *s, const yure_collider_def *collider)
{
    xform mount = {{0, 0, 0}, NO_TURN, {1, 1, 1}};
    if (collider->bone != YURE_NONE)
        mount = scene_animated(s, collider->bone);
    vec at[SCENE_BONES] = {{0, 0, 0}};
    for (int bone = 0; bone < (int)s->def.bone_count; bone++)
        at[bone] = x_inverse_point(mount, scene_position(s, bone));

    double depth = 0;
    yure_particle_info p;
    for (uint32_t i = 0; yure_rig_get_particle(s->rig, i, &p, sizeof p); i++)
        if (p.kind == YURE_PARTICLE_BONE)
            depth =
                worse(depth, line_depth(&collider->shape, at[s->bones[p.bone].parent], at[p.bone]));
    for (const yure_link_def *link = s->links; link < s->links + s->def.link_count; link++)
        depth = worse(depth, line_depth(&collider->shape, at[link->bones[0]], at[link->bones[1]]));
    return depth;
}

double scene_depth(const scene *s)
{
    double depth = 0;
    for (uint32_t i = 0; i < s->def.collider_count; i++)
        depth = worse(depth, collider_depth(s, &s->colliders[i]));
    return depth;
}

double scene_stretch(const scene *s)
{
    double stretch = 0;
    for (int bone = 0; bone < (int)s->def.bone_count; bone++) {
        int parent = s->bones[bone].parent;
        if (parent == YURE_NONE)
            continue;
        double shown = v_distance(scene_position(s, bone), scene_position(s, parent));
        double animated =
            v_distance(scene_animated(s, bone).translation, scene_animated(s, parent).translation);
        stretch = worse(stretch, animated > 0 ? 100 * fabs(shown / animated - 1) : 0);
    }
    return stretch;
}

double scene_play_for_travel(scene *s, double fps, double seconds)
{
    const int count = (int)s->def.bone_count;
    double travel = 0;
    vec before[SCENE_BONES];
    for (long left = lround(fps * seconds); left > 0; left--) {
        for (int bone = 0; bone < count; bone++)
            before[bone] = scene_position(s, bone);
        scene_frame(s, 1 / fps);
        for (int bone = 0; bone < count; bone++)
            travel = worse(travel, v_distance(scene_position(s, bone), before[bone]));
    }
    return travel;
}
