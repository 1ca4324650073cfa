// A skeleton's units, from the size of its rest pose.
#include "rig/units.h"

#include "base/check.h"
#include "base/float_mode.h"

#include <yure/sizes.h>

// Enough to tell units a hundred times apart, and a bound on the work for a deep skeleton.
enum { MOST_SAMPLES = 128 };

// In the component's units. Bones with no parent are left out: they may be cameras, or a root that
// places the character far away.
typedef struct skeleton_measures {
    float size;     // the longest side of the box around the bones
    uint32_t bones; // that have a length
    uint32_t long_for_metres, long_for_centimetres;
} skeleton_measures;

static const yure_bone_def *bone_at(const yure_bone_def *bones, uint32_t count, int32_t index)
{
    return (uint32_t)index < count ? (const yure_bone_def *)yure_sized_at(bones, (size_t)index)
                                   : NULL;
}

yure_transform yure_rest_in_component(const yure_bone_def *bones, uint32_t count, int32_t bone)
{
    yure_transform rest = YURE_IDENTITY;
    const yure_bone_def *above = bone_at(bones, count, bone);
    for (uint32_t depth = 0; above && depth < count; ++depth) {
        rest = yure_compose(&above->rest, &rest);
        above = bone_at(bones, count, above->parent);
    }
    return rest;
}

static skeleton_measures measure(const yure_bone_def *bones, uint32_t count)
{
    skeleton_measures found = {0};
    vec3s low = glms_vec3_broadcast(FLT_MAX);
    vec3s high = glms_vec3_broadcast(-FLT_MAX);
    for (uint32_t i = 0; i < count; i += 1 + count / MOST_SAMPLES) {
        const yure_bone_def *bone = bone_at(bones, count, (int32_t)i);
        if (bone->parent == YURE_NONE)
            continue;
        const yure_transform parent = yure_rest_in_component(bones, count, bone->parent);
        const vec3s offset = yure_transform_vector(&parent, yure_vec3_from(bone->rest.translation));
        const vec3s place = glms_vec3_add(yure_vec3_from(parent.translation), offset);
        const float length = glms_vec3_norm(offset);
        low = glms_vec3_minv(low, place);
        high = glms_vec3_maxv(high, place);
        found.size = glms_vec3_max(glms_vec3_sub(high, low));
        found.bones += length > 0;
        found.long_for_metres += length > 0.6F;
        found.long_for_centimetres += length > 20;
    }
    return found;
}

// Metres, unless the skeleton would be absurd in them. A long rope has short bones, and a trinket
// has few.
static float units_by_size(skeleton_measures skeleton, float scale)
{
    if (skeleton.size > 1000 && 2 * skeleton.long_for_centimetres > skeleton.bones)
        return 1000;
    if (skeleton.size > 25 && 2 * skeleton.long_for_metres > skeleton.bones)
        return 100;
    return skeleton.size < 0.03F && (scale > 2 || skeleton.bones >= 16) ? 0.01F : 1;
}

static YURE_OUTLINE float guess(const yure_bone_def *bones, uint32_t count, float scale)
{
    static const float EXPORTERS_UNITS[] = {1000, 100, 39.37F, 0.01F};
    const float usual_size = 1.2F; // metres: between a pet and a person
    const skeleton_measures skeleton = measure(bones, count);
    if (!(skeleton.size > 0 && skeleton.size < FLT_MAX))
        return 1;
    const float by_size = units_by_size(skeleton, scale);
    for (size_t i = 0; i < sizeof EXPORTERS_UNITS / sizeof EXPORTERS_UNITS[0]; ++i) {
        const float units = EXPORTERS_UNITS[i];
        if (fabsf(scale * units - 1) < 0.02F && yure_apart(skeleton.size / units, usual_size) <
                                                    yure_apart(skeleton.size / by_size, usual_size))
            return units;
    }
    // Motion capture and MMD have units of their own, in which a person is 15 to 40 tall.
    const float height = skeleton.size * scale;
    const bool is_scaled_to_a_person =
        skeleton.size > 15 && skeleton.size < 40 && height > 1.3F && height < 2;
    return is_scaled_to_a_person ? 1 / scale : by_size;
}

float yure_guess_units(const yure_bone_def *bones, uint32_t bone_count, float component_scale)
{
    yure_checker check = yure_checker_for(NULL);
    if (!yure_check_sized_array(&check, "bones", bones, bone_count, YURE_MAX_BONES,
                                YURE_LEAST_BONE_DEF))
        return 1;
    const uint64_t host_mode = yure_enter_default_float_mode();
    const float units = guess(bones, bone_count, fabsf(component_scale));
    yure_restore_float_mode(host_mode);
    return units;
}
