// Moves the pose between three.js's objects and the module's arrays of yure_transform.
import { Vector3 } from 'three';
import type { Object3D } from 'three';
import type { ListedBone } from './bones.js';

/** Position, rotation and scale. */
export const FLOATS_PER_BONE = 10;

/**
 * A Quaternion's own fields. Its setters also work out the object's Euler angles, which costs more
 * than all the rest of a frame.
 */
interface Rotation {
  _x: number;
  _y: number;
  _z: number;
  _w: number;
}

export interface BoundBone {
  object: Object3D;
  /** Undefined at the top of the skeleton. */
  parent: Object3D | undefined;
  position: Vector3;
  rotation: Rotation;
  scale: Vector3;
  /** Of its transform in a pose, in floats. */
  offset: number;
}

export function bindBone(bones: readonly ListedBone[], index: number): BoundBone {
  const { object, parent } = bones[index];
  const { position, quaternion, scale } = object;
  return {
    object,
    parent: bones[parent]?.object,
    position,
    rotation: quaternion as unknown as Rotation,
    scale,
    offset: index * FLOATS_PER_BONE,
  };
}

const NO_SHIFT: Readonly<Vector3> = new Vector3();
const shift = new Vector3();

/**
 * What to add to an object's position to get its joint's. An object turns and scales about its
 * `pivot`, so that is where its joint lies, and its children's joints are measured from there.
 */
function pivotShift(object: Object3D, parent: Object3D | undefined): Readonly<Vector3> {
  const above = parent?.pivot;
  if (!object.pivot && !above) return NO_SHIFT;
  return shift.subVectors(object.pivot ?? NO_SHIFT, above ?? NO_SHIFT);
}

/** Three floats for each bone. */
export function capturePivots(bones: readonly ListedBone[]): Float32Array {
  const pivots = new Float32Array(3 * bones.length);
  bones.forEach(({ object }, index) => object.pivot?.toArray(pivots, 3 * index));
  return pivots;
}

/**
 * Updates the animated pose at `pose`. A value that is still as `shown` is sway that no animation
 * has overwritten. Reading it would feed the sway back in, so there the pose stays.
 */
export function readPose(
  bones: readonly BoundBone[],
  floats: Float32Array,
  pose: number,
  shown: number,
): void {
  for (let i = 0; i < bones.length; i++) {
    const { object, parent, position, rotation, scale, offset } = bones[i];
    const { x, y, z } = pivotShift(object, parent);
    const to = pose + offset;
    const was = shown + offset;
    if (position.x !== floats[was] - x) floats[to] = position.x + x;
    if (position.y !== floats[was + 1] - y) floats[to + 1] = position.y + y;
    if (position.z !== floats[was + 2] - z) floats[to + 2] = position.z + z;
    if (
      rotation._x !== floats[was + 3] ||
      rotation._y !== floats[was + 4] ||
      rotation._z !== floats[was + 5] ||
      rotation._w !== floats[was + 6]
    ) {
      floats[to + 3] = rotation._x;
      floats[to + 4] = rotation._y;
      floats[to + 5] = rotation._z;
      floats[to + 6] = rotation._w;
    }
    if (scale.x !== floats[was + 7]) floats[to + 7] = scale.x;
    if (scale.y !== floats[was + 8]) floats[to + 8] = scale.y;
    if (scale.z !== floats[was + 9]) floats[to + 9] = scale.z;
  }
}

export function writePose(bones: readonly BoundBone[], floats: Float32Array, pose: number): void {
  for (let i = 0; i < bones.length; i++) {
    const { object, parent, position, rotation, scale, offset } = bones[i];
    const { x, y, z } = pivotShift(object, parent);
    const from = pose + offset;
    position.x = floats[from] - x;
    position.y = floats[from + 1] - y;
    position.z = floats[from + 2] - z;
    rotation._x = floats[from + 3];
    rotation._y = floats[from + 4];
    rotation._z = floats[from + 5];
    rotation._w = floats[from + 6];
    scale.x = floats[from + 7];
    scale.y = floats[from + 8];
    scale.z = floats[from + 9];
    if (!object.matrixAutoUpdate) object.updateMatrix();
  }
}

/** The objects' pose as it is now. */
export function capturePose(bones: readonly ListedBone[]): Float64Array {
  const pose = new Float64Array(bones.length * FLOATS_PER_BONE);
  bones.forEach(({ object, parent }, index) => {
    const { position, quaternion, scale } = object;
    const joint = position.clone().add(pivotShift(object, bones[parent]?.object));
    joint.toArray(pose, index * FLOATS_PER_BONE);
    quaternion.toArray(pose, index * FLOATS_PER_BONE + 3);
    scale.toArray(pose, index * FLOATS_PER_BONE + 7);
  });
  return pose;
}
