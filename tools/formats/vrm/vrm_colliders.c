#include "vrm_reader.h"

static const dvec3 ORIGIN = {0, 0, 0};

static void read_sphere(vrm_reader *reader, const json_t *sphere, yure_shape *shape)
{
    shape->kind = YURE_SHAPE_SPHERE;
    dvec3_to_floats(vrm_vector(reader, sphere, "offset", ORIGIN), shape->center);
    shape->radius = vrm_amount(reader, sphere, "radius", 0, YURE_MAX_MAGNITUDE);
    shape->inside = json_is_true(json_object_get(sphere, "inside"));
}

static void read_capsule(vrm_reader *reader, const json_t *capsule, yure_shape *shape)
{
    shape->kind = YURE_SHAPE_CAPSULE;
    dvec3_to_floats(vrm_vector(reader, capsule, "offset", ORIGIN), shape->from);
    dvec3_to_floats(vrm_vector(reader, capsule, "tail", ORIGIN), shape->to);
    shape->radius = vrm_amount(reader, capsule, "radius", 0, YURE_MAX_MAGNITUDE);
    shape->inside = json_is_true(json_object_get(capsule, "inside"));
}

static bool read_shape(vrm_reader *reader, const json_t *choice, yure_shape *shape)
{
    const json_t *plane = json_object_get(choice, "plane");
    dvec3 normal = dvec3_unit(vrm_vector(reader, plane, "normal", (dvec3){0, 0, 1}));
    if (json_object_get(choice, "sphere")) {
        read_sphere(reader, json_object_get(choice, "sphere"), shape);
    } else if (json_object_get(choice, "capsule")) {
        read_capsule(reader, json_object_get(choice, "capsule"), shape);
    } else if (plane && dvec3_length(normal) > 0) {
        shape->kind = YURE_SHAPE_PLANE;
        dvec3_to_floats(vrm_vector(reader, plane, "offset", ORIGIN), shape->center);
        dvec3_to_floats(normal, shape->normal);
    } else {
        return false;
    }
    return true;
}

static int32_t add_collider(vrm_reader *reader, yure_collider_def collider)
{
    reader->found.colliders[reader->found.collider_count] = collider;
    return (int32_t)reader->found.collider_count++;
}

static bool refuse_count(const vrm_reader *reader)
{
    return asset_fail(reader->log, reader->model->path,
                      "has more spring colliders than the limit of %d. Remove some, or use --rig.",
                      YURE_MAX_COLLIDERS);
}

static bool read_group_0x(vrm_reader *reader, const json_t *entry, collider_group *group)
{
    const json_t *spheres = json_object_get(entry, "colliders");
    int32_t node = vrm_node(reader, json_object_get(entry, "node"), "collider group");
    for (size_t i = 0; node != YURE_NONE && i < json_array_size(spheres); ++i) {
        if (reader->found.collider_count == YURE_MAX_COLLIDERS)
            return refuse_count(reader);
        yure_collider_def collider;
        yure_collider_def_init(&collider, sizeof collider);
        collider.bone = node;
        read_sphere(reader, json_array_get(spheres, i), &collider.shape);
        group->members[group->count++] = add_collider(reader, collider);
    }
    return true;
}

/// Returns its index in the reader's list, or YURE_NONE if it is skipped.
static int32_t read_collider_1x(vrm_reader *reader, const json_t *entry)
{
    yure_collider_def collider;
    yure_collider_def_init(&collider, sizeof collider);
    collider.bone = vrm_node(reader, json_object_get(entry, "node"), "collider");
    if (collider.bone == YURE_NONE)
        return YURE_NONE;
    // Beside an extended shape, the plain one is a decoy for older readers.
    const json_t *extended = gltf_extension(entry, "VRMC_springBone_extended_collider");
    if (read_shape(reader, json_object_get(extended, "shape"), &collider.shape) ||
        read_shape(reader, json_object_get(entry, "shape"), &collider.shape))
        return add_collider(reader, collider);
    asset_warn(reader->log, reader->model->path,
               "%s is skipped, since it is no sphere, capsule or plane.", reader->place);
    return YURE_NONE;
}

static void read_group_1x(vrm_reader *reader, const json_t *entry, const int32_t *kept,
                          size_t count, collider_group *group)
{
    const json_t *members = json_object_get(entry, "colliders");
    bool listed[YURE_MAX_COLLIDERS] = {0};
    for (size_t i = 0; i < json_array_size(members); ++i) {
        int32_t index = gltf_index(json_array_get(members, i), count);
        if (index == YURE_NONE) {
            asset_warn(reader->log, reader->model->path,
                       "%s: collider %g does not exist, and is skipped.", reader->place,
                       json_number_value(json_array_get(members, i)));
        } else if (kept[index] != YURE_NONE && !listed[index]) {
            listed[index] = true;
            group->members[group->count++] = kept[index];
        }
    }
}

bool vrm_read_colliders(vrm_reader *reader)
{
    asset_pool *pool = &reader->model->pool;
    const json_t *colliders = json_object_get(reader->section, "colliders");
    const json_t *groups = json_object_get(reader->section, "colliderGroups");
    if (json_array_size(colliders) > YURE_MAX_COLLIDERS)
        return refuse_count(reader);
    reader->found.colliders = pool_alloc(pool, YURE_MAX_COLLIDERS, sizeof *reader->found.colliders);
    int32_t kept[YURE_MAX_COLLIDERS] = {0};
    for (size_t i = 0; !reader->is_0x && i < json_array_size(colliders); ++i) {
        vrm_set_place(reader, "colliders", i);
        kept[i] = read_collider_1x(reader, json_array_get(colliders, i));
    }
    reader->group_count = (uint32_t)json_array_size(groups);
    reader->groups = pool_alloc(pool, reader->group_count, sizeof *reader->groups);
    for (uint32_t i = 0; i < reader->group_count; ++i) {
        const json_t *entry = json_array_get(groups, i);
        collider_group *group = &reader->groups[i];
        size_t size = json_array_size(json_object_get(entry, "colliders"));
        vrm_set_place(reader, "colliderGroups", i);
        if (size == 0) {
            asset_warn(reader->log, reader->model->path, "%s is empty, and is skipped.",
                       reader->place);
            continue;
        }
        group->members = pool_alloc(pool, size, sizeof *group->members);
        if (!reader->is_0x)
            read_group_1x(reader, entry, kept, json_array_size(colliders), group);
        else if (!read_group_0x(reader, entry, group))
            return false;
    }
    return true;
}

void vrm_assign_colliders(vrm_reader *reader, const json_t *entry, vrm_spring *spring)
{
    const json_t *groups = json_object_get(entry, "colliderGroups");
    bool met[YURE_MAX_COLLIDERS] = {0};
    int32_t list[YURE_MAX_COLLIDERS];
    uint32_t count = 0;
    for (size_t i = 0; i < json_array_size(groups); ++i) {
        int32_t index = gltf_index(json_array_get(groups, i), reader->group_count);
        if (index == YURE_NONE) {
            asset_warn(reader->log, reader->model->path,
                       "%s: collider group %g does not exist, and is skipped.", reader->place,
                       json_number_value(json_array_get(groups, i)));
            continue;
        }
        for (uint32_t member = 0; member < reader->groups[index].count; ++member) {
            int32_t collider = reader->groups[index].members[member];
            if (!met[collider])
                list[count++] = collider;
            met[collider] = true;
        }
    }
    spring->colliders = pool_copy(&reader->model->pool, list, count, sizeof *list);
    spring->collider_count = count;
}
