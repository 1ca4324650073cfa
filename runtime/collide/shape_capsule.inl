// Contact with a capsule.

static void collide_capsule(yure_step *step, const yure_obstacle *obstacle,
                            const yure_vec3_row *came_from, uint8_t *touched)
{
    (void)came_from;
    if (obstacle->tapers)
        collide_round(step, obstacle, true, true, touched);
    else
        collide_round(step, obstacle, true, false, touched);
}

static const shape_kernels capsule_kernels = {probe_round, collide_capsule, clear_of_taper,
                                              deepest_on_round};
