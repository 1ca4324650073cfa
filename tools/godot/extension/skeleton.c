#include "skeleton.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

/// Godot's Transform3D.
typedef struct matrix {
    float rows[3][3];
    float origin[3];
} matrix;

static struct {
    GDExtensionMethodBindPtr get_position, get_rotation, get_scale;
    GDExtensionMethodBindPtr set_position, set_rotation, set_scale;
    GDExtensionMethodBindPtr get_version, get_global_transform;
} methods;

void skeleton_find_methods(void)
{
    methods.get_position = gd_method_bind("Skeleton3D", "get_bone_pose_position", 711720468);
    methods.get_rotation = gd_method_bind("Skeleton3D", "get_bone_pose_rotation", 476865136);
    methods.get_scale = gd_method_bind("Skeleton3D", "get_bone_pose_scale", 711720468);
    methods.set_position = gd_method_bind("Skeleton3D", "set_bone_pose_position", 1530502735);
    methods.set_rotation = gd_method_bind("Skeleton3D", "set_bone_pose_rotation", 2823819782);
    methods.set_scale = gd_method_bind("Skeleton3D", "set_bone_pose_scale", 1530502735);
    methods.get_version = gd_method_bind("Skeleton3D", "get_version", 3905245786);
    // Where the skeleton is drawn. Under physics interpolation the plain transform moves in jerks.
    methods.get_global_transform =
        gd_method_bind("Node3D", "get_global_transform_interpolated", 4183770049);
}

// As in Godot, a mirror negates all three scales. Shear is dropped.
static yure_transform decompose(const matrix *from)
{
    yure_transform to = {.rotation = {0, 0, 0, 1}};
    mat3 axes;
    memcpy(axes, from->rows, sizeof axes);
    glm_mat3_transpose(axes);
    const float sign = glm_mat3_det(axes) < 0 ? -1.0F : 1.0F;
    bool is_flat = false;
    for (int axis = 0; axis < 3; ++axis) {
        to.translation[axis] = from->origin[axis];
        to.scale[axis] = sign * glm_vec3_norm(axes[axis]);
        is_flat |= to.scale[axis] == 0;
        glm_vec3_divs(axes[axis], to.scale[axis], axes[axis]);
    }
    if (!is_flat) {
        versor rotation;
        glm_mat3_quat(axes, rotation);
        glm_quat_normalize(rotation);
        memcpy(to.rotation, rotation, sizeof to.rotation);
    }
    return to;
}

static int64_t version_of(GDExtensionObjectPtr object)
{
    int64_t version = 0;
    gd.object_method_bind_ptrcall(methods.get_version, object, NULL, &version);
    return version;
}

skeleton skeleton_read(GDExtensionObjectPtr object)
{
    gd_variant node = gd_object(object);
    const uint32_t count = (uint32_t)gd_take_int(GD_ASK(&node, "get_bone_count"));
    const skeleton self = {.object = object,
                           .version = version_of(object),
                           .bone_count = count,
                           .bones = gd_allocate(count, sizeof *self.bones),
                           .disabled = gd_allocate(count, sizeof *self.disabled),
                           .pose = gd_allocate(count, sizeof *self.pose),
                           .swayed = gd_allocate(count, sizeof *self.swayed)};
    for (uint32_t i = 0; i < count; ++i) {
        yure_bone_def *bone = &self.bones[i];
        matrix rest;
        gd_unwrap(GD_CALL(&node, "get_bone_rest", gd_int(i)), &rest);
        yure_bone_def_init(bone, sizeof *bone);
        bone->name = gd_take_text(GD_CALL(&node, "get_bone_name", gd_int(i)));
        bone->parent = (int32_t)gd_take_int(GD_CALL(&node, "get_bone_parent", gd_int(i)));
        bone->rest = self.pose[i] = decompose(&rest);
        self.disabled[i] = !gd_take_bool(GD_CALL(&node, "is_bone_enabled", gd_int(i)));
    }
    return self;
}

void skeleton_release(skeleton *self)
{
    for (uint32_t i = 0; i < self->bone_count; ++i)
        free((char *)self->bones[i].name);
    free(self->bones);
    free(self->disabled);
    free(self->pose);
    free(self->swayed);
    *self = (skeleton){0};
}

bool skeleton_has_changed(const skeleton *self)
{
    return self->object && version_of(self->object) != self->version;
}

int32_t skeleton_find_bone(const skeleton *self, const char *name)
{
    gd_variant node = gd_object(self->object);
    return (int32_t)gd_take_int(GD_CALL(&node, "find_bone", gd_text(name)));
}

const char *skeleton_nearest_name(const skeleton *self, const char *name)
{
    gd_variant given = gd_text(name), wanted = GD_ASK(&given, "to_lower");
    const char *nearest = NULL;
    double best = 0.4; // The share of letter pairs below which two names look unrelated.
    for (uint32_t i = 0; i < self->bone_count; ++i) {
        gd_variant candidate = gd_text(self->bones[i].name);
        const double likeness =
            gd_take_float(GD_CALL(&wanted, "similarity", GD_ASK(&candidate, "to_lower")));
        gd_drop(candidate);
        if (likeness > best) {
            best = likeness;
            nearest = self->bones[i].name;
        }
    }
    gd_drop(given);
    gd_drop(wanted);
    return nearest;
}

void skeleton_get_pose(skeleton *self, const yure_rig_info *rig)
{
    const GDExtensionInterfaceObjectMethodBindPtrcall call = gd.object_method_bind_ptrcall;
    for (uint32_t i = 0; i < rig->read_bone_count; ++i) {
        const int64_t bone = rig->read_bones[i];
        if (self->disabled[bone])
            continue;
        const GDExtensionConstTypePtr arguments[] = {&bone};
        call(methods.get_position, self->object, arguments, self->pose[bone].translation);
        call(methods.get_rotation, self->object, arguments, self->pose[bone].rotation);
        call(methods.get_scale, self->object, arguments, self->pose[bone].scale);
    }
}

// Whether a vector changed by more than rounding: a ten-thousandth of its length.
static bool differs(const float a[3], const float b[3])
{
    return glm_vec3_distance2((float *)a, (float *)b) > 1e-8F * glm_vec3_norm2((float *)a);
}

static void set(const skeleton *self, GDExtensionMethodBindPtr method, int64_t bone,
                const float *value)
{
    gd.object_method_bind_ptrcall(method, self->object, (GDExtensionConstTypePtr[]){&bone, value},
                                  NULL);
}

// Most bones only turn, and each call saved is a good part of a bone's cost.
void skeleton_set_pose(const skeleton *self, const yure_rig_info *rig)
{
    for (uint32_t i = 0; i < rig->written_bone_count; ++i) {
        const int32_t bone = rig->written_bones[i];
        const yure_transform *before = &self->pose[bone], *after = &self->swayed[bone];
        set(self, methods.set_rotation, bone, after->rotation);
        if (differs(before->translation, after->translation))
            set(self, methods.set_position, bone, after->translation);
        if (differs(before->scale, after->scale))
            set(self, methods.set_scale, bone, after->scale);
    }
}

yure_placement skeleton_placement(GDExtensionObjectPtr object)
{
    matrix world;
    gd.object_method_bind_ptrcall(methods.get_global_transform, object, NULL, &world);
    const yure_transform parts = decompose(&world);
    yure_placement placement = {.position = {world.origin[0], world.origin[1], world.origin[2]}};
    memcpy(placement.rotation, parts.rotation, sizeof parts.rotation);
    memcpy(placement.scale, parts.scale, sizeof parts.scale);
    return placement;
}
