// Finds which colliders matter, and how fast they close in.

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
        const wide_mask is_capsule = has_form(to, lane, YURE_FORM_CAPSULE);
        wide3 low = load3(&to->origin, lane);
        wide3 high = low;
        wide radius = zero();
        for (const yure_solid_row *row = from;; row = to) {
            const wide3 origin = load3(&row->origin, lane);
            const wide3 end = choose3(is_capsule, add3(origin, load3(&row->axis, lane)), origin);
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
        const wide form = load1(&to->form, lane);
        const wide_mask unbounded = at_most(splat(YURE_FORM_PLANE), form);
        lanes |= bits_of(both(below(splat(YURE_FORM_NONE), form), either(near, unbounded))) << lane;
    }
    return lanes;
}

// The thickness that a particle must not skip in one stride. Half-spaces cannot be skipped.
YURE_INLINE wide thickness_of(const yure_obstacle *obstacle, wide3 point, wide radius)
{
    if (is_round(obstacle))
        return add(nearest_ball(obstacle, point).radius, radius);
    const bool is_box = obstacle->solid.form == YURE_FORM_BOX;
    return add(splat(is_box ? glms_vec3_min(obstacle->solid.axis) : YURE_MAX_MAGNITUDE), radius);
}

// For each particle, its greatest travel from `now` to `next` against an obstacle that it or its
// bones and links may reach, in summed radii or as a length. It is negative when none is near.
static void survey(const yure_step *step, bool per_radius, yure_float_row *travel)
{
    const yure_rig *rig = step->rig;
    const float reach = rig->rules.swept || !per_radius ? 2 * step->size : 0;
    for (uint32_t r = 0; r < rig->state_rows; ++r)
        FOR_EACH_PACK (lane, step->active[r]) {
            const wide3 point = load3(&step->next[r], lane);
            const wide3 own = sub3(point, load3(&step->now[r], lane));
            const wide radius = load1(&step->tuned[r].radius, lane);
            const wide margin = add(mul(radius, splat(1.25F)),
                                    mul(load1(&rig->extras[r].span, lane), splat(reach)));
            wide most = splat(-1);
            for (uint32_t i = 0; i < step->obstacle_count && rig->rows[r].collides; ++i) {
                const yure_obstacle *obstacle = &step->obstacles[i];
                const wide length =
                    root(norm2(sub3(own, surface_travel(obstacle, point, !is_round(obstacle)))));
                const wide swing =
                    splat(is_round(obstacle) ? glms_vec3_norm(obstacle->axis_travel) : 0);
                const wide clearance =
                    sub(probe(obstacle, point).distance, add(margin, splat(step->shortest)));
                const wide_mask near =
                    both(at_most(clearance, add(length, swing)),
                         mask_of(pack_of(lanes_meeting(step, obstacle, r), lane)));
                const wide scale = per_radius ? greater(thickness_of(obstacle, point, radius),
                                                        splat(step->shortest))
                                              : one();
                most = choose(near, greater(over(length, scale), most), most);
            }
            store1(&travel[r], lane, most);
        }
}
