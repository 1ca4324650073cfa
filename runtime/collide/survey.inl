// How fast particles and obstacles close in on each other.

// A particle's way through a step.
typedef struct journey {
    wide3 end, travel;
    wide length; // of the travel
    wide radius;
    wide span;   // that its bones and links reach
    wide margin; // how near an obstacle must come to matter
} journey;

// `size` scales the span.
YURE_INLINE journey journey_of(const yure_step *step, float size, size_t r, int lane)
{
    journey way = {.end = load3(&step->next[r], lane),
                   .radius = load1(&step->tuned[r].radius, lane),
                   .span = mul(load1(&step->rig->extras[r].span, lane), splat(size))};
    way.travel = sub3(way.end, load3(&step->now[r], lane));
    way.length = root(norm2(way.travel));
    way.margin =
        add(add(mul(way.radius, splat(1.25F)), splat(step->shortest)), add(way.span, way.span));
    return way;
}

// No measure below looks farther for an obstacle than this many times its travel.
static const float SWEEPS_NEAR = 2;

// Each gives the squared travel against the obstacle, in the thickness that the particle must not
// skip or as a length; or -1 where the obstacle does not matter.

YURE_INLINE wide travel_against_round(const yure_obstacle *obstacle, const journey *way,
                                      yure_survey kind, bool only_crossings)
{
    const bool has_span = has_traits(obstacle, YURE_ROUND | YURE_SPANS);
    wide along;
    const wide3 offset = from_core(obstacle, has_span, way->end, &along);
    wide3 travel = sub3(way->travel, splat3(obstacle->travel));
    if (has_span)
        travel = sub3(travel, scale3(splat3(obstacle->axis_travel), along));
    const wide squared = norm2(travel);
    const wide radius = radius_along(obstacle, along, has_span && obstacle->tapers);
    const wide measure = kind == YURE_SURVEY_LENGTH
                             ? squared
                             : over(squared, guarded(square(add(radius, way->radius))));
    // A particle that ends further from the core than its travel and its bone cannot have crossed.
    const wide reach_squared =
        only_crossings
            ? add(add(squared, squared), square(way->span))
            : square(add(add(way->margin, way->length), splat(obstacle->widest + obstacle->sweep)));
    return choose(at_most(norm2(offset), reach_squared), measure, splat(-1));
}

// A half-space cannot be skipped.
static float thickness_of(const yure_solid *solid)
{
    if (yure_form_is(solid->form, YURE_ROUND))
        return glm_min(solid->radius, solid->radius_to);
    if (yure_form_is(solid->form, YURE_EDGED))
        return glms_vec3_min(solid->axis);
    return yure_form_is(solid->form, YURE_BOUNDED)
               ? glm_min(solid->radius, solid->radius_to) * (1 - glms_vec3_max(solid->squash))
               : YURE_MAX_MAGNITUDE;
}

// Near an edge, the nearest way out of a box is not the way in. So a bone's centre line must hardly
// enter one, and only these shares of the two thicknesses count against a crossing.
static const float BOX_SHARE = 0.1F;
static const float RADIUS_SHARE_AT_BOX = 0.7F;

// The part of a swinging capsule that ends nearest a particle is not the part that passed it, so
// its faster end counts.
static wide squared_travel(const yure_obstacle *obstacle, const journey *way)
{
    if (!obstacle->swings)
        return norm2(sub3(way->travel, surface_travel(obstacle, way->end, true)));
    const wide3 against_origin = sub3(way->travel, splat3(obstacle->travel));
    return greater(norm2(against_origin),
                   norm2(sub3(against_origin, splat3(obstacle->axis_travel))));
}

static YURE_OUTLINE wide travel_against_other(const yure_obstacle *obstacle, const journey *way,
                                              yure_survey kind, bool only_crossings)
{
    const wide squared = squared_travel(obstacle, way);
    const bool is_wary = only_crossings && has_traits(obstacle, YURE_EDGED);
    const wide thickness = add(splat(thickness_of(&obstacle->solid) * (is_wary ? BOX_SHARE : 1)),
                               mul(way->radius, splat(is_wary ? RADIUS_SHARE_AT_BOX : 1)));
    return choose(at_most(probe(obstacle, way->end).distance, add(way->margin, root(squared))),
                  kind == YURE_SURVEY_LENGTH ? squared : over(squared, guarded(square(thickness))),
                  splat(-1));
}

// Only for the lanes of `bits`.
YURE_INLINE wide greatest_travel(const yure_step *step, const journey *way, yure_survey kind,
                                 bool only_crossings, size_t r, int lane, uint32_t bits)
{
    const uint32_t count =
        step->rig->rows[r].collides
            ? list_near(step, way->end, add(way->margin, add(way->length, way->length)), bits)
            : 0;
    wide most = splat(-1);
    for (uint32_t i = 0; i < count; ++i) {
        const yure_obstacle *obstacle = step->near[i];
        uint32_t met = obstacle->meets ? bits & pack_of(obstacle->meets[r], lane) : bits;
        if (only_crossings && obstacle->wearers) // A garment knows its side of its limbs.
            met &= ~pack_of(obstacle->wearers[r], lane);
        if (!met)
            continue;
        wide measure;
        if (YURE_RARELY(!has_traits(obstacle, YURE_ROUND) || obstacle->swings)) {
            const journey copy = *way;
            measure = travel_against_other(obstacle, &copy, kind, only_crossings);
        } else {
            measure = travel_against_round(obstacle, way, kind, only_crossings);
        }
        if (met != bits)
            measure = choose(mask_of(met), measure, most);
        most = greater(measure, most);
    }
    return most;
}

// For each particle, its greatest squared travel from `now` to `next` against an obstacle that it
// or its bones and links may reach. It is negative when none is near.
static void survey(const yure_step *step, yure_survey kind, yure_float_row *travel)
{
    const float size = step->rig->rules.swept || kind == YURE_SURVEY_LENGTH ? step->size : 0;
    bound_obstacles(step, SWEEPS_NEAR);
    for (size_t r = 0; r < step->rig->state_rows; ++r)
        FOR_EACH_PACK (lane, step->active[r]) {
            const journey way = journey_of(step, size, r, lane);
            store1(
                &travel[r], lane,
                greatest_travel(step, &way, kind, false, r, lane, pack_of(step->active[r], lane)));
        }
}

// The lanes of a row whose parent is among these.
YURE_INLINE uint32_t children_of(const uint8_t *lanes, const yure_row *row)
{
    if (row->parent.row != YURE_NONE)
        return lanes[row->parent.row];
    uint32_t children = 0;
    FOR_EACH_BIT (lane, row->live)
        children |= (uint32_t)yure_has_slot(lanes, row->parent.slots[lane]) << lane;
    return children;
}

// The same in summed radii, but 0 where the particle travels less than `slow` of them, or cannot
// have taken anything across a core. Marks the rest as hurried, with all above and below them, and
// returns whether there are any.
static bool survey_crossings(const yure_step *step, float slow, yure_float_row *travel,
                             uint8_t *hurried)
{
    const yure_rig *rig = step->rig;
    float spare = FLT_MAX;   // the travel that is slow for a particle of no radius
    float per_radius = slow; // and what its radius adds
    for (uint32_t i = 0; i < step->obstacle_count; ++i) {
        const yure_obstacle *obstacle = &step->obstacles[i];
        float allowed = slow * thickness_of(&obstacle->solid);
        if (has_traits(obstacle, YURE_EDGED)) {
            allowed = allowed * BOX_SHARE - glms_vec3_norm(obstacle->spin) * obstacle->widest;
            per_radius = slow * RADIUS_SHARE_AT_BOX;
        }
        spare = glm_min(spare, allowed - obstacle->sweep);
    }
    bound_obstacles(step, SWEEPS_NEAR);
    uint32_t any = 0;
    for (size_t r = 0; r < rig->state_rows; ++r) {
        const bool hangs = r >= rig->root_rows && r < rig->tree_rows;
        uint32_t lanes = any && hangs ? children_of(hurried, &rig->rows[r]) : 0;
        FOR_EACH_PACK (lane, step->active[r]) {
            const wide3 stride = sub3(load3(&step->next[r], lane), load3(&step->now[r], lane));
            const wide allowed =
                add(mul(load1(&step->tuned[r].radius, lane), splat(per_radius)), splat(spare));
            uint32_t fast = pack_of(step->active[r], lane) &
                            bits_of(below(mul(allowed, absolute(allowed)), norm2(stride)));
            wide most = zero();
            if (fast) {
                const journey way = journey_of(step, step->size, r, lane);
                most = greatest_travel(step, &way, YURE_SURVEY_RADII, true, r, lane, fast);
                fast &= bits_of(below(splat(slow * slow), most));
                most = zero_unless(mask_of(fast), most);
            }
            store1(&travel[r], lane, most);
            lanes |= fast << lane;
        }
        hurried[r] = (uint8_t)lanes;
        any |= lanes;
    }
    // A parent that sank through the parts would have its child lifted too far.
    for (size_t r = any ? rig->tree_rows : 0; r-- > rig->root_rows;)
        FOR_EACH_BIT (lane, hurried[r])
            yure_add_slot(hurried, rig->rows[r].parent.slots[lane]);
    return any != 0;
}
