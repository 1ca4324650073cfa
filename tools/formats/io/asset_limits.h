/// The most that the tool reads or writes. docs/importing.md lists them for users.
#ifndef YURE_FORMATS_IO_ASSET_LIMITS_H
#define YURE_FORMATS_IO_ASSET_LIMITS_H

#include "authoring/motion/clip.h" // Its limits on frames and keys.

enum {
    MEGABYTE = 1024 * 1024,
    ASSET_MAX_BYTES = 256 * MEGABYTE, ///< Of a model, with the files that it refers to.
    ASSET_MAX_JSON_DEPTH = 128,
    ASSET_MAX_JSON_VALUES = 3000000,
    ASSET_MAX_NODES = YURE_MAX_BONES, ///< They may nest as deep.
    ASSET_IMPORT_SECONDS = 30,        ///< For Assimp's process.
    ASSET_IMPORT_MEGABYTES = 2048,
};

#endif
