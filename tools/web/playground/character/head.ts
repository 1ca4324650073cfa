// The example's face, hair and fox ears, in metres from the middle of her head.
import { MathUtils, Vector3 } from 'three';
import { BLUSH, CREAM, FUR, INK, IRIS, SKIN } from './palette.js';
import type { Point, Sculptor, Station } from './sculptor.js';

const { abs, sin, PI } = Math;

/** `down` is the angle from the crown, and `around` from the nose. The jaw narrows to a chin. */
function onSkull(down: number, around: number, lift = 0): Vector3 {
  const point = new Vector3().setFromSphericalCoords(1, down, around);
  const jaw = Math.max(-point.y, 0) ** 2;
  point.multiply(new Vector3(0.116 * (1 - 0.2 * jaw), 0.12, 0.114 * (1 - 0.15 * jaw)));
  return point.setLength(point.length() + lift).setZ(point.z + 0.035 * jaw);
}

function addFace(sculptor: Sculptor, middle: Vector3): void {
  const mark = (down: number, around: number, lift: number, radii: Point, color: number): void =>
    sculptor.ball('head', onSkull(down, around, lift).add(middle), radii, color, around);
  const stroke = (width: number, ...points: [down: number, around: number][]): void => {
    const stations = points.map((point, i): Station => ({
      at: onSkull(...point, 0.001).add(middle),
      radii: i === 1 ? [width + 0.0008, width] : [0, 0],
      bones: ['head'],
      color: i === 0 ? INK : undefined,
    }));
    sculptor.tube(stations, new Vector3(0, 1, 0), true);
  };
  for (const side of [-1, 1]) {
    mark(1.74, side * 0.43, -0.002, [0.0185, 0.025, 0.005], INK);
    mark(1.79, side * 0.43, 0.0003, [0.0135, 0.016, 0.004], IRIS);
    mark(1.745, side * 0.43, 0.0022, [0.0085, 0.012, 0.003], INK);
    mark(1.66, side * 0.43 + 0.055, 0.003, [0.0055, 0.0065, 0.003], 0xffffff);
    stroke(0.0028, [1.62, side * 0.26], [1.535, side * 0.44], [1.65, side * 0.66]);
    mark(2.03, side * 0.66, -0.001, [0.016, 0.008, 0.004], BLUSH);
  }
  stroke(0.0012, [2.13, -0.15], [2.19, 0], [2.13, 0.15]);
}

/** A cap whose edge is a fringe of points at the front, and falls to the nape at the back. */
function addHair(sculptor: Sculptor, middle: Vector3): void {
  const edge = (around: number): number => {
    const back = MathUtils.smoothstep(abs(around), 0.7, 1.25);
    return MathUtils.lerp(1.5, 2.42, back) - (0.26 - 0.12 * back) * abs(sin(7 * around)) ** 0.8;
  };
  sculptor.add({
    at(u, v) {
      const around = 2 * PI * v - PI;
      return onSkull(u * edge(around), around, 0.018 - 0.007 * u ** 4).add(middle);
    },
    weights: () => [['head', 1]],
    colors: [[0, FUR]],
    rows: 14,
    columns: 112,
  });
}

function addTuft(sculptor: Sculptor, points: Vector3[], widths: number[], colors: number[]): void {
  const stations = points.map((at, i): Station => ({
    at,
    radii: [widths[i], 0.5 * widths[i]],
    bones: ['head'],
    color: colors[i],
  }));
  sculptor.tube(stations);
}

function addSide(sculptor: Sculptor, middle: Vector3, side: number): void {
  const at = (x: number, y: number, z: number): Vector3 => new Vector3(side * x, y, z).add(middle);
  const ear = [at(0.06, 0.085, 0), at(0.08, 0.135, 0), at(0.098, 0.18, 0), at(0.113, 0.225, 0)];
  addTuft(sculptor, ear, [0.045, 0.044, 0.028, 0], [FUR, FUR, INK]);
  const inner = [at(0.07, 0.105, 0.016), at(0.083, 0.14, 0.015), at(0.098, 0.182, 0.012)];
  addTuft(sculptor, inner, [0.024, 0.024, 0], [CREAM]);
  const lock = [
    at(0.09, 0.06, 0.055),
    at(0.108, -0.01, 0.06),
    at(0.1, -0.08, 0.062),
    at(0.08, -0.145, 0.065),
  ];
  addTuft(sculptor, lock, [0.012, 0.022, 0.018, 0], [FUR]);
}

export function addHead(sculptor: Sculptor): void {
  const middle = sculptor.place('head', 0, 0.085, 0.008);
  sculptor.add({
    at: (u, v) => onSkull(PI * u, 2 * PI * v).add(middle),
    weights: () => [['head', 1]],
    colors: [[0, SKIN]],
    rows: 20,
    columns: 32,
  });
  addFace(sculptor, middle);
  addHair(sculptor, middle);
  for (const side of [-1, 1]) addSide(sculptor, middle, side);
}
