// three-vrm's springs as a rig file. Only the shapes of its objects are known here, so that the
// package does not depend on it.
import { Vector3 } from 'three';
import type { Matrix4, Object3D } from 'three';
import type { BoneList } from './bones.js';
import { YureError } from './error.js';
import type { RigFile } from './rig-file.js';
import { describe, withFigure } from './workshop.js';

export interface SpringCollider {
  parent: Object3D | null;
  matrix: Matrix4;
  shape: { type: string };
}

interface SpringShape {
  offset?: Vector3;
  tail?: Vector3;
  normal?: Vector3;
  radius?: number;
  inside?: boolean;
}

export interface SpringJoint {
  bone: Object3D;
  child: Object3D | null;
  center: Object3D | null;
  colliderGroups: { colliders: SpringCollider[] }[];
  settings: {
    dragForce: number;
    stiffness: number;
    hitRadius: number;
    gravityPower: number;
    gravityDir: Vector3;
  };
}

/** A VRMSpringBoneManager. */
export interface SpringManager {
  readonly joints: ReadonlySet<SpringJoint>;
  update(delta: number): void;
  reset(): void;
  setInitState(): void;
}

/** In the order of collider_row in wasm/figure_rigs.c. */
const SHAPES = ['sphere', 'capsule', 'plane'];

/** YURE_NONE and VRM_CENTER_COMPONENT. */
const [NONE, COMPONENT] = [-1, -2];

function colliderRow({ shape, matrix }: SpringCollider, bone: number): number[] {
  const { offset, tail, normal = new Vector3(0, 0, 1), radius = 0, inside } = shape as SpringShape;
  const kind = SHAPES.indexOf(shape.type);
  if (kind < 0)
    throw new YureError(`a spring collider is a "${shape.type}"; use a sphere, capsule or plane`);
  const place = (point = new Vector3()): Vector3 => point.clone().applyMatrix4(matrix);
  const facing = normal.clone().transformDirection(matrix);
  return [bone, kind, radius, inside ? 1 : 0, ...place(offset), ...place(tail), ...facing];
}

/** Numbers each distinct key in the order in which they come. */
function numberOf<Key>(numbers: Map<Key, number>, key: Key): number {
  if (!numbers.has(key)) numbers.set(key, numbers.size);
  return numbers.get(key) ?? NONE;
}

/** three-vrm keeps only joints. Those with one centre and one list of colliders make a spring. */
function listSprings(manager: SpringManager, { bones, component }: BoneList) {
  const indices = new Map<Object3D | null, number>(bones.map(({ object }, i) => [object, i]));
  const colliderNumbers = new Map<SpringCollider, number>();
  const springNumbers = new Map<string, number>();
  const springs: { center: number; met: number[] }[] = [];
  const joints: number[][] = [];
  for (const { bone, child, center, colliderGroups, settings } of manager.joints) {
    const index = indices.get(bone);
    if (index === undefined) continue;
    const spring = {
      center: center ? (indices.get(center) ?? COMPONENT) : NONE,
      met: colliderGroups.flatMap((group) =>
        group.colliders.map((collider) => numberOf(colliderNumbers, collider)),
      ),
    };
    const number = numberOf(springNumbers, JSON.stringify(spring));
    springs[number] = spring;
    const { dragForce, stiffness, hitRadius, gravityDir, gravityPower } = settings;
    const gravity = gravityDir.toArray().map((part) => part * gravityPower + 0);
    const tail = indices.get(child) ?? NONE;
    joints.push([index, tail, number, dragForce, stiffness, hitRadius, ...gravity]);
  }
  const colliders = [...colliderNumbers.keys()].map((collider) => {
    const bone = collider.parent === component ? NONE : indices.get(collider.parent);
    if (bone !== undefined) return colliderRow(collider, bone);
    throw new YureError(
      `a spring uses "${collider.parent?.name ?? ''}", which is outside the avatar; put it on one of its bones`,
    );
  });
  return { springs, joints, colliders };
}

/** The springs and colliders of a three-vrm spring manager, as they are set now. */
export function rigFromSprings(manager: SpringManager, skeleton: BoneList): RigFile {
  const { springs, joints, colliders } = listSprings(manager, skeleton);
  const arrays = [
    Float64Array.from(springs.flatMap(({ center, met }) => [center, met.length])),
    Int32Array.from(springs.flatMap(({ met }) => met)),
    Float64Array.from(joints.flat()),
    Float64Array.from(colliders.flat()),
  ];
  return withFigure(describe(skeleton), 'the avatar', (figure, module) =>
    module.lend(arrays, (...at) => {
      const lists = [at[0], springs.length, at[1], at[2], joints.length, at[3], colliders.length];
      const text = module.check(module.exports.figure_vrm_rig(figure, ...lists));
      return JSON.parse(module.text(text)) as RigFile;
    }),
  );
}
