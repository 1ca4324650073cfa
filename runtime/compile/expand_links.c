// Expands the link definitions into pairs of particles, and puts bridges on them.
#include "compile/builder.h"

#include "compile/pattern.h"

static void add_link(yure_builder *builder, int32_t a, int32_t b, yure_draft_link like)
{
    if (builder->link_count >= YURE_MAX_LINKS)
        yure_refuse(builder->check, YURE_ERROR_LIMIT, NULL, "this makes over %d links; use fewer",
                    YURE_MAX_LINKS);
    if (a == b)
        yure_refuse(builder->check, YURE_ERROR_BONE, "bones",
                    "%s is linked to itself; name two different bones",
                    yure_bone_label(builder->rig, builder->drafts[a].bone).text);
    yure_draft_link *links = (yure_draft_link *)yure_make_room(
        builder, builder->links, builder->link_count, &builder->link_capacity, sizeof *links);
    if (!yure_passed(builder->check))
        return;
    yure_draft *ends[2] = {&builder->drafts[a], &builder->drafts[b]};
    const float distance = glms_vec3_distance(ends[0]->position, ends[1]->position);
    like.info.particles[0] = a;
    like.info.particles[1] = b;
    like.info.length = like.info.length > 0 ? like.info.length : distance;
    for (int end = 0; end < 2; ++end) {
        ends[end]->linked = true;
        ends[end]->span = glm_max(ends[end]->span, glm_max(distance, like.info.length) / 2);
    }
    builder->links = links;
    links[builder->link_count++] = like;
}

static int32_t particle_of(yure_builder *builder, const char *field, int32_t bone)
{
    const int32_t particle = builder->rig->bones[bone].particle;
    if (particle == YURE_NONE)
        yure_refuse(builder->check, YURE_ERROR_BONE, field,
                    "%s is in no chain; link only bones that sway",
                    yure_bone_label(builder->rig, bone).text);
    return particle;
}

static void add_pair(yure_builder *builder, const yure_link_def *def, yure_draft_link like)
{
    const int32_t a = particle_of(builder, "bones", def->bones[0]);
    const int32_t b = particle_of(builder, "bones", def->bones[1]);
    if (yure_passed(builder->check))
        add_link(builder, a, b, like);
}

static uint32_t next_match(const yure_rig *rig, const char *pattern, uint32_t bone)
{
    while (bone < rig->bone_count && !yure_matches(pattern, rig->names + rig->bones[bone].name))
        ++bone;
    return bone;
}

static void add_matches(yure_builder *builder, const yure_link_def *def, yure_draft_link like)
{
    const yure_rig *rig = builder->rig;
    const uint32_t before = builder->link_count;
    uint32_t a = next_match(rig, def->patterns[0], 0);
    uint32_t b = next_match(rig, def->patterns[1], 0);
    while (a < rig->bone_count && b < rig->bone_count) {
        if (rig->bones[a].particle != YURE_NONE && rig->bones[b].particle != YURE_NONE)
            add_link(builder, rig->bones[a].particle, rig->bones[b].particle, like);
        a = next_match(rig, def->patterns[0], a + 1);
        b = next_match(rig, def->patterns[1], b + 1);
    }
    if (builder->link_count == before)
        yure_refuse(builder->check, YURE_ERROR_NOT_FOUND, "patterns",
                    "\"%.80s\" and \"%.80s\" pair no bones that sway; a pattern covers a whole "
                    "name, with * for any text and ? for one character",
                    def->patterns[0], def->patterns[1]);
}

// The first bone or tip under a particle, past any subdivisions.
static int32_t next_down(const yure_builder *builder, int32_t particle)
{
    const int32_t child = builder->drafts[particle].first_child;
    return child == YURE_NONE ? YURE_NONE : builder->drafts[child].below;
}

static bool is_kind(const yure_builder *builder, int32_t particle, yure_particle_kind kind)
{
    return particle != YURE_NONE && builder->drafts[particle].kind == kind;
}

// Links every other pair of neighbours, depth by depth.
static void add_ring_half(yure_builder *builder, const yure_link_def *def, yure_draft_link like,
                          uint32_t first_pair, int32_t *ends)
{
    const uint32_t count = def->ring_count;
    const uint32_t pairs = def->open || count == 2 ? count - 1 : count;
    for (uint32_t i = 0; i < count; ++i)
        ends[i] = particle_of(builder, "ring", def->ring[i]);
    for (uint32_t depth = 1, added = 1; added > 0 && yure_passed(builder->check); ++depth) {
        for (uint32_t i = 0; i < count; ++i) {
            ends[i] = ends[i] == YURE_NONE ? YURE_NONE : next_down(builder, ends[i]);
            // A tip under a linked bone is linked with the automatic links.
            if (depth > 1 && is_kind(builder, ends[i], YURE_PARTICLE_TIP))
                ends[i] = YURE_NONE;
        }
        added = 0;
        for (uint32_t pair = first_pair; pair < pairs; pair += 2)
            if (ends[pair] != YURE_NONE && ends[(pair + 1) % count] != YURE_NONE) {
                add_link(builder, ends[pair], ends[(pair + 1) % count], like);
                ++added;
            }
    }
}

static void add_ring(yure_builder *builder, const yure_link_def *def, yure_draft_link like)
{
    const uint32_t before = builder->link_count;
    int32_t *ends = YURE_TAKE(&builder->work, def->ring_count, int32_t);
    if (!yure_has_memory(builder))
        return;
    add_ring_half(builder, def, like, 0, ends);
    add_ring_half(builder, def, like, 1, ends);
    for (uint32_t i = before; i < builder->link_count; ++i) {
        yure_draft_link *link = &builder->links[i];
        link->is_cloth = builder->rig->rules.swept &&
                         builder->drafts[link->info.particles[0]].role == YURE_ROLE_STRAND;
        link->hoop = link->is_cloth && !def->open ? def->ring_count : 0;
    }
    if (builder->link_count == before)
        yure_refuse(builder->check, YURE_ERROR_BONE, "ring",
                    "nothing hangs under its bones; name the chains' roots");
}

// Pairs the tips and the first runs of subdivisions under a link's ends.
static void add_links_under(yure_builder *builder, yure_draft_link like)
{
    int32_t a = builder->drafts[like.info.particles[0]].first_child;
    int32_t b = builder->drafts[like.info.particles[1]].first_child;
    const bool subdivided = is_kind(builder, a, YURE_PARTICLE_SUBDIVISION);
    if (subdivided != is_kind(builder, b, YURE_PARTICLE_SUBDIVISION))
        return;
    like.info.length = 0;
    while (a != YURE_NONE && b != YURE_NONE && a != b && !is_kind(builder, a, YURE_PARTICLE_BONE) &&
           !is_kind(builder, b, YURE_PARTICLE_BONE)) {
        add_link(builder, a, b, like);
        a = builder->drafts[a].first_child;
        b = builder->drafts[b].first_child;
    }
}

static float radius_of(const yure_builder *builder, const yure_draft *draft)
{
    return yure_chain_def_at(builder, draft->chain)->tuning.radius *
           yure_draft_factor(builder, draft, YURE_SETTING_RADIUS);
}

static void add_bridges(yure_builder *builder, const yure_draft_link *link)
{
    const yure_draft a = builder->drafts[link->info.particles[0]];
    const yure_draft b = builder->drafts[link->info.particles[1]];
    const float distance = glms_vec3_distance(a.position, b.position);
    if (link->bridges == 0 || distance <= radius_of(builder, &a) + radius_of(builder, &b))
        return;
    for (int32_t i = 1; i <= link->bridges; ++i) {
        const int32_t self = (int32_t)builder->draft_count;
        const float fraction = (float)i / (float)(link->bridges + 1);
        const yure_draft bridge = {.kind = YURE_PARTICLE_BRIDGE,
                                   .role = YURE_ROLE_BRIDGE,
                                   .bone = a.bone,
                                   .chain = a.chain,
                                   .parent = link->info.particles[0],
                                   .above = link->info.particles[0],
                                   .below = link->info.particles[1],
                                   .aim = self,
                                   .first_child = YURE_NONE,
                                   .root = a.root,
                                   .position = yure_lerp(a.position, b.position, fraction),
                                   .fraction = fraction,
                                   .length = (a.length + b.length) / 2,
                                   .length_rate = (a.length_rate + b.length_rate) / 2,
                                   .joint = a.joint};
        yure_add_draft(builder, &bridge);
    }
}

bool yure_build_links(yure_builder *builder)
{
    const yure_rig_def *def = builder->def;
    uint32_t patterns = 0;
    for (uint32_t i = 0; i < def->link_count; ++i)
        patterns += def->links[i].kind == YURE_LINK_PATTERN;
    yure_check_count(builder->check, "links (by pattern)", patterns, YURE_MAX_LINK_PATTERNS);

    for (uint32_t i = 0; i < def->link_count && yure_passed(builder->check); ++i) {
        const yure_link_def *link = &def->links[i];
        const yure_draft_link like = {
            {.length = link->length, .compliance = link->compliance}, link->bridges, false, 0};
        yure_check_in(builder->check, "links", (int32_t)i, NULL);
        if (link->kind == YURE_LINK_PAIR)
            add_pair(builder, link, like);
        else if (link->kind == YURE_LINK_PATTERN)
            add_matches(builder, link, like);
        else
            add_ring(builder, link, like);
    }
    yure_check_in(builder->check, "links", YURE_NONE, NULL);
    const uint32_t authored = builder->link_count;
    for (uint32_t i = 0; i < authored && def->link_tips && yure_passed(builder->check); ++i)
        add_links_under(builder, builder->links[i]);
    for (uint32_t i = 0; i < builder->link_count && yure_passed(builder->check); ++i)
        add_bridges(builder, &builder->links[i]);
    yure_check_in(builder->check, NULL, YURE_NONE, NULL);
    return yure_passed(builder->check);
}
