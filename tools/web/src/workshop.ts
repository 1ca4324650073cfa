// Hands a skeleton to tools/authoring for the length of one task.
import type { Object3D } from 'three';
import type { BoneList } from './bones.js';
import { Module } from './module.js';
import type { Address } from './module.js';
import { capturePose, FLOATS_PER_BONE } from './pose.js';

/** A humanoid role, as a VRM file declares it. */
export interface DeclaredRole {
  name: string;
  node: number;
  /** VRM 0.x counts a thumb's joints differently. */
  isOld: boolean;
}

/** A skeleton at one moment, as plain arrays. */
export interface Description {
  names: string[];
  /** For each node: its parent, whether it is a joint and has a mesh, and its transform. */
  rows: Float64Array;
  /** Every node, with siblings in their parent's order. */
  sequence: Int32Array;
  roles: DeclaredRole[];
}

/** Strings as the module takes a list of them. */
export function packNames(names: readonly string[]): string {
  return names.map((name) => name.replaceAll('\0', '')).join('\0');
}

/** The bone that a rig file means by a name, which it may spell as Godot does. */
export function findBone({ bones }: BoneList, name: string): Object3D | undefined {
  const module = Module.shared();
  const own = module.lend([name, packNames(bones.map((bone) => bone.name))], (text, names) => {
    module.check(module.exports.spell_as_bones(text, bones.length, names));
    return module.text(text);
  });
  return bones.find((bone) => bone.name === own)?.object;
}

export function describe({ bones }: BoneList, roles: DeclaredRole[] = []): Description {
  const pose = capturePose(bones);
  const rows = new Float64Array(bones.length * (3 + FLOATS_PER_BONE));
  const listed = new Set(bones.map(({ object }) => object));
  // A loader puts a mesh of several parts under its node.
  const isPart = (child: Object3D): boolean => 'isMesh' in child && !listed.has(child);
  bones.forEach(({ parent, object }, index) => {
    const at = index * (3 + FLOATS_PER_BONE);
    rows[at] = parent;
    rows[at + 1] = Number('isBone' in object);
    rows[at + 2] = Number('isMesh' in object || object.children.some(isPart));
    rows.set(pose.subarray(index * FLOATS_PER_BONE, (index + 1) * FLOATS_PER_BONE), at + 3);
  });
  const places = new Map<Object3D, number>();
  for (const { object } of bones) object.children.forEach((child, i) => places.set(child, i));
  const placeOf = (index: number): number => places.get(bones[index].object) ?? 0;
  return {
    names: bones.map(({ name }) => name),
    rows,
    sequence: Int32Array.from(bones.keys()).sort((a, b) => placeOf(a) - placeOf(b)),
    roles,
  };
}

/** A figure without nodes. `name` is what messages call it. */
export function withEmptyFigure<T>(
  name: string | undefined,
  use: (figure: Address, module: Module) => T,
): T {
  const module = Module.shared();
  return module.lend([name], (path) => {
    const figure = module.check(module.exports.figure_create(path));
    try {
      return use(figure, module);
    } finally {
      module.exports.figure_destroy(figure);
    }
  });
}

/** A figure that has its tree and its names, but has not been measured. */
export function withTree<T>(
  { names, rows, sequence }: Description,
  name: string | undefined,
  use: (figure: Address, module: Module) => T,
): T {
  return withEmptyFigure(name, (figure, module) =>
    module.lend([packNames(names), rows, sequence], (...at) => {
      module.check(module.exports.figure_build(figure, names.length, at[0], at[1], at[2]));
      return use(figure, module);
    }),
  );
}

/** `measures` is where the doubles of `figure_measure` begin, until the next figure is measured. */
export function withFigure<T>(
  description: Description,
  name: string | undefined,
  use: (figure: Address, module: Module, measures: number) => T,
): T {
  return withTree(description, name, (figure, module) => {
    const { exports } = module;
    for (const role of description.roles)
      module.lend([role.name], (at) => exports.figure_set_role(figure, at, role.isOld, role.node));
    return use(figure, module, module.check(exports.figure_measure(figure)) / 8);
  });
}
