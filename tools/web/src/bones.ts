// Which of a model's objects are bones to Yure, and what a rig file calls them.
import { Object3D } from 'three';
import type { Skeleton } from 'three';
import { YureError } from './error.js';
import { describe, withTree } from './workshop.js';

/** What GLTFLoader returns. */
export interface LoadedGltf {
  scene: Object3D;
  parser: { associations: ReadonlyMap<object, { nodes?: number } | undefined>; json?: unknown };
}

export type Target = Skeleton | Object3D | LoadedGltf;

export interface ListedBone {
  /** As in the model's file, before three.js removed dots, colons and spaces from it. */
  name: string;
  /** An index in the same list, or -1. */
  parent: number;
  object: Object3D;
}

export interface BoneList {
  /** The object whose world transform is the character's. */
  component: Object3D;
  bones: ListedBone[];
}

function nameInFile(object: Object3D): string | undefined {
  const name: unknown = object.userData.name ?? object.userData.originalName;
  return typeof name === 'string' ? name : undefined;
}

function isJoint(object: Object3D): boolean {
  return 'isBone' in object;
}

/** Not a prop, a helper or one of three-vrm's colliders, which would sway as a bone's child. */
function looksLikeBone(object: Object3D): boolean {
  const isPlain = object.type === 'Object3D' && !('colliderMatrix' in object);
  return isPlain || isJoint(object) || nameInFile(object) !== undefined;
}

/** The group that a loader returned, or else the last object below the scene. */
function holderOf(skeleton: Skeleton): Object3D {
  let holder: Object3D | undefined = skeleton.bones[0];
  if (!holder) throw new YureError('the skeleton has no bones; attach to one that has');
  while (holder.parent) {
    if ('isGroup' in holder && holder.userData.name === undefined) break;
    if ('isScene' in holder.parent && !isJoint(holder)) break;
    holder = holder.parent;
  }
  return holder;
}

/** Parents first, without recursion: a rope may be thousands of bones deep. */
function descendants(top: Object3D): Object3D[] {
  const found: Object3D[] = [];
  const waiting = [top];
  for (let object = waiting.pop(); object; object = waiting.pop()) {
    found.push(object);
    for (let i = object.children.length - 1; i >= 0; i--) waiting.push(object.children[i]);
  }
  return found;
}

/** Those that pass the test, and what joins them to the top. */
function select(top: Object3D, passes: (object: Object3D) => boolean): Object3D[] {
  const all = descendants(top);
  const needed = new Set<Object3D | null>();
  for (const object of [...all].reverse())
    if (needed.has(object) || passes(object)) needed.add(object).add(object.parent);
  return all.filter((object) => needed.has(object) && (object !== top || passes(top)));
}

/** Each node at its index in the file, which rig files and link patterns can depend on. */
function inFileOrder({ scene, parser }: LoadedGltf): (Object3D | undefined)[] {
  const nodes: (Object3D | undefined)[] = [];
  for (const object of descendants(scene)) {
    const index = parser.associations.get(object)?.nodes;
    if (index !== undefined) nodes[index] ??= object;
  }
  return Array.from(nodes);
}

function uniqueNames(skeleton: BoneList): string[] {
  return withTree(describe(skeleton), undefined, (figure, module) =>
    skeleton.bones.map((_, node) => module.text(module.exports.figure_node_name(figure, node))),
  );
}

function topOf(target: Target): Object3D {
  const kind = Object(target) as object;
  if ('isObject3D' in kind) return target as Object3D;
  if ('parser' in kind) return (target as LoadedGltf).scene;
  if ('bones' in kind) return holderOf(target as Skeleton);
  throw new YureError('give a Skeleton, an Object3D that holds bones, or a loaded glTF');
}

/** The bones that a rig file may name. By default the component is the object that holds them. */
export function listBones(target: Target, component?: Object3D): BoneList {
  const holder = topOf(target);
  const top = component ?? holder;
  const fromFile = 'parser' in target;
  const objects = fromFile ? inFileOrder(target) : select(top, looksLikeBone);
  const given = objects.map((object = new Object3D()) => {
    return { name: nameInFile(object) ?? (fromFile ? '' : object.name), parent: -1, object };
  });
  const names = uniqueNames({ component: top, bones: given });
  return within(
    given.map(({ object }, index) => ({ name: names[index], object })),
    top,
  );
}

/** Stand-ins keep the indices of nodes outside the component, and stay at its origin. */
export function within(all: readonly Omit<ListedBone, 'parent'>[], component: Object3D): BoneList {
  const inside = new Set(descendants(component));
  const indices = new Map<Object3D | null, number>(all.map(({ object }, i) => [object, i]));
  const bones = all.map(({ name, object }): ListedBone => {
    if (!inside.has(object)) return { name: '', parent: -1, object: new Object3D() };
    if (object === component) return { name, parent: -1, object: new Object3D() };
    return { name, parent: indices.get(object.parent) ?? -1, object };
  });
  return { component, bones };
}
