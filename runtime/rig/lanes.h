// The memory layout that every back end shares: rows of eight lanes. A narrower back end takes a
// row in several packs, so that width changes neither the layout nor a bit of the result.
//
// A slot is a place in an array of rows: row * 8 + lane. Lanes past a row's count are dead. They
// may hold anything, and never reach a live lane or the output.
#ifndef YURE_RIG_LANES_H
#define YURE_RIG_LANES_H

#include "base/geometry.h"

enum { YURE_LANES = 8, YURE_ALL_LANES = 0xFF };

typedef struct yure_float_row {
    float of[YURE_LANES];
} yure_float_row;

typedef struct yure_vec3_row {
    float x[YURE_LANES], y[YURE_LANES], z[YURE_LANES];
} yure_vec3_row;

typedef struct yure_quat_row {
    float x[YURE_LANES], y[YURE_LANES], z[YURE_LANES], w[YURE_LANES];
} yure_quat_row;

// For each lane of a row, a related slot such as its parent's.
typedef struct yure_lane_map {
    int32_t row; // The row, when each lane maps to the same lane of it: a plain load. Or YURE_NONE.
    int32_t slots[YURE_LANES];
} yure_lane_map;

#define FOR_EACH_BIT(lane, bits)                    \
    for (int(lane) = 0; (bits) >> (lane); ++(lane)) \
        if (((bits) >> (lane)) & 1U)

static inline int32_t yure_slot(uint32_t row, int lane)
{
    return (int32_t)row * YURE_LANES + lane;
}

static inline uint32_t yure_row_of(int32_t slot)
{
    return (uint32_t)slot / YURE_LANES;
}

static inline int yure_lane_of(int32_t slot)
{
    return (int)((uint32_t)slot % YURE_LANES);
}

static inline uint32_t yure_rows_for(uint32_t count)
{
    return (count + YURE_LANES - 1) / YURE_LANES;
}

static inline bool yure_has_slot(const uint8_t *lanes, int32_t slot)
{
    return ((uint32_t)lanes[yure_row_of(slot)] >> yure_lane_of(slot)) & 1U;
}

static inline void yure_add_lane(uint8_t *lanes, int lane)
{
    *lanes = (uint8_t)(*lanes | 1U << lane);
}

static inline void yure_add_slot(uint8_t *lanes, int32_t slot)
{
    yure_add_lane(&lanes[yure_row_of(slot)], yure_lane_of(slot));
}

static inline uint32_t yure_count_lanes(uint32_t lanes)
{
    lanes -= (lanes >> 1U) & 0x55U;
    lanes = (lanes & 0x33U) + ((lanes >> 2U) & 0x33U);
    return (lanes + (lanes >> 4U)) & 0x0FU;
}

static inline float yure_get_float(const yure_float_row *rows, int32_t slot)
{
    return rows[yure_row_of(slot)].of[yure_lane_of(slot)];
}

static inline vec3s yure_get_vec3(const yure_vec3_row *rows, int32_t slot)
{
    const yure_vec3_row *row = &rows[yure_row_of(slot)];
    const int lane = yure_lane_of(slot);
    return yure_vec3(row->x[lane], row->y[lane], row->z[lane]);
}

static inline void yure_set_vec3(yure_vec3_row *rows, int32_t slot, vec3s v)
{
    yure_vec3_row *row = &rows[yure_row_of(slot)];
    const int lane = yure_lane_of(slot);
    row->x[lane] = v.x;
    row->y[lane] = v.y;
    row->z[lane] = v.z;
}

static inline void yure_add_vec3(yure_vec3_row *rows, int32_t slot, vec3s v)
{
    yure_set_vec3(rows, slot, glms_vec3_add(yure_get_vec3(rows, slot), v));
}

static inline yure_quat yure_get_quat(const yure_quat_row *rows, int32_t slot)
{
    const yure_quat_row *row = &rows[yure_row_of(slot)];
    const int lane = yure_lane_of(slot);
    return (yure_quat){row->x[lane], row->y[lane], row->z[lane], row->w[lane]};
}

static inline void yure_set_quat(yure_quat_row *rows, int32_t slot, yure_quat q)
{
    yure_quat_row *row = &rows[yure_row_of(slot)];
    const int lane = yure_lane_of(slot);
    row->x[lane] = q.x;
    row->y[lane] = q.y;
    row->z[lane] = q.z;
    row->w[lane] = q.w;
}

#endif
