#include "collider.h"

#include "modifier.h"

#include <stdlib.h>
#include <string.h>

#define COLLIDER_CLASS "YureCollider3D"
#define PARENT_CLASS "Node3D"
#define OFFSET_OF(member) offsetof(yure_collider_def, shape.member)

/// In a file, this is whether there is a `radius_to`.
static const yure_field TAPERED = {.name = "tapered",
                                   .type = YURE_FIELD_SWITCH,
                                   .offset = OFFSET_OF(tapered),
                                   .kinds = 1U << YURE_SHAPE_CAPSULE,
                                   .help = "Gives the second cap a radius of its own."};

static collider *in_level;

const collider *level_colliders(void)
{
    return in_level;
}

collider_list colliders_under(GDExtensionObjectPtr parent)
{
    gd_variant node = gd_object(parent), children = GD_ASK(&node, "get_children");
    const int64_t count = gd_size(&children);
    collider_list list = {gd_allocate((size_t)count, sizeof(collider *)), 0};
    for (int64_t i = 0; i < count; ++i) {
        gd_variant child = gd_at(&children, i);
        list.all[list.count] = class_instance(&child, COLLIDER_CLASS);
        list.count += list.all[list.count] != NULL;
    }
    gd_drop(children);
    return list;
}

bool collider_uses(const collider *self, const yure_field *field)
{
    const uint32_t kind = (uint32_t)self->def.shape.kind;
    return (field->kinds == 0 || (kind < 32 && field->kinds >> kind & 1U)) &&
           (field->offset != OFFSET_OF(radius_to) || self->def.shape.tapered);
}

yure_collider_def collider_def(const collider *self)
{
    yure_collider_def def = self->def;
    const yure_transform offset = transform_from(&self->offset);
    transform_shape(&offset, &def.shape);
    return def;
}

yure_world_collider collider_in_world(const collider *self)
{
    yure_world_collider placed;
    yure_world_collider_init(&placed, sizeof placed);
    yure_transform world = node_transform(self->object);
    for (int axis = 0; axis < 3; ++axis) {
        placed.origin[axis] = world.translation[axis];
        world.translation[axis] = 0;
    }
    placed.id = (uint32_t)gd.object_get_instance_id(self->object);
    placed.shape = self->def.shape;
    transform_shape(&world, &placed.shape);
    return placed;
}

GDExtensionObjectPtr world_of(GDExtensionObjectPtr node)
{
    gd_variant object = gd_object(node);
    return gd_take_object(GD_ASK(&object, "get_world_3d"));
}

static modifier *owner_of(const collider *self)
{
    gd_variant node = gd_object(self->object), parent = GD_ASK(&node, "get_parent");
    return class_instance(&parent, MODIFIER_CLASS);
}

// Properties

// In a game a shape changes in place, so that it can be animated, and pushes as it grows. A mirror
// image, or a warning for the editor, takes a new build.
static bool reshape(const collider *self, const modifier *owner)
{
    const simulation *sim = &owner->simulation;
    const yure_shape shape = collider_def(self).shape;
    return !owner->is_stale && sim->node && sim->listed_colliders == sim->info.collider_count &&
           !gd_is_in_editor() &&
           yure_node_set_collider(sim->node, (uint32_t)self->index, &shape, NULL) == YURE_OK;
}

static void note_change(const collider *self, bool is_of_shape)
{
    gd_variant node = gd_object(self->object);
    modifier *owner = owner_of(self);
    if (owner && !(is_of_shape && reshape(self, owner)))
        modifier_invalidate(owner);
    gd_drop(GD_ASK(&node, "update_gizmos"));
}

static void set_field(const method_call *call)
{
    const yure_field *field = call->subject;
    gd_variant node = gd_object(call->collider->object);
    field_store(field, (char *)&call->collider->def + field->offset, &call->arguments[0]);
    note_change(call->collider, true);
    if (field->offset == OFFSET_OF(kind) || field == &TAPERED)
        gd_drop(GD_ASK(&node, "notify_property_list_changed"));
}

static void get_field(const method_call *call)
{
    const yure_field *field = call->subject;
    *call->result = field_value(field, (char *)&call->collider->def + field->offset);
}

static gd_variant *text_of(const method_call *call)
{
    return (gd_variant *)((char *)call->collider + *(const size_t *)call->subject);
}

static void set_text(const method_call *call)
{
    gd_drop(*text_of(call));
    *text_of(call) = gd_copy(&call->arguments[0]);
    note_change(call->collider, false);
}

static void get_text(const method_call *call)
{
    *call->result = gd_copy(text_of(call));
}

static void set_offset(const method_call *call)
{
    gd_unwrap(gd_copy(&call->arguments[0]), &call->collider->offset);
    note_change(call->collider, true);
}

static void get_offset(const method_call *call)
{
    *call->result = gd_wrap(GD_TYPE(TRANSFORM3D), &call->collider->offset);
}

// Node3D has a rotation of its own.
static const char *property_name(const yure_field *field)
{
    return field->offset == OFFSET_OF(rotation) ? "box_rotation" : field->name;
}

static bool is_hidden(const collider *self, const char *name)
{
    if (strcmp(name, "bone") == 0 || strcmp(name, "group") == 0 || strcmp(name, "offset") == 0)
        return !owner_of(self);
    const yure_field *field = &TAPERED;
    for (uint32_t i = 0; field; field = yure_field_at(YURE_FIELDS_COLLIDER, i++))
        if (strcmp(name, property_name(field)) == 0)
            return !collider_uses(self, field);
    return false;
}

// The editor keeps a rig's collider on its bone, so its transform is not worth saving.
static GDExtensionBool adjust_property(void *instance, GDExtensionPropertyInfo *property)
{
    char *name = gd_take_text(gd_wrap(GD_TYPE(STRING_NAME), property->name));
    if (is_hidden(instance, name))
        property->usage &= ~(uint32_t)USAGE_EDITOR;
    if (strcmp(name, "transform") == 0 && owner_of(instance))
        property->usage = 0;
    free(name);
    return true;
}

// Life

static GDExtensionObjectPtr create(void *class_data, GDExtensionBool notify)
{
    (void)class_data;
    const float size = 0.1F; // metres
    collider *self = gd_allocate(1, sizeof *self);
    *self = (collider){
        .bone = gd_text(""), .group = gd_text(""), .offset = MATRIX_IDENTITY, .index = YURE_NONE};
    yure_collider_def_init(&self->def, sizeof self->def);
    self->def.shape = (yure_shape){.to = {0, 2 * size, 0},
                                   .radius = size,
                                   .radius_to = size,
                                   .rotation = {0, 0, 0, 1},
                                   .half_extents = {size, size, size},
                                   .normal = {0, 1, 0}};
    return class_construct(COLLIDER_CLASS, PARENT_CLASS, self, &self->object, notify);
}

static void destroy(void *class_data, GDExtensionClassInstancePtr instance)
{
    (void)class_data;
    collider *self = instance;
    gd_drop(self->bone);
    gd_drop(self->group);
    free(self);
}

static void notify(GDExtensionClassInstancePtr instance, int32_t what, GDExtensionBool reversed)
{
    (void)reversed;
    collider *self = instance;
    if (what == ENTER_TREE && !owner_of(self)) {
        self->world = world_of(self->object);
        self->previous = NULL;
        self->next = in_level;
        if (in_level)
            in_level->previous = self;
        in_level = self;
    } else if (what == EXIT_TREE && (self->previous || in_level == self)) {
        *(self->previous ? &self->previous->next : &in_level) = self->next;
        if (self->next)
            self->next->previous = self->previous;
        self->previous = NULL;
    }
}

static void add_field(const yure_field *field)
{
    static const size_t BONE = offsetof(collider, bone);
    property_info property = field_property(field);
    property.name = property_name(field);
    if (field->type == YURE_FIELD_BONE)
        class_add_property(&property, set_text, get_text, &BONE);
    else
        class_add_property(&property, set_field, get_field, field);
}

void collider_register_class(void)
{
    static const size_t GROUP = offsetof(collider, group);
    class_begin(COLLIDER_CLASS, PARENT_CLASS,
                &(GDExtensionClassCreationInfo5){.create_instance_func = create,
                                                 .free_instance_func = destroy,
                                                 .notification_func = notify,
                                                 .validate_property_func = adjust_property},
                "A shape that chains stay out of. Under a [YureModifier3D] it rides on a bone of "
                "that character. Anywhere else it belongs to the level, and every chain meets it.");
    class_add_property(&(property_info){"group", GD_TYPE(STRING),
                                        .help = "The name by which chains choose it, which others "
                                                "may share. With none, every chain meets it."},
                       set_text, get_text, &GROUP);
    const yure_field *field = NULL;
    for (uint32_t i = 0; (field = yure_field_at(YURE_FIELDS_COLLIDER, i)) != NULL; ++i) {
        if (field->offset == OFFSET_OF(radius_to))
            add_field(&TAPERED);
        add_field(field);
    }
    class_add_group("Offset");
    class_add_property(&(property_info){"offset", GD_TYPE(TRANSFORM3D),
                                        .help = "Moves the shape in its bone's space. The editor's "
                                                "move, rotate and scale tools set it."},
                       set_offset, get_offset, NULL);
}
