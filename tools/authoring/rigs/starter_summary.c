// Says what a starting rig or a VRM's springs hold, from its definition alone.
#include "config/buffer.h"
#include "starter.h"

#include <stdio.h>

static void add_count(yure_buffer *text, uint32_t count, const char *noun)
{
    char words[64];
    (void)snprintf(words, sizeof words, "%u %s%s", count, noun, count == 1 ? "" : "s");
    yure_buffer_add_string(text, words);
}

static void add_item(yure_buffer *text, uint32_t index, const char *opening, const char *item)
{
    yure_buffer_add_string(text, index == 0 ? opening : ", ");
    yure_buffer_add_string(text, item);
}

static const char *name_of(const skeleton_tree *skeleton, const yure_chain_def *chain)
{
    return chain->name ? chain->name : skeleton->nodes[chain->roots[0]].name;
}

static void describe_cloth(yure_buffer *text, const yure_rig_def *def, const yure_chain_def *chain)
{
    uint32_t pieces = chain->root_count;
    for (uint32_t i = 0; i < def->link_count; ++i)
        for (uint32_t root = 0; def->links[i].ring && root < chain->root_count; ++root) {
            if (def->links[i].ring[0] != chain->roots[root])
                continue;
            if (def->links[i].ring_count == chain->root_count) {
                yure_buffer_add_string(text,
                                       def->links[i].open ? " in an open ring" : " in a ring");
                return;
            }
            pieces -= def->links[i].ring_count - 1;
        }
    if (pieces < chain->root_count) {
        yure_buffer_add_string(text, " in ");
        add_count(text, pieces, "piece");
    }
}

static void describe_chain(yure_buffer *text, const skeleton_tree *skeleton,
                           const yure_rig_def *def, const yure_chain_def *chain)
{
    enum { MOST_ROOTS_NAMED = 3 };
    yure_buffer_add_string(text, name_of(skeleton, chain));
    yure_buffer_add_string(text, ": ");
    if (chain->root_count == 0) {
        add_count(text, chain->joint_count, "joint");
    } else if (chain->root_count == 1) {
        add_count(text, skeleton->nodes[chain->roots[0]].descendants + 1, "bone");
    } else {
        add_count(text, chain->root_count, "strand");
        describe_cloth(text, def, chain);
        bool is_cut = chain->root_count > MOST_ROOTS_NAMED;
        for (uint32_t i = 0; i < (is_cut ? 1 : chain->root_count); ++i)
            add_item(text, i, " (", skeleton->nodes[chain->roots[i]].name);
        if (is_cut)
            add_item(text, 0, " to ", skeleton->nodes[chain->roots[chain->root_count - 1]].name);
        yure_buffer_add_string(text, ")");
    }
    for (uint32_t i = 0; i < chain->over_count; ++i)
        add_item(text, i, "; over ", name_of(skeleton, &def->chains[chain->over[i]]));
    for (uint32_t i = 0; i < chain->collider_count; ++i)
        add_item(text, i, "; meets ", def->colliders[chain->colliders[i]].name);
    yure_buffer_add_string(text, chain->collider_count ? "\n" : "; meets nothing\n");
}

char *starter_summary(const skeleton_tree *skeleton, const yure_rig_def *def, yure_arena *arena)
{
    yure_buffer text = {.text.allocator = arena->allocator};
    for (uint32_t i = 0; i < def->chain_count; ++i)
        describe_chain(&text, skeleton, def, &def->chains[i]);
    char *kept =
        text.failed ? NULL : yure_arena_string(arena, text.text.bytes, text.text.byte_count);
    yure_text_release(&text.text);
    return kept;
}
