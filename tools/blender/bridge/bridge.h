/// All that the add-on calls. It reads its ctypes signatures from this file, so only numbers,
/// arrays, JSON and opaque pointers cross, and no struct is described twice.
///
/// Matrices are Blender's: 16 floats, column-major, with Z up. Yure sees them with Y up, as an
/// exporter would write them, so a rig file means the same here as in a game.
#ifndef YURE_BLENDER_BRIDGE_H
#define YURE_BLENDER_BRIDGE_H

#include <yure/base.h>

/// Receives a call's texts. Before it returns false or NULL, the last is the reason.
typedef void bridge_say(const char *text);

typedef struct bridge_skeleton bridge_skeleton;
typedef struct bridge_sway bridge_sway;

/// What a character does in one frame: bridge_moment_size bytes.
typedef struct bridge_moment bridge_moment;

/// How sway moves a bone in its own space, after its animation. They come in arrays of
/// bridge_swings_size bytes, one for each swaying bone.
typedef yure_transform bridge_swing;

// Rig files

/// Says the table of settings as JSON, by the name of each list of a rig file.
YURE_API bool bridge_fields(bridge_say *say);

/// Says a file, however it was saved, as plain JSON laid out for people.
YURE_API bool bridge_tidy(const char *name, const char *bytes, size_t count, bridge_say *say);

/// Says a rig file's name for a bone as the skeleton spells it.
YURE_API bool bridge_spell(const bridge_skeleton *skeleton, const char *name, bridge_say *say);

/// Says the settings of one item of a list, defaults and presets included.
YURE_API bool bridge_values(const bridge_skeleton *skeleton, const char *rig, const char *list,
                            uint32_t index, bridge_say *say);

// Skeletons

/// From the JSON that skeleton.py writes.
YURE_API bridge_skeleton *bridge_skeleton_create(const char *bones, bridge_say *say);

YURE_API void bridge_skeleton_destroy(bridge_skeleton *skeleton);

YURE_API size_t bridge_moment_size(const bridge_skeleton *skeleton);

/// `matrices` are the pose bones', and `world` the object's, in metres. Wind is in metres a second.
YURE_API void bridge_moment_fill(const bridge_skeleton *skeleton, const float *matrices,
                                 const float *world, const float *wind, float influence,
                                 bridge_moment *moment);

/// Writes the turn, as x, y, z and w with Y up, from the upright model's axes to the armature's.
YURE_API void bridge_model_axes(const float *world, float *rotation);

/// Says a rig file, and then a summary. The mesh is at rest in the armature's space, with four
/// bones for each vertex. There must be a moment. The rig is for the skeleton times `meters`.
YURE_API bool bridge_fit(const bridge_skeleton *skeleton, float meters, const float *positions,
                         const uint32_t *joints, const float *weights, uint32_t vertex_count,
                         const uint32_t *indices, uint32_t index_count,
                         const bridge_moment *moments, uint32_t moment_count, const int32_t *roots,
                         uint32_t root_count, bridge_say *say);

// Swaying

/// Says any warnings. `name` may be NULL. The character is upright and of its own size in `first`.
YURE_API bridge_sway *bridge_sway_create(const bridge_skeleton *skeleton, const char *name,
                                         const char *rig, size_t count, const bridge_moment *first,
                                         bridge_say *say);

YURE_API void bridge_sway_destroy(bridge_sway *sway);

/// The skeleton's bone for a swing. -1 past the last.
YURE_API int32_t bridge_sway_bone(const bridge_sway *sway, uint32_t swing);

/// A connected bone that should have moved, which Blender does not allow. -1 if there was none.
YURE_API int32_t bridge_stuck_bone(const bridge_sway *sway);

YURE_API size_t bridge_swings_size(const bridge_sway *sway);

/// Plays from one moment to the next, and loses no time. With no time it is a cut.
YURE_API bool bridge_step(bridge_sway *sway, const bridge_moment *from, const bridge_moment *to,
                          double seconds, bridge_swing *swings, bridge_say *say);

YURE_API void bridge_blend(const bridge_sway *sway, const bridge_swing *from,
                           const bridge_swing *to, double share, bridge_swing *swings);

/// Adds swings to the pose bones' channels. Returns a bit for each array that it changed.
YURE_API uint32_t bridge_apply(const bridge_sway *sway, const bridge_swing *swings, float *location,
                               float *rotation_quaternion, float *rotation_euler,
                               float *rotation_axis_angle, float *scale);

/// Restarts the sway on a moment, and writes the world ends of its colliders' lines, or of its
/// chains'. Returns how many floats those are, of which at most `capacity` are written.
YURE_API uint32_t bridge_draw(bridge_sway *sway, const bridge_moment *moment, bool colliders,
                              float *ends, uint32_t capacity);

#endif
