// Edits of the list of colliders, and of the component that some of them move with.
// `unit` is the scene's units in one of the rig file's.
import { Quaternion, Vector3 } from 'three';
import type { Object3D } from 'three';
import { unusedName } from 'yure';
import type { RigChain, RigCollider, RigFile } from 'yure';
import type { Model } from '../files/model.js';
import { afterRemoval, referenceTo, rounded, roundedVector } from './references.js';

/** Points are in the bone's own units, which a scaled armature makes different from the rig's. */
export function shapeOn(
  model: Model,
  bone: Object3D,
  shape: RigCollider['shape'],
  unit: number,
): RigCollider {
  const radius = rounded((0.05 * model.size) / unit, 2);
  const reach = (2 * radius * unit) / model.restScale(bone);
  const child = model.childrenOf(bone).at(0);
  const offset = child && model.restOffset(child);
  const to = roundedVector(offset?.length() ? offset : new Vector3(0, reach, 0));
  const on = { bone: model.nameOf(bone), shape };
  if (shape === 'sphere') return { ...on, center: [0, 0, 0], radius };
  if (shape === 'capsule') return { ...on, from: [0, 0, 0], to, radius };
  if (shape === 'box') return { ...on, center: [0, 0, 0], half_extents: [radius, radius, radius] };
  return { ...on, center: [0, 0, 0], normal: [0, 1, 0] };
}

/** A collider on no bone is in the component's space. This moves it to that of another node. */
function carry(
  collider: RigCollider,
  model: Model,
  from: Object3D,
  to: Object3D,
  unit: number,
): void {
  const back = model.restRotation(to).invert();
  const turn = back.clone().multiply(model.restRotation(from));
  const shift = model.restPosition(from).sub(model.restPosition(to)).applyQuaternion(back);
  const { shape, normal, rotation } = collider;
  for (const key of shape === 'capsule' ? (['from', 'to'] as const) : (['center'] as const)) {
    const point = new Vector3(...(collider[key] ?? [])).applyQuaternion(turn);
    collider[key] = roundedVector(point.addScaledVector(shift, 1 / unit));
  }
  if (normal) collider.normal = roundedVector(new Vector3(...normal).applyQuaternion(turn));
  if (shape === 'box')
    collider.rotation = turn.multiply(new Quaternion(...(rotation ?? []))).toArray();
}

/** Level, under the model's lowest point. */
export function ground(model: Model, component: Object3D, unit: number): RigCollider {
  const center = roundedVector(new Vector3(0, model.bounds.min.y / unit, 0));
  const plane: RigCollider = { name: 'ground', shape: 'plane', center, normal: [0, 1, 0] };
  carry(plane, model, model.scene, component, unit);
  return plane;
}

/** '' is the whole model. Colliders stay where they were. */
export function setComponent(rig: RigFile, model: Model, name: string, unit: number): void {
  const [from, to] = [rig.component, name].map((each) => model.find(each) ?? model.scene);
  for (const collider of rig.colliders ?? [])
    if (collider.bone === undefined) carry(collider, model, from, to, unit);
  delete rig.upright_rotation; // It was the old component's.
  if (name) rig.component = name;
  else delete rig.component;
}

function namesOf({ colliders = [] }: RigFile): (string | undefined)[] {
  return colliders.map(({ name }) => name);
}

/** Every chain meets it at first. Returns its index. */
export function addCollider(rig: RigFile, collider: RigCollider): number {
  const taken = namesOf(rig).map((each) => each ?? '');
  const name = unusedName(`${collider.name ?? collider.bone}`, taken);
  for (const chain of rig.chains ?? []) chain.colliders?.push(name);
  return (rig.colliders ??= []).push(Object.assign({ name }, collider, { name })) - 1;
}

export function removeCollider(rig: RigFile, index: number): void {
  const [{ name }] = rig.colliders?.splice(index, 1) ?? [];
  const isShared = namesOf(rig).includes(name);
  for (const chain of rig.chains ?? [])
    chain.colliders &&= chain.colliders.flatMap(
      (reference) => afterRemoval(reference, index, isShared ? undefined : name) ?? [],
    );
}

export function meets(rig: RigFile, chain: RigChain, collider: number): boolean {
  const name = rig.colliders?.[collider].name;
  return chain.colliders?.some((each) => each === collider || each === name) ?? true;
}

function metBy(rig: RigFile, chain: RigChain): number[] {
  return [...namesOf(rig).keys()].filter((index) => meets(rig, chain, index));
}

function listMet(rig: RigFile, chain: RigChain, met: number[]): void {
  const names = namesOf(rig);
  chain.colliders = met.map((index) => referenceTo(names, index));
}

export function setMeets(rig: RigFile, chain: RigChain, collider: number, wanted: boolean): void {
  const others = metBy(rig, chain).filter((index) => index !== collider);
  listMet(rig, chain, wanted ? [...others, collider].sort((a, b) => a - b) : others);
}

/** Each chain meets what it met. '' leaves the collider without a name. */
export function renameCollider(rig: RigFile, collider: RigCollider, name: string): void {
  const choosy = (rig.chains ?? []).filter((chain) => chain.colliders);
  const met = choosy.map((chain) => metBy(rig, chain));
  if (name) collider.name = name;
  else delete collider.name;
  choosy.forEach((chain, i) => listMet(rig, chain, met[i]));
}
