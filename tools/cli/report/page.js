// Builds the page and answers its controls.
import { frameSubject, widestYaw } from './camera.js';
import { drawDriftChart, drawStepsChart, lineColor, shareAtPixel } from './charts.js';
import { ALL_CHAINS, MODE_NAMES, driftOf, pictureAt, rateLabel, readReport } from './data.js';
import { amount, byId, driftClass, element } from './dom.js';
import { showRates, showSummary } from './results.js';
import { drawRun } from './stage.js';

/** @typedef {{reel: import('./data.js').Reel, canvas: HTMLCanvasElement, drift: HTMLElement}} Panel */

const report = readReport(byId('report-data', HTMLElement).textContent ?? '');
const controls = {
  play: byId('play', HTMLButtonElement),
  scrub: byId('scrub', HTMLInputElement),
  speed: byId('speed', HTMLSelectElement),
  chain: byId('chain', HTMLSelectElement),
  up: byId('up', HTMLSelectElement),
  paths: byId('paths', HTMLInputElement),
  driftChart: byId('drift-chart', HTMLCanvasElement),
};
/** @type {import('./stage.js').View} */
const view = {
  time: mostTellingTime(),
  chain: ALL_CHAINS,
  paths: true,
  camera: frameSubject(report, ALL_CHAINS, { up: report.figure.up, yaw: 0, pitch: 0.16 }),
};
const panels = addPanels();
/** The pending animation frame, or 0 when paused. */
let playback = 0;

/** @returns {number} When the runs stray most, all chains counted. The page opens there. */
function mostTellingTime() {
  let best = { time: 0, total: -1 };
  for (const time of report.reels[0].times) {
    const drifts = report.reels.flatMap((reel) => [...(reel.drifts[pictureAt(reel, time)] ?? [])]);
    const total = drifts.reduce((sum, drift) => sum + drift, 0);
    if (total > best.total) best = { time, total };
  }
  return best.time;
}

/** @returns {Panel[]} */
function addPanels() {
  const reels = report.reels.length === 1 ? [report.reference, ...report.reels] : report.reels;
  const stage = byId('stage', HTMLElement);
  stage.style.setProperty('--rates', `${reels.length / 2}`);
  stage.style.setProperty('--columns', `${Math.max(2, reels.length / 2)}`);
  stage.style.setProperty('--panel-height', reels.length > 2 ? '300px' : '460px');
  return reels.map((reel) => {
    const mode = MODE_NAMES[reel.row?.mode ?? 'recorded'];
    const canvas = element('canvas', '');
    canvas.setAttribute('role', 'img');
    canvas.setAttribute('aria-label', `${mode}, ${rateLabel(reel.row)}`);
    const drift = element('b', '');
    const name = element(
      'span',
      '',
      element('b', '', rateLabel(reel.row)),
      element('small', '', reel.row?.mode ?? 'recorded'),
    );
    const reading = element('span', '', drift, element('small', '', 'drift'));
    stage.append(element('figure', '', canvas, element('figcaption', '', name, reading)));
    return { reel, canvas, drift };
  });
}

function redraw() {
  for (const { reel, canvas, drift } of panels) {
    drawRun(canvas, report, reel, view);
    const percent = driftOf(reel, pictureAt(reel, view.time), view.chain);
    drift.textContent = amount(percent, '%');
    drift.className = driftClass(percent);
  }
  drawDriftChart(controls.driftChart, report, view);
  drawStepsChart(byId('steps-chart', HTMLCanvasElement), report, view);
  controls.scrub.value = `${view.time}`;
  byId('clock', HTMLElement).textContent = `${(report.start + view.time).toFixed(2)} s`;
}

function pause() {
  cancelAnimationFrame(playback);
  playback = 0;
  controls.play.textContent = 'Play';
}

function play() {
  let last = performance.now();
  const advance = () => {
    const now = performance.now();
    view.time = (view.time + (Number(controls.speed.value) * (now - last)) / 1000) % report.length;
    last = now;
    redraw();
    playback = requestAnimationFrame(advance);
  };
  controls.play.textContent = 'Pause';
  advance();
}

/** @param {number} time */
function seek(time) {
  pause();
  view.time = Math.min(report.length, Math.max(0, time));
  redraw();
}

function chooseSubject() {
  view.chain = Number(controls.chain.value);
  view.camera = frameSubject(report, view.chain, { ...view.camera, up: controls.up.value });
  showRates(report.results, view.chain);
  redraw();
}

/**
 * @param {HTMLElement} surface
 * @param {(event: PointerEvent) => void} answer Called on the press, and on each move.
 */
function onDrag(surface, answer) {
  surface.addEventListener('pointerdown', (event) => {
    surface.setPointerCapture(event.pointerId);
    answer(event);
  });
  surface.addEventListener('pointermove', (event) => {
    if (surface.hasPointerCapture(event.pointerId)) answer(event);
  });
}

/** @param {PointerEvent} event */
function orbit({ movementX, movementY }) {
  view.camera.yaw -= movementX / 90;
  view.camera.pitch = Math.min(1.5, Math.max(-0.5, view.camera.pitch + movementY / 140));
  redraw();
}

function connectControls() {
  const { scrub, driftChart } = controls;
  report.results.chains.forEach(({ name }, i) => controls.chain.add(new Option(name, `${i}`)));
  controls.up.value = report.figure.up;
  scrub.max = `${report.length}`;

  controls.play.addEventListener('click', () => (playback ? pause() : play()));
  scrub.addEventListener('input', () => seek(scrub.valueAsNumber));
  controls.chain.addEventListener('change', chooseSubject);
  controls.up.addEventListener('change', chooseSubject);
  controls.paths.addEventListener('change', () => {
    view.paths = controls.paths.checked;
    redraw();
  });
  onDrag(driftChart, ({ offsetX }) => seek(report.length * shareAtPixel(driftChart, offsetX)));
  for (const { canvas } of panels) onDrag(canvas, orbit);
  addEventListener('resize', redraw);
}

function addNotes() {
  for (const reel of report.reels) {
    const entry = element('span', '', `━ ${rateLabel(reel.row)}, ${reel.row?.mode}`);
    entry.style.color = lineColor(report, reel);
    byId('drift-legend', HTMLElement).append(entry);
  }
  if (report.length < report.results.seconds - 1e-3)
    byId('excerpt', HTMLElement).textContent =
      `This plays the ${report.length.toFixed(1)} s around the worst moment. The tables cover the whole run.`;
}

showSummary(report.results);
showRates(report.results, view.chain);
addNotes();
connectControls();
view.camera.yaw = widestYaw(report, view.camera, view.time);
redraw();
