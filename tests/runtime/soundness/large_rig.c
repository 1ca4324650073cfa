#include "large_rig.h"

#include "support/paths.h"

#include <stdlib.h>

large_rig *large_rig_new(int strands, int depth)
{
    large_rig *r = test_keep(calloc(1, sizeof *r));
    int count = 1 + strands * depth;
    yure_bone_def *bones = test_keep(calloc((size_t)count, sizeof *bones));
    int32_t *roots = test_keep(calloc((size_t)strands, sizeof *roots));
    r->chains = test_keep(calloc((size_t)strands, sizeof *r->chains));
    yure_bone_def_init(bones, sizeof *bones);
    for (int i = 1; i < count; i++) {
        int strand = (i - 1) / depth;
        bool is_root = (i - 1) % depth == 0;
        bones[i] = bones[0];
        bones[i].parent = is_root ? 0 : i - 1;
        v_store(is_root ? VEC(0.05 * strand, 0, 0) : VEC(0, -0.05, 0), bones[i].rest.translation);
    }
    for (int i = 0; i < strands; i++) {
        roots[i] = 1 + i * depth;
        yure_chain_def_init(&r->chains[i], sizeof *r->chains, 1);
        r->chains[i].model = YURE_MODEL_KAWAII; // which adds no tips to count against the limit
        r->chains[i].roots = &roots[i];
        r->chains[i].root_count = 1;
    }
    yure_rig_def_init(&r->def, sizeof r->def, 1);
    r->def.contact = YURE_CONTACT_POINT;
    r->def.allocator = test_heap_allocator(&r->heap);
    r->def.bones = bones;
    r->def.bone_count = (uint32_t)count;
    r->def.chains = r->chains;
    r->def.chain_count = (uint32_t)strands;
    return r;
}

yure_link_def *large_rig_add_links(large_rig *r, int count)
{
    int depth = (int)((r->def.bone_count - 1) / r->def.chain_count);
    yure_link_def *links = test_keep(calloc((size_t)count, sizeof *links));
    for (int i = 0; i < count; i++) {
        yure_link_def_init(&links[i], sizeof *links);
        links[i].bones[0] = 1 + i % ((int)r->def.bone_count - 1 - depth);
        links[i].bones[1] = links[i].bones[0] + depth;
    }
    r->def.links = links;
    r->def.link_count = (uint32_t)count;
    return links;
}

void large_rig_add_colliders(large_rig *r, int count)
{
    yure_collider_def *colliders = test_keep(calloc((size_t)count, sizeof *colliders));
    for (int i = 0; i < count; i++) {
        yure_collider_def_init(&colliders[i], sizeof *colliders);
        colliders[i].bone = 0;
        colliders[i].shape = sphere_shape(VEC(0.05 * i, -0.1, 0.04), 0.03);
    }
    r->def.colliders = colliders;
    r->def.collider_count = (uint32_t)count;
}

static yure_result play_frames(large_rig *r, yure_node *node)
{
    const yure_allocator *heap = &r->def.allocator;
    yure_transform *pose = calloc(r->def.bone_count, sizeof *pose);
    yure_frame frame;
    yure_frame_init(&frame, sizeof frame);
    frame.scratch_size = yure_node_scratch_size(node);
    frame.scratch = heap->allocate(heap->user, frame.scratch_size, 1);
    frame.pose = frame.out_pose = pose;
    frame.bone_count = r->def.bone_count;
    frame.pose_space = YURE_POSE_LOCAL;
    frame.delta_time = 0.02;
    yure_result result = YURE_OK;
    for (int i = 0; i < 3 && result == YURE_OK; i++) {
        for (uint32_t bone = 0; bone < r->def.bone_count; bone++)
            pose[bone] = r->def.bones[bone].rest;
        frame.component.position[2] = 0.05 * i;
        result = yure_node_evaluate(node, &frame, &r->error);
    }
    for (uint32_t bone = 0; bone < r->def.bone_count; bone++)
        if (!isfinite(v_length(v_load(pose[bone].translation)) + pose[bone].rotation[3]))
            result = YURE_ERROR_RANGE;
    heap->release(heap->user, frame.scratch, frame.scratch_size);
    free(pose);
    return result;
}

yure_result large_rig_play(large_rig *r)
{
    yure_rig *rig = NULL;
    yure_node *node = NULL;
    yure_result result = yure_rig_create(&r->def, &rig, &r->error);
    if (result == YURE_OK)
        result = yure_node_create(rig, NULL, &node, &r->error);
    if (result == YURE_OK)
        result = play_frames(r, node);
    yure_node_destroy(node);
    yure_rig_destroy(rig);
    return result;
}
