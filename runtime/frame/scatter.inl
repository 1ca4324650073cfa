// From lanes back into the host's array of transforms.

// For a pack with lanes that must not be written: dead ones, tips and muted bones.
static YURE_OUTLINE void store_some_bones(yure_transform *pose, const int32_t *at, uint32_t bits,
                                          const yure_vec3_row *translations,
                                          const yure_quat_row *rotations)
{
    FOR_EACH_BIT (i, bits) {
        yure_transform *bone = (yure_transform *)((float *)pose + at[i]);
        yure_vec3_to(yure_get_vec3(translations, i), bone->translation);
        yure_quat_to(yure_get_quat(rotations, i), bone->rotation);
    }
}

// Scales are left alone. The four floats at a translation reach into the rotation, so they go
// first.
YURE_INLINE void store_bones(yure_transform *pose, const int32_t *at, uint32_t bits,
                             wide3 translation, wide4 rotation)
{
    if (YURE_RARELY(bits != WHOLE_PACK)) {
        yure_vec3_row translations;
        yure_quat_row rotations;
        store3(&translations, 0, translation);
        store4(&rotations, 0, rotation);
        store_some_bones(pose, at, bits, &translations, &rotations);
        return;
    }
    store_quads((float *)pose + TRANSLATION_QUAD, at,
                transpose(with_w(translation, translation.z)));
    store_quads((float *)pose + ROTATION_QUAD, at, transpose(rotation));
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
            store_bones(picture.out, row->offsets + lane, pack_of(picture.lanes[r], lane), position,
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
                translation = xyz(load_quad(picture.out, TRANSLATION_QUAD, at));
            } else {
                const wide3 offset = sub3(load3(&picture.positions[r], lane),
                                          fetch3(picture.positions, &row->above, lane));
                undo_parent = inverse(fetch4(picture.turned, &row->above, lane));
                parent_scale = fetch3(pose.scales, &row->above, lane);
                translation = unscale(rotate(undo_parent, offset), parent_scale, picture.out, at);
            }
            store_bones(picture.out, at, pack_of(picture.lanes[r], lane), translation,
                        nearer_unit(reflect(then_turn(turned, undo_parent), parent_scale)));
        }
    }
}
