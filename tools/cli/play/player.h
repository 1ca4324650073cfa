/// Runs a scene through a yure_node frame by frame, as a game would.
#ifndef YURE_CLI_PLAY_PLAYER_H
#define YURE_CLI_PLAY_PLAYER_H

#include "profile.h"
#include "scene.h"

/// After player_start, any of `settings`, `frame` and `node` may be adjusted. Do not move it.
typedef struct scene_player {
    const loaded_scene *scene;
    yure_settings settings;
    yure_frame frame;
    yure_placement ground; ///< The component at rest: the scene's floor does not move.
    yure_node *node;
    /// Plays a frame that would lose time to max substeps as several, which lose none.
    bool keep_all_time;
    run_profile *profile; ///< Optional.

    // The last frame. Arrays are indexed by the model's nodes.
    double clip_time;
    local_transform *animated; ///< The clip's pose, parent-local.
    local_transform *swayed;   ///< The same, but for the rig's written bones.
    world_transform *world;    ///< `swayed` in the scene.
    world_transform component;
    yure_counters counters;

    yure_transform *pose, *out_pose;
    dvec3 component_scale;
    int32_t warm_up_steps; ///< Until the first frame.
    asset_pool pool;
} scene_player;

/// Creates the node. Stop the player whether or not this succeeds.
bool player_start(scene_player *player, const loaded_scene *scene);

/// Plays one frame, which shows the clip at `clip_time` and lasts `delta_time` seconds before the
/// time scale. The first should last 0: the chains start on its pose, after any warm-up.
bool player_play(scene_player *player, double clip_time, double delta_time);

/// A zeroed player is ignored.
void player_stop(scene_player *player);

#endif
