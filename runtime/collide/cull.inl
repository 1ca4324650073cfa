// Finds which colliders matter.

// Grows the box around the active particles' spheres.
static void enclose(const yure_step *step, const yure_vec3_row *points, yure_box *box)
{
    wide3 low = splat3(box->low);
    wide3 high = splat3(box->high);
    wide widest = zero();
    for (uint32_t r = step->rig->root_rows; r < step->rig->state_rows; ++r)
        FOR_EACH_PACK (lane, step->active[r]) {
            const uint32_t bits = pack_of(step->active[r], lane);
            const wide3 point = load3(&points[r], lane);
            const wide radius = load1(&step->tuned[r].radius, lane);
            if (bits == WHOLE_PACK) {
                low = lesser3(point, low);
                high = greater3(point, high);
                widest = greater(radius, widest);
            } else {
                low = choose3(mask_of(bits), lesser3(point, low), low);
                high = choose3(mask_of(bits), greater3(point, high), high);
                widest = greater(zero_unless(mask_of(bits), radius), widest);
            }
        }
    yure_vec3_row lows;
    yure_vec3_row highs;
    yure_float_row radii;
    store3(&lows, 0, low);
    store3(&highs, 0, high);
    store1(&radii, 0, widest);
    for (int lane = 0; lane < WIDTH; ++lane) {
        box->low = glms_vec3_minv(box->low, yure_get_vec3(&lows, lane));
        box->high = glms_vec3_maxv(box->high, yure_get_vec3(&highs, lane));
        box->margin = glm_max(box->margin, radii.of[lane]);
    }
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

// Starts a clearing or a survey. A box grows by `sweeps` of its obstacle's travel.
static void bound_obstacles(const yure_step *step, float sweeps)
{
    for (uint32_t i = 0; i < step->obstacle_count; ++i)
        step->near[i] = &step->obstacles[i];
    if (step->obstacle_count <= YURE_LANES)
        return;
    for (int32_t i = 0; i < yure_slot(yure_rows_for(step->obstacle_count), 0); ++i) {
        vec3s low = glms_vec3_fill(FLT_MAX);
        vec3s high = glms_vec3_fill(-FLT_MAX);
        if (i < (int32_t)step->obstacle_count) {
            const yure_obstacle *obstacle = &step->obstacles[i];
            const vec3s start = obstacle->solid.origin;
            const vec3s end = has_traits(obstacle, YURE_SPANS)
                                  ? glms_vec3_add(start, obstacle->solid.axis)
                                  : start;
            // The others' tests may answer from any distance.
            const float reach = has_traits(obstacle, YURE_ROUND) ||
                                        (has_traits(obstacle, YURE_EDGED) && sweeps == 0)
                                    ? obstacle->widest + (sweeps > 0 ? sweeps * obstacle->sweep : 0)
                                    : FLT_MAX / 2;
            low = glms_vec3_subs(glms_vec3_minv(start, end), reach);
            high = glms_vec3_adds(glms_vec3_maxv(start, end), reach);
        }
        yure_set_vec3(&step->bounds[yure_row_of(i)].low, yure_lane_of(i), low);
        yure_set_vec3(&step->bounds[yure_row_of(i)].high, yure_lane_of(i), high);
    }
}

static YURE_OUTLINE uint32_t list_among_many(const yure_step *step, const wide3 *center,
                                             const wide *reach, uint32_t bits)
{
    yure_vec3_row centers;
    yure_float_row reaches;
    vec3s low = glms_vec3_fill(FLT_MAX);
    vec3s high = glms_vec3_fill(-FLT_MAX);
    store3(&centers, 0, *center);
    store1(&reaches, 0, *reach);
    FOR_EACH_BIT (lane, bits) {
        low = glms_vec3_minv(glms_vec3_subs(yure_get_vec3(&centers, lane), reaches.of[lane]), low);
        high =
            glms_vec3_maxv(glms_vec3_adds(yure_get_vec3(&centers, lane), reaches.of[lane]), high);
    }
    uint32_t count = 0;
    for (uint32_t r = 0; r < yure_rows_for(step->obstacle_count); ++r)
        FOR_EACH_PACK (lane, YURE_ALL_LANES) {
            const wide3 gap = greater3(sub3(load3(&step->bounds[r].low, lane), splat3(high)),
                                       sub3(splat3(low), load3(&step->bounds[r].high, lane)));
            for (uint32_t left = bits_of(at_most(greater(gap.x, greater(gap.y, gap.z)), zero()));
                 left; left &= left - 1)
                if ((uint32_t)yure_slot(r, lane + lowest_bit(left)) < step->obstacle_count)
                    step->near[count++] = &step->obstacles[yure_slot(r, lane + lowest_bit(left))];
        }
    return count;
}

// Leaves in the step's `near`, in order, every obstacle within `reach` of a lane's center. Returns
// how many it lists. For a row of them or fewer, culling costs more than it saves.
YURE_INLINE uint32_t list_near(const yure_step *step, wide3 center, wide reach, uint32_t bits)
{
    return step->obstacle_count <= YURE_LANES ? step->obstacle_count
                                              : list_among_many(step, &center, &reach, bits);
}
