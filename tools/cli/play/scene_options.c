#include "scene.h"

#define AT(member) offsetof(scene_options, member)

const option SCENE_RIG_OPTIONS[] = {
    {"--rig", "FILE", OPTION_TEXT, AT(rig), .reads = true,
     .help = "A rig file. Without it, a VRM's own springs are used"},
    {"--chain", "BONE", OPTION_TEXT_LIST, AT(chains),
     .help =
         "Sways everything below this bone, tuned to the model's size. Repeat it, or use * and ?, "
         "for more chains. A VRM keeps its springs too"},
    {"--component", "NODE", OPTION_TEXT, AT(component),
     .help = "The node whose motion a game would give the character itself, such as a travelling "
             "root. Default: the rig's, or else \"scene\", which stands still"},
    {0},
};

const option SCENE_CLIP_OPTIONS[] = {
    {"--animation", "NAME", OPTION_TEXT, AT(animation),
     .help = "The clip, of the model or of --motion. Default: the first"},
    {"--motion", "FILE", OPTION_TEXT, AT(motion), .reads = true,
     .help = "Takes the clip from another file, retargeted by humanoid role or bone name"},
    {"--loop", NULL, OPTION_FLAG, AT(loop),
     .help = "Repeats the clip and carries its root motion on. Otherwise the last pose holds"},
    {"--travel", "X,Y,Z", OPTION_VECTOR, AT(travel),
     .help = "Moves the whole scene at this velocity, in its units a second, for a clip that "
             "runs in place",
     .min = -1e6, .max = 1e6},
    {0},
};

const option SCENE_SETTINGS_OPTIONS[] = {
    {"--settings", "FILE.ini", OPTION_TEXT, AT(settings), .reads = true,
     .help = "The game's project settings. The options below win over the file"},
    {"--legacy", NULL, OPTION_FLAG, AT(legacy),
     .help = "Takes one step per frame, so that the sway depends on the frame rate"},
    {"--fixed", NULL, OPTION_FLAG, AT(fixed), .help = "Uses fixed substepping, the default"},
    {"--max-substeps", "N", OPTION_INTEGER, AT(max_substeps),
     .help = "The most steps in a frame, 1 to 16. Time beyond them is discarded. Default: 4",
     .min = 1, .max = YURE_MAX_SUBSTEPS},
    {"--hold", NULL, OPTION_FLAG, AT(hold),
     .help = "Shows the last step as it is, which judders when frames and steps do not line up"},
    {"--smooth", NULL, OPTION_FLAG, AT(smooth),
     .help = "Looks ahead to each frame's own time, the default"},
    {"--target-framerate", "N", OPTION_NUMBER, AT(target_framerate),
     .help = "Steps a second, instead of the rig's. Damping is per step, so the look changes",
     .min = 1, .max = YURE_MAX_TARGET_FRAMERATE},
    {"--simd", "NAME", OPTION_TEXT, AT(simd),
     .help = "Forces a back end: scalar, sse2, avx2 or neon. All give the same bits"},
    {0},
};

const option SCENE_WORLD_OPTIONS[] = {
    {"--time-scale", "X", OPTION_NUMBER, AT(time_scale),
     .help = "Scales the clip's time and the solver's alike: 0.15 is bullet time. Default: 1",
     .min = 0, .max = 100},
    {"--wind", "X,Y,Z", OPTION_VECTOR, AT(wind),
     .help = "The air's velocity, in the scene's units a second", .min = -1e6, .max = 1e6},
    {"--warm-up", "SECONDS", OPTION_NUMBER, AT(warm_up),
     .help = "Lets the chains settle on the first pose before frame 0", .min = 0, .max = 600},
    {"--seed", "N", OPTION_INTEGER, AT(seed),
     .help = "Varies the noise of winds and forces, and uneven frame times", .min = INT32_MIN,
     .max = INT32_MAX},
    {0},
};
