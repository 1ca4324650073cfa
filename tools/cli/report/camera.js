// An orthographic camera that follows the character. All panels share it.
import { ALL_CHAINS, between, pictureAt } from './data.js';

/**
 * @typedef {import('./data.js').Take} Take
 *
 * @typedef {object} Camera
 * @property {string} up "y" or "z".
 * @property {number} yaw In radians, like `pitch`.
 * @property {number} pitch
 * @property {Float64Array[]} path Where it looks in each picture of the reference.
 * @property {number} reach The subject's distance from there, sideways.
 * @property {number} rise The same, up and down.
 * @property {number} ground The lowest height that the body reaches.
 *
 * @typedef {object} Lens One panel's view at one time.
 * @property {(xyz: ArrayLike<number>, point: number) => number[]} project To x and y in pixels, and depth.
 * @property {number} zoom Pixels in a unit.
 * @property {Float64Array} target
 */

/** The camera follows the subject's average over this many pictures each way. */
const SMOOTHING = 12;
/** A view of one chain takes in at least this share of the character's height. */
const CLOSEST = 0.4;
/** Pixels at the top of a panel that its caption takes. */
const CAPTION = 34;

/**
 * @param {Take} take
 * @param {number} picture
 * @param {number} chain
 * @returns {Float64Array[]} The points to keep in view.
 */
function subjectOf({ reference, figure, reels: [first] }, picture, chain) {
  const points = figure.points.flatMap((point, i) =>
    (chain === ALL_CHAINS || point.chain === chain) && (point.parent >= 0 || point.root === i)
      ? [reference.points[picture].subarray(3 * i, 3 * i + 3)]
      : [],
  );
  const body = chain === ALL_CHAINS ? reference.body[picture] : undefined;
  for (let i = 0; body && i < body.length; i += 3) points.push(body.subarray(i, i + 3));
  const sample = pictureAt(first, reference.times[picture]);
  first.ends?.chains.forEach((owner, end) => {
    for (const ends of [first.ends?.stored[sample], first.ends?.today[sample]])
      if (ends && (chain === ALL_CHAINS || owner === chain))
        points.push(ends.subarray(3 * end, 3 * end + 3));
  });
  return points;
}

/**
 * @param {Float64Array[]} points
 * @returns {Float64Array} The middle of the box around them.
 */
function middleOf(points) {
  return Float64Array.of(0, 1, 2).map((axis) => {
    const low = points.reduce((least, point) => Math.min(least, point[axis]), Infinity);
    const high = points.reduce((most, point) => Math.max(most, point[axis]), -Infinity);
    return (low + high) / 2;
  });
}

/**
 * Frames one chain or the whole character, from the same direction as before.
 * @param {Take} take
 * @param {number} chain
 * @param {{up: string, yaw: number, pitch: number}} direction
 * @returns {Camera}
 */
export function frameSubject(take, chain, { up, yaw, pitch }) {
  const subjects = take.reference.times.map((_, picture) => subjectOf(take, picture, chain));
  const middles = subjects.map(middleOf);
  const path = middles.map((middle, picture) => {
    const span = Math.min(
      chain === ALL_CHAINS ? SMOOTHING : 4,
      picture,
      middles.length - 1 - picture,
    );
    const near = middles.slice(picture - span, picture + span + 1);
    return middle.map((_, axis) => near.reduce((sum, each) => sum + each[axis], 0) / near.length);
  });

  const [high, deep] = up === 'z' ? [2, 1] : [1, 2];
  const camera = { up, yaw, pitch, path, reach: 0, rise: 0, ground: Infinity };
  subjects.forEach((points, picture) => {
    for (const point of points) {
      const away = point.map((value, axis) => value - path[picture][axis]);
      camera.reach = Math.max(camera.reach, Math.hypot(away[0], away[deep]));
      camera.rise = Math.max(camera.rise, Math.abs(away[high]));
    }
  });
  for (const body of take.reference.body)
    for (let i = high; i < body.length; i += 3) camera.ground = Math.min(camera.ground, body[i]);
  if (chain !== ALL_CHAINS && take.figure.parts.length > 0)
    camera.rise = Math.max(camera.rise, CLOSEST * frameSubject(take, ALL_CHAINS, camera).rise);
  return camera;
}

/**
 * @param {string} up
 * @param {{yaw: number, pitch: number}} direction
 * @returns {Lens['project']} In the scene's units, with y down.
 */
export function lookFrom(up, { yaw, pitch }) {
  const [sinYaw, cosYaw, sinPitch, cosPitch] = [yaw, pitch].flatMap((a) => [
    Math.sin(a),
    Math.cos(a),
  ]);
  return (xyz, point) => {
    const [x, y, z] = [xyz[3 * point], xyz[3 * point + 1], xyz[3 * point + 2]];
    const [high, front] = up === 'z' ? [z, -y] : [y, z];
    const near = x * sinYaw + front * cosYaw;
    return [
      x * cosYaw - front * sinYaw,
      near * sinPitch - high * cosPitch,
      near * cosPitch + high * sinPitch,
    ];
  };
}

/**
 * @param {Take} take
 * @param {Camera} camera
 * @param {number} time
 * @param {number} width
 * @param {number} height
 * @returns {Lens}
 */
export function lensAt(take, camera, time, width, height) {
  const target = between(take.reference, camera.path, time);
  const rise = Math.max(camera.rise, 0.45 * camera.reach) || 1;
  const zoom = Math.min(
    (0.47 * width) / (camera.reach || rise),
    (0.47 * height - CAPTION / 2) / rise,
  );
  const look = lookFrom(camera.up, camera);
  const middle = look(target, 0);
  /** @type {Lens['project']} */
  const project = (xyz, point) => {
    const [x, y, near] = look(xyz, point).map((value, i) => value - middle[i]);
    return [0.5 * width + zoom * x, (height + CAPTION) / 2 + zoom * y, near];
  };
  return { project, zoom, target };
}

/**
 * @param {Take} take
 * @param {Camera} camera
 * @param {number} time
 * @returns {number} A yaw that shows the chains spread wide at that time, a little from the side.
 */
export function widestYaw(take, camera, time) {
  const points = between(take.reference, take.reference.points, time);
  const spreads = Array.from({ length: 12 }, (_, step) => {
    const yaw = (step * Math.PI) / 12;
    const { project } = lensAt(take, { ...camera, yaw }, time, 200, 200);
    return {
      yaw,
      spread: take.figure.points.reduce((sum, _, i) => sum + (project(points, i)[0] - 100) ** 2, 0),
    };
  });
  return spreads.reduce((best, each) => (each.spread > best.spread ? each : best)).yaw - 0.35;
}
