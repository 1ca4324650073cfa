// From chains' settings and their curves to each particle's values.

YURE_INLINE wide setting_of(const yure_chain_settings *settings, const yure_factor_row *factors,
                            yure_setting setting, const yure_row *row, int lane)
{
    return greater(
        mul(BY_CHAIN(settings, of[setting], row, lane), load1(&factors->of[setting], lane)),
        zero());
}

YURE_INLINE wide share_left(wide share)
{
    return sub(one(), lesser(share, one()));
}

// A strand's lowest mode has the frequency and the decay of one KawaiiPhysics bone, whose pull
// damps it too. Half of the damping acts between neighbours, which calms the faster modes.
YURE_INLINE void tune_strand(yure_tuned_row *out, wide_mask has_cone, int lane)
{
    // Between neighbours there is always this damping ratio, and this much a second, or a tip would
    // crack like a whip.
    const float least_ratio = 0.1F;
    const float least_damping = 0.6F;
    // A cone stops a bone without its parent's knowing, which could keep a rope circling in it.
    const wide least_in_cone = zero_unless(has_cone, splat(2.5F));
    const wide keep = load1(&out->keep, lane);
    const wide pull = load1(&out->pull, lane);
    const wide rate = over(splat(2 * YURE_TUNED_RATE), add(one(), keep));
    const wide half_damping = mul(mul(sub(one(), keep), rate), splat(0.5F));
    const wide by_pull = over(mul(pull, rate), greater(sub(one(), pull), splat(1e-3F)));
    const wide squared = mul(by_pull, splat(YURE_TUNED_RATE));
    const wide least = greater(mul(root(squared), splat(2 * least_ratio)), splat(least_damping));
    store1(&out->pull, lane, squared);
    store1(&out->inner_damping, lane,
           greater(add(greater(by_pull, least), half_damping), least_in_cone));
    store1(&out->air_damping, lane, half_damping);
    store1(&out->play, lane, one());
}

static void tune(const yure_rig *rig, const yure_chain_settings *settings,
                 const yure_factor_row *factors, yure_tuned_row *out)
{
    for (uint32_t r = 0; r < rig->state_rows; ++r, ++factors, ++out) {
        const yure_row *row = &rig->rows[r];
        const wide stiffest = splat(row->role == YURE_ROLE_SPRING ? YURE_MAX_MAGNITUDE : 1);
        FOR_EACH_PACK (lane, row->live) {
            wide values[YURE_SETTING_COUNT];
            for (int setting = 0; setting < YURE_SETTING_COUNT; ++setting)
                values[setting] = setting_of(settings, factors, (yure_setting)setting, row, lane);
            const wide cone = over(values[YURE_SETTING_LIMIT_ANGLE], splat(360));
            const wide_mask limited = both(below(zero(), cone), below(cone, splat(0.5F)));
            store1(&out->keep, lane, share_left(values[YURE_SETTING_DAMPING]));
            store1(&out->pull, lane, lesser(values[YURE_SETTING_STIFFNESS], stiffest));
            store1(&out->follow_move, lane,
                   share_left(values[YURE_SETTING_WORLD_DAMPING_LOCATION]));
            store1(&out->follow_turn, lane,
                   share_left(values[YURE_SETTING_WORLD_DAMPING_ROTATION]));
            store1(&out->radius, lane,
                   lesser(values[YURE_SETTING_RADIUS], splat(YURE_MAX_MAGNITUDE)));
            store1(&out->cone_cos, lane, choose(limited, cosine(cone), splat(YURE_NO_CONE)));
            store1(&out->cone_sin, lane, zero_unless(limited, sine(cone)));
            if (row->role == YURE_ROLE_STRAND)
                tune_strand(out, limited, lane);
        }
    }
}
