// Minimises how deep the points lie and how wide the capsule is, plus the squares by which points
// stick out and obstacles stick in. The descent is Rprop (Riedmiller and Braun, 1993), whose steps
// need no scale.
#include "capsule.h"

#include <math.h>

/// At this weight about a tenth of the points stick out, by a few hundredths of the radius.
static const double POINT_WEIGHT = 200, OBSTACLE_WEIGHT = 600;

/// Where a chain lies close, its radius is no margin, so points count for more.
static const double CLOSE_POINT_WEIGHT = 1500;

/// Past this share of the radius, a point pulls no harder. It may be one that cannot be covered.
static const double STRAY = 0.03;

/// Keeps the caps from running on past the ends of an open tube.
static const double WIDTH_WEIGHT = 0.2;

enum { DESCENT_STEPS = 200, STEPS_BETWEEN_TRIMS = 10 };

/// x, y, z and the radius, of each end.
typedef double capsule_numbers[2][4];

typedef struct capsule_problem {
    const dvec3 *points;
    uint32_t count;
    const ball *obstacles;
    uint32_t obstacle_count;
    double scale, point_weight;
} capsule_problem;

/// A point as seen from the nearest of the balls along the axis, which are the runtime's capsule.
typedef struct sighting {
    double along, gap;
    dvec3 offset;
} sighting;

static sighting sight(const capsule *shape, dvec3 point)
{
    dvec3 axis = dvec3_sub(shape->ends[1], shape->ends[0]);
    dvec3 offset = dvec3_sub(point, shape->ends[0]);
    double square = dvec3_dot(axis, axis), growth = shape->radii[1] - shape->radii[0];
    double along = growth > 0; // If one end's ball holds the other's.
    if (square > growth * growth) {
        double beside = dvec3_length(dvec3_cross(offset, axis));
        along = dvec3_dot(offset, axis) + beside * growth / sqrt(square - growth * growth);
        along = fmin(fmax(along / square, 0), 1);
    }
    offset = dvec3_sub(offset, dvec3_scale(axis, along));
    return (sighting){along, dvec3_length(offset) - (shape->radii[0] + growth * along), offset};
}

double capsule_gap(const capsule *shape, dvec3 point)
{
    return sight(shape, point).gap;
}

dvec3 capsule_middle(const capsule *shape)
{
    return dvec3_lerp(shape->ends[0], shape->ends[1], 0.5);
}

double capsule_mean_radius(const capsule *shape)
{
    return (shape->radii[0] + shape->radii[1]) / 2;
}

/// Adds the slope of a cost that grows with a point's gap at the rate `weight`.
static void add_slope(capsule_numbers slope, sighting seen, double weight)
{
    dvec3 outward = dvec3_unit(seen.offset);
    for (int end = 0; end < 2; ++end) {
        double share = weight * (end ? seen.along : 1 - seen.along);
        slope[end][0] -= share * outward.x;
        slope[end][1] -= share * outward.y;
        slope[end][2] -= share * outward.z;
        slope[end][3] -= share;
    }
}

/// The cost of its width, and of the obstacles in it.
static double own_cost(const capsule_problem *problem, const capsule *shape, capsule_numbers slope)
{
    dvec3 axis = dvec3_sub(shape->ends[1], shape->ends[0]);
    double cost = WIDTH_WEIGHT * (capsule_mean_radius(shape) + dvec3_length(axis) / 4);
    for (int end = 0; end < 2; ++end) {
        dvec3 pull = dvec3_scale(dvec3_unit(axis), WIDTH_WEIGHT / (end ? 4 : -4));
        slope[end][0] = pull.x;
        slope[end][1] = pull.y;
        slope[end][2] = pull.z;
        slope[end][3] = WIDTH_WEIGHT / 2;
    }
    for (uint32_t i = 0; i < problem->obstacle_count; ++i) {
        sighting seen = sight(shape, problem->obstacles[i].center);
        double depth = problem->obstacles[i].radius - seen.gap;
        if (depth <= 0)
            continue;
        cost += OBSTACLE_WEIGHT / problem->scale * depth * depth;
        add_slope(slope, seen, -2 * OBSTACLE_WEIGHT / problem->scale * depth);
    }
    return cost;
}

static double cost_of(const capsule_problem *problem, const capsule *shape, capsule_numbers slope)
{
    double cost = own_cost(problem, shape, slope), weight = problem->point_weight / problem->scale;
    for (uint32_t i = 0; i < problem->count; ++i) {
        const sighting seen = sight(shape, problem->points[i]);
        double pull = fmin(seen.gap, STRAY * problem->scale);
        cost += (seen.gap < 0 ? -seen.gap : weight * pull * (2 * seen.gap - pull)) / problem->count;
        add_slope(slope, seen, (seen.gap < 0 ? -1 : 2 * weight * pull) / problem->count);
    }
    return cost;
}

/// Each number keeps its own stride, which grows until the slope turns.
typedef struct descent {
    capsule_numbers last_slope, stride;
} descent;

static void step_down(capsule *shape, descent *state, capsule_numbers slope, double scale)
{
    for (int end = 0; end < 2; ++end) {
        double move[4], *stride = state->stride[end], *last = state->last_slope[end];
        for (int i = 0; i < 4; ++i) {
            bool overshot = slope[end][i] * last[i] < 0;
            stride[i] = stride[i] == 0 ? 0.02 : fmin(stride[i] * (overshot ? 0.5 : 1.2), 0.1);
            last[i] = overshot ? 0 : slope[end][i];
            move[i] = last[i] == 0 ? 0 : -copysign(stride[i] * scale, last[i]);
        }
        shape->ends[end] = dvec3_add(shape->ends[end], (dvec3){move[0], move[1], move[2]});
        shape->radii[end] = fmax(shape->radii[end] + move[3], 0.2 * scale);
    }
}

/// An end that lies within the other's ball adds nothing, but would count in the mean radius.
static capsule without_buried_end(capsule shape)
{
    const int big = shape.radii[1] > shape.radii[0];
    if (dvec3_distance(shape.ends[0], shape.ends[1]) > shape.radii[big] - shape.radii[!big])
        return shape;
    return (capsule){{shape.ends[big], shape.ends[big]}, {shape.radii[big], shape.radii[big]}};
}

/// Cuts off what runs on past the last point at either end. The descent cannot: an end would have
/// to slide along the cone, with all its numbers in step.
static capsule trimmed(const capsule_problem *problem, capsule shape)
{
    double range[2] = {1, 0};
    for (uint32_t i = 0; i < problem->count; ++i) {
        const double along = sight(&shape, problem->points[i]).along;
        range[0] = fmin(range[0], along);
        range[1] = fmax(range[1], along);
    }
    const capsule whole = shape;
    for (int end = 0; end < 2; ++end) {
        shape.ends[end] = dvec3_lerp(whole.ends[0], whole.ends[1], range[end]);
        shape.radii[end] = whole.radii[0] + (whole.radii[1] - whole.radii[0]) * range[end];
    }
    return shape;
}

/// Leaves the best shape that it met, and returns its cost.
static double descend(const capsule_problem *problem, capsule *best)
{
    capsule shape = *best;
    capsule_numbers slope;
    descent state = {0};
    double least = INFINITY;
    for (int step = 0; step < DESCENT_STEPS; ++step) {
        double cost = cost_of(problem, &shape, slope);
        if (cost < least) {
            least = cost;
            *best = without_buried_end(shape);
        }
        step_down(&shape, &state, slope, problem->scale);
        if (step % STEPS_BETWEEN_TRIMS == 0)
            shape = trimmed(problem, shape);
    }
    return least;
}

static dvec3 longest_axis(const dvec3 *points, uint32_t count, dvec3 center)
{
    dvec3 axis = {0.5, 0.6, 0.7};
    for (int round = 0; round < 12; ++round) {
        dvec3 sum = {0, 0, 0};
        for (uint32_t i = 0; i < count; ++i) {
            dvec3 offset = dvec3_sub(points[i], center);
            sum = dvec3_add(sum, dvec3_scale(offset, dvec3_dot(offset, axis)));
        }
        axis = dvec3_unit(sum);
    }
    return axis;
}

static capsule first_guess(const dvec3 *points, uint32_t count, dvec3 center, dvec3 axis)
{
    double low = 0, high = 0, radius = 0;
    for (uint32_t i = 0; i < count; ++i) {
        dvec3 offset = dvec3_sub(points[i], center);
        low = fmin(low, dvec3_dot(offset, axis));
        high = fmax(high, dvec3_dot(offset, axis));
        radius += dvec3_length(dvec3_across(offset, axis)) / count;
    }
    return (capsule){{dvec3_add(center, dvec3_scale(axis, fmin(low + radius / 2, low / 4))),
                      dvec3_add(center, dvec3_scale(axis, fmax(high - radius / 2, high / 4)))},
                     {radius, radius}};
}

capsule capsule_around(const dvec3 *points, uint32_t count, dvec3 likely_axis)
{
    dvec3 center = {0, 0, 0};
    for (uint32_t i = 0; i < count; ++i)
        center = dvec3_add(center, dvec3_scale(points[i], 1.0 / count));
    capsule first = first_guess(points, count, center, longest_axis(points, count, center));
    capsule second = first_guess(points, count, center, likely_axis);
    const capsule_problem problem = {points, count, NULL, 0, first.radii[0], POINT_WEIGHT};
    if (problem.scale <= 0)
        return first;
    const capsule best = descend(&problem, &first) < descend(&problem, &second) ? first : second;
    if (dvec3_dot(dvec3_sub(best.ends[1], best.ends[0]), likely_axis) < 0)
        return (capsule){{best.ends[1], best.ends[0]}, {best.radii[1], best.radii[0]}};
    return best;
}

void capsule_give_way(capsule *shape, const dvec3 *points, uint32_t count, const ball *obstacles,
                      uint32_t obstacle_count)
{
    const capsule_problem problem = {
        points, count, obstacles, obstacle_count, capsule_mean_radius(shape), CLOSE_POINT_WEIGHT};
    descend(&problem, shape);
}
