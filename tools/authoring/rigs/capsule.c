// Minimises how deep the points lie and how wide the capsule is, plus the squares by which points
// stick out and obstacles stick in. The descent is Rprop (Riedmiller and Braun, 1993), whose steps
// need no scale.
#include "capsule.h"

#include <math.h>

/// At this weight a point sticks out by about 1/200 of the radius, in the mean over all points.
static const double POINT_WEIGHT = 120, OBSTACLE_WEIGHT = 600;

/// Where a chain lies close, its radius is no margin, so points count for more.
static const double CLOSE_POINT_WEIGHT = 1500;

/// Two capsules must cost less than this share of one.
static const double SPLIT_COST = 0.8;

/// Keeps the caps from running on past the ends of an open tube.
static const double WIDTH_WEIGHT = 0.2;

enum { DESCENT_STEPS = 100, SPLITS_TRIED = 4 };

/// x, y, z and the radius, of each end.
typedef double capsule_numbers[2][4];

typedef struct capsule_problem {
    const dvec3 *points;
    uint32_t count;
    const ball *obstacles;
    uint32_t obstacle_count;
    double scale, point_weight;
} capsule_problem;

/// A point as seen from the nearest place on the axis.
typedef struct sighting {
    double along, gap;
    dvec3 offset;
} sighting;

static sighting sight(const capsule *shape, dvec3 point)
{
    dvec3 axis = dvec3_sub(shape->ends[1], shape->ends[0]);
    dvec3 offset = dvec3_sub(point, shape->ends[0]);
    double squared = dvec3_dot(axis, axis);
    double along = squared > 0 ? fmin(fmax(dvec3_dot(offset, axis) / squared, 0), 1) : 0;
    offset = dvec3_sub(offset, dvec3_scale(axis, along));
    double radius = shape->radii[0] + (shape->radii[1] - shape->radii[0]) * along;
    return (sighting){along, dvec3_length(offset) - radius, offset};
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

static double cost_of(const capsule_problem *problem, const capsule_set *set,
                      capsule_numbers *slopes)
{
    double cost = 0, weight = problem->point_weight / problem->scale;
    for (uint32_t i = 0; i < set->count; ++i)
        cost += own_cost(problem, &set->shapes[i], slopes[i]);
    for (uint32_t i = 0; i < problem->count; ++i) {
        const sighting first = sight(&set->shapes[0], problem->points[i]);
        const sighting second = set->count > 1 ? sight(&set->shapes[1], problem->points[i]) : first;
        const sighting seen = second.gap < first.gap ? second : first;
        cost += (seen.gap < 0 ? -seen.gap : weight * seen.gap * seen.gap) / problem->count;
        add_slope(slopes[second.gap < first.gap], seen,
                  (seen.gap < 0 ? -1 : 2 * weight * seen.gap) / problem->count);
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

/// Leaves the best set that it met, and returns its cost.
static double descend(const capsule_problem *problem, capsule_set *best)
{
    capsule_set set = *best;
    capsule_numbers slopes[2];
    descent states[2] = {0};
    double least = INFINITY;
    for (int step = 0; step < DESCENT_STEPS; ++step) {
        double cost = cost_of(problem, &set, slopes);
        if (cost < least) {
            least = cost;
            *best = set;
        }
        for (uint32_t i = 0; i < set.count; ++i)
            step_down(&set.shapes[i], &states[i], slopes[i], problem->scale);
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
    capsule_set first = {{first_guess(points, count, center, longest_axis(points, count, center))},
                         1};
    capsule_set second = {{first_guess(points, count, center, likely_axis)}, 1};
    const capsule_problem problem = {points, count, NULL, 0, first.shapes->radii[0], POINT_WEIGHT};
    if (problem.scale <= 0)
        return first.shapes[0];
    const capsule best =
        descend(&problem, &first) < descend(&problem, &second) ? first.shapes[0] : second.shapes[0];
    if (dvec3_dot(dvec3_sub(best.ends[1], best.ends[0]), likely_axis) < 0)
        return (capsule){{best.ends[1], best.ends[0]}, {best.radii[1], best.radii[0]}};
    return best;
}

/// Two thinner ones side by side, which lie apart along `way`.
static capsule_set split(const capsule *shape, dvec3 way)
{
    capsule_set set = {{*shape, *shape}, 2};
    for (int i = 0; i < 4; ++i) {
        capsule *half = &set.shapes[i / 2];
        double shift = half->radii[i % 2] * (i / 2 ? 0.25 : -0.25);
        half->ends[i % 2] = dvec3_add(half->ends[i % 2], dvec3_scale(way, shift));
        half->radii[i % 2] *= 0.85;
    }
    return set;
}

capsule_set capsule_give_way(const capsule *shape, const dvec3 *points, uint32_t count,
                             const ball *obstacles, uint32_t obstacle_count, bool may_split)
{
    const capsule_problem problem = {
        points, count, obstacles, obstacle_count, capsule_mean_radius(shape), CLOSE_POINT_WEIGHT};
    capsule_set best = {{*shape}, 1};
    double least = SPLIT_COST * descend(&problem, &best);
    const capsule whole = best.shapes[0];
    dvec3 axis = dvec3_unit(dvec3_sub(whole.ends[1], whole.ends[0]));
    dvec3 across =
        dvec3_unit(dvec3_across(fabs(axis.x) < 0.7 ? (dvec3){1, 0, 0} : (dvec3){0, 1, 0}, axis));
    for (int i = 0; may_split && i < SPLITS_TRIED; ++i) {
        dquat turn = dquat_about(axis, i * 180 * RADIANS_PER_DEGREE / SPLITS_TRIED);
        capsule_set pair = split(&whole, dquat_rotate(turn, across));
        double cost = descend(&problem, &pair);
        if (cost < least) {
            least = cost;
            best = pair;
        }
    }
    return best;
}
