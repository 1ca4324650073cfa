// The working state of yure_rig_create, and its stages in the order that they run.
// Each stage returns false after recording why in the checker.
#ifndef YURE_COMPILE_BUILDER_H
#define YURE_COMPILE_BUILDER_H

#include "rig/rig.h"

// A particle's place in its garment, as in yure_garment_row.
typedef struct yure_wearing {
    uint32_t garment;
    vec3s out;
    float top, bottom;
} yure_wearing;

// A particle or a follower before it has a lane. Relations are indices of drafts, and mean what
// they do in yure_row.
typedef struct yure_draft {
    yure_particle_kind kind;
    yure_role role;
    int32_t bone, chain;
    int32_t parent, above, below, aim;
    int32_t first_child, next_sibling; // among the particles that hang from the same one
    int32_t root;                      // of the whole tree
    int32_t origin;                    // the chain root that `length` is measured from
    int32_t island, slot;
    uint32_t depth;  // in rows
    uint32_t height; // the most rows below it
    bool detached, linked;
    bool is_automatic; // a tip that the definition does not ask for
    vec3s position;    // at rest, in the component
    vec3s tip_offset;
    float fraction, length, length_rate, span;
    const yure_joint_def *joint;
    yure_wearing worn;
    bool hangs; // in its garment, so that it can be draped
} yure_draft;

typedef struct yure_draft_link {
    yure_link_info info;
    int32_t bridges;
    bool is_cloth; // which gathers and spreads, where a plain link keeps its length
    uint32_t hoop; // the strands of its closed ring of cloth, or 0
} yure_draft_link;

// A collider as authored or mirrored.
typedef struct yure_draft_collider {
    int32_t bone;
    int32_t source; // the authored collider
    yure_solid solid;
} yure_draft_collider;

typedef struct yure_builder {
    const yure_rig_def *def;
    yure_rig *rig;
    yure_checker *check;
    yure_pool work; // released when the rig is done
    yure_unit_factors factors;

    int32_t *order; // bones, depth first
    int32_t *first_child, *next_sibling;
    yure_transform *rest; // in the component

    yure_draft *drafts; // particles in their public order, then followers
    uint32_t draft_count, draft_capacity;
    yure_draft_link *links;
    uint32_t link_count, link_capacity;
    yure_draft_collider *colliders;

    uint32_t names_used, spans_used;
} yure_builder;

static inline const yure_chain_def *yure_chain_def_at(const yure_builder *builder, int32_t chain)
{
    return &builder->def->chains[chain];
}

static inline bool yure_is_pinned(const yure_draft *draft)
{
    return draft->role == YURE_ROLE_ROOT || draft->role == YURE_ROLE_RIDER;
}

// False, with the error recorded, once either pool has failed to allocate.
bool yure_has_memory(yure_builder *builder);

// Makes room for one more item in an array from the work pool. NULL when memory runs out.
void *yure_make_room(yure_builder *builder, void *items, uint32_t count, uint32_t *capacity,
                     size_t size);

// Appends a draft and returns its index, or YURE_NONE on failure. Earlier drafts may move.
int32_t yure_add_draft(yure_builder *builder, const yure_draft *draft);

// Copies a name, which may be NULL, into the rig.
uint32_t yure_keep_name(yure_builder *builder, const char *name);

YURE_PRINTF(2, 3) void yure_warn(const yure_builder *builder, const char *format, ...);

// A particle's value of a yure_setting, as a factor on its chain's: its joint's alone, and in all.
float yure_joint_factor(const yure_draft *draft, int32_t setting);
float yure_draft_factor(const yure_builder *builder, const yure_draft *draft, int32_t setting);

// Ascending. Unlike qsort, it does not allocate behind the host's back.
void yure_sort_keys(uint64_t *keys, uint32_t count);

// Sets the map's `row` from its `slots`.
void yure_find_straight_map(yure_lane_map *map, uint32_t live);

// Ends above `depth` count as fixed. A batch's first link also fills the lanes that stay dead.
void yure_put_link_in_lane(const yure_builder *builder, yure_link_batch *batch, int first_lane,
                           const yure_link_info *link, uint32_t depth);
void yure_find_link_windows(yure_link_batch *batches, const uint8_t *live, uint32_t count);

// Fills in `def` from the host's, and makes it the builder's.
bool yure_copy_def(yure_builder *builder, const yure_rig_def *host, yure_rig_def *def);
bool yure_check_rig_def(yure_checker *check, const yure_rig_def *def);
bool yure_fit_units(yure_builder *builder, yure_rig_def *def);
bool yure_build_skeleton(yure_builder *builder);
bool yure_build_particles(yure_builder *builder);
bool yure_build_links(yure_builder *builder);
bool yure_build_followers(yure_builder *builder);
bool yure_build_islands(yure_builder *builder);
bool yure_build_slots(yure_builder *builder);
bool yure_build_rows(yure_builder *builder);
bool yure_build_forks(yure_builder *builder);
bool yure_build_passengers(yure_builder *builder);
bool yure_build_link_batches(yure_builder *builder);
bool yure_build_contact_batches(yure_builder *builder);
bool yure_build_mirrors(yure_builder *builder);
bool yure_build_colliders(yure_builder *builder);
bool yure_build_garments(yure_builder *builder);
bool yure_build_strands(yure_builder *builder);
bool yure_build_forces(yure_builder *builder);
bool yure_build_syncs(yure_builder *builder);
bool yure_build_bone_lists(yure_builder *builder);
bool yure_build_limits(yure_builder *builder);
bool yure_build_over(yure_builder *builder);
bool yure_build_turns(yure_builder *builder);
bool yure_warn_of_flutter(yure_builder *builder);
void yure_give_advice(const yure_builder *builder);

#endif
