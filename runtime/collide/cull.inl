// Finds which colliders matter.

// A box in each lane.
typedef struct boxes {
    wide3 low, high;
} boxes;

YURE_INLINE boxes no_boxes(void)
{
    return (boxes){splat3(glms_vec3_fill(FLT_MAX)), splat3(glms_vec3_fill(-FLT_MAX))};
}

// Grows those of these lanes around others.
YURE_INLINE boxes grown(boxes old, uint32_t bits, boxes others)
{
    const boxes all = {lesser3(others.low, old.low), greater3(others.high, old.high)};
    if (!YURE_RARELY(bits != WHOLE_PACK))
        return all;
    return (boxes){choose3(mask_of(bits), all.low, old.low),
                   choose3(mask_of(bits), all.high, old.high)};
}

YURE_INLINE yure_box box_around(boxes each)
{
    yure_bounds_row row;
    store3(&row.low, 0, each.low);
    store3(&row.high, 0, each.high);
    yure_box box = {yure_get_vec3(&row.low, 0), yure_get_vec3(&row.high, 0), 0};
    YURE_UNROLL
    for (int lane = 1; lane < WIDTH; ++lane) {
        box.low = glms_vec3_minv(box.low, yure_get_vec3(&row.low, lane));
        box.high = glms_vec3_maxv(box.high, yure_get_vec3(&row.high, lane));
    }
    return box;
}

// The box around the active particles at `next`, and if asked around their roots `now`. Its margin
// is their greatest radius.
static yure_box enclose(const yure_step *step, bool with_roots)
{
    const yure_rig *rig = step->rig;
    boxes each = no_boxes();
    wide widest = zero();
    for (size_t r = with_roots ? 0 : rig->root_rows; r < rig->state_rows; ++r)
        FOR_EACH_PACK (lane, step->active[r]) {
            const uint32_t bits = pack_of(step->active[r], lane);
            const wide radius = load1(&step->tuned[r].radius, lane);
            const wide3 point = load3(r < rig->root_rows ? &step->now[r] : &step->next[r], lane);
            each = grown(each, bits, (boxes){point, point});
            widest = greater(zero_unless(mask_of(bits), radius), widest);
        }
    yure_box box = box_around(each);
    yure_float_row radii;
    store1(&radii, 0, widest);
    for (int lane = 0; lane < WIDTH; ++lane)
        box.margin = glm_max(box.margin, radii.of[lane]);
    return box;
}

// The lanes whose solid may touch the box at some time between two placements.
static uint32_t overlaps(const yure_solid_row *from, const yure_solid_row *to, const yure_box *box)
{
    uint32_t lanes = 0;
    FOR_EACH_PACK (lane, YURE_ALL_LANES) {
        const wide_mask spans = forms_that_are(to, lane, YURE_BOUNDED | YURE_SPANS);
        wide3 low = load3(&to->origin, lane);
        wide3 high = low;
        wide radius = zero();
        for (const yure_solid_row *row = from;; row = to) {
            const wide3 origin = load3(&row->origin, lane);
            const wide3 end = choose3(spans, add3(origin, load3(&row->axis, lane)), origin);
            low = lesser3(low, lesser3(origin, end));
            high = greater3(high, greater3(origin, end));
            radius =
                greater(radius, greater(load1(&row->radius, lane), load1(&row->radius_to, lane)));
            if (row == to)
                break;
        }
        const wide3 gap = greater3(sub3(low, splat3(box->high)), sub3(splat3(box->low), high));
        const wide_mask near =
            at_most(greater(gap.x, greater(gap.y, gap.z)), add(radius, splat(box->margin)));
        const uint32_t solid = bits_of(below(splat(YURE_FORM_NONE), load1(&to->form, lane)));
        lanes |= (solid & (bits_of(near) | ~bits_of(forms_that_are(to, lane, YURE_BOUNDED))))
                 << lane;
    }
    return lanes;
}

// For two rows of obstacles or fewer, culling costs more than it saves.
YURE_INLINE bool has_many_obstacles(const yure_step *step)
{
    return step->obstacle_count > 2 * YURE_LANES;
}

static yure_box bounds_of(const yure_obstacle *obstacle, float sweeps)
{
    const vec3s start = obstacle->solid.origin;
    const vec3s end =
        has_traits(obstacle, YURE_SPANS) ? glms_vec3_add(start, obstacle->solid.axis) : start;
    // The others' tests may answer from any distance.
    const float reach =
        has_traits(obstacle, YURE_ROUND) || (has_traits(obstacle, YURE_EDGED) && sweeps == 0)
            ? obstacle->widest + (sweeps > 0 ? sweeps * obstacle->sweep : 0)
            : FLT_MAX / 2;
    return (yure_box){glms_vec3_subs(glms_vec3_minv(start, end), reach),
                      glms_vec3_adds(glms_vec3_maxv(start, end), reach), 0};
}

YURE_INLINE void set_bounds(yure_bounds_row *rows, int32_t slot, const yure_box *box)
{
    yure_set_vec3(&rows[yure_row_of(slot)].low, yure_lane_of(slot), box->low);
    yure_set_vec3(&rows[yure_row_of(slot)].high, yure_lane_of(slot), box->high);
}

// Starts a clearing or a survey. A box grows by `sweeps` of its obstacle's travel.
static void bound_obstacles(const yure_step *step, float sweeps)
{
    const uint32_t count = step->obstacle_count;
    for (uint32_t i = 0; i < count; ++i)
        step->near[i] = &step->obstacles[i];
    if (!has_many_obstacles(step))
        return;
    yure_box row = {0};
    for (int32_t i = 0; i < (int32_t)count; ++i) {
        const yure_box own = bounds_of(&step->obstacles[i], sweeps);
        row.low = yure_lane_of(i) > 0 ? glms_vec3_minv(row.low, own.low) : own.low;
        row.high = yure_lane_of(i) > 0 ? glms_vec3_maxv(row.high, own.high) : own.high;
        set_bounds(step->bounds, i, &own);
        set_bounds(step->bounds + yure_rows_for(count), (int32_t)yure_row_of(i), &row);
    }
}

// The lanes of row `r` that meet a box, among the first `count` of all the rows'.
YURE_INLINE uint32_t bounds_meeting(const yure_bounds_row *rows, uint32_t count, uint32_t r,
                                    boxes box)
{
    const uint32_t left = count - r * YURE_LANES;
    const uint32_t live = left < YURE_LANES ? (1U << left) - 1 : (uint32_t)YURE_ALL_LANES;
    uint32_t lanes = 0;
    FOR_EACH_PACK (lane, live) {
        const wide3 gap = greater3(sub3(load3(&rows[r].low, lane), box.high),
                                   sub3(box.low, load3(&rows[r].high, lane)));
        lanes |= bits_of(at_most(greater(gap.x, greater(gap.y, gap.z)), zero())) << lane;
    }
    return lanes & live;
}

static YURE_OUTLINE uint32_t list_among_many(const yure_step *step, const boxes *each,
                                             uint32_t bits)
{
    const yure_box whole = box_around(grown(no_boxes(), bits, *each));
    const boxes box = {splat3(whole.low), splat3(whole.high)};
    const uint32_t row_count = yure_rows_for(step->obstacle_count);
    uint32_t count = 0;
    for (uint32_t group = 0; group < yure_rows_for(row_count); ++group)
        for (uint32_t rows = bounds_meeting(step->bounds + row_count, row_count, group, box); rows;
             rows &= rows - 1) {
            const uint32_t r = (uint32_t)yure_slot(group, lowest_bit(rows));
            for (uint32_t lanes = bounds_meeting(step->bounds, step->obstacle_count, r, box); lanes;
                 lanes &= lanes - 1)
                step->near[count++] = &step->obstacles[yure_slot(r, lowest_bit(lanes))];
        }
    return count;
}

// Leaves in the step's `near`, in order, every obstacle within `reach` of a lane's center. Returns
// how many it lists.
YURE_INLINE uint32_t list_near(const yure_step *step, wide3 center, wide reach, uint32_t bits)
{
    if (!has_many_obstacles(step))
        return step->obstacle_count;
    const wide3 half = {reach, reach, reach};
    const boxes each = {sub3(center, half), add3(center, half)};
    return list_among_many(step, &each, bits);
}
