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
            store1(&out->cone_cos, lane, choose(limited, cosine(cone), splat(-2)));
            store1(&out->cone_sin, lane, zero_unless(limited, sine(cone)));
        }
    }
}
