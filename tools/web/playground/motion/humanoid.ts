// Finds the parts of a human skeleton, under VRM's names for them.
import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Object3D } from 'three';
import type { Gltf } from '../files/gltf.js';

export type Roles = Map<string, Object3D>;

export const SIDES = ['left', 'right'] as const;

const LIMB_PARTS = ['UpperArm', 'LowerArm', 'Hand', 'UpperLeg', 'LowerLeg', 'Foot'];
const REQUIRED = [
  'hips',
  'head',
  ...SIDES.flatMap((side) => LIMB_PARTS.map((part) => side + part)),
];

type NamedNodes = Record<string, { node: number } | undefined>;

interface Extensions {
  VRM?: { humanoid?: { humanBones?: { bone: string; node: number }[] } };
  VRMC_vrm?: { humanoid?: { humanBones?: NamedNodes } };
  VRMC_vrm_animation?: { humanoid?: { humanBones?: NamedNodes } };
}

function declaredRoles(gltf: Gltf): Roles {
  const { extensions: all = {} } = gltf.parser.json as { extensions?: Extensions };
  const named = (all.VRMC_vrm ?? all.VRMC_vrm_animation)?.humanoid?.humanBones ?? {};
  const entries = all.VRM?.humanoid?.humanBones ?? [];
  const roles: Roles = new Map();
  for (const { bone, node } of [
    ...entries,
    ...Object.entries(named).map(([bone, entry]) => ({ bone, node: entry?.node ?? -1 })),
  ]) {
    const object = gltf.nodes.get(node);
    if (object) roles.set(bone, object);
  }
  return roles;
}

/** "mixamorig:LeftHand", "hand.L" and "lHand" all have the words for left and hand. */
function wordsOf(bone: Object3D): string {
  const name = String(bone.userData.name ?? bone.name);
  const spaced = name.replace(/([a-z])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4').toLowerCase();
  return ` ${spaced.replace(/[^a-z]+/g, ' ').replace(/\b(left|right|[lr])(hand|foot)/, '$1 $2')} `;
}

const HELPER = / (ik|target|pole|twist|roll|end|ctrl) /;

function lineage(bone: Object3D | undefined): Object3D[] {
  const line: Object3D[] = [];
  for (let at: Object3D | null | undefined = bone; at; at = at.parent) line.push(at);
  return line.filter((each) => !HELPER.test(wordsOf(each)));
}

/** Hands, feet and the head are found by name, and the rest by how those are joined. */
function guessRoles(root: Object3D): Roles {
  const all: Object3D[] = [];
  root.traverse((object) => all.push(object));
  const joints = all.filter((object) => 'isBone' in object); // A mesh may be called "Head" too.
  const bones = (joints.length > 0 ? joints : all).map((bone) => ({ bone, words: wordsOf(bone) }));
  const find = (...tests: RegExp[]): Object3D[] =>
    lineage(
      bones.find(({ words }) => tests.every((test) => test.test(words)) && !HELPER.test(words))
        ?.bone,
    );
  const limbs = (part: RegExp): Object3D[][] => [
    find(part, / (left|l) /),
    find(part, / (right|r) /),
  ];
  const fork = ([left, right]: Object3D[][]): Object3D | undefined =>
    left.find((bone) => right.includes(bone));

  const [arms, legs, head] = [limbs(/ (hand|wrist) /), limbs(/ (foot|ankle) /), find(/ head /)];
  const [chest, pelvis] = [fork(arms), fork(legs)];
  const hips = fork([lineage(pelvis), head]);
  const found: Record<string, Object3D | undefined> = { hips, chest, head: head[0] };
  if (hips) found.spine = head[head.indexOf(hips) - 1];
  if (head[1] !== chest) found.neck = head[1];
  SIDES.forEach((side, i) => {
    [found[`${side}Hand`], found[`${side}LowerArm`], found[`${side}UpperArm`]] = arms[i];
    [found[`${side}Foot`], found[`${side}LowerLeg`], found[`${side}UpperLeg`]] = legs[i];
    if (arms[i][3] !== chest) found[`${side}Shoulder`] = arms[i][3];
  });
  return new Map(Object.entries(found).filter((entry): entry is [string, Object3D] => !!entry[1]));
}

export function positionOf(roles: Roles, role: string): Vector3 {
  return roles.get(role)?.getWorldPosition(new Vector3()) ?? new Vector3();
}

function nearestAxis(direction: Vector3): Vector3 {
  const sizes = direction.toArray().map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  return new Vector3().setComponent(axis, Math.sign(direction.getComponent(axis)));
}

function upOf(roles: Roles): Vector3 {
  return nearestAxis(positionOf(roles, 'head').sub(positionOf(roles, 'hips')));
}

/** Turns +X, +Y and +Z to the body's left, up and front, in its present pose. */
export function bodyFrame(roles: Roles): Quaternion {
  const up = upOf(roles);
  const across = positionOf(roles, 'leftUpperLeg').sub(positionOf(roles, 'rightUpperLeg'));
  const left = nearestAxis(across.projectOnPlane(up));
  const basis = new Matrix4().makeBasis(left, up, left.clone().cross(up));
  return new Quaternion().setFromRotationMatrix(basis).normalize();
}

/** Undefined unless the skeleton has a head and four limbs, and stands on two of them. */
export function findRoles(root: Object3D, gltf?: Gltf): Roles | undefined {
  const declared = gltf && declaredRoles(gltf);
  const roles = declared?.size ? declared : guessRoles(root);
  if (!REQUIRED.every((role) => roles.has(role))) return undefined;
  const down = nearestAxis(positionOf(roles, 'leftFoot').sub(positionOf(roles, 'leftUpperLeg')));
  return down.dot(upOf(roles)) < 0 ? roles : undefined;
}
