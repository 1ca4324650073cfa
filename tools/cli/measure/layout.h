/// The points of a character that a comparison watches, and how they join up.
#ifndef YURE_CLI_MEASURE_LAYOUT_H
#define YURE_CLI_MEASURE_LAYOUT_H

#include "authoring/skin.h"
#include "cli/play/player.h"

/// A chain bone's joint, or a tip. Parents come before children.
typedef struct sway_point {
    const char *name; ///< Of its bone.
    int32_t bone;
    uint32_t particle; ///< Of the rig.
    bool is_tip;
    bool is_end_marker; ///< A last bone with no flesh, below one that has some.
    dvec3 offset;       ///< A tip's place in its bone's space.
    int32_t parent;     ///< YURE_NONE for a root, and for a tip that only shows how its bone turns.
    uint32_t root;      ///< Of its tree.
    uint32_t chain;
    bool keeps_length; ///< False for a root, and under a root that links move.
    bool is_linked;
    uint32_t row;                     ///< How many bones lie above it.
    uint32_t beside[2], beside_count; ///< The points with which it is the bottom of a cell.
    double length; ///< In a root: of its tree's longest path, in the scene's units.
} sway_point;

/// A place on the bone that ends at `point`, which a share of 1 is.
typedef struct link_end {
    uint32_t point;
    double share;
} link_end;

typedef struct sway_link {
    link_end ends[2];
} sway_link;

/// The cloth between a bone and the same bone of the next strand. A link makes one, and others from
/// there up to the roots.
typedef struct sway_cell {
    /// The upper two, and then the lower two in the same turn. Its triangles are 0, 1, 2 and 0,
    /// 2, 3.
    uint32_t corners[4];
} sway_cell;

typedef struct sway_chain {
    const char *name;
    uint32_t rig_index;
    double stretch, squash; ///< What jiggle allows, as shares.
    double length;          ///< Of its longest tree.
} sway_chain;

typedef struct sway_layout {
    sway_chain *chains;
    uint32_t chain_count;
    sway_point *points;
    uint32_t point_count;
    sway_link *links;
    uint32_t link_count;
    sway_cell *cells;
    uint32_t cell_count;
    uint32_t *ends; ///< The points at which drift is measured.
    uint32_t end_count;
} sway_layout;

/// `left_out` may be NULL, or marks chains of the rig to leave out. Lengths start at 0.
void layout_from_rig(sway_layout *layout, const loaded_scene *scene, const bool *left_out,
                     asset_pool *pool);

void layout_find_end_markers(sway_layout *layout, const skeleton_tree *skeleton,
                             const skin_mesh *skin, asset_pool *pool);

/// Where a pose of the model's nodes has each point, in the scene.
void layout_place(const sway_layout *layout, const world_transform *pose, dvec3 *positions);

/// The shown length of the bone that ends at a point, over its animated length. 1 for a bone too
/// short to tell.
double layout_stretch(const sway_layout *layout, const scene_player *player, uint32_t point);

/// Raises the trees' lengths to those of one frame. With a player, stretch is left out of them.
void layout_grow_lengths(sway_layout *layout, const dvec3 *positions, const scene_player *player);

/// Of the tree that a point is in.
double layout_tree_length(const sway_layout *layout, uint32_t point);

/// Sets the chains' lengths, once those of the trees are final.
void layout_sum_up_chains(sway_layout *layout);

dvec3 layout_link_position(const sway_layout *layout, const dvec3 *positions, link_end end);

#endif
