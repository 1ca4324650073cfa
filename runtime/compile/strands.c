// Shares out each strand's mass and stiffness among its bones, so that its settings describe the
// whole of it, however many bones it has. A strand here is all that hangs from one bone of a root.
#include "compile/builder.h"

// As shares of a strand's length. A shorter bone is as stiff as one of this length.
static const double SHORTEST = 1e-4;
// Stiffness tapers as if the strand went on by this much, or a short last bone would flail.
static const double BEYOND_TIP = 0.08;

// An automatic tip weighs next to nothing, and so leaves the bones' motion as it is.
static const double TIP_DENSITY = 1.0 / 64;

// One particle, with the bone that ends at it.
typedef struct piece {
    int32_t holder; // the particle at the bone's other end
    int32_t top;    // the strand's first piece, or YURE_NONE outside any
    bool is_held;   // whether it lies between a root and a pin
    double length;
    double reach, burden; // the longest way on from here, and the mass of all that
    double mass, weight, borne;
    double sway, force;   // in the strand's lowest mode
    double work, inertia; // a top's: of that mode
} piece;

static void join_pieces(const yure_builder *builder, piece *pieces)
{
    const yure_draft *drafts = builder->drafts;
    for (int32_t i = 0; i < (int32_t)builder->rig->particle_count; ++i) {
        const bool skips = drafts[drafts[i].parent].role == YURE_ROLE_PLACED;
        const int32_t holder = skips ? drafts[i].above : drafts[i].parent;
        pieces[i] = (piece){.holder = holder, .top = YURE_NONE, .sway = 1};
        if (drafts[i].role != YURE_ROLE_STRAND)
            continue;
        pieces[i].top = pieces[holder].top == YURE_NONE ? i : pieces[holder].top;
        pieces[i].length = glms_vec3_distance(drafts[i].position, drafts[holder].position);
    }
}

// Each of a chain's roots has one far end for its pin.
static bool tie_ends(yure_builder *builder, piece *pieces)
{
    yure_rig *rig = builder->rig;
    const yure_draft *drafts = builder->drafts;
    int32_t *ends = YURE_TAKE(&builder->work, rig->particle_count, int32_t); // particle 0 is a root
    for (int32_t i = 0; i < (int32_t)rig->particle_count && ends; ++i) {
        int32_t *end = &ends[drafts[i].origin];
        if (pieces[i].top == YURE_NONE || rig->chains[drafts[i].chain].pin_marker == YURE_NONE)
            continue;
        rig->tie_count += *end == 0;
        *end = *end == 0 || drafts[i].length >= drafts[*end].length ? i : *end;
    }
    rig->ties = YURE_TAKE(&rig->pool, rig->tie_count, int32_t);
    if (!yure_has_memory(builder))
        return false;
    for (uint32_t i = 0, count = 0; i < rig->particle_count; ++i) {
        if (ends[i] == 0)
            continue;
        rig->ties[count++] = ends[i];
        for (int32_t at = ends[i]; pieces[at].top != YURE_NONE; at = pieces[at].holder)
            pieces[at].is_held = true;
    }
    return true;
}

// From the tips, which come after their holders.
#define FOR_EACH_PIECE_UP(i, builder, pieces)                              \
    for (int32_t(i) = (int32_t)(builder)->rig->particle_count; (i)-- > 0;) \
        if ((pieces)[i].top != YURE_NONE)

static bool is_light(const yure_builder *builder, const piece *pieces, int32_t i)
{
    return builder->drafts[i].is_automatic && pieces[i].top != i;
}

// A bone's stiffness is the mass that it bears, times the root of the way left. So a level strand
// droops in a curve: without the root it would sag as a rod, and with its square it would whip.
// Between a root and a pin the stiffness is even, and the lowest mode is half a sine.
static void weigh_pieces(const yure_builder *builder, piece *pieces)
{
    FOR_EACH_PIECE_UP(i, builder, pieces)
    {
        piece *holder = &pieces[pieces[i].holder];
        if (!is_light(builder, pieces, i))
            holder->reach = fmax(holder->reach, pieces[i].reach + pieces[i].length);
    }
    FOR_EACH_PIECE_UP(i, builder, pieces)
    {
        piece *own = &pieces[i];
        const double whole = fmax(pieces[own->top].reach + pieces[own->top].length, FLT_MIN);
        const double share = fmin(fmax(own->length / whole, SHORTEST), 1);
        const double half = share / 2 * (is_light(builder, pieces, i) ? TIP_DENSITY : 1);
        own->mass += half;
        pieces[own->holder].mass += half;
        pieces[own->holder].burden += own->burden + 2 * half;
        own->borne = own->burden + half;
        own->weight = own->is_held
                          ? 1 / (GLM_PI * GLM_PI * share)
                          : own->borne / share * sqrt(own->reach / whole + share / 2 + BEYOND_TIP);
    }
}

// One round of inverse iteration: the sway under a load that is the last sway times the mass.
static void improve_modes(const yure_builder *builder, piece *pieces)
{
    for (uint32_t i = 0; i < builder->rig->particle_count; ++i) {
        pieces[i].force = pieces[i].mass * pieces[i].sway;
        pieces[i].work = pieces[i].inertia = 0;
    }
    FOR_EACH_PIECE_UP(i, builder, pieces)
    pieces[pieces[i].holder].force += pieces[i].force;
    for (int32_t i = 0; i < (int32_t)builder->rig->particle_count; ++i) {
        piece *own = &pieces[i];
        if (own->top == YURE_NONE)
            continue;
        const double bend = own->force / own->weight;
        own->sway = bend + (own->top == i ? 0 : pieces[own->holder].sway);
        pieces[own->top].work += own->force * bend;
        pieces[own->top].inertia += own->mass * own->sway * own->sway;
    }
}

// The weights are scaled so that the lowest mode has a frequency of 1.
static void fill_strand_row(const yure_builder *builder, const piece *pieces, uint32_t r)
{
    const yure_rig *rig = builder->rig;
    yure_strand_row *row = &rig->strands[r];
    for (int lane = 0; lane < YURE_LANES; ++lane) {
        const int32_t index = rig->extras[r].particles[lane];
        const piece *own = &pieces[index];
        const piece *top = &pieces[own->top];
        row->mass.of[lane] = (float)own->mass;
        row->weight.of[lane] = (float)(own->weight * (top->is_held ? 1 : top->inertia / top->work));
        row->borne.of[lane] = own->is_held ? 0 : (float)own->borne;
        row->holder.slots[lane] = builder->drafts[own->holder].slot;
        row->root.slots[lane] = rig->extras[r].roots[lane];
        row->hands_up |= (uint32_t)(own->top != index) << lane;
    }
    yure_find_straight_map(&row->holder, rig->live[r]);
    yure_find_straight_map(&row->root, rig->live[r]);
}

static void join_run(yure_rig *rig, uint32_t r)
{
    yure_strand_row *row = &rig->strands[r];
    const int32_t above = row->holder.row;
    bool joins = above != YURE_NONE && rig->rows[above].role == YURE_ROLE_STRAND &&
                 rig->strands[above].next_in_run == YURE_NONE;
    FOR_EACH_BIT (lane, joins ? rig->live[r] : 0U)
        joins &= rig->rows[r].chains[lane] == rig->rows[above].chains[lane] &&
                 row->root.slots[lane] == rig->strands[above].root.slots[lane];
    row->starts_run = !joins;
    row->next_in_run = YURE_NONE;
    if (joins)
        rig->strands[above].next_in_run = (int32_t)r;
}

bool yure_build_strands(yure_builder *builder)
{
    const int rounds = 3; // The frequency is then right to 0.1%.
    yure_rig *rig = builder->rig;
    if (!rig->has_strands)
        return true;
    piece *pieces = YURE_TAKE(&builder->work, rig->particle_count, piece);
    rig->strands = YURE_TAKE(&rig->pool, rig->tree_rows, yure_strand_row);
    if (!yure_has_memory(builder))
        return false;
    join_pieces(builder, pieces);
    if (!tie_ends(builder, pieces))
        return false;
    weigh_pieces(builder, pieces);
    for (int round = 0; round < rounds; ++round)
        improve_modes(builder, pieces);
    rig->has_only_strands = true;
    for (uint32_t r = rig->root_rows; r < rig->tree_rows; ++r) {
        if (rig->rows[r].role != YURE_ROLE_STRAND) {
            rig->has_only_strands = false;
            continue;
        }
        fill_strand_row(builder, pieces, r);
        join_run(rig, r);
    }
    return true;
}
