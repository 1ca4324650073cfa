#include "solve/scratch.h"

static yure_masks carve_masks(const yure_rig *rig, yure_carver *carver)
{
    yure_masks masks;
    masks.rows = YURE_CARVE(carver, rig->all_rows, uint8_t);
    masks.links = YURE_CARVE(carver, rig->batch_count, uint8_t);
    return masks;
}

static void carve_stage_rows(const yure_rig *rig, yure_carver *carver, yure_scratch *scratch)
{
    const uint32_t rows = rig->state_rows;
    scratch->held = YURE_CARVE(carver, rows, yure_vec3_row);
    scratch->unheld = YURE_CARVE(carver, rows, yure_vec3_row);
    if (rig->rules.swept || rig->rules.divides) {
        scratch->stride = YURE_CARVE(carver, rows, yure_vec3_row);
        scratch->came_from = YURE_CARVE(carver, rows, yure_vec3_row);
        scratch->lifted = YURE_CARVE(carver, rows, yure_vec3_row);
        scratch->garments = YURE_CARVE(carver, rig->garments.count, yure_posed_garment);
        scratch->lifts = YURE_CARVE(carver, rig->root_rows, yure_vec3_row);
        scratch->unsure = YURE_CARVE(carver, rows, uint8_t);
        scratch->again = YURE_CARVE(carver, rows, uint8_t);
    }
    if (rig->rules.sleeps) {
        scratch->followed = YURE_CARVE(carver, rows, yure_vec3_row);
        scratch->sleepers = YURE_CARVE(carver, rig->island_count, yure_island_state);
    }
    if (rig->rules.explicit_links) {
        scratch->velocity = YURE_CARVE(carver, rows, yure_vec3_row);
        scratch->acceleration = YURE_CARVE(carver, rows, yure_vec3_row);
        scratch->softenings = YURE_CARVE(carver, rig->batch_count, yure_float_row);
    }
    if (rows > rig->tree_rows) {
        scratch->offers = YURE_CARVE(carver, rows, yure_vec3_row);
        scratch->offer_weights = YURE_CARVE(carver, rows, yure_float_row);
    }
}

static void carve_layers(const yure_rig *rig, uint32_t solid_rows, yure_carver *carver,
                         yure_layer_scratch *layers)
{
    layers->solved = YURE_CARVE(carver, rig->state_rows, yure_vec3_row);
    layers->working = YURE_CARVE(carver, rig->state_rows, yure_vec3_row);
    layers->swings = YURE_CARVE(carver, rig->state_rows, yure_quat_row);
    for (int i = 0; i < 2; ++i)
        layers->solids[i] = YURE_CARVE(carver, solid_rows, yure_solid_row);
    layers->cells = YURE_CARVE(carver, rig->layers.cell_rows, yure_cell_row);
    layers->masks = carve_masks(rig, carver);
    layers->islands = YURE_CARVE(carver, rig->island_count, uint8_t);
    layers->shaped = YURE_CARVE(carver, rig->chain_count, uint8_t);
}

// What every frame touches comes first and together.
void yure_lay_out_scratch(const yure_node *node, yure_carver *carver, yure_scratch *scratch)
{
    const yure_rig *rig = node->rig;
    const uint32_t rows = rig->state_rows;
    const uint32_t solid_rows = yure_solid_rows(node, node->collider_capacity);
    scratch->pose.positions = YURE_CARVE(carver, rig->all_rows, yure_vec3_row);
    scratch->pose.rotations = YURE_CARVE(carver, rig->all_rows, yure_quat_row);
    scratch->anchor_motions = YURE_CARVE(carver, rig->anchor_count, yure_rigid);
    scratch->swings = YURE_CARVE(carver, rows, yure_quat_row);
    scratch->chains = YURE_CARVE(carver, rig->chain_count, yure_chain_step);
    scratch->strands = YURE_CARVE(carver, rig->has_strands ? rig->tree_rows : 0, yure_strand_work);
    scratch->solids = YURE_CARVE(carver, solid_rows, yure_solid_row);
    scratch->obstacles =
        YURE_CARVE(carver, rig->collider_count + node->collider_capacity, yure_obstacle);
    scratch->near =
        YURE_CARVE(carver, rig->collider_count + node->collider_capacity, const yure_obstacle *);
    scratch->bounds = YURE_CARVE(carver, solid_rows + yure_rows_for(solid_rows), yure_bounds_row);
    scratch->trial = YURE_CARVE(carver, rows, yure_vec3_row);
    scratch->shown = YURE_CARVE(carver, rows, yure_vec3_row);
    for (int i = 0; i < 2; ++i) {
        scratch->step_poses[i] = YURE_CARVE(carver, rows, yure_vec3_row);
        scratch->step_solids[i] = YURE_CARVE(carver, solid_rows, yure_solid_row);
    }
    scratch->pose.scales = YURE_CARVE(carver, rows, yure_vec3_row);
    scratch->turned = YURE_CARVE(carver, rows, yure_quat_row);
    scratch->step_rotations = YURE_CARVE(carver, rows, yure_quat_row);
    scratch->faded_swings = YURE_CARVE(carver, rows, yure_quat_row);
    scratch->targets = YURE_CARVE(carver, rig->sync_count > 0 ? rows : 0, yure_vec3_row);
    if (rig->passenger_count > 0)
        scratch->riding_pose = YURE_CARVE(carver, rows, yure_vec3_row);
    scratch->pushes = YURE_CARVE(carver, rows, yure_vec3_row);
    scratch->wind = YURE_CARVE(carver, rows, yure_vec3_row);
    scratch->air = YURE_CARVE(carver, rows, yure_vec3_row);
    scratch->bridge_spots = YURE_CARVE(carver, rows - rig->tree_rows, yure_vec3_row);
    scratch->faded = YURE_CARVE(carver, rows, yure_vec3_row);
    scratch->waiting = YURE_CARVE(carver, rows, yure_vec3_row);
    carve_stage_rows(rig, carver, scratch);
    scratch->measures = YURE_CARVE(carver, rows, yure_float_row);
    scratch->tuned = YURE_CARVE(carver, rows, yure_tuned_row);
    scratch->settings = YURE_CARVE(carver, rig->chain_count, yure_chain_settings);
    scratch->inertia = YURE_CARVE(carver, rig->chain_count, yure_inertia_step);
    scratch->multipliers = YURE_CARVE(carver, rig->batch_count, yure_float_row);
    scratch->corrections = YURE_CARVE(carver, rig->batch_count, yure_float_row);

    scratch->active = carve_masks(rig, carver);
    scratch->chosen = carve_masks(rig, carver);
    scratch->converging = carve_masks(rig, carver);
    scratch->touched = carve_masks(rig, carver);
    scratch->asleep = YURE_CARVE(carver, rig->all_rows, uint8_t);
    scratch->hurried = YURE_CARVE(carver, rows, uint8_t);
    scratch->marching = YURE_CARVE(carver, rows, uint8_t);
    scratch->muted = YURE_CARVE(carver, rig->all_rows, uint8_t);
    scratch->shown_lanes = YURE_CARVE(carver, rig->all_rows, uint8_t);
    scratch->written_lanes = YURE_CARVE(carver, rig->all_rows, uint8_t);
    scratch->island_muted = YURE_CARVE(carver, rig->island_count, uint8_t);
    scratch->island_active = YURE_CARVE(carver, rig->island_count, uint8_t);
    scratch->island_chosen = YURE_CARVE(carver, rig->island_count, uint8_t);
    scratch->island_touched = YURE_CARVE(carver, rig->island_count, uint8_t);
    scratch->island_converging = YURE_CARVE(carver, rig->island_count, uint8_t);
    scratch->island_counts = YURE_CARVE(carver, rig->island_count, uint16_t);
    scratch->island_measures = YURE_CARVE(carver, rig->island_count, float);

    if (rig->layers.turn_count > 0)
        carve_layers(rig, solid_rows, carver, &scratch->layers);
    scratch->mounts = YURE_CARVE(carver, rig->mount_rows, yure_mount_row);
    scratch->outside_meets = YURE_CARVE(carver, (size_t)node->collider_capacity * rows, uint8_t);

    scratch->support = YURE_CARVE(carver, rig->bone_count + 1, yure_transform);
    scratch->patched =
        YURE_CARVE(carver, rig->lowest_lod < INT32_MAX ? rig->bone_count : 0, yure_transform);
    // Of the three kinds of batch, sweeps are the largest.
    scratch->batch = YURE_CARVE(carver, rig->particle_count, yure_sweep);
}
