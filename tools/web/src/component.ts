// Sees a skeleton from the node that its rig file names as the component.
import { Quaternion } from 'three';
import type { Object3D } from 'three';
import { within } from './bones.js';
import type { BoneList } from './bones.js';
import { YureError } from './error.js';
import { FLOATS_PER_BONE } from './pose.js';
import type { Body, RigText } from './rig.js';
import { findBone } from './workshop.js';

const IDENTITY = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];

/** The mean of its scale in the world. 0 if it is flat, or not a number. */
export function scaleOf(object: Object3D): number {
  object.updateWorldMatrix(true, false);
  const scale = Math.cbrt(Math.abs(object.matrixWorld.determinant()));
  // Without the rounding that a turn adds, so that a crowd shares its rig.
  return scale < Infinity ? Number(scale.toPrecision(6)) : 0;
}

/** A name at or above the skeleton's top needs no change, since that carries all of it already. */
export function namedComponent(skeleton: BoneList, file: RigText): Object3D {
  const { component } = skeleton;
  const name = file.json?.component;
  if (typeof name !== 'string') return component;
  const bone = findBone(skeleton, name);
  if (bone?.parent) return bone;
  if (name === 'scene') return component;
  for (let above: Object3D | null = component; above; above = above.parent)
    if (bone || above.name === name || above.userData.name === name) return component;
  throw new YureError(`${file.name}: component: no node is named "${name}"; correct or remove it`);
}

/** `wholeRest` is the modelled pose of `whole`. */
export function bodyUnder(
  component: Object3D,
  whole: BoneList,
  wholeRest: Float32Array,
  scale: number,
): Body {
  const { bones } = component === whole.component ? whole : within(whole.bones, component);
  const rest = wholeRest.slice();
  const top = whole.bones.findIndex(({ object }) => object === component);
  whole.bones.forEach(({ object, parent }, index) => {
    const at = index * FLOATS_PER_BONE;
    if (object !== bones[index].object) rest.set(IDENTITY, at);
    else if (parent === top && top >= 0)
      component.pivot?.toArray().forEach((part, axis) => (rest[at + axis] += part));
  });
  const upright = new Quaternion();
  for (let index = top; index >= 0; index = whole.bones[index].parent)
    upright.premultiply(new Quaternion().fromArray(wholeRest, index * FLOATS_PER_BONE + 3));
  return { bones, rest, upright: Float32Array.from(upright.normalize().toArray()), scale };
}
