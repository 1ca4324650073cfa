// From lanes back into the host's array of transforms.

static YURE_OUTLINE void store_some_bones(const yure_transform *in, yure_transform *out,
                                          const int32_t *at, uint32_t bits, const float *packed)
{
    FOR_EACH_BIT (i, bits) {
        yure_transform *bone = (yure_transform *)((float *)out + at[i]);
        if (in != out)
            memcpy(bone->scale, ((const yure_transform *)((const float *)in + at[i]))->scale,
                   sizeof bone->scale);
        memcpy(bone->translation, packed + 8 * i, sizeof bone->translation);
        memcpy(bone->rotation, packed + 8 * i + 4, sizeof bone->rotation);
    }
}

// The groups of four overlap, so each is written after the one that it overwrites.
YURE_INLINE void store_bones(const yure_picture *picture, const int32_t *offsets, uint32_t bits,
                             wide3 translation, wide4 rotation)
{
    if (YURE_RARELY(bits != WHOLE_PACK)) {
        static const int32_t IN_ORDER[YURE_LANES] = {0, 8, 16, 24, 32, 40, 48, 56};
        float packed[WIDTH * 8];
        store_quads(packed, IN_ORDER, transpose(with_w(translation, translation.z)));
        store_quads(packed + 4, IN_ORDER, transpose(rotation));
        store_some_bones(picture->in, picture->out, offsets, bits, packed);
        return;
    }
    float *out = (float *)picture->out;
    int32_t at[WIDTH]; // A copy, so that the stores cannot make them be read again.
    YURE_UNROLL
    for (int i = 0; i < WIDTH; ++i)
        at[i] = offsets[i];
    if (picture->in != picture->out)
        store_quads(out + SCALE_QUAD, at, load_quads((const float *)picture->in + SCALE_QUAD, at));
    store_quads(out + TRANSLATION_QUAD, at, transpose(with_w(translation, translation.z)));
    store_quads(out + ROTATION_QUAD, at, transpose(rotation));
}

static void scatter(const yure_picture *shared)
{
    const yure_picture picture = *shared;
    const yure_pose_rows pose = *picture.pose;
    const yure_row *rows = picture.rig->rows;
    for (uint32_t r = 0, end = picture.rig->all_rows; r < end; ++r) {
        const yure_row *row = &rows[r];
        FOR_EACH_PACK (lane, picture.lanes[r]) {
            const wide4 swing = fetch4(picture.swings, &row->aim, lane);
            const wide3 position =
                YURE_RARELY(row->role == YURE_ROLE_FOLLOWER)
                    ? add3(fetch3(picture.positions, &row->parent, lane),
                           rotate(swing, from_parent(pose.positions, row, r, lane)))
                    : load3(&picture.positions[r], lane);
            store_bones(&picture, row->offsets + lane, pack_of(picture.lanes[r], lane), position,
                        then_turn(load4(&pose.rotations[r], lane), swing));
        }
    }
}

// One step of Newton's method, so that a host which feeds its output back in cannot drift off unit.
YURE_INLINE wide4 nearer_unit(wide4 q)
{
    return scale4(q, sub(splat(1.5F), mul(dot4(q, q), splat(0.5F))));
}

// An axis that is scaled to nothing keeps the translation that it came with.
YURE_INLINE wide3 unscale(wide3 v, wide3 scale, const yure_transform *in, const int32_t *at)
{
    const wide3 size = absolute3(scale);
    const wide3 quotient = {over(v.x, scale.x), over(v.y, scale.y), over(v.z, scale.z)};
    const wide_mask flat =
        below(lesser(size.x, lesser(size.y, size.z)), splat(1 / YURE_MAX_MAGNITUDE));
    return YURE_RARELY(bits_of(flat))
               ? choose3(flat, xyz(load_quad(in, TRANSLATION_QUAD, at)), quotient)
               : quotient;
}

static void scatter_local(const yure_picture *shared)
{
    const yure_picture picture = *shared;
    const yure_pose_rows pose = *picture.pose;
    const yure_rig *rig = picture.rig;
    for (uint32_t r = 0, end = rig->tree_rows; r < end; ++r) {
        const yure_row *row = &rig->rows[r];
        FOR_EACH_PACK (lane, picture.lanes[r]) {
            const int32_t *at = row->offsets + lane;
            const wide4 turned =
                then_turn(load4(&pose.rotations[r], lane), fetch4(picture.swings, &row->aim, lane));
            store4(&picture.turned[r], lane, turned);
            wide4 undo_parent;
            wide3 parent_scale;
            wide3 translation;
            if (row->detached) {
                // Its parent is rigid to the bone above, which the lane's own swing turns.
                const wide_transform parent =
                    load_transform(picture.support, rig->extras[r].parent_offsets + lane);
                undo_parent = inverse(then_turn(parent.rotation, load4(&picture.swings[r], lane)));
                parent_scale = parent.scale;
                translation = xyz(load_quad(picture.in, TRANSLATION_QUAD, at));
            } else {
                const wide3 offset = sub3(load3(&picture.positions[r], lane),
                                          fetch3(picture.positions, &row->above, lane));
                undo_parent = inverse(fetch4(picture.turned, &row->above, lane));
                parent_scale = fetch3(pose.scales, &row->above, lane);
                translation = unscale(rotate(undo_parent, offset), parent_scale, picture.in, at);
            }
            store_bones(&picture, at, pack_of(picture.lanes[r], lane), translation,
                        nearer_unit(reflect(then_turn(turned, undo_parent), parent_scale)));
        }
    }
}
