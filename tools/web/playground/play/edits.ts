// Edits that change a rig file's structure, and mend what refers to the part that they change.
import { Vector3 } from 'three';
import type { Object3D } from 'three';
import { unusedName } from 'yure';
import type { Reference, RigChain, RigCollider, RigFile, Vector } from 'yure';
import type { Model } from '../files/model.js';

export function rounded(value: number, digits = 4): number {
  return Number(value.toPrecision(digits));
}

/** To about a ten-thousandth of its length, so that a zero stays a zero. */
export function roundedVector(vector: Vector3): Vector {
  const decimals = Math.min(Math.max(3 - Math.floor(Math.log10(vector.length() || 1)), 0), 9);
  return vector.toArray().map((part) => Number(part.toFixed(decimals)) + 0) as Vector;
}

export function rootsOf(chain: RigChain): Reference[] {
  return chain.roots ?? chain.joints?.slice(0, 1).map(({ bone }) => bone) ?? [];
}

export function chainName(chain: RigChain, model: Model): string {
  const root = model.find(rootsOf(chain)[0]);
  return chain.name ?? (root ? model.nameOf(root) : '');
}

/** What a reference becomes once an item has left its list: undefined if it meant that item. */
function afterRemoval(reference: Reference, index: number, name?: string): Reference | undefined {
  if (reference === index || reference === name) return undefined;
  return typeof reference === 'number' && reference > index ? reference - 1 : reference;
}

/** "skirt_3_0" and "skirt_4_0" are the same kind of strand. */
function stem(name: string): string {
  return name.replace(/\d+/g, '');
}

/** Joins a chain of its like, or starts one that is sized to the model. Returns the chain's index. */
export function addRoot(rig: RigFile, model: Model, bone: Object3D, lengthFactor: number): number {
  const name = model.nameOf(bone);
  const chains = (rig.chains ??= []);
  const alike = chains.findIndex(({ roots = [] }) =>
    roots.some((root) => {
      const other = model.find(root);
      return other?.parent === bone.parent && stem(model.nameOf(other)) === stem(name);
    }),
  );
  chains[alike]?.roots?.push(name);
  if (alike >= 0) return alike;

  const [chain] = model.figure.startRig([bone], lengthFactor).chains ?? [];
  return chains.push({ name, ...chain }) - 1;
}

function dropLinksBelow(rig: RigFile, model: Model, roots: Reference[]): void {
  const gone = new Set<Object3D | undefined>();
  for (const root of roots) model.find(root)?.traverse((bone) => gone.add(bone));
  const stays = (bone: Reference): boolean => !gone.has(model.find(bone));
  rig.links &&= rig.links.filter((link) => {
    if (!Array.isArray(link.ring)) return link.bones?.every(stays) ?? true;
    link.ring = link.ring.filter(stays);
    return link.ring.length > 1;
  });
}

/** Leaves links between its bones, for a chain that takes them over. */
function forgetChain(rig: RigFile, model: Model, index: number): RigChain {
  for (const link of rig.links ?? []) {
    const { ring } = link;
    if (ring === undefined || Array.isArray(ring)) continue;
    const named = rig.chains?.find((each, i) => ring === i || ring === chainName(each, model));
    if (typeof ring === 'number' || named === rig.chains?.[index])
      link.ring = [...(named?.roots ?? [])];
  }
  const [chain] = rig.chains?.splice(index, 1) ?? [];
  rig.presets &&= rig.presets.filter((preset) => {
    if (preset.chain === undefined) return true;
    preset.chain = afterRemoval(preset.chain, index, chainName(chain, model));
    return preset.chain !== undefined;
  });
  return chain;
}

export function removeChain(rig: RigFile, model: Model, index: number): void {
  dropLinksBelow(rig, model, rootsOf(forgetChain(rig, model, index)));
}

/** The chain's roots take the other's tuning. */
export function mergeChain(rig: RigFile, model: Model, index: number, into: number): void {
  rig.chains?.[into].roots?.push(...rootsOf(forgetChain(rig, model, index)));
}

export function removeRoot(rig: RigFile, model: Model, index: number, bone: Object3D): void {
  const chain = rig.chains?.[index];
  if (!chain?.roots || chain.roots.length === 1) return removeChain(rig, model, index);
  chain.name = chainName(chain, model);
  chain.roots = chain.roots.filter((root) => model.find(root) !== bone);
  dropLinksBelow(rig, model, [model.nameOf(bone)]);
}

/** Rings the chains' roots in their order around the body, however they were picked. */
export function addRing(rig: RigFile, model: Model, chains: number[]): void {
  const bones = chains.flatMap((index) => rootsOf(rig.chains?.[index] ?? {}));
  const roots = bones.flatMap((root) => model.find(root) ?? []);
  (rig.links ??= []).push(model.figure.ring(roots));
}

/** In the bone's own units, which a scaled armature makes different from the rig's. */
function shapeOn(
  model: Model,
  bone: Object3D,
  shape: RigCollider['shape'],
  lengthFactor: number,
): RigCollider {
  const radius = rounded((0.05 * model.size) / lengthFactor, 2);
  const reach = (2 * radius * lengthFactor) / (bone.getWorldScale(new Vector3()).x || 1);
  const child = model.childrenOf(bone)[0];
  const to = roundedVector(child?.position.length() ? child.position : new Vector3(0, reach, 0));
  if (shape === 'sphere') return { shape, center: [0, 0, 0], radius };
  if (shape === 'capsule') return { shape, from: [0, 0, 0], to, radius };
  if (shape === 'box') return { shape, center: [0, 0, 0], half_extents: [radius, radius, radius] };
  return { shape, center: [0, 0, 0], normal: [0, 1, 0] };
}

/** Every chain meets it at first. Returns its index. */
export function addCollider(
  rig: RigFile,
  model: Model,
  bone: Object3D,
  shape: RigCollider['shape'],
  lengthFactor: number,
): number {
  const colliders = (rig.colliders ??= []);
  const name = unusedName(
    model.nameOf(bone),
    colliders.map((each) => each.name ?? ''),
  );
  for (const chain of rig.chains ?? []) chain.colliders?.push(name);
  return (
    colliders.push({
      name,
      bone: model.nameOf(bone),
      ...shapeOn(model, bone, shape, lengthFactor),
    }) - 1
  );
}

export function removeCollider(rig: RigFile, index: number): void {
  const [{ name }] = rig.colliders?.splice(index, 1) ?? [];
  const isShared = rig.colliders?.some((other) => other.name === name);
  for (const chain of rig.chains ?? [])
    chain.colliders &&= chain.colliders.flatMap(
      (reference) => afterRemoval(reference, index, isShared ? undefined : name) ?? [],
    );
}

export function meets(rig: RigFile, chain: RigChain, collider: number): boolean {
  const name = rig.colliders?.[collider].name;
  return chain.colliders?.some((each) => each === collider || each === name) ?? true;
}

export function setMeets(rig: RigFile, chain: RigChain, collider: number, wanted: boolean): void {
  const all = rig.colliders ?? [];
  const isUnique = (name?: string): name is string =>
    name !== undefined && all.filter((each) => each.name === name).length === 1;
  chain.colliders = all.flatMap(({ name }, index) =>
    (index === collider ? wanted : meets(rig, chain, index)) ? [isUnique(name) ? name : index] : [],
  );
}
