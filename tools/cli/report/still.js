// Draws the skinned meshes where they cut deepest. Faces that pass through each other cannot be
// sorted, so each pixel keeps its own depth.
import { lookFrom } from './camera.js';
import { rateLabel, unpack } from './data.js';
import { PALETTE, amount, byId, element, onDrag, paint } from './dom.js';

/**
 * @typedef {{image: ImageData, depths: Float32Array}} Film
 * @typedef {import('./camera.js').Lens['project']} Projection
 */

const BODY_COLOR = [176, 184, 200];
const GARMENT_COLOR = [62, 170, 200];
/** Of a cut's dot, in metres. */
const MARK_RADIUS = 0.007;

/**
 * @param {Film} film
 * @param {number[][]} corners Projected.
 * @param {number[]} color
 */
function fillTriangle({ image, depths }, [a, b, c], color) {
  const [u, v] = [b, c].map((corner) => corner.map((value, i) => value - a[i]));
  const area = u[0] * v[1] - u[1] * v[0];
  const slant = Math.hypot(u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], area);
  const pixel = [...color.map((part) => part * (0.3 + (0.7 * Math.abs(area)) / slant)), 255];
  const [[left, right], [top, bottom]] = [image.width, image.height].map((size, i) => [
    Math.max(0, Math.ceil(Math.min(a[i], b[i], c[i]))),
    Math.min(size - 1, Math.max(a[i], b[i], c[i])),
  ]);
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      const s = ((x - a[0]) * v[1] - (y - a[1]) * v[0]) / area;
      const t = ((y - a[1]) * u[0] - (x - a[0]) * u[1]) / area;
      const at = y * image.width + x;
      const nearness = a[2] + s * u[2] + t * v[2];
      if (!(s >= 0 && t >= 0 && s + t <= 1.0001 && nearness > depths[at])) continue;
      depths[at] = nearness;
      image.data.set(pixel, 4 * at);
    }
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{triangles: Float64Array[], marks: Float64Array[]}} meshes
 * @param {Projection} look
 * @param {boolean} close Whether to show the deepest cut, rather than the whole.
 */
function drawStill(canvas, { triangles, marks }, look, close) {
  const width = (canvas.width = Math.max(1, 2 * canvas.clientWidth));
  const height = (canvas.height = Math.max(1, 2 * canvas.clientHeight));
  const seen = triangles.map((row) => look(row, 0));
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => [
    seen.reduce((least, point) => Math.min(least, point[axis]), 0),
    seen.reduce((most, point) => Math.max(most, point[axis]), 0),
  ]);
  const zoom = (close ? 4 : 0.94) * Math.min(width / (right - left), height / (bottom - top));
  const middle = close ? [0, 0, 0] : [(left + right) / 2, (top + bottom) / 2, 0];
  /** @type {Projection} */
  const project = (xyz, point) =>
    look(xyz, point).map((value, i) => (value - middle[i]) * zoom + [width, height, 0][i] / 2);

  const depths = new Float32Array(width * height).fill(-Infinity);
  const film = { image: new ImageData(width, height), depths };
  for (const row of triangles) {
    const corners = [0, 1, 2].map((corner) => project(row, corner));
    fillTriangle(film, corners, row[9] > 0.5 ? GARMENT_COLOR : BODY_COLOR);
  }
  const pen = canvas.getContext('2d');
  if (!pen) return;
  pen.putImageData(film.image, 0, 0);
  const radius = MARK_RADIUS * zoom;
  for (const mark of marks) {
    const [x, y, nearness] = project(mark, 0);
    const hidden = depths[Math.round(y) * width + Math.round(x)] > nearness + radius;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fillStyle = paint(PALETTE.bad, hidden ? 0.3 : 1);
    pen.fill();
  }
}

/** @param {import('./data.js').PageData} data */
export function showCuts({ stills, results, figure }) {
  if (stills.length === 0) return;
  const row = results.rows[stills[0].row];
  const canvases = ['cut-whole', 'cut-close'].map((id) => byId(id, HTMLCanvasElement));
  const direction = { yaw: 0, pitch: 0 };
  /** @type {Parameters<typeof drawStill>[1]} */
  let meshes = { triangles: [], marks: [] };
  const draw = () =>
    canvases.forEach((canvas, i) =>
      drawStill(canvas, meshes, lookFrom(figure.up, direction), i > 0),
    );

  /** @param {number} index */
  const show = (index) => {
    const [{ chain, bone, time }, still] = [row.cuts[index], stills[index]];
    byId('cut-moment', HTMLElement).textContent =
      `${chain} in ${bone}, at ${time.toFixed(2)} s of the run at ${rateLabel({ row })}`;
    meshes = { triangles: unpack(still.triangles), marks: unpack(still.marks) };
    const [across, down, front] = lookFrom(figure.up, { yaw: 0, pitch: 0 })(still.outward, 0);
    direction.yaw = Math.atan2(across, front);
    direction.pitch = 0.6 * Math.atan2(-down, Math.hypot(across, front));
    draw();
  };
  row.cuts.forEach(({ chain, bone, cut_frames_percent, cut_mm, time }, index) => {
    const moment = element(index < stills.length ? 'button' : 'span', '', `${time.toFixed(2)} s`);
    if (index < stills.length) moment.addEventListener('click', () => show(index));
    const cells = [chain, bone, amount(cut_frames_percent, '%'), amount(cut_mm, ' mm'), moment];
    byId('cut-table', HTMLElement).append(
      element('tr', '', ...cells.map((cell) => element('td', '', cell))),
    );
  });

  let pending = 0;
  for (const canvas of canvases) {
    onDrag(canvas, ({ movementX, movementY }) => {
      direction.yaw -= movementX / 90;
      direction.pitch = Math.min(1.5, Math.max(-1.5, direction.pitch + movementY / 140));
      cancelAnimationFrame(pending);
      pending = requestAnimationFrame(draw);
    });
  }
  addEventListener('resize', draw);
  byId('cuts', HTMLElement).hidden = false;
  show(0);
}
