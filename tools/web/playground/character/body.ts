// A body for the tool's built-in skeleton: a fox girl, whose hair, skirt and tail bend smoothly.
import { Mesh, Vector3 } from 'three';
import type { Object3D } from 'three';
import type { Gltf } from '../files/gltf.js';
import { addHead } from './head.js';
import { BOOTS, CLOTH, CREAM, FUR, RIBBON, SKIN, TIGHTS } from './palette.js';
import { evenly, mix, Sculptor } from './sculptor.js';
import type { Point, Station, Weights } from './sculptor.js';

/** Bones (the first places it), the offset from that bone, one or two radii, and a new colour. */
type Row = [bones: string, offset: Point, radii: number | [number, number], color?: number];

const TORSO: Row[] = [
  ['hips', [0, -0.12, 0], 0, TIGHTS],
  ['hips', [0, -0.07, 0], [0.085, 0.055]],
  ['hips', [0, 0.03, 0], [0.118, 0.096], RIBBON],
  ['hips', [0, 0.085, 0], [0.108, 0.088], CREAM],
  ['spine belly', [0, 0.06, 0.006], [0.104, 0.088]],
  ['chest', [0, 0.02, 0.008], [0.122, 0.1]],
  ['chest', [0, 0.1, 0], [0.128, 0.086]],
  ['chest', [0, 0.148, -0.004], [0.108, 0.066], CLOTH],
  ['neck chest', [0, 0.002, 0], [0.042, 0.04], SKIN],
  ['neck', [0, 0.025, 0], 0.032],
  ['head', [0, 0.03, 0], 0.032],
];

/** The left side. "*" stands for a side's suffix. */
const LEG: Row[] = [
  ['thigh* hips', [-0.03, 0.02, 0], 0.03, TIGHTS],
  ['thigh*', [-0.008, -0.1, 0], 0.058],
  ['thigh*', [0, -0.35, 0], 0.051],
  ['shin* thigh*', [0, 0, 0], 0.044],
  ['shin*', [0, -0.07, -0.004], 0.046],
  ['shin*', [0, -0.17, -0.004], 0.045, CREAM],
  ['shin*', [0, -0.185, -0.004], 0.054],
  ['shin*', [0, -0.22, -0.004], 0.05, BOOTS],
  ['foot* shin*', [0, 0.03, 0], 0.037],
  ['foot*', [0, -0.04, 0], 0.036],
];

const FOOT: Row[] = [
  ['foot*', [0, -0.03, -0.052], 0, BOOTS],
  ['foot*', [0, -0.03, -0.035], [0.036, 0.036]],
  ['foot*', [0, -0.028, 0.03], [0.041, 0.042]],
  ['foot*', [0, -0.038, 0.1], [0.043, 0.031]],
  ['foot*', [0, -0.042, 0.138], [0.03, 0.022]],
  ['foot*', [0, -0.043, 0.15], 0],
];

const ARM: Row[] = [
  ['chest', [0.06, 0.115, 0], 0.03, CREAM],
  ['upper_arm* chest', [-0.02, -0.026, 0], 0.036],
  ['upper_arm*', [0.07, -0.014, 0], 0.043],
  ['upper_arm*', [0.125, -0.01, 0], 0.037, CLOTH],
  ['upper_arm*', [0.145, -0.009, 0], 0.033, SKIN],
  ['upper_arm*', [0.165, -0.008, 0], 0.029],
  ['forearm* upper_arm*', [0, 0, 0], 0.027],
  ['forearm*', [0.07, 0, 0], 0.029],
  ['hand* forearm*', [-0.01, 0, 0], [0.02, 0.018]],
  ['hand*', [0.045, 0, 0], [0.032, 0.017]],
  ['hand*', [0.09, -0.008, 0], [0.024, 0.013]],
  ['hand*', [0.108, -0.014, 0], 0],
];

const SKIRT = { strands: 10, rows: 5, pleats: 20 };

function addRows(sculptor: Sculptor, rows: Row[], side = 1, across?: Vector3): void {
  const stations = rows.map(([names, [x, y, z], radii, color]): Station => {
    const bones = names.replaceAll('*', side > 0 ? '_l' : '_r').split(' ');
    const at = sculptor.place(bones[0], side * x, y, z);
    return { at, bones, color, radii: typeof radii === 'number' ? [radii, radii] : radii };
  });
  sculptor.tube(stations, across);
}

/** One radius for each joint. The last stretch is the colour of a fox's tip. */
function addStrand(sculptor: Sculptor, stem: string, radii: number[], tipFrom: number): void {
  const rows = radii.map((radius, i): Row => {
    const color = i === 0 ? FUR : i === tipFrom ? CREAM : undefined;
    return [`${stem}_${i} ${stem}_${Math.max(i - 1, 0)}`, [0, 0, 0], radius, color];
  });
  addRows(sculptor, rows);
}

function addSkirt(sculptor: Sculptor): void {
  const { strands, rows, pleats } = SKIRT;
  const bone = (strand: number, row: number): string =>
    `skirt_${(strand + strands) % strands}_${row}`;
  const split = (u: number): [number, number] => {
    const row = Math.min(Math.floor(u * (rows - 1)), rows - 2);
    return [row, u * (rows - 1) - row];
  };
  const jointAt = (u: number, strand: number): Vector3 => {
    const [row, share] = split(u);
    return sculptor.place(bone(strand, row)).lerp(sculptor.place(bone(strand, row + 1)), share);
  };
  const between = (v: number): [number, number] => [Math.floor(v * strands), (v * strands + 1) % 1];
  sculptor.add({
    at(u, v) {
      const [strand, share] = between(v);
      const [from, to] = [jointAt(u, strand), jointAt(u, strand + 1)];
      const reach = Math.hypot(from.x, from.z) * (1 - share) + Math.hypot(to.x, to.z) * share;
      const pleat = 1 + 0.035 * Math.sqrt(u) * Math.cos(2 * Math.PI * pleats * v);
      const { x, y, z } = from.lerp(to, share);
      return new Vector3(x, 0, z).setLength(reach * pleat).setY(y);
    },
    weights(u, v) {
      const [[row, down], [strand, share]] = [split(u), between(v)];
      const along = (each: number): Weights =>
        mix(evenly([bone(each, row)]), evenly([bone(each, row + 1)]), down);
      return mix(along(strand), along(strand + 1), share);
    },
    colors: [
      [0, CLOTH],
      [0.84, CREAM],
      [0.9, CLOTH],
    ],
    rows: 12,
    columns: 6 * pleats,
  });
}

function addBow(sculptor: Sculptor, bone: string, knot: Vector3, size: number): void {
  sculptor.ball(bone, knot, [0.3 * size, 0.32 * size, 0.3 * size], RIBBON);
  for (const side of [-1, 1]) {
    const loop = [0, 0.5, 1.05, 1.2].map((out, i): Station => {
      const radius = [0.15, 0.38, 0.52, 0][i] * size;
      const at = new Vector3(side * out * size, 0, 0).add(knot);
      return { at, radii: [radius, 0.4 * radius], bones: [bone], color: i ? undefined : RIBBON };
    });
    sculptor.tube(loop, new Vector3(0, 1, 0));
  }
}

/** Hides the simple shapes that `yure bake` wrote, and adds this body in their place. */
export function dress(gltf: Gltf): Gltf {
  gltf.scene.updateMatrixWorld(true);
  gltf.scene.traverse((object) => object instanceof Mesh && object.layers.disableAll());
  const bones = [...gltf.nodes.values()].map((node): [string, Object3D] => [node.name, node]);
  const sculptor = new Sculptor(new Map(bones));
  addHead(sculptor);
  addRows(sculptor, TORSO);
  for (const side of [-1, 1]) {
    addRows(sculptor, LEG, side);
    addRows(sculptor, FOOT, side);
    addRows(sculptor, ARM, side, new Vector3(0, 0, 1));
  }
  addSkirt(sculptor);
  addStrand(sculptor, 'ponytail', [0.022, 0.038, 0.056, 0.058, 0.046, 0.028, 0], -1);
  addStrand(sculptor, 'tail', [0.018, 0.034, 0.06, 0.08, 0.08, 0.055, 0], 4);
  addBow(sculptor, 'chest', sculptor.place('chest', 0, 0.122, 0.082), 0.042);
  addBow(sculptor, 'head', sculptor.place('ponytail_0', 0, 0.035, -0.012), 0.065);
  gltf.scene.add(...sculptor.finish());
  return gltf;
}
