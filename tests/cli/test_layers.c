// Colliders that sway, and the ground, in the files that users bring.
#include "cli/tool.h"

#include "formats/fixture.h"

// The rotations are three-vrm 3.5.5's, with its bones held at their true length.
Test(cli_layers, a_vrms_collider_follows_its_spring)
{
    const dquat expected[] = {
        {0.0078, -0.0325, -0.3304, 0.9433}, {0.0265, 0.0598, 0.2089, 0.9758},
        {0.0329, -0.0383, -0.3655, 0.9295}, {0.0080, 0.0268, 0.2628, 0.9644},
        {-0.3019, 0.0814, 0.3246, 0.8927},  {0.0068, -0.0106, -0.1155, 0.9932}};
    csv_table table = SIMULATE(test_case_path("collider-on-spring.gltf"));
    for (size_t i = 0; i < 6; i++)
        cr_expect_lt(
            degrees_between(csv_find(table, 20 * (i + 1), "b2")->rotation, dquat_unit(expected[i])),
            0.1);
}

Test(cli_layers, the_floor_stays_put_whichever_node_is_the_component)
{
    const char *rig = test_write_text(
        "rig.json",
        "{\"chains\": [{\"roots\": [\"ponytail_0\"], \"gravity\": [0, -9.8, 0]}], \"colliders\": "
        "[{\"shape\": \"plane\", \"center\": [0, 1.3, 0], \"normal\": [0, 1, 0]}]}");
    csv_table table = SIMULATE("--rig", rig, "--component", "root");
    double highest = 0, lowest_then = 0;
    for (size_t frame = 1; frame < table.frame_count; frame++) {
        const double root = csv_find(table, frame, "ponytail_0")->position.y;
        const double tip = csv_find(table, frame, "ponytail_6")->position.y;
        cr_assert_gt(tip, 1.3);
        lowest_then = root > highest ? tip : lowest_then;
        highest = fmax(highest, root);
    }
    // At the top of her jump of 34 cm, the hair is lower than a floor that had come along.
    cr_expect(highest > 1.9 && lowest_then < 1.3 + 0.34, "%g, %g", highest, lowest_then);
}
