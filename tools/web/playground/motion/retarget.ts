// Plays one human skeleton's clip on another, whatever their sizes, axes and rest poses.
import {
  AnimationClip,
  AnimationMixer,
  LoopOnce,
  Quaternion,
  QuaternionKeyframeTrack,
  Vector3,
  VectorKeyframeTrack,
} from 'three';
import type { Object3D } from 'three';
import { bodyFrame, positionOf, SIDES } from './humanoid.js';
import type { Roles } from './humanoid.js';

export interface Body {
  root: Object3D;
  roles: Roles;
}

const KEYS_A_SECOND = 60;
const MOST_SECONDS = 1200;

/** Each of these is first turned to lie as the source's does, so that a T pose can drive an A pose. */
const LIMB_LINES: Record<string, [string, string]> = {
  UpperArm: ['UpperArm', 'LowerArm'],
  LowerArm: ['LowerArm', 'Hand'],
  Hand: ['LowerArm', 'Hand'],
  UpperLeg: ['UpperLeg', 'LowerLeg'],
  LowerLeg: ['LowerLeg', 'Foot'],
};

interface Pair {
  from: Object3D;
  to: Object3D;
  /** Between the source's world rotation, in the target's axes, and the target's. */
  offset: Quaternion;
  keys: number[];
}

function rotationOf(object: Object3D | null): Quaternion {
  return object?.getWorldQuaternion(new Quaternion()).normalize() ?? new Quaternion();
}

function lineOf(roles: Roles, from: string, to: string): Vector3 {
  return positionOf(roles, to).sub(positionOf(roles, from));
}

function alignment(role: string, source: Roles, target: Roles, turn: Quaternion): Quaternion {
  const side = SIDES.find((each) => role.startsWith(each)) ?? '';
  const [from, to] = LIMB_LINES[role.slice(side.length)] ?? [];
  if (!from) return new Quaternion();
  return new Quaternion().setFromUnitVectors(
    lineOf(target, side + from, side + to).normalize(),
    lineOf(source, side + from, side + to)
      .applyQuaternion(turn)
      .normalize(),
  );
}

/** Parents first. */
function pairBones(source: Body, target: Body, turn: Quaternion): Pair[] {
  const roleOf = new Map([...target.roles].map(([role, bone]) => [bone, role]));
  const pairs: Pair[] = [];
  target.root.traverse((to) => {
    const role = roleOf.get(to) ?? '';
    const from = source.roles.get(role);
    if (!from || /Thumb|Index|Middle|Ring|Little|Eye|jaw/.test(role)) return;
    const aligned = alignment(role, source.roles, target.roles, turn).multiply(rotationOf(to));
    const offset = rotationOf(from).premultiply(turn).invert().multiply(aligned);
    pairs.push({ from, to, offset, keys: [] });
  });
  return pairs;
}

function legLength(roles: Roles): number {
  const thigh = lineOf(roles, 'leftUpperLeg', 'leftLowerLeg');
  return thigh.length() + lineOf(roles, 'leftLowerLeg', 'leftFoot').length();
}

function keyTimes(duration: number): number[] {
  if (!(duration <= MOST_SECONDS))
    throw new Error(
      `it lasts over the limit of ${MOST_SECONDS / 60} minutes; cut a part out of it`,
    );
  const spans = Math.max(1, Math.round(duration * KEYS_A_SECOND));
  return Array.from({ length: spans + 1 }, (_, key) => (duration * key) / spans);
}

/** Both bodies must be at rest. The source is left so, and the target in the clip's last pose. */
export function retarget(clip: AnimationClip, source: Body, target: Body): AnimationClip {
  const turn = bodyFrame(target.roles).multiply(bodyFrame(source.roles).invert());
  const up = new Vector3(0, 1, 0).applyQuaternion(bodyFrame(target.roles));
  const scale = legLength(target.roles) / legLength(source.roles);
  const place = (role: string): Vector3 =>
    positionOf(source.roles, role).applyQuaternion(turn).multiplyScalar(scale);
  const restHips = positionOf(target.roles, 'hips');
  const restAnkle = positionOf(target.roles, 'leftFoot').dot(up);
  const pairs = pairBones(source, target, turn);

  const times = keyTimes(clip.duration);
  const mixer = new AnimationMixer(source.root);
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1).play();
  let lowestAnkle = Infinity;
  const path = times.map((time) => {
    action.time = time;
    mixer.update(0);
    for (const { from, to, offset, keys } of pairs) {
      const inWorld = rotationOf(from).premultiply(turn).multiply(offset);
      keys.push(...to.quaternion.copy(rotationOf(to.parent).invert().multiply(inWorld)).toArray());
    }
    lowestAnkle = Math.min(lowestAnkle, ...SIDES.map((side) => place(`${side}Foot`).dot(up)));
    return place('hips');
  });
  mixer.stopAllAction();

  // The motion starts where the model stands, and its lowest step touches the model's ground.
  const shift = restHips
    .sub(path[0])
    .projectOnPlane(up)
    .addScaledVector(up, restAnkle - lowestAnkle);
  const hips = target.roles.get('hips') ?? target.root;
  const travel = path.flatMap((at) => hips.parent?.worldToLocal(at.add(shift)).toArray() ?? []);
  return new AnimationClip(clip.name, clip.duration, [
    new VectorKeyframeTrack(`${hips.uuid}.position`, times, travel),
    ...pairs.map(
      ({ to, keys }) => new QuaternionKeyframeTrack(`${to.uuid}.quaternion`, times, keys),
    ),
  ]);
}
