#include "scene.h"

#include "support/paths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *allocate_for_test(void *user, size_t size, size_t alignment)
{
    (void)user;
    void *memory = NULL;
    cr_assert_eq(posix_memalign(&memory, alignment < 16 ? 16 : alignment, size), 0);
    return test_keep(memset(memory, 0xff, size)); // NaNs, so that a read before a write shows.
}

static void leave_to_test(void *user, void *memory, size_t size)
{
    (void)user;
    (void)memory;
    (void)size;
}

static void note_warning(void *user, const char *message)
{
    scene *s = user;
    s->warning_count++;
    snprintf(s->warning, sizeof s->warning, "%s", message);
}

const void *scene_keep(const void *bytes, size_t size)
{
    return memcpy(allocate_for_test(NULL, size, 16), bytes, size);
}

scene *scene_new(float units_per_meter)
{
    scene *s = test_keep(calloc(1, sizeof *s));
    yure_rig_def_init(&s->def, sizeof s->def, units_per_meter);
    s->def.contact = YURE_CONTACT_POINT;
    yure_node_def_init(&s->node_def, sizeof s->node_def);
    yure_settings_init(&s->settings, sizeof s->settings);
    yure_frame_init(&s->frame, sizeof s->frame);
    s->def.allocator = (yure_allocator){allocate_for_test, leave_to_test, NULL};
    s->def.warn = note_warning;
    s->def.warn_user = s;
    s->def.bones = s->bones;
    s->def.chains = s->chains;
    s->def.colliders = s->colliders;
    s->def.links = s->links;
    s->def.forces = s->forces;
    s->frame.settings = &s->settings;
    return s;
}

int scene_add_bone(scene *s, const char *name, int parent, vec offset)
{
    int index = (int)s->def.bone_count++;
    cr_assert_lt(index, SCENE_BONES);
    yure_bone_def *bone = &s->bones[index];
    yure_bone_def_init(bone, sizeof *bone);
    bone->name = name;
    bone->parent = parent;
    v_store(offset, bone->rest.translation);
    s->local[index] = bone->rest;
    return index;
}

int scene_add_strand(scene *s, const char *name, int parent, vec offset, vec step, int count)
{
    int first = (int)s->def.bone_count;
    for (int i = 0; i < count; i++)
        parent = scene_add_bone(s, test_format("%s_%d", name, i), parent, i ? step : offset);
    return first;
}

yure_chain_def *scene_add_chain(scene *s, int root)
{
    int index = (int)s->def.chain_count++;
    cr_assert_lt(index, SCENE_CHAINS);
    yure_chain_def *chain = &s->chains[index];
    yure_chain_def_init(chain, sizeof *chain, s->def.units_per_meter);
    chain->model = YURE_MODEL_KAWAII;
    chain->roots = s->roots[index];
    scene_add_root(s, index, root);
    return chain;
}

void scene_add_root(scene *s, int chain, int root)
{
    cr_assert_lt(s->chains[chain].root_count, SCENE_ITEMS);
    s->roots[chain][s->chains[chain].root_count++] = root;
}

yure_collider_def *scene_add_collider(scene *s, int bone, yure_shape shape)
{
    cr_assert_lt(s->def.collider_count, SCENE_ITEMS);
    yure_collider_def *collider = &s->colliders[s->def.collider_count++];
    yure_collider_def_init(collider, sizeof *collider);
    collider->bone = bone;
    collider->shape = shape;
    return collider;
}

yure_link_def *scene_add_link(scene *s, int first, int second)
{
    cr_assert_lt(s->def.link_count, SCENE_LINKS);
    yure_link_def *link = &s->links[s->def.link_count++];
    yure_link_def_init(link, sizeof *link);
    link->bones[0] = first;
    link->bones[1] = second;
    return link;
}

yure_force_def *scene_add_force(scene *s, int32_t kind, vec vector)
{
    cr_assert_lt(s->def.force_count, SCENE_ITEMS);
    yure_force_def *force = &s->forces[s->def.force_count++];
    yure_force_def_init(force, sizeof *force);
    force->kind = kind;
    v_store(vector, force->vector);
    return force;
}

static yure_shape plain_shape(int32_t kind, vec center, double radius)
{
    yure_collider_def def;
    yure_collider_def_init(&def, sizeof def);
    def.shape.kind = kind;
    def.shape.radius = (float)radius;
    v_store(center, def.shape.center);
    return def.shape;
}

yure_shape sphere_shape(vec center, double radius)
{
    return plain_shape(YURE_SHAPE_SPHERE, center, radius);
}

yure_shape capsule_shape(vec from, vec to, double radius)
{
    yure_shape shape = plain_shape(YURE_SHAPE_CAPSULE, VEC(0, 0, 0), radius);
    v_store(from, shape.from);
    v_store(to, shape.to);
    return shape;
}

yure_shape box_shape(vec center, quat rotation, vec half_extents)
{
    yure_shape shape = plain_shape(YURE_SHAPE_BOX, center, 0);
    q_store(rotation, shape.rotation);
    v_store(half_extents, shape.half_extents);
    return shape;
}

yure_shape plane_shape(vec center, vec normal)
{
    yure_shape shape = plain_shape(YURE_SHAPE_PLANE, center, 0);
    v_store(normal, shape.normal);
    return shape;
}
