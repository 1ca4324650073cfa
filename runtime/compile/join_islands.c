// Groups linked trees into islands.
#include "compile/builder.h"

static int32_t find_leader(int32_t *leaders, int32_t tree)
{
    while (leaders[tree] != tree)
        tree = leaders[tree] = leaders[leaders[tree]];
    return tree;
}

static void number_islands(yure_builder *builder, int32_t *leaders)
{
    yure_draft *drafts = builder->drafts;
    for (uint32_t i = 0; i < builder->draft_count; ++i)
        leaders[i] = drafts[i].root;
    for (uint32_t i = 0; i < builder->link_count; ++i) {
        const int32_t a = find_leader(leaders, builder->links[i].info.particles[0]);
        const int32_t b = find_leader(leaders, builder->links[i].info.particles[1]);
        leaders[a > b ? a : b] = a > b ? b : a; // The earliest particle leads.
    }
    for (int32_t i = 0; i < (int32_t)builder->draft_count; ++i) {
        const int32_t leader = find_leader(leaders, i);
        drafts[i].island =
            leader == i ? (int32_t)builder->rig->island_count++ : drafts[leader].island;
    }
}

// By Gershgorin's theorem no mode is faster than the root of the stiffness at a link's two ends.
static void bound_frequencies(const yure_builder *builder, float *stiffness)
{
    for (uint32_t i = 0; i < builder->link_count; ++i) {
        const yure_link_info *link = &builder->links[i].info;
        for (int end = 0; end < 2; ++end)
            if (!yure_is_pinned(&builder->drafts[link->particles[end]]))
                stiffness[link->particles[end]] +=
                    1 / glm_max(link->compliance, YURE_LEAST_COMPLIANCE);
    }
    for (uint32_t i = 0; i < builder->link_count; ++i) {
        const int32_t *ends = builder->links[i].info.particles;
        yure_island *island = &builder->rig->islands[builder->drafts[ends[0]].island];
        island->has_links = true;
        island->spring_frequency =
            glm_max(island->spring_frequency, sqrtf(stiffness[ends[0]] + stiffness[ends[1]]));
    }
}

bool yure_build_islands(yure_builder *builder)
{
    yure_rig *rig = builder->rig;
    int32_t *leaders = YURE_TAKE(&builder->work, builder->draft_count, int32_t);
    float *stiffness = YURE_TAKE(&builder->work, builder->draft_count, float);
    if (!yure_has_memory(builder))
        return false;
    number_islands(builder, leaders);
    rig->islands = YURE_TAKE(&rig->pool, rig->island_count, yure_island);
    if (!yure_has_memory(builder))
        return false;
    bound_frequencies(builder, stiffness);
    return true;
}
