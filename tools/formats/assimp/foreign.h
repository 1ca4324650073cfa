/// FBX and Collada, which Assimp reads in a child process and hands back as GLB. A crash or a
/// hang there is a message here, and the tool does not load Assimp for glTF.
#ifndef YURE_FORMATS_ASSIMP_FOREIGN_H
#define YURE_FORMATS_ASSIMP_FOREIGN_H

#include "formats/io/file.h"

typedef struct foreign_file {
    const char *path;
    const char *format;    ///< As people name it.
    const char *extension; ///< Which chooses Assimp's reader.
    byte_span bytes;
} foreign_file;

typedef struct foreign_limits {
    unsigned seconds;
    unsigned megabytes;
} foreign_limits;

/// The GLB is put in the pool.
bool foreign_convert(foreign_file file, foreign_limits limits, asset_pool *pool, byte_span *glb,
                     asset_log *log);

#endif
