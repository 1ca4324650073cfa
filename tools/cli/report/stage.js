// Draws one run's character at one time.
import { lensAt } from './camera.js';
import { ALL_CHAINS, between, pictureAt } from './data.js';
import { PALETTE, freshCanvas, paint, strokeLine } from './dom.js';

/**
 * @typedef {import('./data.js').Take} Take
 * @typedef {import('./data.js').Reel} Reel
 *
 * @typedef {object} View What the controls have chosen.
 * @property {number} time
 * @property {number} chain
 * @property {boolean} paths
 * @property {import('./data.js').Failure | null} failure The one that is being watched.
 * @property {import('./camera.js').Camera} camera
 *
 * @typedef {object} Shot
 * @property {CanvasRenderingContext2D} pen
 * @property {import('./camera.js').Lens} lens
 * @property {Take} take
 * @property {View} view
 * @property {number} time Of the picture that is shown.
 * @property {number[][]} shown Each point on the screen.
 * @property {number[][]} wanted Where the reference has it.
 * @property {number[][]} colors
 *
 * @typedef {{depth: number, draw: () => void}} Shape
 */

const PATH_SECONDS = 0.5;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[][]} ends
 * @param {number[]} radii In pixels.
 * @param {string} color
 */
function fillCone(pen, [from, to], radii, color) {
  const heading = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const flare = Math.acos(Math.min(1, Math.max(-1, (radii[0] - radii[1]) / (length || 1e-9))));
  pen.beginPath();
  pen.arc(from[0], from[1], radii[0], heading + flare, heading - flare + 2 * Math.PI);
  pen.arc(to[0], to[1], radii[1], heading - flare, heading + flare);
  pen.fillStyle = color;
  pen.fill();
}

/** Dots on the ground show that the character travels. @param {Shot} shot */
function drawGround({ pen, lens, view: { camera } }) {
  if (!Number.isFinite(camera.ground)) return;
  const spacing = Math.max(camera.reach, camera.rise) / 4;
  const [high, deep] = camera.up === 'z' ? [2, 1] : [1, 2];
  for (let i = 0; i < 121; i++) {
    const dot = [(Math.round(lens.target[0] / spacing) + (i % 11) - 5) * spacing, 0, 0];
    dot[deep] = (Math.round(lens.target[deep] / spacing) + Math.floor(i / 11) - 5) * spacing;
    dot[high] = camera.ground - spacing / 8;
    const far =
      Math.hypot(dot[0] - lens.target[0], dot[deep] - lens.target[deep]) / (4.5 * spacing);
    const [x, y] = lens.project(dot, 0);
    pen.fillStyle = paint(PALETTE.quiet, Math.max(0, 0.6 * (1 - far)));
    pen.fillRect(x - 1, y - 0.75, 2, 1.5);
  }
}

/**
 * The body is drawn nearly grey, so that colour means drift.
 * @param {Shot} shot
 * @returns {Shape[]}
 */
function bodyShapes({ pen, lens, take, time }) {
  const body = between(take.reference, take.reference.body, time);
  return take.figure.parts.map(({ radii, color }, i) => {
    const ends = [lens.project(body, 2 * i), lens.project(body, 2 * i + 1)];
    const rgb = [color >> 16, (color >> 8) & 255, color & 255];
    const light = 0.3 * rgb[0] + 0.59 * rgb[1] + 0.11 * rgb[2];
    const grey = paint(
      [0.8, 0.85, 0.95].map((tint, k) => tint * (36 + 0.5 * light + 0.3 * rgb[k])),
    );
    const pixels = radii.map((radius) => Math.max(0.8, radius * lens.zoom));
    return { depth: (ends[0][2] + ends[1][2]) / 2, draw: () => fillCone(pen, ends, pixels, grey) };
  });
}

/**
 * Fills the cloth between each link and the bones above it.
 * @param {Shot} shot
 * @returns {Shape[]}
 */
function clothShapes({ pen, take: { figure }, shown, colors }) {
  return figure.links.flatMap(([a, b]) => {
    const corners = [figure.points[a].parent, a, b, figure.points[b].parent].map((i) => shown[i]);
    if (corners.some((corner) => !corner)) return [];
    const across = Math.abs(shown[a][0] - shown[b][0]) + 1e-9;
    const color = colors[a].map((part, i) => (part + colors[b][i]) / 2);
    const draw = () => {
      const facing = across / Math.hypot(across, shown[a][3] - shown[b][3]);
      strokeLine(pen, [...corners, corners[0]], paint(color, 1, 0.42 + 0.3 * facing), 0.7);
      pen.fillStyle = pen.strokeStyle;
      pen.fill();
    };
    return [{ depth: corners.reduce((sum, corner) => sum + corner[2], 0) / 4, draw }];
  });
}

/**
 * @param {Shot} shot
 * @returns {Shape[]}
 */
function boneShapes({ pen, lens, take: { figure }, shown, colors }) {
  const linked = new Set(figure.links.flat());
  const parents = new Set(figure.points.map((point) => point.parent));
  /** @type {(i: number) => number} */
  const radiusAt = (i) => {
    const { parent, root, length, jiggles } = figure.points[i];
    if (jiggles && (parent < 0 || parent === root)) return 0.5 * length * lens.zoom;
    const slim = parent < 0 || !parents.has(i) ? 0.35 : 1;
    return Math.max(
      1,
      (0.05 * slim * length * lens.zoom) / Math.max(1, Math.sqrt(figure.points.length / 70)),
    );
  };
  return figure.points.flatMap(({ parent, root, jiggles }, i) => {
    if (parent < 0) return [];
    const ends = [shown[parent], shown[i]];
    // Flesh is a ball between its root and its tip. It lies within the body, so it is drawn over that.
    const isFlesh = jiggles && parent === root && !parents.has(i);
    if (isFlesh) ends.fill(ends[0].map((at, k) => 0.4 * at + 0.6 * shown[i][k]));
    const radii = linked.has(i) ? [0.9, 0.9] : [radiusAt(parent), radiusAt(i)];
    const lift = linked.has(i) ? 0.1 * figure.points[i].length : 0;
    return [
      {
        depth: isFlesh ? Number.MAX_VALUE : (ends[0][2] + ends[1][2]) / 2 + lift,
        draw: () => fillCone(pen, ends, radii, paint(colors[i], isFlesh ? 0.7 : 1)),
      },
    ];
  });
}

/**
 * @param {Shot} shot
 * @param {number} point
 * @returns {boolean}
 */
function isChosen({ view, take }, point) {
  return view.chain === ALL_CHAINS || take.figure.points[point].chain === view.chain;
}

/** Where it agrees with the run, the reference fades, so that it stands out where not. @param {Shot} shot */
function drawReference(shot) {
  const { pen, shown, wanted } = shot;
  shot.take.figure.points.forEach(({ parent }, i) => {
    if (parent < 0 || !isChosen(shot, i)) return;
    const apart = Math.hypot(shown[i][0] - wanted[i][0], shown[i][1] - wanted[i][1]);
    strokeLine(
      pen,
      [wanted[parent], wanted[i]],
      paint(PALETTE.text, Math.min(0.95, apart / 5)),
      1.2,
    );
  });
}

/**
 * Traces the last point of each chain, and the reference's beside it.
 * @param {Shot} shot
 * @param {Reel} reel
 */
function drawPaths(shot, reel) {
  const { pen, lens, take, time } = shot;
  const tips = new Map(take.figure.points.map((point, i) => [point.chain, i]));
  for (const tip of tips.values()) {
    if (!isChosen(shot, tip) || take.figure.points[tip].parent < 0) continue;
    for (const run of reel.ends ? [reel] : [take.reference, reel]) {
      const pictures = run.points.slice(
        pictureAt(run, time - PATH_SECONDS),
        pictureAt(run, time) + 1,
      );
      const path = pictures.map((points) => lens.project(points, tip));
      const color = run === reel ? shot.colors[tip] : PALETTE.text;
      for (let i = 1; i < path.length; i++)
        strokeLine(
          pen,
          path.slice(i - 1, i + 1),
          paint(color, ((run === reel ? 0.8 : 0.35) * i) / path.length),
          1.2,
        );
    }
  }
}

/**
 * Draws each stored path in white, with a ring where it is now, and a line to today's end.
 * @param {Shot} shot
 * @param {Reel} reel
 * @param {import('./data.js').StoredEnds} ends
 */
function drawBaseline({ pen, lens, view, time }, reel, { chains, stored, today }) {
  const now = pictureAt(reel, time);
  chains.forEach((chain, end) => {
    if (view.chain !== ALL_CHAINS && chain !== view.chain) return;
    const path = stored.map((points) => lens.project(points, end));
    strokeLine(pen, path.slice(now), paint(PALETTE.text, 0.3), 1.5);
    strokeLine(pen, path.slice(0, now + 1), paint(PALETTE.text, 0.9), 1.5);
    strokeLine(pen, [path[now], lens.project(today[now], end)], paint(PALETTE.fair), 1.5);
    pen.beginPath();
    pen.arc(path[now][0], path[now][1], 5, 0, 2 * Math.PI);
    pen.strokeStyle = paint(PALETTE.text);
    pen.stroke();
  });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Take} take
 * @param {Reel} reel
 * @param {View} view
 * @param {(import('./grades.js').Grade | '')[]} grades Of each chain.
 */
export function drawRun(canvas, take, reel, view, grades) {
  const { pen, width, height } = freshCanvas(canvas);
  const picture = pictureAt(reel, view.time);
  const [time, points] = [reel.times[picture], reel.points[picture]];
  if (!points) return;
  const lens = lensAt(take, view.camera, time, width, height);
  const reference = between(take.reference, take.reference.points, time);
  /** @type {(xyz: Float64Array) => number[][]} The fourth number is the depth in pixels. */
  const onScreen = (xyz) =>
    take.figure.points.map((_, i) => lens.project(xyz, i)).map((at) => [...at, at[2] * lens.zoom]);
  const colors = take.figure.points.map(
    ({ chain }) =>
      PALETTE[((view.chain === ALL_CHAINS || chain === view.chain) && grades[chain]) || 'quiet'],
  );
  const shot = {
    pen,
    lens,
    take,
    view,
    time,
    colors,
    shown: onScreen(points),
    wanted: onScreen(reference),
  };

  drawGround(shot);
  const shapes = [...bodyShapes(shot), ...clothShapes(shot), ...boneShapes(shot)];
  for (const shape of shapes.sort((a, b) => a.depth - b.depth)) shape.draw();
  drawReference(shot);
  if (view.paths) drawPaths(shot, reel);
  if (reel.ends) drawBaseline(shot, reel, reel.ends);
}
