#include "fitted.h"

#include <stdlib.h>

const doll_cloth SKIRT = {"skirt", "hips", 8, 4, 0, 360, 1.05, 0.55, 0.21, 0.3, 0, 0};
const doll_cloth CAPE = {"cape", "chest", 4, 5, 135, 225, 1.45, 0.7, 0.16, 0.42, 0, 0};
const doll_cloth APRON = {"apron", "hips", 3, 3, -30, 30, 1.05, 0.65, 0.24, 0.35, 0, 0};

yure_fit *fit;
static yure_rig_file *file;
const yure_rig_def *rig;

void release_fit(void)
{
    yure_fit_destroy(fit);
    yure_rig_file_destroy(file);
    fit = NULL;
    file = NULL;
}

doll_style style_of(int index)
{
    return (doll_style){index & 1, index & 2, index & 4};
}

/// Stands as modelled for half a second.
static void expect_still(const yure_rig *built)
{
    yure_node *node = NULL;
    cr_assert_eq(yure_node_create(built, NULL, &node, NULL), YURE_OK);
    yure_transform *pose = calloc(rig->bone_count, sizeof *pose);
    yure_frame frame;
    yure_frame_init(&frame, sizeof frame);
    frame.pose = frame.out_pose = pose;
    frame.bone_count = rig->bone_count;
    frame.pose_space = YURE_POSE_LOCAL;
    frame.scratch_size = yure_node_scratch_size(node);
    frame.scratch = malloc(frame.scratch_size);
    frame.delta_time = 1.0 / 60;
    for (int count = 0; count < 30; ++count) {
        for (uint32_t i = 0; i < rig->bone_count; ++i)
            pose[i] = rig->bones[i].rest;
        cr_assert_eq(yure_node_evaluate(node, &frame, NULL), YURE_OK);
    }
    for (uint32_t i = 0; i < rig->bone_count; ++i) {
        double angle = dquat_angle(dquat_from_floats(pose[i].rotation), DQUAT_IDENTITY);
        if (angle > 0.005)
            cr_expect_fail("%s has turned by %g", rig->bones[i].name, angle);
    }
    free(frame.scratch);
    free(pose);
    yure_node_destroy(node);
}

void fit_to(yure_fit_def def)
{
    release_fit();
    yure_error error;
    cr_assert_eq(yure_fit_create(&def, &fit, &error), YURE_OK, "%s", error.message);
    const char *text = yure_fit_rig_text(fit);
    static const char *warnings;
    warnings = "";
    yure_source source = fixture_source("fitted", text, strlen(text));
    source.warn = collect_warning;
    source.warn_user = (void *)&warnings;
    cr_assert_eq(yure_rig_file_read(&source, def.bones, def.bone_count, &file, &error), YURE_OK,
                 "%s", error.message);
    rig = yure_rig_file_def(file);
    yure_rig *built = NULL;
    cr_assert_eq(yure_rig_file_create_rig(file, &built, &error), YURE_OK, "%s", error.message);
    cr_expect_str_empty(warnings);
    expect_still(built);
    yure_rig_destroy(built);
}

const yure_chain_def *chain_of(const char *root)
{
    for (const yure_chain_def *chain = rig->chains; chain < rig->chains + rig->chain_count; ++chain)
        for (uint32_t i = 0; i < chain->root_count; ++i)
            if (chain->roots[i] == doll_bone(root))
                return chain;
    cr_assert_fail("%s is no root:\n%s", root, yure_fit_summary(fit));
    return NULL;
}

const yure_shape *met_shape(const char *root, const char *bone)
{
    const yure_chain_def *chain = chain_of(root);
    for (uint32_t i = 0; i < (chain->all_colliders ? rig->collider_count : chain->collider_count);
         ++i) {
        const yure_collider_def *collider =
            &rig->colliders[chain->all_colliders ? (int32_t)i : chain->colliders[i]];
        if (collider->bone == doll_bone(bone))
            return &collider->shape;
    }
    return NULL;
}

void expect_ring(const char *name, int first, int last, bool open)
{
    int count = last - first + 1, found = 0;
    for (const yure_link_def *link = rig->links; link < rig->links + rig->link_count; ++link) {
        int neighbours = 0;
        for (int i = 0; i < count && link->ring_count == (uint32_t)count; ++i)
            for (int strand = 0; strand < count; ++strand) {
                if (link->ring[i] != doll_bone(test_format("%s%d_0", name, first + strand)))
                    continue;
                int32_t next = doll_bone(test_format("%s%d_0", name, first + (strand + 1) % count));
                neighbours += link->ring[(i + 1) % count] == next ||
                              link->ring[(i + count - 1) % count] == next;
            }
        int32_t end = doll_bone(test_format("%s%d_0", name, first));
        found += neighbours == count && link->open == open &&
                 (!open || link->ring[0] == end || link->ring[count - 1] == end);
    }
    cr_expect_eq(found, 1, "%s %d to %d:\n%s", name, first, last, yure_fit_rig_text(fit));
}

void dress_person(doll_style style)
{
    doll_begin_person(style);
    doll_add_strand("hair", "head", (dvec3){0, 1.72, -0.13}, (dvec3){0, -0.1, -0.03}, 5, 0.02);
    doll_add_strand("HairMesh", "root", (dvec3){0, 0, 0}, (dvec3){0, 0, 0}, 1, 0);
    doll_add_cloth(SKIRT);
    doll_add_cloth(CAPE);
    doll_add_cloth(APRON);
}
