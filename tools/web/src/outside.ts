// Hands the module shapes: colliders from outside, and new shapes for the rig's own.
import { Matrix4 } from 'three';
import type { Instance } from './instance.js';
import type { Module } from './module.js';
import type { Reference } from './rig-file.js';
import { indexAmong } from './tuning.js';
import type { OutsideCollider, Shape } from './types.js';

/** In the order of yure_shape_kind. */
const SHAPES = ['sphere', 'capsule', 'box', 'plane'];
const [ZERO, UP, UNTURNED] = [
  [0, 0, 0],
  [0, 1, 0],
  [0, 0, 0, 1],
];
const WORLD = new Matrix4();

/** By its id the runtime follows a collider from frame to frame. */
const ids = new WeakMap<OutsideCollider, number>();
let lastId = 0;

function write(doubles: Float64Array, at: number, numbers: readonly number[], count = 3): number {
  for (let i = 0; i < count; i++) doubles[at + i] = numbers[i];
  return at + count;
}

function writeShape(module: Module, collider: Shape, matrix: Matrix4, id = 0): void {
  const { doubles } = module.memory;
  let at = write(doubles, module.exports.outside_input() / 8, matrix.elements, 16);
  doubles[at++] = id;
  doubles[at++] = indexAmong('shape', SHAPES, collider.shape);
  doubles[at++] = collider.inside ? 1 : 0;
  doubles[at++] = collider.radius ?? 0;
  doubles[at++] = collider.radius_to ?? collider.radius ?? 0;
  at = write(doubles, at, collider.center ?? ZERO);
  at = write(doubles, at, collider.from ?? ZERO);
  at = write(doubles, at, collider.to ?? ZERO);
  at = write(doubles, at, collider.half_extents ?? ZERO);
  at = write(doubles, at, collider.normal ?? UP);
  write(doubles, at, collider.rotation ?? UNTURNED, 4);
}

/** Adds it after `count` others, for the next frame. Returns how many there are then. */
export function addOutside(
  module: Module,
  instance: Instance,
  collider: OutsideCollider,
  count: number,
): number {
  const { object, chains } = collider;
  if (chains?.length === 0) return count;
  object?.updateWorldMatrix(true, false);
  if (!ids.has(collider)) ids.set(collider, ++lastId);
  writeShape(module, collider, object?.matrixWorld ?? WORLD, ids.get(collider));
  module.checkCount(module.exports.outside_add_shape(count));
  for (let i = 0; chains && i < chains.length; i++)
    module.exports.outside_add_chain(count, instance.chainIndex(chains[i]));
  return count + 1;
}

export function reshape(module: Module, instance: Instance, which: Reference, shape?: Shape): void {
  for (const index of instance.colliderIndices(which)) {
    const pivot = instance.body.bones[instance.rig.colliders[index]?.bone]?.object.pivot;
    const fromPivot = pivot ? new Matrix4().makeTranslation(-pivot.x, -pivot.y, -pivot.z) : WORLD;
    if (shape) writeShape(module, shape, fromPivot);
    module.check(module.exports.set_collider(instance.address, index, !!shape));
  }
}
