#include "formats/figure.h"

#include <math.h>
#include <string.h>

enum { TRUNK = 5, LIMBS = 7 };

static const char *const VRM_NAMES[] = {"hips",  "spine",     "chest",     "neck",
                                        "head",  "%Shoulder", "%UpperArm", "%LowerArm",
                                        "%Hand", "%UpperLeg", "%LowerLeg", "%Foot"};
static const int PARENTS[] = {-1, 0, 1, 2, 3, 2, 5, 6, 7, 0, 9, 10};
static const dvec3 OFFSETS[] = {{0, 1, 0},    {0, 0.1, 0},     {0, 0.2, 0},  {0, 0.2, 0},
                                {0, 0.1, 0},  {0.05, 0.15, 0}, {0.1, 0, 0},  {0.3, 0, 0},
                                {0.25, 0, 0}, {0.1, -0.1, 0},  {0, -0.4, 0}, {0, -0.4, 0}};

static const char *sided(const char *name, const char *side)
{
    const char *mark = strchr(name, '%');
    return mark ? test_format("%.*s%s%s", (int)(mark - name), name, side, mark + 1) : name;
}

static dquat bone_axes(const figure_style *style, int node)
{
    return style->twisted_bones && node >= 0
               ? dquat_about((dvec3){sin(node), 1, cos(3 * node)}, 1 + node)
               : DQUAT_IDENTITY;
}

static dvec3 bone_offset(const figure_style *style, int part, bool right)
{
    dvec3 offset = dvec3_scale(OFFSETS[part], style->scale > 0 ? style->scale : 1);
    if (part == 7 || part == 8)
        offset = dquat_rotate(dquat_about((dvec3){0, 0, -1}, style->arm_droop * RADIANS_PER_DEGREE),
                              offset);
    offset.x *= right == style->faces_back ? 1 : -1;
    return offset;
}

gltf_builder figure_begin(figure_style style)
{
    gltf_builder builder = fixture_begin("'nodes': []");
    json_t *roles = json_object();
    for (int node = 0; node < FIGURE_NODES; ++node) {
        bool right = node >= TRUNK + LIMBS;
        int part = right ? node - LIMBS : node;
        int parent = PARENTS[part] + (right && PARENTS[part] >= TRUNK ? LIMBS : 0);
        const char *role = sided(VRM_NAMES[part], right ? "right" : "left");
        dquat from_parent = dquat_inverse(bone_axes(&style, parent));
        local_transform rest = {dquat_rotate(from_parent, bone_offset(&style, part, right)),
                                dquat_mul(from_parent, bone_axes(&style, node)),
                                {1, 1, 1}};
        json_t *entry = json_pack(
            "{ss}", "name", style.names ? sided(style.names[part], style.sides[right]) : role);
        gltf_set_transform(entry, &rest);
        json_list_add(builder.root, "nodes", entry);
        if (parent >= 0)
            json_list_add(json_array_get(json_object_get(builder.root, "nodes"), (size_t)parent),
                          "children", json_integer(node));
        json_object_set_new(roles, role, json_pack("{si}", "node", node));
    }
    if (style.extension)
        json_object_set_new(
            builder.root, "extensions",
            json_pack("{s{s{sO}}}", style.extension, "humanoid", "humanBones", roles));
    json_decref(roles);
    return builder;
}

static const char *joint(const char *name, const char *offset, const char *channels,
                         const char *inside)
{
    return test_format("JOINT %s\n{\nOFFSET %s\nCHANNELS %s\n%s}\n", name, offset, channels,
                       inside ? inside : "End Site\n{\nOFFSET 0 0 1\n}\n");
}

static const char *arm(const char *side, const char *sign, const char *channels)
{
    const char *hand = joint(test_format("%sWrist", side), test_format("%s5 0 0", sign), "0", NULL);
    const char *elbow =
        joint(test_format("%sElbow", side), test_format("%s6 0 0", sign), "0", hand);
    return joint(test_format("%sShoulder", side), test_format("%s3 3 0", sign), channels, elbow);
}

static const char *leg(const char *side, const char *sign)
{
    const char *foot = joint(test_format("%sAnkle", side), "0 -8 0", "0", NULL);
    const char *knee = joint(test_format("%sKnee", side), "0 -8 0", "0", foot);
    return joint(test_format("%sHip", side), test_format("%s2 -2 0", sign), "0", knee);
}

const char *figure_bvh(const char *frame_count, const char *frames)
{
    const char *above =
        test_format("%s%s%s", joint("Head", "0 6 0", "0", NULL),
                    arm("Left", "", "3 Zrotation Yrotation Xrotation"), arm("Right", "-", "0"));
    return test_format(
        "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\n"
        "CHANNELS 6 Xposition Yposition Zposition Zrotation Yrotation Xrotation\n%s%s%s}\n"
        "MOTION\nFrames: %s\nFrame Time: 0.04\n%s",
        joint("Chest", "0 6 0", "0", above), leg("Left", ""), leg("Right", "-"), frame_count,
        frames);
}
