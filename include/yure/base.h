/// What every other header needs: results, memory, transforms and curves.
///
/// Conventions of the whole API:
/// - Lengths are in the component's units, times in seconds, angles in degrees. No up axis or
///   handedness is assumed.
/// - A struct that starts with `size` comes from its init function, which takes `sizeof` it and
///   writes only those bytes. Such structs grow at the end (sizes.h). An array of them has the
///   stride that its elements record, so initialise every element.
/// - Enumerations are stored as int32_t, whose size no compiler flag changes.
/// - A function that fails leaves its objects as they were. `error` may always be NULL.
#ifndef YURE_BASE_H
#define YURE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define YURE_VERSION_MAJOR 1
#define YURE_VERSION_MINOR 1
#define YURE_VERSION_PATCH 0
#define YURE_VERSION_STRING "1.1.0"

// Define YURE_BUILD_SHARED to build a shared library, and YURE_SHARED to use one on Windows.
#if defined(_WIN32) && defined(YURE_BUILD_SHARED)
#define YURE_EXPORT __declspec(dllexport)
#elif defined(_WIN32) && defined(YURE_SHARED)
#define YURE_EXPORT __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define YURE_EXPORT __attribute__((visibility("default")))
#else
#define YURE_EXPORT
#endif

#ifdef __cplusplus
#define YURE_API extern "C" YURE_EXPORT
#else
#define YURE_API YURE_EXPORT
#endif

/// The index of no bone, chain or particle.
#define YURE_NONE (-1)

/// Limits. A definition or call past one is refused with YURE_ERROR_LIMIT.
enum {
    YURE_MAX_BONES = 65536,     ///< In a skeleton. A chain may be as deep.
    YURE_MAX_PARTICLES = 65536, ///< Bones, tips, subdivisions and bridges of one rig.
    YURE_MAX_CHAINS = 4096,
    YURE_MAX_LAYERS = 8,       ///< Chains on top of each other, and in one chain's `over`.
    YURE_MAX_COLLIDERS = 1024, ///< Of a rig, mirrored ones included; as many again from outside.
    YURE_MAX_LINKS = 65536,    ///< After rings, patterns and automatic links are expanded.
    YURE_MAX_LINK_PATTERNS = 256,
    YURE_MAX_FORCES = 64, ///< Of a rig; as many again added to a node.
    YURE_MAX_SYNCS = 256,
    YURE_MAX_PRESETS = 4096,
    YURE_MAX_CURVE_KEYS = 256,
    YURE_MAX_NAME_LENGTH = 1024, ///< Bytes in a name or a pattern.
};

/// The largest magnitude of a length, a scale or any other float. Beyond it squares overflow.
#define YURE_MAX_MAGNITUDE 1e8F

typedef enum yure_result {
    YURE_OK = 0,
    YURE_ERROR_ARGUMENT,      ///< A NULL pointer, an uninitialised struct, a buffer too small.
    YURE_ERROR_RANGE,         ///< A value outside its range, or not finite.
    YURE_ERROR_BONE,          ///< A bone that does not exist, or cannot play that part.
    YURE_ERROR_LIMIT,         ///< More of something than a limit or a node's capacity allows.
    YURE_ERROR_OUT_OF_MEMORY, ///< The allocator returned NULL.
    YURE_ERROR_NOT_FOUND,     ///< An unknown name, or a handle whose effect has ended.
    YURE_ERROR_UNSUPPORTED,   ///< A back end that this build or processor lacks.
    YURE_ERROR_FORMAT,        ///< Bytes or text that cannot be read, such as a foreign snapshot.
} yure_result;

/// Why a call failed. The message names the field and says how to mend it.
typedef struct yure_error {
    int32_t code; ///< A yure_result.
    char message[508];
} yure_error;

/// Receives one finished sentence about input that works, but probably not as meant.
typedef void yure_warn_fn(void *user, const char *message);

/// The host's memory. With `allocate` NULL, Yure uses malloc and free.
typedef struct yure_allocator {
    void *(*allocate)(void *user, size_t size, size_t alignment); ///< May return NULL.
    void (*release)(void *user, void *memory, size_t size);
    void *user;
} yure_allocator;

/// Maps a point v to translation + rotation * (scale * v).
typedef struct yure_transform {
    float translation[3];
    float rotation[4]; ///< A unit quaternion: x, y, z, w.
    float scale[3];
} yure_transform;

/// A transform in the world. The position is double, so that sway is the same far from the origin.
typedef struct yure_placement {
    double position[3];
    float rotation[4]; ///< A unit quaternion: x, y, z, w.
    float scale[3];    ///< Negative on an axis to mirror.
} yure_placement;

typedef enum yure_axis { YURE_AXIS_NONE, YURE_AXIS_X, YURE_AXIS_Y, YURE_AXIS_Z } yure_axis;

typedef enum yure_space {
    YURE_SPACE_COMPONENT, ///< The character's own space, in which poses are given.
    YURE_SPACE_WORLD,
    YURE_SPACE_BONE, ///< A chain's base bone; for a force, each particle's animated bone.
} yure_space;

typedef enum yure_interpolation {
    YURE_INTERPOLATION_LINEAR,
    YURE_INTERPOLATION_CONSTANT,
    YURE_INTERPOLATION_CUBIC, ///< Hermite, from this key's `leave` to the next key's `arrive`.
} yure_interpolation;

typedef struct yure_key {
    float at;
    float value;
    int32_t interpolation; ///< A yure_interpolation, for the span that starts here.
    float arrive, leave;   ///< Tangents, in value per unit of `at`.
} yure_key;

/// Keys in ascending order. Outside them the end value holds. A factor with no keys is 1.
typedef struct yure_curve {
    const yure_key *keys;
    uint32_t key_count;
} yure_curve;

/// Names a force or an override on a node. 0 is none, and an ended one is never found again.
typedef uint32_t yure_handle;

/// The library's version, as "major.minor.patch".
YURE_API const char *yure_version(void);

#endif
