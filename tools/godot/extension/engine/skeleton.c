#include "skeleton.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

static struct {
    GDExtensionMethodBindPtr get_position, get_rotation, get_scale;
    GDExtensionMethodBindPtr set_position, set_rotation, set_scale;
    GDExtensionMethodBindPtr get_version, get_global_pose;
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
    methods.get_global_pose = gd_method_bind("Skeleton3D", "get_bone_global_pose", 1965739696);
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
                           .component = YURE_NONE,
                           .carrier = transform_from(&MATRIX_IDENTITY),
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
        bone->rest = self.pose[i] = transform_from(&rest);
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
    char *imported = gd_format("%s", name);
    gd_validate_name(imported);
    const int64_t bone = gd_take_int(GD_CALL(&node, "find_bone", gd_text(imported)));
    free(imported);
    return (int32_t)bone;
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

static yure_transform local_transform_of(gd_variant *node)
{
    matrix local;
    gd_unwrap(GD_ASK(node, "get_transform"), &local);
    return transform_from(&local);
}

// The skeleton in the scene that it was saved with, where it stands upright.
static yure_transform place_in_scene(const skeleton *self)
{
    gd_variant node = gd_object(self->object);
    const gd_variant model = GD_ASK(&node, "get_owner");
    yure_transform place = transform_from(&MATRIX_IDENTITY);
    for (; gd_is_set(&model) && gd_is_a(&node, "Node3D") && !gd.variant_hash_compare(&node, &model);
         node = GD_ASK(&node, "get_parent")) {
        const yure_transform outer = local_transform_of(&node);
        place = transform_compose(&outer, &place);
    }
    return place;
}

// An importer puts its AnimationPlayer there, which still tells once the model is made local.
static bool is_top_of_model(gd_variant *node, const gd_variant *owner)
{
    gd_variant children = GD_ASK(node, "get_children");
    bool is_top = gd.variant_hash_compare(node, owner);
    for (int64_t i = 0; !is_top && i < gd_size(&children); ++i) {
        gd_variant child = gd_at(&children, i);
        is_top = gd_is_a(&child, "AnimationMixer");
    }
    gd_drop(children);
    return is_top;
}

static bool is_named(gd_variant *node, const char *name)
{
    gd_variant given = gd_text(name);
    char *wanted = gd_take_text(GD_ASK(&given, "validate_node_name"));
    char *own = gd_take_text(GD_ASK(node, "get_name"));
    const bool is_same = strcmp(own, wanted) == 0;
    free(own);
    free(wanted);
    gd_drop(given);
    return is_same;
}

// No importer moves the Skeleton3D itself, so its own transform only places the character.
yure_transform skeleton_in_model(const skeleton *self, const char *top)
{
    gd_variant own = gd_object(self->object);
    const gd_variant owner = GD_ASK(&own, "get_owner");
    yure_transform place = transform_from(&MATRIX_IDENTITY);
    for (gd_variant node = GD_ASK(&own, "get_parent");
         gd_is_set(&owner) && gd_is_a(&node, "Node3D") && !is_top_of_model(&node, &owner) &&
         !(top && is_named(&node, top));
         node = GD_ASK(&node, "get_parent")) {
        const yure_transform outer = local_transform_of(&node);
        place = transform_compose(&outer, &place);
    }
    const float scale = scale_magnitude(place.scale);
    if (!isnormal(scale))
        return transform_from(&MATRIX_IDENTITY);
    glm_vec3_divs(place.translation, scale, place.translation);
    glm_vec3_fill(place.scale, copysignf(1, place.scale[0]));
    return place;
}

static yure_transform unscaled(yure_transform transform)
{
    glm_vec3_one(transform.scale);
    return transform;
}

void skeleton_mount(skeleton *self, yure_rig_def *def, yure_bone_def *bones)
{
    // Version 1.0 knew no space but the skeleton's, and took that for upright. It had no strands,
    // so its scenes move as they did.
    bool is_new = def->component != NULL;
    for (uint32_t i = 0; i < def->chain_count; ++i)
        is_new |= def->chains[i].model == YURE_MODEL_STRAND;
    self->component = def->component ? skeleton_find_bone(self, def->component) : YURE_NONE;
    if (self->component != YURE_NONE) {
        gd_variant node = gd_object(self->object);
        matrix rest;
        gd_unwrap(GD_CALL(&node, "get_bone_global_rest", gd_int(self->component)), &rest);
        self->carrier = unscaled(transform_from(&rest));
    } else if (is_new) {
        const yure_transform in_model = skeleton_in_model(self, def->component);
        self->carrier = transform_inverse(&in_model);
    }
    self->is_carried = self->component != YURE_NONE || fabsf(self->carrier.rotation[3]) != 1 ||
                       self->carrier.scale[0] != 1 || glm_vec3_norm2(self->carrier.translation) > 0;
    const yure_transform inverse = transform_inverse(&self->carrier);
    for (uint32_t i = 0; self->is_carried && i < self->bone_count; ++i)
        if (bones[i].parent == YURE_NONE)
            bones[i].rest = self->pose[i] = transform_compose(&inverse, &bones[i].rest);
    def->bones = bones;
    const yure_transform in_scene = place_in_scene(self);
    const yure_transform upright = transform_compose(&in_scene, &self->carrier);
    const bool is_tilted = hypotf(upright.rotation[0], upright.rotation[2]) > 1e-4F;
    if (is_new && is_tilted && fabsf(def->upright_rotation[3]) == 1)
        memcpy(def->upright_rotation, upright.rotation, sizeof upright.rotation);
}

yure_placement skeleton_placement(const skeleton *self)
{
    const yure_transform world = node_transform(self->object);
    return placement_from(self->is_carried ? transform_compose(&world, &self->carrier) : world);
}

static void make_relative_to_component(skeleton *self, const yure_rig_info *rig)
{
    if (self->component != YURE_NONE)
        self->carrier = unscaled(skeleton_bone_place(self, self->component));
    const yure_transform inverse = transform_inverse(&self->carrier);
    for (uint32_t i = 0; i < rig->read_bone_count; ++i) {
        const int32_t bone = rig->read_bones[i];
        if (self->bones[bone].parent != YURE_NONE)
            continue;
        const yure_transform own = skeleton_bone_place(self, bone);
        self->pose[bone] = transform_compose(&inverse, &own);
    }
}

void skeleton_get_pose(skeleton *self, const yure_rig_info *rig, int32_t lod)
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
    if (self->is_carried)
        make_relative_to_component(self, rig);
    if (lod > 0) // Yure does not write the bones that have vanished.
        memcpy(self->swayed, self->pose, self->bone_count * sizeof *self->pose);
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
        const bool is_carried = self->is_carried && self->bones[bone].parent == YURE_NONE;
        set(self, methods.set_rotation, bone,
            is_carried ? transform_compose(&self->carrier, after).rotation : after->rotation);
        if (is_carried)
            continue;
        if (differs(before->translation, after->translation))
            set(self, methods.set_position, bone, after->translation);
        if (differs(before->scale, after->scale))
            set(self, methods.set_scale, bone, after->scale);
    }
}

yure_transform skeleton_bone_place(const skeleton *self, int32_t bone)
{
    matrix pose;
    gd.object_method_bind_ptrcall(methods.get_global_pose, self->object,
                                  (GDExtensionConstTypePtr[]){&(int64_t){bone}}, &pose);
    return transform_from(&pose);
}
