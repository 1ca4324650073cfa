// Rigs for a figure. Each function returns a rig file's text, or NULL.
#include "authoring/rigs/ring.h"
#include "authoring/rigs/starter.h"
#include "authoring/rigs/vrm_rig.h"
#include "figure.h"

/// These three are all doubles, in the order that src/springs.ts writes.
typedef struct spring_row {
    double center, collider_count;
} spring_row;

typedef struct joint_row {
    double bone, tail, spring, damping, stiffness, radius;
    dvec3 gravity;
} joint_row;

typedef struct collider_row {
    double bone, shape, radius,
        inside; ///< The shape is a sphere (0), a capsule (1) or a plane (2).
    dvec3 offset, tail, normal;
} collider_row;

const char *figure_write_rig(web_figure *figure, yure_rig_def *def)
{
    yure_text text;
    def->allocator = WEB_ALLOCATOR;
    if (yure_rig_file_write(def, &text, &web_error) != YURE_OK)
        return NULL;
    const char *kept = yure_arena_string(&figure->arena, text.bytes, text.byte_count);
    yure_text_release(&text);
    return figure_check(figure, true) ? kept : NULL;
}

const char *WEB_EXPORT(figure_start_rig)(web_figure *figure, const int32_t *roots,
                                         uint32_t root_count, double unit)
{
    starter_request request = {.skeleton = &figure->skeleton,
                               .bones = skeleton_bone_defs(&figure->skeleton, &figure->arena),
                               .bone_count = figure->skeleton.node_count,
                               .component_scale = unit,
                               .roots = roots,
                               .root_count = root_count};
    yure_rig_def def;
    bool started = starter_rig(&request, &figure->arena, &def, &figure->log.error) == YURE_OK;
    return figure_check(figure, started) ? figure_write_rig(figure, &def) : NULL;
}

/// The file holds the ring alone.
const char *WEB_EXPORT(figure_ring)(web_figure *figure, const int32_t *strands, uint32_t count)
{
    yure_link_def link;
    yure_rig_def def;
    yure_rig_def_init(&def, sizeof def, 1);
    def.bones = skeleton_bone_defs(&figure->skeleton, &figure->arena);
    def.bone_count = figure->skeleton.node_count;
    def.links = &link;
    def.link_count = 1;
    bool linked = ring_link(&figure->skeleton, strands, count, &figure->arena, &link);
    return figure_check(figure, linked) ? figure_write_rig(figure, &def) : NULL;
}

static vrm_joint joint_of(const joint_row *row)
{
    vrm_joint joint = {.tail = (int32_t)row->tail, .spring = (uint32_t)row->spring};
    yure_joint_def_init(&joint.values, sizeof joint.values);
    joint.values.bone = (int32_t)row->bone;
    joint.values.damping = (float)row->damping;
    joint.values.stiffness = (float)row->stiffness;
    joint.values.radius = (float)row->radius;
    dvec3_to_floats(row->gravity, joint.values.gravity);
    return joint;
}

static yure_collider_def collider_of(const collider_row *row)
{
    static const int32_t KINDS[] = {YURE_SHAPE_SPHERE, YURE_SHAPE_CAPSULE, YURE_SHAPE_PLANE};
    yure_collider_def collider;
    yure_collider_def_init(&collider, sizeof collider);
    collider.bone = (int32_t)row->bone;
    yure_shape *shape = &collider.shape;
    shape->kind = KINDS[(int)row->shape];
    dvec3_to_floats(row->offset, shape->kind == YURE_SHAPE_CAPSULE ? shape->from : shape->center);
    if (shape->kind == YURE_SHAPE_PLANE) {
        dvec3_to_floats(row->normal, shape->normal);
        return collider;
    }
    if (shape->kind == YURE_SHAPE_CAPSULE)
        dvec3_to_floats(row->tail, shape->to);
    shape->radius = (float)row->radius;
    shape->inside = row->inside != 0;
    return collider;
}

/// `met` holds each spring's colliders in turn.
const char *WEB_EXPORT(figure_vrm_rig)(web_figure *figure, const spring_row *springs,
                                       uint32_t spring_count, const int32_t *met,
                                       const joint_row *joints, uint32_t joint_count,
                                       const collider_row *colliders, uint32_t collider_count)
{
    yure_arena *arena = &figure->arena;
    vrm_springs found = {
        yure_arena_array(arena, spring_count, sizeof *found.springs),     spring_count,
        yure_arena_array(arena, joint_count, sizeof *found.joints),       joint_count,
        yure_arena_array(arena, collider_count, sizeof *found.colliders), collider_count};
    if (!figure_check(figure, true))
        return NULL;
    for (uint32_t i = 0; i < spring_count; met += found.springs[i++].collider_count)
        found.springs[i] =
            (vrm_spring){"", (int32_t)springs[i].center, met, (uint32_t)springs[i].collider_count};
    for (uint32_t i = 0; i < joint_count; ++i)
        found.joints[i] = joint_of(&joints[i]);
    for (uint32_t i = 0; i < collider_count; ++i)
        found.colliders[i] = collider_of(&colliders[i]);
    yure_rig_def def;
    bool made = vrm_rig(&figure->skeleton, &found, arena, &def, &figure->log);
    return figure_check(figure, made) ? figure_write_rig(figure, &def) : NULL;
}
