// Drift over time, and steps per frame.
import { driftOf, rateLabel } from './data.js';
import { PALETTE, freshCanvas, paint, strokeLine } from './dom.js';

/**
 * @typedef {import('./data.js').Take} Take
 * @typedef {import('./data.js').Reel} Reel
 * @typedef {import('./stage.js').View} View
 */

/** Pixels around the drift chart's plot, for its labels. */
const MARGIN = { left: 42, right: 10, top: 8, bottom: 20 };
const STEPS_SECONDS = 0.3;
/** Lines tell runs apart, so they keep clear of the grades' green, amber and red. */
const COOL_LINES = ['#5fb8ff', '#8ce9f0', '#4f7dff', '#c9e2ff'];
const WARM_LINES = ['#ff8fd0', '#c58bff', '#d9b99b', '#f0d0ff'];

/**
 * @param {Take} take
 * @param {Reel} reel
 * @returns {string}
 */
export function lineColor(take, reel) {
  const place = take.reels.filter(({ row }) => row?.mode === reel.row?.mode).indexOf(reel);
  return (reel.row?.mode === 'legacy' ? WARM_LINES : COOL_LINES)[place];
}

/**
 * @param {number} range
 * @returns {number} A round distance that parts it into about five.
 */
function tickSpacing(range) {
  const power = 10 ** Math.floor(Math.log10(range / 5));
  return power * ([1, 2, 5].find((factor) => range / (power * factor) <= 6) ?? 10);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} x Pixels from its left edge.
 * @returns {number} The share of the take's time that lies left of there.
 */
export function shareAtPixel(canvas, x) {
  return (x - MARGIN.left) / (canvas.clientWidth - MARGIN.left - MARGIN.right);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Take} take
 * @param {View} view
 * @param {number} limit
 */
export function drawDriftChart(canvas, take, view, limit) {
  const { pen, width, height } = freshCanvas(canvas);
  const lines = take.reels.map((reel) =>
    reel.times.map((time, i) => [time, driftOf(reel, i, view.chain)]),
  );
  const top =
    1.05 *
    lines
      .flat()
      .reduce(
        (most, [, drift]) => Math.max(most, drift),
        Math.max(0.1, Math.min(1.1 * limit, 100)),
      );
  /** @type {(point: number[]) => number[]} */
  const place = ([time, drift]) => [
    MARGIN.left + Math.min(1, time / take.length) * (width - MARGIN.left - MARGIN.right),
    MARGIN.top + (1 - drift / top) * (height - MARGIN.top - MARGIN.bottom),
  ];

  pen.fillStyle = paint(PALETTE.quiet);
  pen.textAlign = 'right';
  for (let drift = 0; drift <= top; drift += tickSpacing(top)) {
    strokeLine(pen, [place([0, drift]), place([take.length, drift])], paint(PALETTE.rule), 1);
    pen.fillText(`${+drift.toPrecision(3)}%`, MARGIN.left - 6, place([0, drift])[1] + 4);
  }
  pen.textAlign = 'center';
  const spacing = tickSpacing(take.length);
  for (
    let tick = Math.ceil(take.start / spacing);
    tick * spacing <= take.start + take.length;
    tick++
  )
    pen.fillText(
      `${+(tick * spacing).toPrecision(6)} s`,
      place([tick * spacing - take.start, 0])[0],
      height - 3,
    );

  pen.setLineDash([5, 5]);
  strokeLine(pen, [place([0, limit]), place([take.length, limit])], paint(PALETTE.text, 0.8), 1);
  pen.setLineDash([]);
  for (let i = lines.length - 1; i >= 0; i--)
    strokeLine(pen, lines[i].map(place), lineColor(take, take.reels[i]), 1.6);
  strokeLine(pen, [place([view.time, 0]), place([view.time, top])], paint(PALETTE.text), 1);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Take} take
 * @param {View} view
 */
export function drawStepsChart(canvas, take, view) {
  const { pen, width, height } = freshCanvas(canvas);
  const reels = take.reels.filter(({ row }) => row?.gated ?? true);
  const band = height / reels.length;
  const start = Math.max(0, Math.min(view.time - STEPS_SECONDS / 2, take.length - STEPS_SECONDS));
  /** @type {(time: number) => number} */
  const place = (time) => ((time - start) / STEPS_SECONDS) * width;

  reels.forEach((reel, index) => {
    const floor = (index + 1) * band - 4;
    const most = reel.frames.reduce((highest, { steps }) => Math.max(highest, steps), 2);
    const block = Math.min(24, (band - 22) / Math.min(most, 16));
    pen.fillStyle = paint(PALETTE.quiet);
    pen.fillText(rateLabel(reel), 0, index * band + 12);
    reel.frames.forEach(({ time, steps }, i) => {
      const [left, right] = [place(reel.frames[i - 1]?.time ?? time), place(time)];
      if (right < 0 || left > width) return;
      const inner = Math.max(0.5, right - left - 1.5);
      pen.fillStyle = paint(PALETTE.quiet, 0.55);
      pen.fillRect(left, floor, inner, 2);
      pen.fillStyle = lineColor(take, reel);
      for (let step = 1; step <= Math.min(steps, 16); step++)
        pen.fillRect(left, floor - step * block, inner, Math.max(1, block - 1.5));
    });
  });
  const now = place(view.time);
  strokeLine(
    pen,
    [
      [now, 0],
      [now, height],
    ],
    paint(PALETTE.text),
    1,
  );
}
