// Two strands are one cloth as far down as the mesh's edges run between them. A family of strands
// with no mesh, or with a pleat or a plate each, is one cloth in its order around the body.
#include "authoring/humanoid.h"
#include "authoring/unique_names.h"
#include "ring.h"
#include "starter_parts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// A seam that ends above this share of the cloth's length is a slit.
static const double WHOLE_SEAM = 0.75;

/// A garment's roots lie at one level, within this share of the height.
static const double LEVEL_SLACK = 0.04;

/// The cosine within which lone bones must point alike, since a chain has one `tip_axis`.
static const double ONE_TIP_AXIS = 0.9;

enum { FEWEST_WITHOUT_SEAMS = 3 };

typedef struct seam {
    int32_t strands[2];
    float depth; ///< How far down both it runs.
    uint32_t edges;
} seam;

/// By strand.
typedef struct panel {
    double hem; ///< How far down its cloth goes.
    int32_t neighbours[2];
    uint32_t neighbour_count;
    int32_t garment; ///< Another strand of its garment, on the way to the first.
    bool has_seam, is_closed, is_listed;
} panel;

typedef struct tailor {
    starter_work *work;
    panel *panels;
    seam *seams; ///< One for each ordered pair of strands, and then only those that exist.
    size_t seam_count;
    yure_link_def *links;
} tailor;

/// Where a vertex lies on the strand that moves it most.
typedef struct stitch {
    int32_t strand;
    float depth;
} stitch;

static stitch locate(const starter_work *work, uint32_t vertex)
{
    const figure_study *study = work->study;
    const skin_weights *weights = &study->skin.weights[vertex];
    for (int i = 0; i < SKIN_INFLUENCES; ++i) {
        int32_t node = weights->bones[i], strand = work->strand_of[node];
        if (strand == YURE_NONE)
            continue;
        dvec3 offset = dvec3_sub(study->skin.positions[vertex], study_place(study, node));
        double depth = work->arcs[node] + dvec3_dot(offset, study_direction(study, node));
        chain_form form = work->strands[strand].kind.form;
        bool is_flat = form == FORM_CLOTH || form == FORM_HAIR || form == FORM_STRAP;
        return (stitch){is_flat ? strand : YURE_NONE, (float)depth};
    }
    return (stitch){YURE_NONE, 0};
}

static int by_strength(const void *left, const void *right)
{
    const seam *a = left, *b = right;
    if (a->edges != b->edges)
        return a->edges > b->edges ? -1 : 1;
    return a->strands[0] != b->strands[0] ? a->strands[0] - b->strands[0]
                                          : a->strands[1] - b->strands[1];
}

static void find_seams(tailor *shop, stitch *stitches)
{
    const skin_mesh *skin = &shop->work->study->skin;
    size_t count = shop->work->strand_count;
    for (uint32_t vertex = 0; vertex < skin->vertex_count; ++vertex) {
        stitch at = stitches[vertex] = locate(shop->work, vertex);
        if (at.strand != YURE_NONE)
            shop->panels[at.strand].hem = fmax(shop->panels[at.strand].hem, at.depth);
    }
    for (size_t i = 0; i < 3 * (size_t)skin->triangle_count; ++i) {
        const uint32_t *corners = skin->triangles[i / 3];
        stitch a = stitches[corners[i % 3]], b = stitches[corners[(i + 1) % 3]];
        int32_t low = a.strand < b.strand ? a.strand : b.strand, high = a.strand + b.strand - low;
        if (low == YURE_NONE || low == high)
            continue;
        seam *between = &shop->seams[(size_t)low * count + (size_t)high];
        *between =
            (seam){{low, high}, fmaxf(between->depth, fminf(a.depth, b.depth)), between->edges + 1};
    }
    for (size_t i = 0; i < count * count; ++i)
        if (shop->seams[i].edges > 0)
            shop->seams[shop->seam_count++] = shop->seams[i];
    qsort(shop->seams, shop->seam_count, sizeof *shop->seams, by_strength);
}

static int32_t garment_of(const tailor *shop, int32_t strand)
{
    while (shop->panels[strand].garment != strand)
        strand = shop->panels[strand].garment;
    return strand;
}

static void merge_garments(tailor *shop, int32_t a, int32_t b)
{
    a = garment_of(shop, a);
    b = garment_of(shop, b);
    shop->panels[a > b ? a : b].garment = a > b ? b : a;
}

static yure_link_def *add_link(tailor *shop)
{
    yure_rig_def *def = shop->work->def;
    yure_link_def *links =
        yure_arena_grow(shop->work->arena, shop->links, def->link_count, sizeof *links);
    if (!links)
        return NULL;
    def->links = shop->links = links;
    return &links[def->link_count++];
}

/// Cloth of one row has no links above a slit, so it is whole if the seam runs most of the way.
static bool runs_to_hem(const tailor *shop, const seam *between)
{
    const int32_t *pair = between->strands;
    const bool has_one_row =
        shop->work->study->bones[shop->work->strands[pair[0]].root].segments < 2;
    return between->depth >= (has_one_row ? 0.5 : WHOLE_SEAM) *
                                 fmin(shop->panels[pair[0]].hem, shop->panels[pair[1]].hem);
}

/// Above a slit, the rows of bones are still one cloth.
static void link_above_slit(tailor *shop, const seam *slit)
{
    const starter_work *work = shop->work;
    const bone_facts *bones = work->study->bones;
    int32_t a = bones[work->strands[slit->strands[0]].root].onward;
    int32_t b = bones[work->strands[slit->strands[1]].root].onward;
    for (;
         a != YURE_NONE && b != YURE_NONE && fmax(work->arcs[a], work->arcs[b]) < 1.1 * slit->depth;
         a = bones[a].onward, b = bones[b].onward) {
        yure_link_def *link = add_link(shop);
        if (!link)
            return;
        ring_init(link, NULL, 0, false);
        link->kind = YURE_LINK_PAIR;
        link->bones[0] = a;
        link->bones[1] = b;
    }
}

/// Each strand keeps its two strongest whole seams.
static void sew(tailor *shop)
{
    const loose_strand *strands = shop->work->strands;
    for (int pass = 0; pass < 2; ++pass)
        for (const seam *next = shop->seams; next < shop->seams + shop->seam_count; ++next) {
            panel *a = &shop->panels[next->strands[0]], *b = &shop->panels[next->strands[1]];
            const bool is_whole = runs_to_hem(shop, next);
            if (is_whole == pass || a->neighbour_count == 2 || b->neighbour_count == 2 ||
                strands[next->strands[0]].kind.form != strands[next->strands[1]].kind.form)
                continue;
            merge_garments(shop, next->strands[0], next->strands[1]);
            a->has_seam = b->has_seam = true;
            if (!is_whole) {
                link_above_slit(shop, next);
                continue;
            }
            a->neighbours[a->neighbour_count++] = next->strands[1];
            b->neighbours[b->neighbour_count++] = next->strands[0];
        }
}

static bool is_outer(const starter_work *work, int32_t node)
{
    const bone_words words = bone_name_words(work->skeleton->nodes[node].name);
    return bone_words_have(&words, "outer over upper top");
}

/// Whether two strands that no seam joins would be tuned together, as a coat's halves are.
static bool are_kin(const tailor *shop, int32_t first, int32_t second)
{
    const starter_work *work = shop->work;
    const figure_study *study = work->study;
    const loose_strand *a = &work->strands[first], *b = &work->strands[second];
    const bone_facts *own = &study->bones[a->root], *other = &study->bones[b->root];
    double ratio = (fmin(a->length, b->length) + 1e-4 * work->size) /
                   (fmax(a->length, b->length) + 1e-4 * work->size);
    if (a->kind.form != b->kind.form || strcmp(a->kind.word, b->kind.word) != 0)
        return false;
    if (own->segments == 0 && own->moves_flesh && a->kind.form != FORM_FLESH &&
        dvec3_dot(study_own_direction(study, a->root), study_own_direction(study, b->root)) <
            ONE_TIP_AXIS)
        return false;
    if (a->kind.form != FORM_CLOTH)
        return own->anchor == other->anchor && ratio > 0.6;
    dvec3 apart = dvec3_sub(study_place(study, a->root), study_place(study, b->root));
    if (shop->panels[first].is_closed || shop->panels[second].is_closed ||
        study_arm_of(study, a->root) != study_arm_of(study, b->root) ||
        fabs(dvec3_dot(apart, study->up)) > LEVEL_SLACK * study->height ||
        is_outer(work, a->root) != is_outer(work, b->root))
        return false;
    return (*a->kind.word && !own->moves_flesh) ||
           (own->segments == other->segments && ratio > 0.8);
}

/// Lists the run of neighbours that starts at a strand, and returns its count.
static uint32_t list_run(tailor *shop, int32_t strand, int32_t *roots)
{
    uint32_t count = 0;
    while (strand != YURE_NONE) {
        panel *own = &shop->panels[strand];
        own->is_listed = true;
        roots[count++] = shop->work->strands[strand].root;
        strand = YURE_NONE;
        for (uint32_t i = own->neighbour_count; i-- > 0;)
            strand = shop->panels[own->neighbours[i]].is_listed ? strand : own->neighbours[i];
    }
    return count;
}

/// Lists a garment's roots run by run, open runs first, and links each.
static uint32_t list_garment(tailor *shop, int32_t first, int32_t *roots)
{
    uint32_t count = 0;
    for (int open = 1; open >= 0; --open)
        for (int32_t i = first; i < (int32_t)shop->work->strand_count; ++i) {
            const panel *own = &shop->panels[i];
            if (own->is_listed || garment_of(shop, i) != first ||
                (open && own->neighbour_count == 2))
                continue;
            uint32_t run = list_run(shop, i, roots + count);
            yure_link_def *link = run > 1 ? add_link(shop) : NULL;
            if (link)
                ring_init(link, roots + count, run, open);
            count += run;
        }
    return count;
}

/// Whether each strand's flesh reaches the next one's, unlike straps that hang from one belt.
static bool leaves_no_gap(const figure_study *study, const yure_link_def *ring)
{
    for (uint32_t i = ring->open; i < ring->ring_count; ++i) {
        int32_t a = ring->ring[i], b = ring->ring[(i + ring->ring_count - 1) % ring->ring_count];
        if (study->bones[a].moves_flesh &&
            study->bones[a].girth + study->bones[b].girth <
                dvec3_distance(study_place(study, a), study_place(study, b)))
            return false;
    }
    return true;
}

static void link_without_seams(tailor *shop, int32_t *roots, uint32_t count)
{
    const starter_work *work = shop->work;
    const figure_study *study = work->study;
    int32_t holder = roots[0];
    for (uint32_t i = 0; i < count; ++i) {
        if (shop->panels[work->strand_of[roots[i]]].has_seam)
            return;
        holder = skeleton_common_ancestor(work->skeleton, holder, roots[i]);
    }
    if (holder == YURE_NONE || count < FEWEST_WITHOUT_SEAMS)
        return;
    if (study->bones[holder].anchor != YURE_NONE)
        holder = study->bones[holder].anchor;
    dquat facing = skeleton_is_humanoid(work->skeleton)
                       ? humanoid_facing(work->skeleton)
                       : dquat_between((dvec3){0, 1, 0}, study->up);
    yure_link_def ring;
    if (!ring_around(work->skeleton, study_place(study, holder), facing, roots, count, work->arena,
                     &ring))
        return;
    yure_link_def *link = leaves_no_gap(study, &ring) ? add_link(shop) : NULL;
    if (!link)
        return;
    *link = ring;
    memcpy(roots, link->ring, count * sizeof *roots);
    const bone_words words = bone_name_words(work->strands[work->strand_of[roots[0]]].kind.word);
    link->open |= bone_words_have(&words, "apron cape cloak mantle coat coattail jacket");
}

static const char *name_of(const starter_work *work, const loose_strand *strand)
{
    const figure_study *study = work->study;
    if (*strand->kind.word)
        return strand->kind.word;
    if (strand->kind.form != FORM_CLOTH)
        return chain_form_preset(strand->kind.form);
    if (study_arm_of(study, strand->root) != YURE_NONE)
        return "sleeve";
    return study_level(study, study_place(study, strand->root)) > 0.7 * study->height ? "cape"
                                                                                      : "skirt";
}

/// A chain of one strand goes by its root's name.
static void name_chains(starter_work *work)
{
    yure_name_index names = {0};
    for (int lone = 1; lone >= 0; --lone)
        for (uint32_t i = 0; i < work->def->chain_count; ++i) {
            yure_chain_def *chain = &work->chains[i];
            const loose_strand *first = &work->strands[work->strand_of[chain->roots[0]]];
            if (lone && chain->root_count == 1)
                name_claim(&names, work->arena, i, work->skeleton->nodes[first->root].name);
            if (!lone && chain->root_count > 1)
                chain->name = name_by_count(&names, work->arena, i, name_of(work, first));
        }
}

static void join_kin(tailor *shop)
{
    int32_t count = (int32_t)shop->work->strand_count;
    for (int32_t i = 0; i < count; ++i)
        shop->panels[i].is_closed = true;
    for (int32_t i = 0; i < count; ++i)
        shop->panels[garment_of(shop, i)].is_closed &= shop->panels[i].neighbour_count == 2;
    for (int32_t i = 0; i < count; ++i)
        for (int32_t other = 0; other < i && garment_of(shop, i) == i; ++other)
            if (garment_of(shop, other) == other && are_kin(shop, other, i))
                merge_garments(shop, other, i);
}

void starter_sew_garments(starter_work *work)
{
    size_t count = work->strand_count;
    tailor shop = {.work = work,
                   .panels = yure_arena_array(work->arena, count, sizeof(panel)),
                   .seams = yure_arena_array(work->arena, count * count, sizeof(seam))};
    stitch *stitches =
        yure_arena_array(work->arena, work->study->skin.vertex_count, sizeof(stitch));
    int32_t *roots = yure_arena_array(work->arena, count, sizeof *roots);
    if (work->arena->failed)
        return;
    for (int32_t i = 0; i < (int32_t)count; ++i)
        shop.panels[i].garment = i;
    find_seams(&shop, stitches);
    sew(&shop);
    join_kin(&shop);
    for (int32_t i = 0; i < (int32_t)count; ++i) {
        if (garment_of(&shop, i) != i)
            continue;
        uint32_t listed = list_garment(&shop, i, roots);
        if (work->strands[i].kind.form == FORM_CLOTH)
            link_without_seams(&shop, roots, listed);
        starter_add_chain(work, roots, listed);
        roots += listed;
    }
    name_chains(work);
}
