/// The characters and motions that many tests share. Each is unstarted, with gravity of 9.8 m/s²
/// and otherwise default settings. `units` is units per metre.
#ifndef YURE_TESTS_RUNTIME_SCENES_CHARACTERS_H
#define YURE_TESTS_RUNTIME_SCENES_CHARACTERS_H

#include "scene.h"

/// Runs the statement that follows at 30, 60 and 144 frames a second.
#define AT_EACH_RATE(fps) for (int(fps) = 30; (fps) <= 144; (fps) = (fps) == 60 ? 144 : 2 * (fps))

enum { HAIR_BODY, HAIR_HEAD, HAIR_ROOT, HAIR_TIP = HAIR_ROOT + 5 };

/// Five bones of 8 cm and radius 2 cm, which hang straight down from (0, 1.6, -0.1) m on a head.
scene *hair_scene(float units);
/// The same in metres, under swept contact.
scene *swept_hair(void);
/// By `kind` from 0 to 2: a capsule, a tapered one or a box, at any angle across that strand.
yure_shape shape_in_the_way(dice *d, int kind);

enum { SKIRT_HIPS, SKIRT_LEFT_LEG, SKIRT_RIGHT_LEG, SKIRT_FIRST };
enum { SKIRT_STRANDS = 8, SKIRT_ROWS = 6 };

/// Row 0 is the root, and the last row the hem. Strands wrap around.
int skirt_bone(int strand, int row);

/// The skirt of tests/cases/kick.glb and its rig: linked strands, two legs, swept contact.
scene *skirt_scene(float units);

/// Moves the character along X by 0.2 sin(3 pi t) m for 3 s, then stands.
void shake(scene *s);

/// The motion of kick.glb: in 3.5 s the left leg kicks forward by 80 degrees, and returns.
void kick(scene *s);

/// How far through its swing the kicking leg is: 0 hanging, 1 raised.
double kick_lift(double time);

typedef struct leg_swing {
    int leg;
    double heading; ///< Degrees from +X towards +Z.
    double angle;
    double rise; ///< Seconds, from 0.5 s on.
    bool stays_up;
} leg_swing;

/// The skirt, with one leg swinging up and, from 1.3 s on, back. The swing must outlive the scene.
scene *swinging_skirt(leg_swing *swing);

#endif
