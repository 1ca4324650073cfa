// How one part of a rig file refers to another, and how its numbers are rounded.
import type { Vector3 } from 'three';
import type { Reference, RigChain, RigFile, Vector } from 'yure';
import type { Model } from '../files/model.js';

export function rounded(value: number, digits = 4): number {
  return Number(value.toPrecision(digits));
}

/** To about a ten-thousandth of its length, so that a zero stays a zero. */
export function roundedVector(vector: Vector3): Vector {
  const decimals = Math.min(Math.max(3 - Math.floor(Math.log10(vector.length() || 1)), 0), 6);
  return vector.toArray().map((part) => Number(part.toFixed(decimals)) + 0) as Vector;
}

export function rootsOf(chain: RigChain): Reference[] {
  return chain.roots ?? chain.joints?.slice(0, 1).map(({ bone }) => bone) ?? [];
}

export function chainName(chain: RigChain, model: Model): string {
  const root = model.find(rootsOf(chain)[0]);
  return chain.name ?? (root ? model.nameOf(root) : '');
}

export function findChain(rig: RigFile, model: Model, reference: unknown): RigChain | undefined {
  const root = typeof reference === 'string' && model.find(reference);
  const named = (name: unknown): RigChain | undefined =>
    rig.chains?.find((chain, i) => name === i || name === chainName(chain, model));
  return named(reference) ?? (root ? named(model.nameOf(root)) : undefined);
}

/** What a reference becomes once an item has left its list: undefined if it meant that item. */
export function afterRemoval(
  reference: Reference,
  index: number,
  name?: string,
): Reference | undefined {
  if (reference === index || reference === name) return undefined;
  return typeof reference === 'number' && reference > index ? reference - 1 : reference;
}

/** By name, unless another in the list has it too. */
export function referenceTo(names: readonly (string | undefined)[], index: number): Reference {
  const name = names[index];
  return name !== undefined && names.indexOf(name) === names.lastIndexOf(name) ? name : index;
}
