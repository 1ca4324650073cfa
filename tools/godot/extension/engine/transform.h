/// Godot's transforms as Yure's.
#ifndef YURE_GODOT_TRANSFORM_H
#define YURE_GODOT_TRANSFORM_H

#include "godot.h"

#include <yure/yure.h>

/// Godot's Transform3D.
typedef struct matrix {
    float rows[3][3];
    float origin[3];
} matrix;

#define MATRIX_IDENTITY ((matrix){.rows = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})

void transform_find_methods(void);

/// As in Godot, a mirror negates all three scales. Shear is dropped.
yure_transform transform_from(const matrix *from);

matrix matrix_from(const yure_transform *from);

/// As a parent's and a child's make the child's in the world.
yure_transform transform_compose(const yure_transform *outer, const yure_transform *inner);

/// For one with a scale of 1.
yure_transform transform_inverse(const yure_transform *rigid);

void transform_point(const yure_transform *transform, float point[3]);
void transform_shape(const yure_transform *transform, yure_shape *shape);

/// The one factor that changes volumes as these three do.
float scale_magnitude(const float scale[3]);

/// Where a Node3D is drawn. Under physics interpolation its plain transform moves in jerks.
yure_transform node_transform(GDExtensionObjectPtr node);

yure_placement placement_from(yure_transform transform);

#endif
