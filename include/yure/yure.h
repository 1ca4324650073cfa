/// Yure: bone-chain dynamics for game engines. This header includes the whole runtime.
///
/// Build a yure_rig once per character type, create a yure_node per character, and call
/// yure_node_evaluate with a yure_frame in every frame.
#ifndef YURE_YURE_H
#define YURE_YURE_H

#include "base.h"
#include "collider.h"
#include "force.h"
#include "frame.h"
#include "link.h"
#include "node.h"
#include "rig.h"
#include "rig_info.h"
#include "settings.h"
#include "sizes.h"
#include "tuning.h"
#include "units.h"

#include <stdlib.h>

/// Whether the library that was loaded has all that these headers declare: the same major version,
/// and no earlier minor one. It works with every release, so call it first, at start-up.
static inline bool yure_version_matches(void)
{
    char *rest = NULL;
    return strtol(yure_version(), &rest, 10) == YURE_VERSION_MAJOR &&
           strtol(rest + 1, NULL, 10) >= YURE_VERSION_MINOR;
}

#endif
