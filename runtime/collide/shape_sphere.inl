// Contact with a sphere.

static void collide_sphere(yure_step *step, const yure_obstacle *obstacle,
                           const yure_vec3_row *came_from, uint8_t *touched)
{
    (void)came_from;
    collide_round(step, obstacle, false, false, touched);
}

static const shape_kernels sphere_kernels = {probe_round, collide_sphere, clear_of_taper,
                                             deepest_on_round};
