// Moves the pose between three.js's objects and the module's arrays of yure_transform.
import type { Object3D, Vector3 } from 'three';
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
  position: Vector3;
  rotation: Rotation;
  scale: Vector3;
  /** Of its transform in a pose, in floats. */
  offset: number;
}

export function bindBone(object: Object3D, index: number): BoundBone {
  const { position, quaternion, scale } = object;
  const rotation = quaternion as unknown as Rotation;
  return { object, position, rotation, scale, offset: index * FLOATS_PER_BONE };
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
    const { position, rotation, scale, offset } = bones[i];
    const to = pose + offset;
    const was = shown + offset;
    if (position.x !== floats[was]) floats[to] = position.x;
    if (position.y !== floats[was + 1]) floats[to + 1] = position.y;
    if (position.z !== floats[was + 2]) floats[to + 2] = position.z;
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
    const { object, position, rotation, scale, offset } = bones[i];
    const from = pose + offset;
    position.x = floats[from];
    position.y = floats[from + 1];
    position.z = floats[from + 2];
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
  bones.forEach(({ object: { position, quaternion, scale } }, index) => {
    position.toArray(pose, index * FLOATS_PER_BONE);
    quaternion.toArray(pose, index * FLOATS_PER_BONE + 3);
    scale.toArray(pose, index * FLOATS_PER_BONE + 7);
  });
  return pose;
}
