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
