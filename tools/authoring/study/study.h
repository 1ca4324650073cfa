/// What a character's skeleton, skin and poses say about each of its bones. All is measured in the
/// scene, at rest.
#ifndef YURE_AUTHORING_STUDY_STUDY_H
#define YURE_AUTHORING_STUDY_STUDY_H

#include "authoring/skin.h"
#include "chain_kind.h"

typedef enum body_zone {
    ZONE_NONE, ///< Not one of the body's own bones: a strand, a twist bone, a prop.
    ZONE_TRUNK,
    ZONE_HEAD,
    ZONE_LIMB,
    ZONE_END, ///< A hand or a foot.
} body_zone;

/// A bone's "line" runs from it to a last bone, as straight on as it can.
typedef struct bone_facts {
    chain_kind kind;
    bool is_control;    ///< By its name: an IK target or the like.
    bool has_body_word; ///< In its name, or one below.

    bool is_attachment; ///< A last node at its parent's place, such as a rigid mesh. It is no bone.
    uint32_t forks;     ///< Its children that are bones.
    uint32_t branches;  ///< Those of them that have bones below.
    int32_t onward;     ///< The next bone of its line, or YURE_NONE.
    int32_t last;       ///< The end of its line.
    uint32_t segments;  ///< In its line.
    double reach;       ///< The length of its line.
    bool is_plain;      ///< Nothing below it forks.
    bool is_even;       ///< No joint of its line bends sharply, or joins bones of unlike length.
    uint32_t alike;     ///< Siblings with as many segments, and about its reach.
    int32_t twin;       ///< One of them that could be its mirror image, or YURE_NONE.

    uint32_t vertices; ///< That follow it most.
    double weight;     ///< Its shares of all vertices, added up.
    bool moves_flesh;  ///< It or a bone below.
    dvec3 to_flesh;    ///< From the joint to those vertices, added up.
    /// The bones of its line whose flesh lies around them, less those whose flesh is a flat sheet.
    int32_t solidity;
    double girth;     ///< From the bone to its farthest vertex.
    double thickness; ///< The radius of its flesh in the thinnest direction.
    double overhang;  ///< How far along the bone its flesh goes.

    bool is_animated; ///< The poses turn it, or a bone below.

    body_zone zone;
    bool carries_body; ///< It or a bone below is in a zone.
    int32_t anchor;    ///< The nearest bone in a zone, at or above it. May be YURE_NONE.
    int32_t limb;      ///< The top of the limb that it is part of, or YURE_NONE.
    bool is_leg;       ///< Whether that limb stands on the floor.
} bone_facts;

/// Fill in the first group, and call study_figure.
typedef struct figure_study {
    const skeleton_tree *skeleton;
    skin_mesh skin;              ///< May be empty.
    const yure_transform *poses; ///< Parent-local: one for each node, `pose_count` times.
    uint32_t pose_count;
    dvec3 up; ///< Zero is worked out.

    bone_facts *bones; ///< By node.
    double floor;      ///< The level of its lowest point, along `up`.
    double height;     ///< From there to its highest. Never 0.
    int32_t hips;      ///< Where the body's bones meet. YURE_NONE if no legs were found.
    bool is_upright;   ///< On two legs.
    bool has_motion;   ///< The poses differ.
} figure_study;

/// False when memory has run out.
bool study_figure(figure_study *study, yure_arena *arena);

static inline dvec3 study_place(const figure_study *study, int32_t node)
{
    return study->skeleton->rest_world[node].position;
}

/// Above the floor.
static inline double study_level(const figure_study *study, dvec3 point)
{
    return dvec3_dot(point, study->up) - study->floor;
}

/// The top of the arm or wing that carries a bone, or YURE_NONE.
static inline int32_t study_arm_of(const figure_study *study, int32_t node)
{
    const int32_t anchor = study->bones[node].anchor;
    return anchor == YURE_NONE || study->bones[anchor].is_leg ? YURE_NONE
                                                              : study->bones[anchor].limb;
}

/// Whether a bone is a line all by itself, as an ear is when an exporter writes no end for it.
bool study_is_lone(const figure_study *study, int32_t node);

/// A unit vector along a bone: to the next of its line, or on from its parent, or for a lone bone
/// to its flesh. May be zero.
dvec3 study_direction(const figure_study *study, int32_t node);

/// The same in the bone's own axes.
dvec3 study_own_direction(const figure_study *study, int32_t node);

/// From 1 for a line that ends straight below its start, to -1 for one that rises.
double study_droop(const figure_study *study, int32_t node);

#endif
