#include "oracle.h"

#include "support/paths.h"

#include <stdlib.h>

static double curve_at(yure_curve curve, double at)
{
    if (curve.key_count == 0)
        return 1;
    const yure_key *left = curve.keys, *last = &curve.keys[curve.key_count - 1];
    if (at <= left->at || at >= last->at)
        return at <= left->at ? left->value : last->value;
    while (left[1].at <= at)
        left++;
    const yure_key *right = left + 1;
    double span = right->at - left->at, t = (at - left->at) / span;
    if (left->interpolation == YURE_INTERPOLATION_CONSTANT)
        return left->value;
    if (left->interpolation == YURE_INTERPOLATION_LINEAR)
        return left->value + (right->value - left->value) * t;
    return left->value + (right->value - left->value) * t * t * (3 - 2 * t) +
           span * t * (1 - t) * (left->leave * (1 - t) - right->arrive * t);
}

static void set_settings(oracle_particle *p)
{
    const yure_tuning *t = &p->chain->tuning;
    const double base[] = {
        t->damping, t->stiffness,  t->world_damping_location, t->world_damping_rotation,
        t->radius,  t->limit_angle};
    for (int i = 0; i < YURE_SETTING_COUNT; i++)
        p->settings[i] = clamped(base[i] * curve_at(p->chain->curves[i], p->rate), 0,
                                 i < YURE_SETTING_RADIUS ? 1 : INFINITY);
}

static int add_particle(oracle *o, oracle_particle particle)
{
    if (o->particle_count == ORACLE_PARTICLES)
        cr_assert_fail("raise ORACLE_PARTICLES");
    if (particle.parent != YURE_NONE) {
        const oracle_particle *parent = &o->particles[particle.parent];
        particle.reach = parent->reach + v_distance(parent->rest, particle.rest);
    }
    o->particles[o->particle_count] = particle;
    return o->particle_count++;
}

// Adds the subdivisions that lead to `end`, then `end` itself.
static int add_segment(oracle *o, oracle_particle end)
{
    int top = end.parent, count = end.chain->subdivisions;
    int bottom = o->particle_count + count;
    for (int j = 1; j <= count; j++) {
        double between = j / (count + 1.0);
        end.parent = add_particle(
            o, (oracle_particle){.kind = YURE_PARTICLE_SUBDIVISION,
                                 .chain = end.chain,
                                 .parent = end.parent,
                                 .bone = o->particles[top].bone,
                                 .ends = {top, bottom},
                                 .between = between,
                                 .rest = v_lerp(o->particles[top].rest, end.rest, between)});
    }
    return add_particle(o, end);
}

static void add_tip(oracle *o, const xform *rest, int parent)
{
    oracle_particle tip = o->particles[parent];
    const xform *bone = &rest[tip.bone];
    vec axis = v_load(tip.chain->tip_axis);
    if (v_length(axis) == 0) {
        vec onward = v_sub(bone->translation, rest[o->scene->bones[tip.bone].parent].translation);
        axis = q_rotate(q_inverse(bone->rotation), onward);
    }
    tip.kind = YURE_PARTICLE_TIP;
    tip.parent = parent;
    tip.offset = v_times(v_unit(axis), tip.chain->tip_length);
    tip.rest = x_point(*bone, tip.offset);
    add_segment(o, tip);
}

static bool is_excluded(const yure_chain_def *chain, int bone)
{
    for (uint32_t i = 0; i < chain->excluded_count; i++)
        if (chain->excluded[i] == bone)
            return true;
    return false;
}

static void add_tree(oracle *o, const xform *rest, const yure_chain_def *chain, int root)
{
    oracle_particle waiting[SCENE_BONES] = {
        {.kind = YURE_PARTICLE_ROOT, .chain = chain, .parent = YURE_NONE, .bone = root}};
    int first = o->particle_count;
    for (int count = 1; count > 0;) {
        oracle_particle next = waiting[--count];
        next.rest = rest[next.bone].translation;
        int added = next.bone == root ? add_particle(o, next) : add_segment(o, next);
        int without_children = count;
        for (int bone = (int)o->scene->def.bone_count - 1; bone >= 0; bone--)
            if (o->scene->bones[bone].parent == next.bone && !is_excluded(chain, bone))
                waiting[count++] = (oracle_particle){
                    .kind = YURE_PARTICLE_BONE, .chain = chain, .parent = added, .bone = bone};
        if (count == without_children && chain->tip_length > 0)
            add_tip(o, rest, added);
    }
    double longest = 0;
    for (int i = first; i < o->particle_count; i++)
        longest = fmax(longest, o->particles[i].reach);
    for (int i = first; i < o->particle_count; i++) {
        o->particles[i].rate = o->particles[i].reach / longest;
        set_settings(&o->particles[i]);
    }
}

static const yure_chain_def *chain_with_root(const scene *s, int bone)
{
    for (const yure_chain_def *chain = s->chains; chain < s->chains + s->def.chain_count; chain++)
        for (uint32_t i = 0; i < chain->root_count; i++)
            if (chain->roots[i] == bone)
                return chain;
    return NULL;
}

// In the order in which a depth-first walk of the skeleton meets their roots.
static void add_trees(oracle *o, const xform *rest)
{
    int waiting[SCENE_BONES] = {YURE_NONE};
    for (int count = 1; count > 0;) {
        int next = waiting[--count];
        const yure_chain_def *chain = chain_with_root(o->scene, next);
        if (chain)
            add_tree(o, rest, chain, next);
        for (int bone = (int)o->scene->def.bone_count - 1; bone >= 0; bone--)
            if (o->scene->bones[bone].parent == next)
                waiting[count++] = bone;
    }
}

static int particle_of(const oracle *o, int bone)
{
    int i = 0;
    while (o->particles[i].bone != bone)
        i++;
    return i;
}

static void add_link(oracle *o, const yure_link_def *def, int first, int second, double length)
{
    if (o->link_count == ORACLE_LINKS)
        cr_assert_fail("raise ORACLE_LINKS");
    if (length == 0)
        length = v_distance(o->particles[first].rest, o->particles[second].rest);
    o->links[o->link_count++] =
        (oracle_link){{first, second}, length, def->compliance, 0, def->bridges};
}

// Depth-first order puts a particle's first child right after it.
static bool leads_to_helper(const oracle *o, int particle)
{
    const oracle_particle *next = &o->particles[particle + 1];
    return particle + 1 < o->particle_count && next->parent == particle &&
           next->kind != YURE_PARTICLE_BONE;
}

static void add_links(oracle *o)
{
    const yure_rig_def *def = &o->scene->def;
    for (const yure_link_def *link = def->links; link < def->links + def->link_count; link++)
        add_link(o, link, particle_of(o, link->bones[0]), particle_of(o, link->bones[1]),
                 link->length);
    for (uint32_t i = 0; i < def->link_count && def->link_tips; i++) {
        int first = o->links[i].ends[0], second = o->links[i].ends[1];
        if (o->particles[first + 1].kind != o->particles[second + 1].kind)
            continue;
        while (leads_to_helper(o, first) && leads_to_helper(o, second))
            add_link(o, &def->links[i], ++first, ++second, 0);
    }
}

static void add_bridges(oracle *o, const oracle_link *link)
{
    const oracle_particle *a = &o->particles[link->ends[0]], *b = &o->particles[link->ends[1]];
    if (v_distance(a->rest, b->rest) <=
        a->settings[YURE_SETTING_RADIUS] + b->settings[YURE_SETTING_RADIUS])
        return;
    for (int j = 1; j <= link->bridges; j++) {
        oracle_particle bridge = {.kind = YURE_PARTICLE_BRIDGE,
                                  .chain = a->chain,
                                  .parent = YURE_NONE,
                                  .bone = a->bone,
                                  .ends = {link->ends[0], link->ends[1]},
                                  .between = j / (link->bridges + 1.0),
                                  .rate = (a->rate + b->rate) / 2};
        set_settings(&bridge);
        add_particle(o, bridge);
    }
}

oracle *oracle_new(const scene *s)
{
    oracle *o = test_keep(calloc(1, sizeof *o));
    o->scene = s;
    o->last_length = 1.0 / s->def.target_framerate;
    xform rest[SCENE_BONES] = {0};
    for (uint32_t bone = 0; bone < s->def.bone_count; bone++) {
        int parent = s->bones[bone].parent;
        xform local = x_load(&s->bones[bone].rest);
        rest[bone] = parent == YURE_NONE ? local : x_compose(rest[parent], local);
    }
    add_trees(o, rest);
    add_links(o);
    for (int i = 0; i < o->link_count; i++)
        add_bridges(o, &o->links[i]);
    return o;
}
