#include "recording_pair.h"

#include "cli/console/message.h"
#include "cli/console/text_builder.h"
#include "config/text.h"

#include <stdlib.h>

/// Two bones whose distance varies by less than this share are taken as joined.
static const double RIGID_SHARE = 0.01;

static const csv_recording *file_that_lacks(const recording_pair *pair, const char *bone)
{
    for (int file = 0; file < 2; ++file)
        if (csv_recording_find_bone(&pair->files[file], bone) == YURE_NONE)
            return &pair->files[file];
    return NULL;
}

static bool check_tips(const comparison *results)
{
    for (uint32_t i = 0; i < results->layout.point_count; ++i) {
        const sway_point *point = &results->layout.points[i];
        for (int file = 0; file < 2 && point->is_tip; ++file)
            if (!results->recordings->files[file].has_rotations)
                return FAIL("%s: it lacks qx, qy, qz or qw, which place the tip of \"%s\". Record "
                            "them too",
                            results->recordings->files[file].path, yure_show(point->name).text);
    }
    return true;
}

/// Recordings hold no scale, so a tip's offset takes its bone's at rest. And a game may count in
/// other units than the model, which the lengths of the bones tell.
static void scale_tips(comparison *results)
{
    sway_layout *layout = &results->layout;
    const csv_recording *file = &results->recordings->files[REFERENCE_FILE];
    const world_transform *rest = results->scene->model->skeleton.rest_world;
    double recorded = 0, modelled = 0;
    for (sway_point *point = layout->points; point < layout->points + layout->point_count;
         ++point) {
        dvec3 offset = point->offset, scale = rest[point->bone].scale;
        point->offset = (dvec3){offset.x * scale.x, offset.y * scale.y, offset.z * scale.z};
        const sway_chain *chain = &layout->chains[point->chain];
        point->keeps_length &= !point->is_tip && chain->stretch == 0 && chain->squash == 0;
        if (point->is_tip || point->parent == YURE_NONE)
            continue;
        const sway_point *parent = &layout->points[point->parent];
        recorded +=
            dvec3_distance(file->rows[csv_recording_find_bone(file, point->name)].position,
                           file->rows[csv_recording_find_bone(file, parent->name)].position);
        modelled += dvec3_distance(rest[point->bone].position, rest[parent->bone].position);
    }
    results->recordings->tip_scale = recorded > 0 && modelled > 0 ? recorded / modelled : 1;
}

bool recording_pair_find_chains(comparison *results)
{
    const recording_pair *pair = results->recordings;
    sway_layout whole;
    layout_from_rig(&whole, results->scene, NULL, &results->pool);
    bool *left_out = pool_alloc(&results->pool, results->scene->info.chain_count, sizeof(bool));
    const char **gaps = pool_alloc(&results->pool, whole.chain_count, sizeof *gaps);
    for (uint32_t i = 0; i < whole.point_count; ++i) {
        const sway_point *point = &whole.points[i];
        const csv_recording *file = file_that_lacks(pair, point->name);
        if (!file || gaps[point->chain])
            continue;
        left_out[whole.chains[point->chain].rig_index] = true;
        gaps[point->chain] = pool_format(&results->pool, "%s: it lacks the bone \"%s\"", file->path,
                                         yure_show(point->name).text);
    }
    layout_from_rig(&results->layout, results->scene, left_out, &results->pool);
    if (results->layout.chain_count == 0)
        return FAIL("%s, and no chain of the rig is whole in both recordings. Record every bone "
                    "of the chains, or leave out the model and the rig",
                    gaps[0]);
    for (uint32_t i = 0; i < whole.chain_count; ++i)
        if (gaps[i])
            print_warning("%s, so the chain \"%s\" goes unchecked", gaps[i],
                          yure_show(whole.chains[i].name).text);
    scale_tips(results);
    return check_tips(results);
}

static bool keep_their_distance(const csv_recording *file, uint32_t bone, uint32_t other)
{
    double least = INFINITY, most = 0;
    for (size_t frame = 0; frame < file->frame_count; ++frame) {
        const recorded_row *rows = csv_recording_frame(file, frame);
        double distance = dvec3_distance(rows[bone].position, rows[other].position);
        least = fmin(least, distance);
        most = fmax(most, distance);
    }
    return most - least <= RIGID_SHARE * most;
}

/// A strand of one bone sways by turning, which two points along its axes show, whatever the axis.
static void end_strand(sway_layout *layout, const recording_pair *pair)
{
    if (layout->point_count == 0 || !pair->files[0].has_rotations || !pair->files[1].has_rotations)
        return;
    sway_point probe = layout->points[layout->point_count - 1];
    probe.is_tip = true;
    for (int axis = 0; axis < 2 && probe.parent == YURE_NONE; ++axis) {
        probe.offset = (dvec3){1 - axis, axis, 0};
        layout->ends[layout->end_count++] = layout->point_count;
        layout->points[layout->point_count++] = probe;
    }
}

static void add_bone(sway_layout *layout, const recording_pair *pair, uint32_t bone)
{
    const csv_recording *reference = &pair->files[REFERENCE_FILE];
    const sway_point *last = &layout->points[layout->point_count > 0 ? layout->point_count - 1 : 0];
    bool joined =
        layout->point_count > 0 && keep_their_distance(reference, bone, (uint32_t)last->bone);
    if (!joined) {
        end_strand(layout, pair);
        layout->chains[layout->chain_count++] = (sway_chain){.name = reference->bones[bone]};
    }
    uint32_t index = layout->point_count++;
    layout->points[index] = (sway_point){
        .name = reference->bones[bone],
        .bone = (int32_t)bone,
        .parent = joined ? (int32_t)index - 1 : YURE_NONE,
        .root = joined ? last->root : index,
        .chain = layout->chain_count - 1,
        .keeps_length = joined,
    };
    layout->ends[layout->end_count++] = index;
}

static void warn_of_unmatched_bones(const recording_pair *pair, int file, uint32_t common)
{
    const csv_recording *own = &pair->files[file];
    for (uint32_t bone = 0; bone < own->bone_count; ++bone) {
        if (file_that_lacks(pair, own->bones[bone])) {
            print_warning("%s: it lacks %u of the bones of %s, such as \"%s\", which go unchecked",
                          pair->files[!file].path, own->bone_count - common, own->path,
                          yure_show(own->bones[bone]).text);
            return;
        }
    }
}

bool recording_pair_find_strands(comparison *results)
{
    const recording_pair *pair = results->recordings;
    const csv_recording *reference = &pair->files[REFERENCE_FILE],
                        *other = &pair->files[OTHER_FILE];
    sway_layout *layout = &results->layout;
    layout->chains = pool_alloc(&results->pool, reference->bone_count, sizeof *layout->chains);
    size_t most_points = 3 * (size_t)reference->bone_count;
    layout->points = pool_alloc(&results->pool, most_points, sizeof *layout->points);
    layout->ends = pool_alloc(&results->pool, most_points, sizeof *layout->ends);
    uint32_t common = 0;
    for (uint32_t bone = 0; bone < reference->bone_count; ++bone) {
        if (!file_that_lacks(pair, reference->bones[bone])) {
            add_bone(layout, pair, bone);
            common += 1;
        }
    }
    end_strand(layout, pair);
    if (layout->point_count == 0)
        return FAIL("%s and %s have no bone in common: one starts with \"%s\", and the other with "
                    "\"%s\". Record the same character under the same names",
                    reference->path, other->path, yure_show(reference->bones[0]).text,
                    yure_show(other->bones[0]).text);
    if (layout->chain_count > YURE_MAX_CHAINS)
        return FAIL("%s: its bones form more than the limit of %d strands. Record fewer",
                    reference->path, YURE_MAX_CHAINS);
    warn_of_unmatched_bones(pair, REFERENCE_FILE, common);
    warn_of_unmatched_bones(pair, OTHER_FILE, common);
    return true;
}
