// The workloads of `yure bench` as three.js objects, in metres with Z up.
import { Bone, Euler, Group, Quaternion, Vector3 } from 'three';
import type { Object3D } from 'three';

export const FRAMES = 240;
/** Seconds: 1/60 ± 2%, as a game's frames are. */
export const DELTAS = Array.from(
  { length: FRAMES },
  (_, frame) => (1 + 0.02 * Math.sin(frame * frame)) / 60,
);
export const SPHERE_RADIUS = 0.09;
export const CAPSULE_RADIUS = 0.06;
export const CAPSULE_LENGTH = 0.35;
export const BONE_RADIUS = 0.02;

export interface Shape {
  strands: number;
  /** Simulated bones in each strand, below its root. */
  rows: number;
  spheres: number;
  capsules: number;
}

export const SHAPES = {
  hero: { strands: 32, rows: 6, spheres: 4, capsules: 4 },
  tail: { strands: 1, rows: 12, spheres: 0, capsules: 0 },
} satisfies Record<string, Shape>;

export interface Workload {
  component: Object3D;
  strands: Bone[][];
  spheres: Bone[];
  capsules: Bone[];
  pose: (frame: number) => void;
}

interface Placement {
  position: Vector3;
  rotation: Quaternion;
}

/** Where an object is, by the loop's phase in radians. */
type Path = (u: number) => Placement;

const { sin, cos, PI } = Math;

export function placement(position: [number, number, number], turn = new Euler()): Placement {
  return { position: new Vector3(...position), rotation: new Quaternion().setFromEuler(turn) };
}

/** Computes every frame beforehand, and returns the function that applies one. */
export function animate(paths: [Object3D, Path][]): (frame: number) => void {
  let phase = 0;
  const frames = DELTAS.map((delta) => {
    phase += (2 * PI * 60 * delta) / FRAMES;
    return paths.map(([object, path]) => ({ object, ...path(phase) }));
  });
  return (frame) => {
    for (const { object, position, rotation } of frames[frame] ?? []) {
      object.position.copy(position);
      object.quaternion.copy(rotation);
    }
  };
}

function componentPath(travel: number): Path {
  return (u) =>
    placement(
      [travel * sin(u), travel * 0.5 * sin(2 * u), 0],
      new Euler(0, 0, travel * 0.8 * sin(u)),
    );
}

const parentPath: Path = (u) =>
  placement(
    [0.04 * sin(2 * u), 0.03 * sin(3 * u), 1.5 + 0.02 * sin(8 * u)],
    new Euler(0.25 * sin(3 * u), 0, 0.6 * sin(2 * u), 'ZYX'),
  );

function spherePath(k: number): Path {
  return (u) => {
    const out = 0.05 + 0.03 * sin(2 * u + k);
    return placement([out * cos((k * PI) / 2), out * sin((k * PI) / 2), 1.34]);
  };
}

function capsulePath(k: number): Path {
  const azimuth = ((k + 0.5) * PI) / 2;
  return (u) =>
    placement(
      [0.06 * cos(azimuth), 0.06 * sin(azimuth), 1.15],
      new Euler(0, 0.3 * sin(4 * u + k), azimuth, 'ZYX'),
    );
}

function addBone(parent: Object3D, name: string): Bone {
  const bone = new Bone();
  bone.name = name;
  parent.add(bone);
  return bone;
}

function addStrand(parent: Bone, index: number, shape: Shape): Bone[] {
  const azimuth = (2 * PI * index) / shape.strands;
  const strand: Bone[] = [];
  for (let row = 0; row <= shape.rows; row++) {
    const bone = addBone(strand.at(-1) ?? parent, `strand_${index}_${row}`);
    if (row === 0) bone.position.set(0.15 * cos(azimuth), 0.15 * sin(azimuth), 0);
    else bone.position.set(0, 0, -0.08);
    strand.push(bone);
  }
  return strand;
}

function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** `travel` scales the character's own motion through the world. */
export function createWorkload(shape: Shape, travel = 1): Workload {
  const component = new Group();
  const parent = addBone(component, 'parent');
  const strands = times(shape.strands, (index) => addStrand(parent, index, shape));
  const spheres = times(shape.spheres, (k) => addBone(component, `sphere_${k}`));
  const capsules = times(shape.capsules, (k) => addBone(component, `capsule_${k}`));
  const pose = animate([
    [component, componentPath(travel)],
    [parent, parentPath],
    ...spheres.map((bone, k): [Bone, Path] => [bone, spherePath(k)]),
    ...capsules.map((bone, k): [Bone, Path] => [bone, capsulePath(k)]),
  ]);
  pose(0);
  component.updateMatrixWorld(true);
  return { component, strands, spheres, capsules, pose };
}
