// Lists the rig's colliders: the authored ones, then their mirror images.
#include "compile/builder.h"

#include <string.h>

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

// Whether `other` is `name` with the word `from` at `at` replaced by `to`.
static bool differs_by(const char *name, const char *other, size_t at, const char *from,
                       const char *to)
{
    const size_t length = strlen(from);
    if (strncmp(name + at, from, length) != 0 || strncmp(other + at, to, strlen(to)) != 0)
        return false;
    // A lone letter counts only apart from its word: arm_l, L.arm, armL or lArm.
    const bool upper = from[0] < 'a';
    const char before = (char)(at > 0 ? name[at - 1] : '_');
    const char after = name[at + length];
    const bool apart = (!is_letter(before) || (upper && before >= 'a')) &&
                       (!is_letter(after) || (after < 'a' && (!upper || at == 0)));
    return (length > 1 || apart) && strcmp(name + at + length, other + at + strlen(to)) == 0;
}

static bool are_partners(const char *name, const char *other)
{
    static const char *const SIDES[][2] = {
        {"left", "right"}, {"Left", "Right"},
        {"LEFT", "RIGHT"}, {"l", "r"},
        {"L", "R"},        {"\xE5\xB7\xA6", "\xE5\x8F\xB3"}}; // the last in Japanese
    size_t same = 0;
    while (name[same] != '\0' && name[same] == other[same])
        ++same;
    while (same > 0 && ((unsigned char)name[same] & 0xC0U) == 0x80U)
        --same;
    for (size_t i = 0; i < sizeof SIDES / sizeof SIDES[0]; ++i)
        if (differs_by(name, other, same, SIDES[i][0], SIDES[i][1]) ||
            differs_by(name, other, same, SIDES[i][1], SIDES[i][0]))
            return true;
    return false;
}

static int32_t find_partner(const yure_builder *builder, int32_t bone)
{
    const yure_rig_def *def = builder->def;
    const yure_rig *rig = builder->rig;
    for (uint32_t i = 0; i < 2 * def->mirror_pair_count; ++i)
        if (def->mirror_pairs[i] == bone)
            return def->mirror_pairs[i ^ 1U];
    for (uint32_t other = 0; other < rig->bone_count && def->mirror_pair_count == 0; ++other)
        if (are_partners(rig->names + rig->bones[bone].name, rig->names + rig->bones[other].name))
            return (int32_t)other;
    return bone;
}

static bool has_shape(const yure_builder *builder, int32_t bone, int32_t kind)
{
    for (uint32_t i = 0; i < builder->def->collider_count; ++i) {
        const yure_collider_def *other = &builder->def->colliders[i];
        if (other->bone == bone && other->shape.kind == kind)
            return true;
    }
    return false;
}

// Goes through the component's space at rest, so the two bones' own axes may differ in any way.
static yure_solid mirror_solid(const yure_builder *builder, yure_solid solid, int32_t from,
                               int32_t to)
{
    yure_transform source = builder->rest[from];
    yure_transform mirror = YURE_IDENTITY;
    const yure_transform *target = &builder->rest[to];
    memset(source.translation, 0, sizeof source.translation);
    mirror.scale[builder->def->mirror_axis - YURE_AXIS_X] = -1;
    solid = yure_transform_solid(yure_transform_solid(solid, &source, 1), &mirror, 1);
    solid.origin = yure_untransform_vector(target, solid.origin);
    if (!yure_form_is(solid.form, YURE_EDGED))
        solid.axis = yure_untransform_vector(target, solid.axis);
    solid.rotation = yure_quat_reflect(
        yure_quat_mul(yure_quat_inverse(yure_quat_from(target->rotation)), solid.rotation),
        target->scale);
    return solid;
}

bool yure_build_mirrors(yure_builder *builder)
{
    const yure_rig_def *def = builder->def;
    uint32_t count = def->collider_count;
    uint32_t partnered = 0;
    builder->colliders = YURE_TAKE(&builder->work, 2 * (size_t)count, yure_draft_collider);
    if (!yure_has_memory(builder))
        return false;
    for (uint32_t i = 0; i < def->collider_count; ++i) {
        const yure_collider_def *collider = &def->colliders[i];
        const int32_t bone = collider->bone;
        const yure_solid solid = yure_solid_from(&collider->shape);
        builder->colliders[i] = (yure_draft_collider){bone, (int32_t)i, solid};
        if (def->mirror_axis == YURE_AXIS_NONE || bone == YURE_NONE)
            continue;
        const int32_t partner = find_partner(builder, bone);
        partnered += partner != bone;
        if (partner != bone &&
            !(def->mirror_skips_existing && has_shape(builder, partner, collider->shape.kind)))
            builder->colliders[count++] = (yure_draft_collider){
                partner, (int32_t)i, mirror_solid(builder, solid, bone, partner)};
    }
    if (def->mirror_axis != YURE_AXIS_NONE && def->collider_count > 0 && partnered == 0)
        yure_warn(builder, "mirroring does nothing: no collider's bone has a partner on the other "
                           "side; list the pairs of bones");
    builder->rig->collider_count = count;
    return yure_check_count(builder->check, "colliders (with mirror images)", count,
                            YURE_MAX_COLLIDERS);
}
