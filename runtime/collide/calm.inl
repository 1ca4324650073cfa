// The brake on chains that nothing drives.

// Takes the speed from each particle that its forces turn or slow down. That ends any swing or
// circling, and does not slow a straight fall. `last_travel` is that of the step before.
//
// It sets in once `steps` of the particle's own damping would have left a twentieth of a free sway,
// is in full at twice that, and then grows stricter about what is straight. From then on,
// `progress` is the travel along a slanted line, which no symmetry of a rig is likely to cancel.
static void brake(const yure_step *step, const yure_vec3_row *last_travel, float steps,
                  yure_vec3_row *now, yure_float_row *progress)
{
    const wide3 slant = {splat(0.53F), splat(0.74F), splat(0.41F)};
    for (uint32_t r = step->rig->root_rows; r < step->rig->tree_rows; ++r)
        FOR_EACH_PACK (lane, step->active[r]) {
            const wide keep = load1(&step->tuned[r].keep, lane);
            const wide overdue = sub(mul(sub(one(), keep), splat(steps / 6)), one());
            const wide cos_squared = clamp(mul(overdue, splat(0.25F)), splat(0.5F), splat(0.95F));
            const wide3 start = load3(&now[r], lane);
            const wide3 travel = sub3(load3(&step->next[r], lane), start);
            const wide3 gained =
                sub3(travel, scale3(load3(&last_travel[r], lane), mul(keep, splat(step->coast))));
            const wide along = dot3(gained, travel);
            const wide_mask strays = below(mul(along, absolute(along)),
                                           mul(mul(norm2(gained), norm2(travel)), cos_squared));
            store3_where(pack_of(step->active[r], lane) & bits_of(strays), &now[r], lane,
                         add_scaled3(start, travel, clamp(overdue, zero(), one())));
            store1(&progress[r], lane, zero_unless(below(one(), overdue), dot3(travel, slant)));
        }
}
