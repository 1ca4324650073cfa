#include "cuts.h"

#include "body.h"

#include <string.h>

enum { MAX_PROBES = 1 << 15, GRID_SLOTS = 2 * MAX_PROBES, MOST_STEPS_ON_A_TRIANGLE = 64 };

/// Probes are this share of the skeleton's size apart, which misses about 1 mm of a leg's depth.
static const double PROBE_SPACING = 1.0 / 80;

/// A point is behind a face within about 25 degrees. Further round, it is past the rim of a sheet.
static const float BEHIND = -0.9F;

/// A point on a garment's triangle.
typedef struct probe {
    uint32_t vertices[3];
    float shares[3];
    int32_t chain;
    float rest_depth;
} probe;

struct cut_gauge {
    posed_skin posed;
    body_trees body;
    int32_t *chain_of_vertex;
    probe *probes;
    uint32_t probe_count;
    vec3s *places; ///< Of the probes.
    mesh_cut *cuts;
};

/// What is needed only while probes are laid.
typedef struct probe_layer {
    int32_t *chain_of_vertex;
    float *sway;     ///< By vertex: its share of swaying bones.
    uint64_t *taken; ///< A hash set of the cubes that have a probe of a chain.
    float spacing;
} probe_layer;

static void weigh_vertices(const skin_mesh *skin, const int32_t *chain_of, const probe_layer *layer)
{
    for (uint32_t vertex = 0; vertex < skin->vertex_count; ++vertex) {
        const skin_weights *weights = &skin->weights[vertex];
        int32_t chain = YURE_NONE;
        for (int i = SKIN_INFLUENCES; i-- > 0;) {
            if (chain_of[weights->bones[i]] != YURE_NONE) {
                chain = chain_of[weights->bones[i]];
                layer->sway[vertex] += weights->shares[i];
            }
        }
        layer->chain_of_vertex[vertex] = layer->sway[vertex] >= 0.5F ? chain : YURE_NONE;
    }
}

static vec3s place_probe(posed_skin *posed, const probe *each)
{
    vec3s place = {{0, 0, 0}};
    for (int i = 0; i < 3; ++i)
        place =
            glms_vec3_muladds(posed_skin_vertex(posed, each->vertices[i]), each->shares[i], place);
    return place;
}

static bool take_cube(const probe_layer *layer, vec3s place, int32_t chain)
{
    uint64_t key = (uint64_t)chain + 1;
    for (int i = 0; i < 3; ++i)
        key = key << 16 |
              (uint16_t)(int32_t)floorf(glm_clamp(place.raw[i] / layer->spacing, -1e9F, 1e9F));
    size_t slot = (size_t)(key * 0x9E3779B97F4A7C15U >> 32) % GRID_SLOTS;
    while (layer->taken[slot] != 0 && layer->taken[slot] != key)
        slot = (slot + 1) % GRID_SLOTS;
    bool is_free = layer->taken[slot] == 0;
    layer->taken[slot] = key;
    return is_free;
}

static void offer_probe(cut_gauge *gauge, const probe_layer *layer, probe offered)
{
    float sway = 0, strongest = -1;
    for (int i = 0; i < 3; ++i) {
        int32_t chain = layer->chain_of_vertex[offered.vertices[i]];
        sway += offered.shares[i] * layer->sway[offered.vertices[i]];
        if (chain != YURE_NONE && offered.shares[i] > strongest) {
            offered.chain = chain;
            strongest = offered.shares[i];
        }
    }
    if (sway >= 0.5F && strongest >= 0 && gauge->probe_count < MAX_PROBES &&
        take_cube(layer, place_probe(&gauge->posed, &offered), offered.chain))
        gauge->probes[gauge->probe_count++] = offered;
}

static void lay_probes(cut_gauge *gauge, const probe_layer *layer)
{
    const skin_mesh *skin = gauge->posed.skin;
    for (uint32_t triangle = 0; triangle < skin->triangle_count; ++triangle) {
        const uint32_t *at = skin->triangles[triangle];
        float longest = 0;
        bool sways = false;
        for (int i = 0; i < 3; ++i) {
            longest = fmaxf(longest, glms_vec3_distance(gauge->posed.rest[at[i]],
                                                        gauge->posed.rest[at[(i + 1) % 3]]));
            sways |= layer->chain_of_vertex[at[i]] != YURE_NONE;
        }
        int steps = 1 + (int)fminf(MOST_STEPS_ON_A_TRIANGLE, 2 * longest / layer->spacing);
        for (int a = 0; sways && a <= steps; ++a) {
            for (int b = 0; a + b <= steps; ++b) {
                float first = (float)a / (float)steps, second = (float)b / (float)steps;
                offer_probe(gauge, layer,
                            (probe){.vertices = {at[0], at[1], at[2]},
                                    .shares = {first, second, 1 - first - second}});
            }
        }
    }
}

static void pose_probes(cut_gauge *gauge)
{
    bounds around = EMPTY_BOUNDS;
    for (uint32_t i = 0; i < gauge->probe_count; ++i) {
        gauge->places[i] = place_probe(&gauge->posed, &gauge->probes[i]);
        bounds_add(&around, gauge->places[i]);
    }
    body_trees_fit(&gauge->body, around);
}

/// Bodies are made of pieces that overlap and have holes, so most ways out decide it.
static bool is_buried(const body_trees *body, vec3s place)
{
    int walls = 0;
    for (int way = 0; way < 6; ++way) {
        vec3s direction = {{0, 0, 0}};
        direction.raw[way / 2] = way % 2 ? 1 : -1;
        walls += body_trees_wall_in(body, place, direction);
    }
    return walls >= 4;
}

static void measure_rest(cut_gauge *gauge)
{
    pose_probes(gauge);
    uint32_t count = 0;
    for (uint32_t i = 0; i < gauge->probe_count; ++i) {
        body_place nearest;
        bool is_near = body_trees_find_nearest(&gauge->body, gauge->places[i], &nearest);
        if (is_near && is_buried(&gauge->body, gauge->places[i]))
            continue;
        gauge->probes[count] = gauge->probes[i];
        gauge->probes[count++].rest_depth =
            is_near && nearest.facing < BEHIND ? nearest.distance : 0;
    }
    gauge->probe_count = count;
}

static bool fill_gauge(cut_gauge *gauge, const int32_t *chain_of, probe_layer *layer,
                       yure_arena *arena)
{
    weigh_vertices(gauge->posed.skin, chain_of, layer);
    if (!body_trees_init(&gauge->body, &gauge->posed, layer->chain_of_vertex, arena))
        return false;
    while (gauge->body.region_count > 0) {
        lay_probes(gauge, layer);
        if (gauge->probe_count < MAX_PROBES || !isfinite(layer->spacing))
            break;
        // A great mass of hair, or a sail, is probed more coarsely rather than in part.
        memset(layer->taken, 0, GRID_SLOTS * sizeof *layer->taken);
        gauge->probe_count = 0;
        layer->spacing *= 2;
    }
    measure_rest(gauge);
    gauge->cuts = yure_arena_array(arena, gauge->probe_count, sizeof *gauge->cuts);
    return !arena->failed;
}

cut_gauge *cut_gauge_create(const skin_mesh *skin, const skeleton_tree *skeleton,
                            const int32_t *chain_of, double metre, yure_arena *arena)
{
    cut_gauge *gauge = yure_arena_array(arena, 1, sizeof *gauge);
    if (!gauge || skin->triangle_count == 0 || !(metre > 0))
        return gauge;
    gauge->probes = yure_arena_array(arena, MAX_PROBES, sizeof *gauge->probes);
    gauge->places = yure_arena_array(arena, MAX_PROBES, sizeof *gauge->places);
    gauge->chain_of_vertex = yure_arena_array(arena, skin->vertex_count, sizeof(int32_t));
    yure_arena scratch = {.allocator = arena->allocator};
    probe_layer layer = {
        gauge->chain_of_vertex,
        yure_arena_array(&scratch, skin->vertex_count, sizeof *layer.sway),
        yure_arena_array(&scratch, GRID_SLOTS, sizeof *layer.taken),
        (float)fmax(SHALLOWEST_CUT, PROBE_SPACING * skeleton->size / metre),
    };
    bool filled = !scratch.failed && posed_skin_init(&gauge->posed, skin, skeleton, metre, arena) &&
                  fill_gauge(gauge, chain_of, &layer, arena);
    yure_arena_release(&scratch);
    return filled ? gauge : NULL;
}

int32_t cut_gauge_chain_of(const cut_gauge *gauge, uint32_t vertex)
{
    return gauge->chain_of_vertex[vertex];
}

bool cut_gauge_watches(const cut_gauge *gauge, int32_t chain)
{
    for (uint32_t i = 0; i < gauge->probe_count; ++i)
        if (gauge->probes[i].chain == chain)
            return true;
    return false;
}

uint32_t cut_gauge_find(cut_gauge *gauge, const world_transform *world, double metre,
                        const mesh_cut **cuts)
{
    *cuts = gauge->cuts;
    if (gauge->probe_count == 0 || !(metre > 0))
        return 0;
    posed_skin_set(&gauge->posed, world, metre);
    pose_probes(gauge);
    uint32_t count = 0;
    for (uint32_t i = 0; i < gauge->probe_count; ++i) {
        vec3s place = gauge->places[i];
        body_place nearest;
        if (!body_trees_find_nearest(&gauge->body, place, &nearest) || nearest.facing > BEHIND)
            continue;
        vec3s outward = glms_vec3_sub(nearest.position, place);
        double depth = nearest.distance - gauge->probes[i].rest_depth;
        if (depth > SHALLOWEST_CUT &&
            body_trees_wall_in(&gauge->body, place, glms_vec3_negate(outward)))
            gauge->cuts[count++] =
                (mesh_cut){dvec3_add(gauge->posed.origin,
                                     dvec3_scale(dvec3_from_floats(nearest.position.raw), metre)),
                           dvec3_unit(dvec3_from_floats(outward.raw)), depth,
                           gauge->probes[i].chain, nearest.node};
    }
    return count;
}
