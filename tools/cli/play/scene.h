/// What a command plays: a model, a clip, a rig and the project settings.
#ifndef YURE_CLI_PLAY_SCENE_H
#define YURE_CLI_PLAY_SCENE_H

#include "cli/console/options.h"
#include "component.h"
#include "config/arena.h"
#include "formats/model/playback.h"

#include <yure/config.h>
#include <yure/yure.h>

/// Filled by the four tables below, of which a command lists those that it takes.
typedef struct scene_options {
    const char *rig;
    text_list chains;
    const char *component;
    bool dress; ///< No option sets it. The rig is then fitted to the model, as `yure rig` does.

    const char *animation;
    const char *motion;
    bool loop;
    vector_option travel;

    const char *settings;
    bool legacy, fixed, hold, smooth;
    number_option max_substeps;
    number_option target_framerate;
    const char *simd;

    number_option time_scale;
    vector_option wind;
    number_option warm_up;
    number_option seed;
} scene_options;

extern const option SCENE_RIG_OPTIONS[];      ///< --rig, --chain, --component
extern const option SCENE_CLIP_OPTIONS[];     ///< --animation, --motion, --loop, --travel
extern const option SCENE_SETTINGS_OPTIONS[]; ///< --settings, --legacy, --max-substeps and so on
extern const option SCENE_WORLD_OPTIONS[];    ///< --time-scale, --wind, --warm-up, --seed

/// All four, for a command's list of groups. `offset` is that of its scene_options.
#define SCENE_OPTION_GROUPS(offset)                                                       \
    {"The rig", SCENE_RIG_OPTIONS, (offset)}, {"The clip", SCENE_CLIP_OPTIONS, (offset)}, \
        {"Project settings", SCENE_SETTINGS_OPTIONS, (offset)},                           \
    {                                                                                     \
        "The world", SCENE_WORLD_OPTIONS, (offset)                                        \
    }

/// Start from a zeroed one. Each function reports its own failure.
typedef struct loaded_scene {
    const scene_options *options;
    asset_model *model;
    bool built_in;
    component_space component;

    yure_rig_def def; ///< What `rig` was built from. Bone i is the model's node i.
    yure_rig *rig;    ///< NULL when there is no chain.
    yure_rig_info info;
    yure_rig_file *rig_file; ///< With --rig.
    yure_arena arena;

    clip_playback playback;
    yure_settings settings;
} loaded_scene;

/// Loads the model, or with NULL builds the built-in character, then the component, the settings
/// and the rig: from --rig, --chain or a VRM's springs. With none of them, `rig` stays NULL.
/// `options` must outlast the scene. Release it whether or not this succeeds.
bool scene_open(loaded_scene *scene, const char *model_file, const scene_options *options);

/// scene_open, for playing: a rig is required, and the clip is chosen as the options say.
bool scene_load(loaded_scene *scene, const char *model_file, const scene_options *options);

/// Plays another of the model's clips. Players of the scene must be started anew.
void scene_set_clip(loaded_scene *scene, int32_t clip);

/// The clip's name.
const char *scene_clip_name(const loaded_scene *scene);

/// What --time-scale makes of the clip's time.
double scene_clip_speed(const loaded_scene *scene);

/// The node's time scale: the rig's, times --time-scale.
double scene_time_scale(const loaded_scene *scene);

/// Steps in a simulated second: --target-framerate, or the rig's.
double scene_step_rate(const loaded_scene *scene);

/// A metre in the scene's units, with the component at this place and scale.
static inline double scene_metre(const loaded_scene *scene, const world_transform *component)
{
    return scene->info.units_per_meter * world_mean_scale(component);
}

void scene_release(loaded_scene *scene);

#endif
