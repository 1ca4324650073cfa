/// What motion capture files need before and after Assimp reads them.
#ifndef YURE_FORMATS_BVH_BVH_H
#define YURE_FORMATS_BVH_BVH_H

#include "formats/io/file.h"
#include "formats/model/model.h"

/// Checks decoded text against the limits, and rewrites it as Assimp expects: keywords in their
/// usual case, and a frame count that is true. Lines keep their numbers.
bool bvh_tidy(const char *path, byte_span text, asset_pool *pool, byte_span *tidy, asset_log *log);

/// Leaves out a T-pose that was added at the start, and finds a rest pose that looks like a person.
void bvh_settle(asset_model *model, asset_log *log);

#endif
