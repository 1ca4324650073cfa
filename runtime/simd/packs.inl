// Moves values between rows and registers. A pack is the WIDTH lanes of a row from `lane` on.
//
// Lanes never mix. A kernel may branch on whether any lane needs some work, but must then choose
// the result lane by lane, so that no lane depends on which others share its pack.

enum { WHOLE_PACK = (1 << WIDTH) - 1 };

// Visits the packs of a row up to the last that has one of these lanes.
// NOLINTBEGIN(bugprone-macro-parentheses): it declares `lane`.
#define FOR_EACH_PACK(lane, lanes) \
    for (int lane = 0; (lane) < YURE_LANES && (uint32_t)(lanes) >> (lane); (lane) += WIDTH)
// NOLINTEND(bugprone-macro-parentheses)

#if !defined(HAS_POPCOUNT)
YURE_INLINE uint32_t count_bits(uint32_t bits)
{
    return WIDTH == 1 ? bits : yure_count_lanes(bits);
}
#endif

// Of a whole row's lanes too.
YURE_INLINE int lowest_bit(uint32_t bits)
{
    const uint32_t lower = ~bits & (bits - 1);
    return (int)(WIDTH == 1 ? yure_count_lanes(lower) : count_bits(lower));
}

YURE_INLINE uint32_t pack_of(uint32_t lanes, int lane)
{
    return lanes >> lane & WHOLE_PACK;
}

YURE_INLINE wide load1(const yure_float_row *row, int lane)
{
    return load(row->of + lane);
}

YURE_INLINE void store1(yure_float_row *row, int lane, wide value)
{
    store(row->of + lane, value);
}

YURE_INLINE void store1_where(uint32_t bits, yure_float_row *row, int lane, wide value)
{
    store1(row, lane, bits == WHOLE_PACK ? value : choose(mask_of(bits), value, load1(row, lane)));
}

YURE_INLINE wide3 load3(const yure_vec3_row *row, int lane)
{
    return (wide3){load(row->x + lane), load(row->y + lane), load(row->z + lane)};
}

YURE_INLINE void store3(yure_vec3_row *row, int lane, wide3 v)
{
    store(row->x + lane, v.x);
    store(row->y + lane, v.y);
    store(row->z + lane, v.z);
}

YURE_INLINE void store3_where(uint32_t bits, yure_vec3_row *row, int lane, wide3 v)
{
    store3(row, lane, bits == WHOLE_PACK ? v : choose3(mask_of(bits), v, load3(row, lane)));
}

YURE_INLINE wide4 load4(const yure_quat_row *row, int lane)
{
    return (wide4){load(row->x + lane), load(row->y + lane), load(row->z + lane),
                   load(row->w + lane)};
}

YURE_INLINE void store4(yure_quat_row *row, int lane, wide4 q)
{
    store(row->x + lane, q.x);
    store(row->y + lane, q.y);
    store(row->z + lane, q.z);
    store(row->w + lane, q.w);
}

// Where each slot's first float is, in rows of `row_size` bytes.
YURE_INLINE void locate(const int32_t *slots, size_t row_size, int32_t at[WIDTH])
{
    const int32_t gap = (int32_t)(row_size / sizeof(yure_float_row)) - 1;
    YURE_UNROLL
    for (int i = 0; i < WIDTH; ++i)
        at[i] = slots[i] + (slots[i] & -YURE_LANES) * gap;
}

YURE_INLINE wide3 pick3(const yure_vec3_row *rows, const int32_t *slots)
{
    const float *base = (const float *)rows;
    int32_t at[WIDTH];
    locate(slots, sizeof *rows, at);
    return (wide3){pick(base, at), pick(base + YURE_LANES, at), pick(base + 2 * YURE_LANES, at)};
}

YURE_INLINE void put3(uint32_t bits, yure_vec3_row *rows, const int32_t *slots, wide3 v)
{
    yure_vec3_row values;
    store3(&values, 0, v);
    YURE_UNROLL
    for (int i = 0; i < WIDTH; ++i)
        if (bits >> i & 1U)
            yure_set_vec3(rows, slots[i], yure_get_vec3(&values, i));
}

YURE_INLINE wide3 fetch3(const yure_vec3_row *rows, const yure_lane_map *map, int lane)
{
    if (YURE_RARELY(map->row == YURE_NONE))
        return pick3(rows, map->slots + lane);
    return load3(&rows[map->row], lane);
}

YURE_INLINE wide4 fetch4(const yure_quat_row *rows, const yure_lane_map *map, int lane)
{
    if (!YURE_RARELY(map->row == YURE_NONE))
        return load4(&rows[map->row], lane);
    const float *base = (const float *)rows;
    int32_t at[WIDTH];
    locate(map->slots + lane, sizeof *rows, at);
    return (wide4){pick(base, at), pick(base + YURE_LANES, at), pick(base + 2 * YURE_LANES, at),
                   pick(base + 3 * YURE_LANES, at)};
}

// Each lane's value from an array with one struct per chain. `first` points into chain 0's.
YURE_INLINE wide by_chain(const float *first, size_t struct_size, const yure_row *row, int lane)
{
    const int32_t stride = (int32_t)(struct_size / sizeof(float));
    if (row->chain != YURE_NONE)
        return splat(first[row->chain * stride]);
    int32_t at[WIDTH];
    YURE_UNROLL
    for (int i = 0; i < WIDTH; ++i)
        at[i] = row->chains[lane + i] * stride;
    return pick(first, at);
}

YURE_INLINE wide3 by_chain3(const float *first, size_t struct_size, const yure_row *row, int lane)
{
    return (wide3){by_chain(first, struct_size, row, lane),
                   by_chain(first + 1, struct_size, row, lane),
                   by_chain(first + 2, struct_size, row, lane)};
}

#define BY_CHAIN(array, member, row, lane) by_chain(&(array)->member, sizeof *(array), row, lane)
#define BY_CHAIN3(array, member, row, lane) by_chain3((array)->member, sizeof *(array), row, lane)

// From each lane's parent to the lane's own point.
YURE_INLINE wide3 from_parent(const yure_vec3_row *points, const yure_row *row, size_t r, int lane)
{
    return sub3(load3(&points[r], lane), fetch3(points, &row->parent, lane));
}
