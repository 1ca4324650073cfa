// The geometry of a chain that others lie over. It is plain C on rows, which compilers vectorise,
// and so the same on every back end.
#include "rig/rig.h"

static void shape_cell(const yure_cell *cell, const vec3s at[4], vec3s across, float hand,
                       yure_cell_row *row, int lane)
{
    const vec3s none = glms_vec3_zero();
    const vec3s center =
        yure_lerp(yure_lerp(at[0], at[1], 0.5F), yure_lerp(at[2], at[3], 0.5F), 0.5F);
    const vec3s down = glms_vec3_sub(glms_vec3_add(at[1], at[2]), glms_vec3_add(at[0], at[3]));
    if (cell->corners[1] != cell->corners[2])
        across = glms_vec3_sub(glms_vec3_add(at[2], at[3]), glms_vec3_add(at[0], at[1]));
    const vec3s normal = yure_unit_or(glms_vec3_cross(down, across), none);
    yure_set_vec3(&row->center, lane, center);
    yure_set_vec3(&row->normal, lane, glms_vec3_scale(normal, hand));
    for (int i = 0; i < 4; ++i) {
        vec3s out = glms_vec3_cross(glms_vec3_sub(at[(i + 1) % 4], at[i]), normal);
        if (yure_is_zero(out)) // The ends of a lone bone, and the top of a fork.
            out = glms_vec3_scale(down, i == 1 ? 1 : -1);
        out = yure_unit_or(out, none);
        yure_set_vec3(&row->edges[i], lane, out);
        row->edge_offsets[i].of[lane] = yure_is_zero(normal)
                                            ? -YURE_MAX_MAGNITUDE
                                            : glms_vec3_dot(out, glms_vec3_sub(at[i], center));
    }
}

void yure_shape_cloth(const yure_cloth *cloth, const yure_quat_row *rotations, vec3s mirror)
{
    for (uint32_t r = 0; r < yure_rows_for(cloth->cell_count); ++r) {
        vec3s low = glms_vec3_broadcast(FLT_MAX);
        vec3s high = glms_vec3_broadcast(-FLT_MAX);
        for (int lane = 0; lane < YURE_LANES; ++lane) {
            const yure_cell *cell = &cloth->cells[yure_slot(r, lane)];
            vec3s at[4];
            for (int i = 0; i < 4; ++i) {
                at[i] = yure_get_vec3(cloth->points, cell->corners[i]);
                low = glms_vec3_minv(low, at[i]);
                high = glms_vec3_maxv(high, at[i]);
            }
            const vec3s across = cell->corners[1] == cell->corners[2]
                                     ? yure_rotate(yure_get_quat(rotations, cell->root),
                                                   glms_vec3_mul(cell->across, mirror))
                                     : cell->across;
            shape_cell(cell, at, across, mirror.x * mirror.y * mirror.z, &cloth->rows[r], lane);
        }
        yure_cell_row *group = &cloth->rows[r - r % YURE_LANES];
        const vec3s half = glms_vec3_scale(glms_vec3_sub(high, low), 0.5F);
        yure_set_vec3(&group->box_middles, (int)(r % YURE_LANES), glms_vec3_add(low, half));
        yure_set_vec3(&group->box_halves, (int)(r % YURE_LANES), half);
    }
}

YURE_INLINE float along(const yure_vec3_row *way, int lane, float x, float y, float z)
{
    return way->x[lane] * x + way->y[lane] * y + way->z[lane] * z;
}

YURE_INLINE float past_edge(const yure_cell_row *row, int edge, int lane, float x, float y, float z)
{
    return along(&row->edges[edge], lane, x, y, z) - row->edge_offsets[edge].of[lane];
}

YURE_INLINE float greater(float a, float b)
{
    return a > b ? a : b;
}

// Of a number's positive part, without a branch.
YURE_INLINE float twice_positive(float x)
{
    return x + fabsf(x);
}

// The square of the way past a cell's edges counts double. Beside a shared edge, two cells are
// equally near, and this chooses the one that the point is more squarely over.
static yure_float_row squared_distances(const yure_cell_row *row, vec3s point)
{
    yure_float_row squared;
    for (int lane = 0; lane < YURE_LANES; ++lane) {
        const float x = point.x - row->center.x[lane];
        const float y = point.y - row->center.y[lane];
        const float z = point.z - row->center.z[lane];
        const float height = along(&row->normal, lane, x, y, z);
        const float side =
            greater(past_edge(row, 0, lane, x, y, z), past_edge(row, 2, lane, x, y, z));
        const float end =
            greater(past_edge(row, 1, lane, x, y, z), past_edge(row, 3, lane, x, y, z));
        const float sideways = twice_positive(side);
        const float endways = twice_positive(end);
        squared.of[lane] = height * height + (sideways * sideways + endways * endways) * 0.5F;
    }
    return squared;
}

// From 0 at one edge of a cell to 1 at the opposite one.
static float share_between(float past_first, float past_second)
{
    const float first = greater(-past_first, 0);
    return first / greater(first + greater(-past_second, 0), FLT_MIN);
}

static yure_float_row squared_to_boxes(const yure_cell_row *group, vec3s point)
{
    yure_float_row squared;
    for (int lane = 0; lane < YURE_LANES; ++lane) {
        const float x =
            twice_positive(fabsf(point.x - group->box_middles.x[lane]) - group->box_halves.x[lane]);
        const float y =
            twice_positive(fabsf(point.y - group->box_middles.y[lane]) - group->box_halves.y[lane]);
        const float z =
            twice_positive(fabsf(point.z - group->box_middles.z[lane]) - group->box_halves.z[lane]);
        squared.of[lane] = (x * x + y * y + z * z) * 0.25F;
    }
    return squared;
}

// The lane of the least of the first `count`, if that is below `limit`; or else YURE_NONE.
YURE_INLINE int least_lane(const yure_float_row *values, int count, float limit)
{
    int least = YURE_NONE;
    YURE_UNROLL
    for (int lane = 0; lane < count; ++lane)
        if (values->of[lane] < limit) {
            limit = values->of[lane];
            least = lane;
        }
    return least;
}

// Rows are tried from the nearest box outwards, which spares most of them.
static int32_t nearest_cell(const yure_cloth *cloth, vec3s point, float reach)
{
    const uint32_t rows = yure_rows_for(cloth->cell_count);
    int32_t nearest = YURE_NONE;
    float least = reach * reach;
    for (uint32_t first = 0; first < rows; first += YURE_LANES) {
        const int count = rows - first < YURE_LANES ? (int)(rows - first) : YURE_LANES;
        yure_float_row boxes = squared_to_boxes(&cloth->rows[first], point);
        for (int box = least_lane(&boxes, count, least); box != YURE_NONE;
             box = least_lane(&boxes, count, least)) {
            const uint32_t r = first + (uint32_t)box;
            const yure_float_row cells = squared_distances(&cloth->rows[r], point);
            const int lane = least_lane(&cells, YURE_LANES, least);
            boxes.of[box] = FLT_MAX;
            if (lane != YURE_NONE) {
                nearest = yure_slot(r, lane);
                least = cells.of[lane];
            }
        }
    }
    return nearest;
}

yure_cover yure_find_cover(const yure_cloth *cloth, vec3s point, float reach)
{
    const int32_t nearest = nearest_cell(cloth, point, reach);
    if (nearest == YURE_NONE)
        return (yure_cover){0};

    const yure_cell_row *row = &cloth->rows[yure_row_of(nearest)];
    const int lane = yure_lane_of(nearest);
    const vec3s offset = glms_vec3_sub(point, yure_get_vec3(&row->center, lane));
    float past[4];
    for (int i = 0; i < 4; ++i)
        past[i] = past_edge(row, i, lane, offset.x, offset.y, offset.z);
    yure_cover cover = {.cell = &cloth->cells[nearest],
                        .across = share_between(past[0], past[2]),
                        .down = share_between(past[3], past[1]),
                        .normal = yure_get_vec3(&row->normal, lane),
                        .beside = greater(greater(past[0], past[1]), greater(past[2], past[3]))};
    cover.height =
        glms_vec3_dot(cover.normal, glms_vec3_sub(point, yure_cover_point(&cover, cloth->points)));
    return cover;
}

vec3s yure_cover_point(const yure_cover *cover, const yure_vec3_row *points)
{
    const int32_t *at = cover->cell->corners;
    return yure_lerp(
        yure_lerp(yure_get_vec3(points, at[0]), yure_get_vec3(points, at[1]), cover->down),
        yure_lerp(yure_get_vec3(points, at[3]), yure_get_vec3(points, at[2]), cover->down),
        cover->across);
}

float yure_cover_radii(const yure_cover *cover, const yure_tuned_row *tuned, int32_t slot)
{
    const int32_t corner = cover->cell->corners[1];
    return tuned[yure_row_of(corner)].radius.of[yure_lane_of(corner)] +
           tuned[yure_row_of(slot)].radius.of[yure_lane_of(slot)];
}

float yure_cover_clearance(const yure_cover *cover, float margin)
{
    const float slope = 2;
    return cover->height + slope * greater(cover->beside - margin, 0);
}
