#include "parts.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char RIG_FILE[] = {
#include "cli/character/rig.json.inc"
};

/// A joint at rest, in the scene. No joint is turned.
typedef struct joint {
    const char *name;
    dvec3 at;
} joint;

static const joint TRUNK[] = {
    {"root", {0, 0, 0}},
    {"hips", {0, 0.97, 0}},
    {"spine", {0, 1.07, 0}},
    {"chest", {0, 1.22, 0}},
    {"neck", {0, 1.41, 0}},
    {"head", {0, 1.48, 0}},
    {0},
};
static const joint LEFT_LEG[] = {
    {"thigh", {0.085, 0.07 + SHIN_LENGTH + THIGH_LENGTH, 0}},
    {"shin", {0.085, 0.07 + SHIN_LENGTH, 0}},
    {"foot", {0.085, 0.07, 0}},
    {"toes", {0.085, 0.03, 0.12}},
    {0},
};
static const joint LEFT_ARM[] = {
    {"shoulder", {0.04, 1.36, 0}},
    {"upper_arm", {0.165, 1.36, 0}},
    {"forearm", {0.43, 1.36, 0}},
    {"hand", {0.66, 1.36, 0}},
    {0},
};
static const joint PONYTAIL[] = {
    {"ponytail_0", {0, 1.65, -0.10}},  {"ponytail_1", {0, 1.66, -0.17}},
    {"ponytail_2", {0, 1.60, -0.225}}, {"ponytail_3", {0, 1.51, -0.245}},
    {"ponytail_4", {0, 1.42, -0.245}}, {"ponytail_5", {0, 1.33, -0.235}},
    {"ponytail_6", {0, 1.25, -0.22}},  {0},
};
static const joint TAIL[] = {
    {"tail_0", {0, 1.04, -0.09}}, {"tail_1", {0, 1.01, -0.20}},
    {"tail_2", {0, 0.99, -0.31}}, {"tail_3", {0, 1.00, -0.42}},
    {"tail_4", {0, 1.05, -0.52}}, {"tail_5", {0, 1.13, -0.59}},
    {"tail_6", {0, 1.23, -0.62}}, {0},
};
static const joint BELLY[] = {{"belly", {0, 1.11, -0.02}}, {0}};

dvec3 character_skirt_point(int strand, int row)
{
    // Each row is an ellipse: half its width, its height, and half its depth.
    static const dvec3 ROWS[SKIRT_ROWS] = {
        {0.130, 1.02, 0.110}, {0.195, 0.93, 0.165}, {0.235, 0.83, 0.210},
        {0.270, 0.73, 0.250}, {0.300, 0.63, 0.285},
    };
    double angle = FULL_TURN * strand / SKIRT_STRANDS;
    return (dvec3){ROWS[row].x * sin(angle), ROWS[row].y, ROWS[row].z * cos(angle)};
}

static int32_t add_joint(asset_model *model, const char *name, int32_t parent, dvec3 at)
{
    local_transform rest = LOCAL_IDENTITY;
    rest.translation = at;
    for (int32_t above = parent; above != YURE_NONE; above = model->skeleton.nodes[above].parent)
        rest.translation =
            dvec3_sub(rest.translation, model->skeleton.nodes[above].rest.translation);
    int32_t node = model_add_node(model, name, parent, rest);
    model->skeleton.nodes[node].is_joint = true;
    return node;
}

/// Adds a line of joints, each the child of the last. The suffix "_r" mirrors them.
static void add_limb(asset_model *model, int32_t parent, const joint *joints, const char *suffix)
{
    for (; joints->name; ++joints) {
        char name[32];
        snprintf(name, sizeof name, "%s%s", joints->name, suffix);
        dvec3 at = joints->at;
        at.x *= strcmp(suffix, "_r") == 0 ? -1 : 1;
        parent = add_joint(model, name, parent, at);
    }
}

static void add_skirt(asset_model *model, int32_t hips)
{
    for (int strand = 0; strand < SKIRT_STRANDS; ++strand) {
        int32_t parent = hips;
        for (int row = 0; row < SKIRT_ROWS; ++row) {
            char name[32];
            snprintf(name, sizeof name, "skirt_%d_%d", strand, row);
            parent = add_joint(model, name, parent, character_skirt_point(strand, row));
        }
    }
}

int32_t character_side_node(const asset_model *model, const char *part, int side)
{
    char name[32];
    snprintf(name, sizeof name, "%s_%c", part, side ? 'r' : 'l');
    return model_find_node(model, name);
}

asset_model *character_create(asset_log *log)
{
    enum { HIPS = 1, SPINE, CHEST, NECK, HEAD }; // As TRUNK lists them.
    asset_model *model = model_create("the built-in character");
    add_limb(model, YURE_NONE, TRUNK, "");
    add_limb(model, HIPS, LEFT_LEG, "_l");
    add_limb(model, HIPS, LEFT_LEG, "_r");
    add_limb(model, CHEST, LEFT_ARM, "_l");
    add_limb(model, CHEST, LEFT_ARM, "_r");
    add_limb(model, HEAD, PONYTAIL, "");
    add_limb(model, HIPS, TAIL, "");
    add_limb(model, SPINE, BELLY, "");
    add_skirt(model, HIPS);
    if (!model_finish(model, log)) {
        model_destroy(model);
        return NULL;
    }
    character_add_meshes(model);
    character_add_clip(model);
    return model;
}

void character_rig_source(yure_source *source)
{
    *source = yure_source_of("the built-in rig", RIG_FILE, sizeof RIG_FILE - 1);
}
