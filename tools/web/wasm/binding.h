/// The C side of the npm package. It knows the API's structs, so that TypeScript handles only
/// numbers, strings and plain arrays. src/module.ts declares the same functions.
#ifndef YURE_WEB_BINDING_H
#define YURE_WEB_BINDING_H

#include <yure/config.h>
#include <yure/yure.h>

#define WEB_EXPORT(name) __attribute__((export_name(#name))) web_##name
#define WEB_IMPORT(name) __attribute__((import_module("host"), import_name(#name))) host_##name

/// One character: its rig, its node and the arrays that each frame uses.
typedef struct web_sway {
    yure_rig *rig;
    yure_node *node;
    yure_settings settings;
    yure_frame frame; ///< The last one.
    yure_transform *pose;
    bool has_no_chains; ///< Then the rig has one that is switched off, and hidden from the host.
} web_sway;

/// Why the last call that returned false or NULL failed. A module has one thread.
extern yure_error web_error;

/// Counts its bytes, so that a host can see that it has freed everything.
extern const yure_allocator WEB_ALLOCATOR;

void WEB_IMPORT(warn)(void *user, const char *message);

/// Sets web_error when it returns NULL.
void *WEB_EXPORT(allocate)(size_t size);

/// NULL is ignored.
void WEB_EXPORT(release)(void *memory, size_t size);

#endif
