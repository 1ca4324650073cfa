/// Skinned characters in plain arrays, to fit rigs to. Places are in metres, with +Y up and +Z
/// ahead. There is one doll, which lasts until the test ends.
#ifndef YURE_TESTS_AUTHORING_DOLL_H
#define YURE_TESTS_AUTHORING_DOLL_H

#include "authoring/transform.h"

#include <yure/fit.h>

typedef struct doll_style {
    bool is_nameless; ///< Bones are called "Bone.017". The functions below still take their roles.
    bool has_no_mesh;
    bool is_z_up_in_centimetres;
} doll_style;

#define DOLL_THIGH_RADIUS 0.1

/// A person 1.8 m tall, with fingers, twist bones, a tongue and IK controls.
void doll_begin_person(doll_style style);

/// A beast on four legs, with a jaw, whose tail can reach the floor.
void doll_begin_beast(doll_style style);

/// Adds "NAME_0" and so on, in a tube of flesh.
void doll_add_strand(const char *name, const char *parent, dvec3 start, dvec3 step, int count,
                     double radius);

void doll_add_flesh(const char *bone, dvec3 from, dvec3 to, double radius);

/// Part of a cone around the Y axis. Strand 2 of "skirt" starts at "skirt2_0".
typedef struct doll_cloth {
    const char *name, *parent;
    int strands, rows;
    double from_degrees, to_degrees; ///< From the front. A whole turn is closed.
    double top, hem, top_radius, hem_radius;
    int slit_after;    ///< A strand, if `slit_share` is not 0.
    double slit_share; ///< Of the length, from the hem.
} doll_cloth;

void doll_add_cloth(doll_cloth cloth);

/// A strand for each of the cloth's, in a tube of flesh that no other shares.
void doll_add_pleats(doll_cloth cloth, double radius);

int32_t doll_bone(const char *name);

yure_fit_def doll_def(void);

#endif
