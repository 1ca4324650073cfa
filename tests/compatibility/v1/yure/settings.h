/// Project-wide toggles. The host owns the struct and passes it with each frame, so a change
/// takes effect at once, even in mid-swing.
#ifndef YURE_SETTINGS_H
#define YURE_SETTINGS_H

#include "base.h"

enum { YURE_MAX_SUBSTEPS = 16 };

typedef enum yure_presentation {
    /// Looks ahead to the frame's own time, with no added latency.
    YURE_PRESENTATION_SMOOTH,
    /// Shows the last step as it is. Cheaper, but judders when frames and steps do not line up.
    YURE_PRESENTATION_HOLD,
} yure_presentation;

/// Back ends. All give identical bits.
typedef enum yure_simd {
    YURE_SIMD_AUTO, ///< The fastest that the processor has, for the rig's width.
    YURE_SIMD_SCALAR,
    YURE_SIMD_SSE2,
    YURE_SIMD_AVX2,
    YURE_SIMD_NEON,
    YURE_SIMD_WASM,
} yure_simd;

typedef struct yure_settings {
    uint32_t size;
    /// Default true. False takes one step per frame, whose sway depends on the frame rate.
    bool fixed_substepping;
    /// The most steps in a frame, 1 to 16. Default 4. Time beyond them is discarded.
    int32_t max_substeps;
    int32_t presentation; ///< A yure_presentation. Default smooth.
    int32_t simd;         ///< A yure_simd. Default automatic.
} yure_settings;

YURE_API void yure_settings_init(yure_settings *settings, size_t size);

/// Checks settings as yure_node_evaluate will, for hosts that want to refuse them early.
YURE_API yure_result yure_settings_check(const yure_settings *settings, yure_error *error);

/// "auto", "scalar", "sse2", "avx2", "neon" or "wasm"; NULL past the last back end.
YURE_API const char *yure_simd_name(int32_t simd);

/// Whether this build, on this processor, can run a back end.
YURE_API bool yure_simd_available(int32_t simd);

#endif
