/// The C side of the npm package. It knows the API's structs, so that TypeScript handles only
/// numbers, strings and plain arrays. src/module.ts declares the same functions.
#ifndef YURE_WEB_BINDING_H
#define YURE_WEB_BINDING_H

#include <yure/config.h>
#include <yure/yure.h>

#define WEB_EXPORT(name) __attribute__((export_name(#name))) web_##name
#define WEB_IMPORT(name) __attribute__((import_module("host"), import_name(#name))) host_##name

enum { WEB_MAX_OUTSIDE_COLLIDERS = 32 };

/// One character: its rig, its node and the arrays that each frame uses.
typedef struct web_sway {
    const yure_rig *rig; ///< Others may share it.
    yure_node *node;
    yure_settings settings;
    yure_frame frame; ///< The last one.
    yure_transform *pose;
} web_sway;

/// Why the last call that returned false or NULL failed. A module has one thread.
extern yure_error web_error;

/// Counts its bytes, so that a host can see that it has freed everything.
extern const yure_allocator WEB_ALLOCATOR;

/// Those of the next frame, whichever character it is of.
extern yure_world_collider web_outside[WEB_MAX_OUTSIDE_COLLIDERS];

yure_rig_info info_of(const yure_rig *rig);

/// Splits a world matrix. One that is scaled to nothing has no rotation to find, and leaves that.
void place_matrix(double columns[4][4], yure_placement *placement);

void WEB_IMPORT(warn)(void *user, const char *message);

/// Sets web_error when it returns NULL.
void *WEB_EXPORT(allocate)(size_t size);

/// NULL is ignored.
void WEB_EXPORT(release)(void *memory, size_t size);

#endif
