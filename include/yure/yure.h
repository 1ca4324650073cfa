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

#endif
