/// libyure-config: rig files and project settings, read from memory and written to memory.
///
/// Text is UTF-8, with or without a byte-order mark, or UTF-16 with one, and has any line ends.
/// Nothing depends on the locale or on global state, so any threads may read and write at once.
#ifndef YURE_CONFIG_H
#define YURE_CONFIG_H

#include "rig.h"
#include "settings.h"
#include "sizes.h"

enum {
    YURE_RIG_FILE_VERSION = 2, ///< The `version` that it writes, and the newest that it reads.
    YURE_MAX_CONFIG_BYTES = 16777216, ///< In a rig file or an .ini file.
};

/// Rewrites a bone's name, as a rig file spells it, into the skeleton's spelling, within `capacity`
/// bytes. It is for engines that rename bones on import, other than among "_", ":" and "/".
/// It gets each name that no bone has, and each link pattern, and may leave them as they are.
typedef void yure_resolve_name_fn(void *user, char *name, size_t capacity);

/// A file that the host has loaded. Nothing in it is kept after a call.
typedef struct yure_source {
    uint32_t size;
    const char *name; ///< Optional. Every message starts with it.
    const void *bytes;
    size_t byte_count;
    yure_allocator allocator; ///< For all that the call allocates.
    yure_warn_fn *warn;       ///< Optional. A rig file keeps it, for building its rig.
    void *warn_user;
    yure_resolve_name_fn *resolve_name; ///< Optional.
    void *resolve_user;
} yure_source;

YURE_API void yure_source_init(yure_source *source, size_t size);

/// Bytes to be saved as a file. A zero follows them, so UTF-8 can be used as a string.
typedef struct yure_text {
    char *bytes;
    size_t byte_count;
    size_t capacity;
    yure_allocator allocator;
} yure_text;

/// Frees the bytes and empties the text. A zeroed text is ignored.
YURE_API void yure_text_release(yure_text *text);

// Rig files

typedef struct yure_rig_file yure_rig_file;

/// Reads a rig file, and finds the bones that it names in the skeleton, which it copies. Ranges
/// are checked when the rig is built.
YURE_API yure_result yure_rig_file_read(const yure_source *source, const yure_bone_def *bones,
                                        uint32_t bone_count, yure_rig_file **file,
                                        yure_error *error);

/// How an engine's importer changes a model's vectors. Negating X, for one, is
/// {{-YURE_AXIS_X, YURE_AXIS_Y, YURE_AXIS_Z}, 1}.
typedef struct yure_axis_map {
    int32_t from[3]; ///< For the engine's x, y and z: the file's yure_axis, or its negative.
    float scale;     ///< The engine's units in one of the file's.
} yure_axis_map;

/// Mirrors, turns and scales a file, so that it fits a skeleton which an engine has imported with
/// other axes or units. `bones` is for vectors in a bone's space, or NULL if they change as the
/// component's and the world's do. Call it before yure_rig_file_def.
YURE_API yure_result yure_rig_file_mirror(yure_rig_file *file, const yure_axis_map *component,
                                          const yure_axis_map *bones, yure_error *error);

/// `sizeof` each struct of a definition, as the host was compiled.
typedef struct yure_def_sizes {
    uint32_t size;
    uint32_t rig, bone, chain, joint, collider, link, sync, sync_target, force, preset;
} yure_def_sizes;

#define YURE_DEF_SIZES                                                                 \
    {                                                                                  \
        sizeof(yure_def_sizes), sizeof(yure_rig_def), sizeof(yure_bone_def),           \
            sizeof(yure_chain_def), sizeof(yure_joint_def), sizeof(yure_collider_def), \
            sizeof(yure_link_def), sizeof(yure_sync_def), sizeof(yure_sync_target),    \
            sizeof(yure_force_def), sizeof(yure_preset_def)                            \
    }

/// The file's definition, with the source's allocator, laid out for these sizes. Change any of it,
/// arrays included, before building or writing it. It lasts as long as the file. The first call
/// settles the layout, and returns NULL if memory for one unlike the library's runs out.
YURE_API yure_rig_def *yure_rig_file_def_sized(yure_rig_file *file, const yure_def_sizes *sizes);

/// The same with this header's sizes. The library's symbol of this name has those of version 1.0.
YURE_API yure_rig_def *yure_rig_file_def(yure_rig_file *file);

static inline yure_rig_def *yure_rig_file_def_as_compiled(yure_rig_file *file)
{
    const yure_def_sizes sizes = YURE_DEF_SIZES;
    return yure_rig_file_def_sized(file, &sizes);
}
#define yure_rig_file_def yure_rig_file_def_as_compiled

/// yure_rig_create on that definition, with errors and warnings that name the file, the line and
/// the key. The rig does not need the file afterwards.
YURE_API yure_result yure_rig_file_create_rig(const yure_rig_file *file, yure_rig **rig,
                                              yure_error *error);

/// NULL is ignored.
YURE_API void yure_rig_file_destroy(yure_rig_file *file);

/// Reads a rig file and builds its rig, for hosts that have nothing to change in between.
YURE_API yure_result yure_rig_load(const yure_source *source, const yure_bone_def *bones,
                                   uint32_t bone_count, yure_rig **rig, yure_error *error);

/// Writes a definition as a rig file in UTF-8, on the definition's allocator. Defaults are left
/// out, and reading the text gives the same rig. Release the text afterwards.
YURE_API yure_result yure_rig_file_write(const yure_rig_def *def, yure_text *text,
                                         yure_error *error);

// Project settings

/// Reads the section [Yure] of an .ini file, over the values of KawaiiPhysics's section if it has
/// one. `settings` must be initialised: keys that the file lacks keep their values.
YURE_API yure_result yure_settings_read(const yure_source *source, yure_settings *settings,
                                        yure_error *error);

/// Writes the settings into the section [Yure] of `existing`, which may be NULL for a new file.
/// Its other lines, its comments, its encoding and its line ends stay. Release the text afterwards.
YURE_API yure_result yure_settings_write(const yure_settings *settings, const yure_source *existing,
                                         yure_text *text, yure_error *error);

#endif
