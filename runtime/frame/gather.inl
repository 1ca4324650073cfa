// From the host's array of transforms into lanes.

// Offsets in a yure_transform, in floats, of the three groups of four that are moved at once.
enum { TRANSLATION_QUAD = 0, ROTATION_QUAD = 3, SCALE_QUAD = 6 };

typedef struct wide_transform {
    wide3 translation;
    wide4 rotation;
    wide3 scale;
} wide_transform;

YURE_INLINE wide4 load_quad(const yure_transform *pose, int quad, const int32_t *at)
{
    return transpose(load_quads((const float *)pose + quad, at));
}

YURE_INLINE wide3 load_scale(const yure_transform *pose, const int32_t *at)
{
    const wide4 quad = load_quad(pose, SCALE_QUAD, at);
    return (wide3){quad.y, quad.z, quad.w};
}

YURE_INLINE wide_transform load_transform(const yure_transform *pose, const int32_t *at)
{
    return (wide_transform){xyz(load_quad(pose, TRANSLATION_QUAD, at)),
                            load_quad(pose, ROTATION_QUAD, at), load_scale(pose, at)};
}

YURE_INLINE wide_mask in_range(wide3 v)
{
    return at_most(norm2(v), splat(3 * YURE_MAX_MAGNITUDE * YURE_MAX_MAGNITUDE));
}

YURE_INLINE wide_mask is_sound(wide3 translation, wide4 rotation)
{
    const wide error = absolute(sub(dot4(rotation, rotation), one()));
    return both(in_range(translation), below(error, splat(0.5F)));
}

YURE_INLINE wide3 transform_vector(const wide_transform *transform, wide3 v)
{
    return rotate(transform->rotation, mul3(transform->scale, v));
}

static bool gather(const yure_rig *rig, const yure_transform *pose, const yure_pose_rows *out)
{
    const yure_pose_rows rows = *out;
    wide_mask sound = at_most(zero(), zero());
    // Zero times every scale stays zero only if all are finite, which needs no transpose. A sum
    // could overflow at one width and not at another.
    wide product = zero();
    const yure_row *row = rig->rows;
    for (size_t r = 0, end = rig->all_rows; r < end; ++r, ++row) {
        FOR_EACH_PACK (lane, row->between ? 0 : row->live) {
            const int32_t *at = row->offsets + lane;
            wide3 position = xyz(load_quad(pose, TRANSLATION_QUAD, at));
            const wide4 rotation = load_quad(pose, ROTATION_QUAD, at);
            const wide4 scales = load_quads((const float *)pose + SCALE_QUAD, at);
            product = mul(mul(mul(mul(product, scales.x), scales.y), scales.z), scales.w);
            if (row->tips) {
                const wide3 reach =
                    mul3(load_scale(pose, at), load3(&rig->extras[r].tip_offset, lane));
                position = add3(position, rotate(rotation, reach));
            }
            sound = both(sound, is_sound(position, rotation));
            store3(&rows.positions[r], lane, position);
            store4(&rows.rotations[r], lane, rotation);
        }
    }
    return bits_of(both(sound, at_most(product, zero()))) == WHOLE_PACK;
}

YURE_INLINE wide_transform parent_transform(const yure_rig *rig, const yure_pose_rows *rows,
                                            const yure_transform *support, uint32_t r, int lane)
{
    const yure_lane_map *above = &rig->rows[r].above;
    if (rig->rows[r].detached)
        return load_transform(support, rig->extras[r].parent_offsets + lane);
    return (wide_transform){fetch3(rows->positions, above, lane),
                            fetch4(rows->rotations, above, lane),
                            fetch3(rows->scales, above, lane)};
}

// Followers need nothing here: in a local pose they follow by themselves.
static bool gather_local(const yure_rig *rig, const yure_transform *pose,
                         const yure_transform *support, const yure_pose_rows *out)
{
    const yure_pose_rows rows = *out;
    uint32_t faults = 0;
    for (uint32_t r = 0; r < rig->tree_rows; ++r) {
        const yure_row *row = &rig->rows[r];
        FOR_EACH_PACK (lane, row->between ? 0 : row->live) {
            wide_transform local = load_transform(pose, row->offsets + lane);
            if (row->tips) {
                const wide_mask is_tip = mask_of(pack_of(row->tips, lane));
                local.translation =
                    choose3(is_tip, load3(&rig->extras[r].tip_offset, lane), local.translation);
                local.rotation = choose4(is_tip, no_turn(), local.rotation);
            }
            const wide_transform parent = parent_transform(rig, &rows, support, r, lane);
            const wide3 position =
                add3(parent.translation, transform_vector(&parent, local.translation));
            const wide4 rotation =
                then_turn(reflect(local.rotation, parent.scale), parent.rotation);
            const wide3 scale = mul3(parent.scale, local.scale);
            faults |= ~bits_of(both(is_sound(position, rotation), in_range(scale))) &
                      pack_of(row->live, lane);
            store3(&rows.positions[r], lane, position);
            store4(&rows.rotations[r], lane, rotation);
            store3(&rows.scales[r], lane, scale);
        }
    }
    return faults == 0;
}

// The lanes whose form has all these traits.
YURE_INLINE wide_mask forms_that_are(const yure_solid_row *solids, int lane, unsigned traits)
{
    const wide forms = load1(&solids->form, lane);
    wide_mask found = below(zero(), zero());
    YURE_UNROLL
    for (int form = 0; form < YURE_FORM_COUNT; ++form)
        if (yure_form_is((yure_form)form, traits))
            found = either(found, below(absolute(sub(forms, splat((float)form))), splat(0.5F)));
    return found;
}

// A bone whose scale is less even than this, against its rest pose, squashes its solids.
static const float EVEN_SHARE = 0.99F;

// The shares of their sizes that the lanes' solids keep, along their own axes.
static wide3 kept_along_axes(wide4 rotation, wide3 shares)
{
    const wide3 x = mul3(rotate(rotation, (wide3){one(), zero(), zero()}), shares);
    const wide3 y = mul3(rotate(rotation, (wide3){zero(), one(), zero()}), shares);
    const wide3 z = mul3(rotate(rotation, (wide3){zero(), zero(), one()}), shares);
    return (wide3){root(norm2(x)), root(norm2(y)), root(norm2(z))};
}

// Mends these lanes of a pack that has been placed at its bones' greatest scale.
static YURE_OUTLINE void squash_solids(const yure_mount_row *mount, const yure_transform *pose,
                                       uint32_t bits, int lane, yure_solid_row *out)
{
    const yure_solid_row *solids = &mount->solids;
    const wide_transform bone = load_transform(pose, mount->offsets + lane);
    const wide3 sizes = mul3(absolute3(bone.scale), load3(&mount->per_rest_scale, lane));
    const wide per_size = over(one(), guarded(greater(sizes.x, greater(sizes.y, sizes.z))));
    const wide least = splat(1 - YURE_MOST_SQUASH);
    const wide3 shares = greater3(scale3(sizes, per_size), (wide3){least, least, least});
    const wide3 kept = kept_along_axes(load4(&solids->rotation, lane), shares);

    const uint32_t round = bits & bits_of(forms_that_are(solids, lane, YURE_ROUND));
    store1(&out->form, lane,
           choose(mask_of(round), splat(YURE_FORM_SQUASHED), load1(&out->form, lane)));
    store3_where(round, &out->squash, lane, sub3((wide3){one(), one(), one()}, kept));
    store3_where(bits & bits_of(forms_that_are(solids, lane, YURE_EDGED)), &out->axis, lane,
                 mul3(load3(&out->axis, lane), kept));
    // A normal leans away from what is squashed.
    const wide3 normal = mul3(load3(&solids->axis, lane),
                              (wide3){over(one(), square(shares.x)), over(one(), square(shares.y)),
                                      over(one(), square(shares.z))});
    store3_where(bits & bits_of(forms_that_are(solids, lane, YURE_HALF_SPACE)), &out->axis, lane,
                 transform_vector(&bone, normal));
}

static bool place_solids(const yure_rig *rig, const yure_transform *pose, yure_solid_row *out)
{
    uint32_t faults = 0;
    for (uint32_t r = 0; r < rig->mount_rows; ++r, ++out) {
        const yure_mount_row *mount = &rig->mounts[r];
        const yure_solid_row *solids = &mount->solids;
        FOR_EACH_PACK (lane, YURE_ALL_LANES) {
            wide_transform bone = load_transform(pose, mount->offsets + lane);
            if (mount->unmounted) {
                const wide_mask fixed = mask_of(pack_of(mount->unmounted, lane));
                bone.translation = choose3(fixed, zero3(), bone.translation);
                bone.rotation = choose4(fixed, no_turn(), bone.rotation);
                bone.scale = choose3(fixed, (wide3){one(), one(), one()}, bone.scale);
            }
            faults |=
                bits_of(both(is_sound(bone.translation, bone.rotation), in_range(bone.scale))) ^
                WHOLE_PACK;
            const wide3 sizes = mul3(absolute3(bone.scale), load3(&mount->per_rest_scale, lane));
            const wide size = greater(sizes.x, greater(sizes.y, sizes.z));
            const uint32_t uneven = bits_of(
                below(lesser(sizes.x, lesser(sizes.y, sizes.z)), mul(size, splat(EVEN_SHARE))));
            const wide3 axis = load3(&solids->axis, lane);
            store1(&out->form, lane, load1(&solids->form, lane));
            store1(&out->radius, lane, mul(load1(&solids->radius, lane), size));
            store1(&out->radius_to, lane, mul(load1(&solids->radius_to, lane), size));
            store3(&out->origin, lane,
                   add3(bone.translation, transform_vector(&bone, load3(&solids->origin, lane))));
            store3(&out->axis, lane,
                   choose3(forms_that_are(solids, lane, YURE_EDGED), scale3(axis, size),
                           transform_vector(&bone, axis)));
            store4(&out->rotation, lane,
                   then_turn(reflect(load4(&solids->rotation, lane), bone.scale), bone.rotation));
            store3(&out->squash, lane, zero3());
            if (YURE_RARELY(uneven))
                squash_solids(mount, pose, uneven, lane, out);
        }
    }
    return faults == 0;
}
