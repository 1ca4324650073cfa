/// Assimp, loaded when a file needs it. Its versions differ without saying so in their file's name,
/// so a tiny scene shows how the one at hand behaves.
#ifndef YURE_FORMATS_ASSIMP_LIBRARY_H
#define YURE_FORMATS_ASSIMP_LIBRARY_H

#include "formats/io/file.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

typedef struct assimp_library {
    const struct aiScene *(*import)(const char *bytes, unsigned size, unsigned steps,
                                    const char *extension, const struct aiPropertyStore *options);
    const char *(*last_error)(void);
    struct aiPropertyStore *options;
    size_t rotation_key_size; ///< It grew in 5.4.3, so the headers' own may be wrong.
    /// Whether an FBX bone's offset matrix is the inverse of its TransformLink, which forgets where
    /// the mesh was when it was bound. Only 5.2.4 to 5.3 give its Transform.
    bool inverts_bind_link;
} assimp_library;

/// False if there is none from 5.2 on that reads the tiny scene rightly. It stays loaded.
bool assimp_load(assimp_library *library);

/// NULL on failure.
const struct aiScene *assimp_import(const assimp_library *library, byte_span bytes,
                                    const char *extension, asset_log *log);

const struct aiQuatKey *assimp_rotation_key(const assimp_library *library,
                                            const struct aiNodeAnim *keys, size_t index);

#endif
