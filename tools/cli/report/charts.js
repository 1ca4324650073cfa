// Drift over time, and steps per frame.
import { driftOf, rateLabel } from './data.js';
import { PALETTE, freshCanvas, paint, strokeLine } from './dom.js';

/**
 * @typedef {import('./data.js').Report} Report
 * @typedef {import('./data.js').Reel} Reel
 * @typedef {import('./stage.js').View} View
 */

/** Pixels around the drift chart's plot, for its labels. */
const MARGIN = { left: 42, right: 10, top: 8, bottom: 20 };
const STEPS_SECONDS = 0.3;
const COOL_LINES = ['#3ed6b0', '#5fb8ff', '#a6e86b', '#8ce9f0'];
const WARM_LINES = ['#ff6a63', '#f7c04a', '#ff8fd0', '#ff9a4d'];

/**
 * @param {Report} report
 * @param {Reel} reel
 * @returns {string}
 */
export function lineColor(report, reel) {
  const place = report.reels.filter(({ row }) => row?.mode === reel.row?.mode).indexOf(reel);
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
 * @returns {number} The share of the report's time that lies left of there.
 */
export function shareAtPixel(canvas, x) {
  return (x - MARGIN.left) / (canvas.clientWidth - MARGIN.left - MARGIN.right);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Report} report
 * @param {View} view
 */
export function drawDriftChart(canvas, report, view) {
  const { pen, width, height } = freshCanvas(canvas);
  const lines = report.reels.map((reel) =>
    reel.times.map((time, i) => [time, driftOf(reel, i, view.chain)]),
  );
  const top = 1.05 * lines.flat().reduce((most, [, drift]) => Math.max(most, drift), 1);
  /** @type {(point: number[]) => number[]} */
  const place = ([time, drift]) => [
    MARGIN.left + Math.min(1, time / report.length) * (width - MARGIN.left - MARGIN.right),
    MARGIN.top + (1 - drift / top) * (height - MARGIN.top - MARGIN.bottom),
  ];

  pen.fillStyle = paint(PALETTE.quiet);
  pen.textAlign = 'right';
  for (let drift = 0; drift <= top; drift += tickSpacing(top)) {
    strokeLine(pen, [place([0, drift]), place([report.length, drift])], paint(PALETTE.rule), 1);
    pen.fillText(`${+drift.toPrecision(3)}%`, MARGIN.left - 6, place([0, drift])[1] + 4);
  }
  pen.textAlign = 'center';
  const spacing = tickSpacing(report.length);
  for (
    let tick = Math.ceil(report.start / spacing);
    tick * spacing <= report.start + report.length;
    tick++
  )
    pen.fillText(
      `${+(tick * spacing).toPrecision(6)} s`,
      place([tick * spacing - report.start, 0])[0],
      height - 3,
    );

  for (let i = lines.length - 1; i >= 0; i--)
    strokeLine(pen, lines[i].map(place), lineColor(report, report.reels[i]), 1.6);
  strokeLine(pen, [place([view.time, 0]), place([view.time, top])], paint(PALETTE.text), 1);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Report} report
 * @param {View} view
 */
export function drawStepsChart(canvas, report, view) {
  const { pen, width, height } = freshCanvas(canvas);
  const reels = report.reels.filter(({ row }) => row?.gated);
  const band = height / reels.length;
  const start = Math.max(0, Math.min(view.time - STEPS_SECONDS / 2, report.length - STEPS_SECONDS));
  /** @type {(time: number) => number} */
  const place = (time) => ((time - start) / STEPS_SECONDS) * width;

  reels.forEach((reel, index) => {
    const floor = (index + 1) * band - 4;
    const most = reel.frames.reduce((highest, { steps }) => Math.max(highest, steps), 2);
    const block = Math.min(24, (band - 22) / Math.min(most, 16));
    pen.fillStyle = paint(PALETTE.quiet);
    pen.fillText(rateLabel(reel.row), 0, index * band + 12);
    reel.frames.forEach(({ time, steps }, i) => {
      const [left, right] = [place(reel.frames[i - 1]?.time ?? time), place(time)];
      if (right < 0 || left > width) return;
      const inner = Math.max(0.5, right - left - 1.5);
      pen.fillStyle = paint(PALETTE.quiet, 0.55);
      pen.fillRect(left, floor, inner, 2);
      pen.fillStyle = lineColor(report, reel);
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
