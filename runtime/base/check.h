// Checks of input. A checker keeps the first failure and ignores the rest, so that a run of checks
// reads as a list, with one test at its end.
#ifndef YURE_BASE_CHECK_H
#define YURE_BASE_CHECK_H

#include "base/strict_float.h"

#include <math.h>
#include <yure/sizes.h>

#if defined(__GNUC__)
#define YURE_PRINTF(string, first) __attribute__((format(printf, string, first)))
#else
#define YURE_PRINTF(string, first)
#endif

typedef struct yure_checker {
    yure_error *error; // may be NULL
    yure_result result;
    // Where the fields being checked are, such as "chains" and 2. NULL at the top level.
    const char *list;
    int32_t index; // YURE_NONE for a struct that is in no list
    const char *name;
} yure_checker;

static inline yure_checker yure_checker_for(yure_error *error)
{
    return (yure_checker){.error = error, .index = YURE_NONE};
}

static inline bool yure_passed(const yure_checker *check)
{
    return check->result == YURE_OK;
}

// Sets the place that messages start with. `name` may be NULL.
static inline void yure_check_in(yure_checker *check, const char *list, int32_t index,
                                 const char *name)
{
    check->list = list;
    check->index = index;
    check->name = name;
}

// Records "place.field: message", and returns false. `field` may be NULL.
YURE_PRINTF(4, 5)
bool yure_refuse(yure_checker *check, yure_result code, const char *field, const char *format, ...);

// Each returns whether the checker still passes.
// Those that every frame makes are inline.

YURE_INLINE bool yure_check_present(yure_checker *check, const char *field, const void *pointer)
{
    if (YURE_RARELY(!pointer))
        yure_refuse(check, YURE_ERROR_ARGUMENT, field, "must not be NULL");
    return pointer && yure_passed(check);
}

YURE_INLINE bool yure_check_range(yure_checker *check, const char *field, double value, double min,
                                  double max)
{
    if (YURE_RARELY(!(value >= min && value <= max)))
        return yure_refuse(check, YURE_ERROR_RANGE, field, "%g is out of range; use %g to %g",
                           value, min, max);
    return yure_passed(check);
}

YURE_INLINE bool yure_check_vector(yure_checker *check, const char *field, const float value[3])
{
    if (YURE_RARELY(!(fabsf(value[0]) + fabsf(value[1]) + fabsf(value[2]) <= YURE_MAX_MAGNITUDE)))
        for (int axis = 0; axis < 3; ++axis)
            yure_check_range(check, field, value[axis], -YURE_MAX_MAGNITUDE, YURE_MAX_MAGNITUDE);
    return yure_passed(check);
}

// In the world.
YURE_INLINE bool yure_check_position(yure_checker *check, const char *field, const double value[3])
{
    const double farthest = 1e15;
    if (YURE_RARELY(!(fabs(value[0]) + fabs(value[1]) + fabs(value[2]) <= farthest)))
        for (int axis = 0; axis < 3; ++axis)
            yure_check_range(check, field, value[axis], -farthest, farthest);
    return yure_passed(check);
}

YURE_INLINE bool yure_check_rotation(yure_checker *check, const char *field, const float value[4])
{
    const float norm_squared =
        value[0] * value[0] + value[1] * value[1] + value[2] * value[2] + value[3] * value[3];
    if (YURE_RARELY(!(fabsf(norm_squared - 1) < 0.5F)))
        return yure_refuse(
            check, YURE_ERROR_RANGE, field,
            "(%g, %g, %g, %g) is not a unit quaternion; use (0, 0, 0, 1) for no turn", value[0],
            value[1], value[2], value[3]);
    return yure_passed(check);
}

bool yure_check_name(yure_checker *check, const char *field, const char *name);
bool yure_check_count(yure_checker *check, const char *field, size_t count, size_t limit);
bool yure_check_array(yure_checker *check, const char *field, const void *items, size_t count,
                      size_t limit);
bool yure_check_bone(yure_checker *check, const char *field, int32_t bone, uint32_t bone_count);
bool yure_check_bones(yure_checker *check, const char *field, const int32_t *bones, size_t count,
                      uint32_t bone_count);
// A magnitude from 0 to YURE_MAX_MAGNITUDE.
bool yure_check_amount(yure_checker *check, const char *field, double value);

// Structs that record their size. `least` is the type's YURE_LEAST_ size.
bool yure_check_sized(yure_checker *check, const char *field, const void *item, size_t least);
bool yure_check_sized_array(yure_checker *check, const char *field, const void *items, size_t count,
                            size_t limit, size_t least);
// Checks the host's struct, and lays it over `own`, which its init function has filled in.
bool yure_take_sized(yure_checker *check, const char *field, void *own, const void *item,
                     size_t least);

// Copies a struct to a caller who may know fewer of its members, or more.
void yure_copy_out(void *to, size_t size, const void *from, size_t known_size);

#endif
