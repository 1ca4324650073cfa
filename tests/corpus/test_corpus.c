// Swept contact on real and on violent motion. docs/contact.md has the whole corpus's figures.
#include "corpus.h"

#include <stdio.h>
#include <stdlib.h>

static const double HOME_WITHIN = 0.02; // metres

static bool is_whole(void)
{
    return getenv("YURE_WHOLE_CORPUS") != NULL;
}

typedef struct tally {
    outcome worst, mean;
    int count, astray, trembling;
} tally;

static void add_run(tally *all, outcome run)
{
    all->worst =
        (outcome){worse(all->worst.deep, run.deep),   worse(all->worst.folded, run.folded),
                  worse(all->worst.away, run.away),   worse(all->worst.tremble, run.tremble),
                  worse(all->worst.drift, run.drift), worse(all->worst.judder, run.judder)};
    all->count++;
    all->mean.deep += (run.deep - all->mean.deep) / all->count;
    all->mean.folded += (run.folded - all->mean.folded) / all->count;
    all->mean.drift += (run.drift - all->mean.drift) / all->count;
    all->mean.judder += (run.judder - all->mean.judder) / all->count;
    all->astray += run.away > HOME_WITHIN;
    all->trembling += run.tremble > 0.0005;
}

static tally told(tally all, outfit_kind kind, const char *name)
{
    const char *const kinds[] = {"skirts", "capes", "hair"};
    if (is_whole())
        printf("%3d %-6s on %-16s deep %4.1f%% (worst %4.1f)  folded %4.1f%% (%4.1f)  drift %.2f%% "
               "(%.2f)  judder %.2f "
               "(%.2f)  "
               "%d astray (%.0f mm)  %d trembling (%.1f mm)\n",
               all.count, kinds[kind], name, all.mean.deep, all.worst.deep, all.mean.folded,
               all.worst.folded, all.mean.drift, all.worst.drift, all.mean.judder, all.worst.judder,
               all.astray, 1000 * all.worst.away, all.trembling, 1000 * all.worst.tremble);
    return all;
}

static tally on_capture(outfit_kind kind, const char *name)
{
    const motion played = capture(name);
    tally all = {0};
    for (int seed = 0; seed < (is_whole() ? 10 : SWEEP(2)); seed++)
        add_run(&all, wear(kind, seed, &played, DEPTH | HOME | DRIFT));
    return told(all, kind, name);
}

static tally on_made_up(outfit_kind kind, motion (*make)(int seed), const char *name,
                        unsigned wanted)
{
    tally all = {0};
    for (int seed = 0; seed < (is_whole() ? 50 : SWEEP(10)); seed++) {
        const motion played = make(seed);
        add_run(&all, wear(kind, seed, &played, wanted));
    }
    return told(all, kind, name);
}

#define ON_MADE_UP(kind, make, wanted) on_made_up(kind, make, #make, wanted)

static const char *const DANCES[] = {"cmu-05_20-mb.bvh", "pirouette.bvh", "salsa.bvh",
                                     "martial-b.bvh"};

Test(corpus, skirts_stay_outside_dancing_legs_at_any_rate)
{
    for (int i = 0; i < 4; i++) {
        const tally all = on_capture(SKIRT, DANCES[i]);
        cr_expect(all.worst.deep <= 1 && all.astray == 0 && all.mean.drift < 0.8,
                  "%s: deep in %.1f%%, %d astray, drift %.2f%%", DANCES[i], all.worst.deep,
                  all.astray, all.mean.drift);
        cr_expect_leq(all.worst.folded, 1, "%s: %.1f%%", DANCES[i], all.worst.folded);
    }
}

Test(corpus, and_nearly_so_when_thighs_swallow_their_roots)
{
    const tally all = on_capture(SKIRT, "martial-a.bvh");
    cr_expect(all.worst.deep <= 4 && all.astray == 0 && all.mean.drift < 3,
              "deep in %.1f%%, %d astray, drift %.2f%%", all.worst.deep, all.astray,
              all.mean.drift);
    cr_expect_leq(all.worst.folded, 1, "%.1f%%", all.worst.folded);
}

Test(corpus, skirts_come_home_after_anything)
{
    cr_expect_eq(ON_MADE_UP(SKIRT, high_kick, HOME).astray, 0);
    cr_expect_eq(ON_MADE_UP(SKIRT, gale, HOME).astray, 0);
    cr_expect_eq(ON_MADE_UP(SKIRT, cartwheel, HOME).astray, 0);
    cr_expect_eq(ON_MADE_UP(SKIRT, seated_start, HOME).astray, 0);
}

Test(corpus, skirts_lie_still_on_raised_knees_while_she_breathes)
{
    const tally all = ON_MADE_UP(SKIRT, knees_up, 0);
    cr_expect_eq(all.trembling, 0, "%d of %d", all.trembling, all.count);
}

Test(corpus, capes_and_long_hair_stay_outside_a_dancer)
{
    for (outfit_kind kind = CAPE; kind <= LONG_HAIR; kind++)
        for (int i = 0; i < 4; i++) {
            const tally all = on_capture(kind, DANCES[i]);
            cr_expect_leq(all.mean.deep, 1, "%s: %.1f%%", DANCES[i], all.mean.deep);
        }
}

Test(corpus, capes_and_long_hair_come_home_and_lie_still)
{
    for (outfit_kind kind = CAPE; kind <= LONG_HAIR; kind++) {
        cr_expect_eq(ON_MADE_UP(kind, high_kick, HOME).astray, 0);
        cr_expect_eq(ON_MADE_UP(kind, gale, HOME).astray, 0);
        cr_expect_eq(ON_MADE_UP(kind, cartwheel, HOME).astray, 0);
        cr_expect_eq(ON_MADE_UP(kind, knees_up, 0).trembling, 0);
    }
}
