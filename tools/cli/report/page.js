// Builds the page and answers its controls.
import { frameSubject, widestYaw } from './camera.js';
import { drawDriftChart, drawStepsChart, lineColor, shareAtPixel } from './charts.js';
import { ALL_CHAINS, driftOf, modeLabel, pictureAt, rateLabel, unpackTake } from './data.js';
import { amount, byId, element, onDrag } from './dom.js';
import { gradePicture, limitOf, worstGrade } from './grades.js';
import { showRates, showSummary } from './results.js';
import { drawRun } from './stage.js';
import { showCuts } from './still.js';

/** @typedef {{reel: import('./data.js').Reel, canvas: HTMLCanvasElement, drift: HTMLElement}} Panel */

/** @type {import('./data.js').PageData} */
const data = JSON.parse(byId('report-data', HTMLElement).textContent ?? '');
const controls = {
  play: byId('play', HTMLButtonElement),
  scrub: byId('scrub', HTMLInputElement),
  speed: byId('speed', HTMLSelectElement),
  chain: byId('chain', HTMLSelectElement),
  up: byId('up', HTMLSelectElement),
  paths: byId('paths', HTMLInputElement),
  driftChart: byId('drift-chart', HTMLCanvasElement),
};
let take = unpackTake(data, Math.max(0, data.watched[0]?.take ?? 0));
/** @type {import('./stage.js').View} */
const view = {
  time: 0,
  chain: ALL_CHAINS,
  paths: true,
  failure: null,
  camera: frameSubject(take, ALL_CHAINS, { up: data.figure.up, yaw: 0, pitch: 0.16 }),
};
/** @type {Panel[]} */
let panels = [];
/** The pending animation frame, or 0 when paused. */
let playback = 0;

/** @returns {number} When the runs stray most, all chains counted. */
function mostTellingTime() {
  let best = { time: 0, total: -1 };
  for (const time of take.reels[0].times) {
    const drifts = take.reels.flatMap((reel) => [...(reel.drifts[pictureAt(reel, time)] ?? [])]);
    const total = drifts.reduce((sum, drift) => sum + drift, 0);
    if (total > best.total) best = { time, total };
  }
  return best.time;
}

/** @returns {Panel[]} */
function makePanels() {
  const [first, second] = take.reels;
  const reels = second || first.ends ? take.reels : [take.reference, first];
  const stage = byId('stage', HTMLElement);
  stage.replaceChildren();
  stage.style.setProperty('--rates', `${Math.ceil(reels.length / 2)}`);
  stage.style.setProperty('--columns', `${reels.length > 2 ? reels.length / 2 : reels.length}`);
  stage.style.setProperty('--panel-height', reels.length > 2 ? '270px' : '400px');
  return reels.map((reel) => {
    const canvas = element('canvas', '');
    canvas.setAttribute('role', 'img');
    canvas.setAttribute('aria-label', `${rateLabel(reel)}, ${modeLabel(reel)}`);
    onDrag(canvas, orbit);
    const drift = element('b', '');
    const name = element(
      'span',
      '',
      element('b', '', rateLabel(reel)),
      element('small', '', modeLabel(reel)),
    );
    const reading = element(
      'span',
      '',
      drift,
      element('small', '', reel.ends ? 'from it' : 'drift'),
    );
    reading.hidden = reel === take.reference;
    stage.append(element('figure', '', canvas, element('figcaption', '', name, reading)));
    return { reel, canvas, drift };
  });
}

/** @returns {number} The limit that the take's drifts are held to. */
function takeLimit() {
  return limitOf(data, take.reels[0].ends ? 'baseline' : 'drift') ?? 0;
}

/** @param {Panel} panel */
function drawPanel({ reel, canvas, drift }) {
  const picture = pictureAt(reel, view.time);
  const grades = gradePicture(data, reel, picture);
  drift.textContent = amount(driftOf(reel, picture, view.chain), '%', 2);
  drift.className = view.chain === ALL_CHAINS ? worstGrade(grades) : grades[view.chain];
  // Other measures are not filmed frame by frame, so a chain that fails one is red throughout.
  const { gate, chain } = view.failure ?? {};
  const failing = take.names.findIndex((name) => name === chain);
  if (failing >= 0 && gate !== 'drift' && gate !== 'baseline') grades[failing] = 'bad';
  drawRun(canvas, take, reel, view, reel === take.reference ? [] : grades);
}

function redraw() {
  panels.forEach(drawPanel);
  drawDriftChart(controls.driftChart, take, view, takeLimit());
  drawStepsChart(byId('steps-chart', HTMLCanvasElement), take, view);
  controls.scrub.value = `${view.time}`;
  byId('clock', HTMLElement).textContent = `${(take.start + view.time).toFixed(2)} s`;
}

function pause() {
  cancelAnimationFrame(playback);
  playback = 0;
  controls.play.textContent = 'Play';
}

/** @param {number} [until] Where to pause. Without it, the take loops. */
function play(until = Infinity) {
  let last = performance.now();
  const advance = () => {
    const now = performance.now();
    view.time += (Number(controls.speed.value) * (now - last)) / 1000;
    if (view.time >= until) return seek(until);
    view.time %= take.length;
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
  view.time = Math.min(take.length, Math.max(0, time));
  redraw();
}

function chooseSubject() {
  view.chain = Number(controls.chain.value);
  view.camera = frameSubject(take, view.chain, { ...view.camera, up: controls.up.value });
  redraw();
}

function describeTake() {
  const isBaseline = Boolean(take.reels[0].ends);
  const legend = take.reels.map((reel) => {
    const entry = element('span', '', `━ ${rateLabel(reel)}, ${reel.row?.mode ?? modeLabel(reel)}`);
    entry.style.color = lineColor(take, reel);
    return entry;
  });
  byId('drift-legend', HTMLElement).replaceChildren(
    ...legend,
    element('span', '', `╍ the limit, ${takeLimit()}%`),
  );
  byId('drift-title', HTMLElement).textContent = isBaseline
    ? 'Distance from the baseline'
    : 'Drift over time';
  byId('white-lines', HTMLElement).textContent = isBaseline
    ? 'The white line is the stored path of each end, and its ring where the end should be now.'
    : 'White lines show where the reference has each chain.';
  byId('limit', HTMLElement).textContent = `${takeLimit()}%`;
  byId('excerpt', HTMLElement).textContent =
    take.length < data.results.seconds - 1e-3
      ? `This plays ${take.length.toFixed(1)} s. The tables cover the whole run.`
      : '';
}

/**
 * Shows a failure at its frame, or with -1 the rates side by side.
 * @param {number} rank Among the failures, from the worst.
 */
function watch(rank) {
  const watched = data.watched[rank];
  const failure = watched ? data.results.failures[watched.failure] : null;
  pause();
  take = unpackTake(data, watched?.take ?? 0);
  view.failure = failure;
  view.time = failure ? failure.time - take.start : mostTellingTime();
  controls.scrub.max = `${take.length}`;
  controls.chain.length = 1;
  take.names.forEach((name, i) => controls.chain.add(new Option(name, `${i}`)));
  controls.chain.value = `${take.names.findIndex((name) => name === failure?.chain)}`;
  showRates(data, ALL_CHAINS);
  for (const button of document.querySelectorAll('#failures button'))
    button.setAttribute('aria-pressed', `${button.getAttribute('value') === `${rank}`}`);
  byId('watching', HTMLElement).hidden = !failure;
  byId('watching', HTMLElement).textContent = failure ? `${failure.message}.` : '';
  panels = makePanels();
  describeTake();
  chooseSubject();
  view.camera.yaw = widestYaw(take, view.camera, view.time);
  redraw();
}

/** @param {number} rank */
function playFailure(rank) {
  watch(rank);
  const moment = view.time;
  view.time = 0;
  byId('watching', HTMLElement).scrollIntoView({ block: 'nearest' });
  play(moment);
}

function listFailures() {
  byId('failures', HTMLElement).hidden = data.watched.length === 0;
  byId('overview', HTMLElement).addEventListener('click', () => watch(-1));
  data.watched.forEach(({ failure, take: index }, rank) => {
    const { message, replay } = data.results.failures[failure];
    const button = element('button', '', index < 0 ? 'Not filmed' : '▶ Watch');
    Object.assign(button, { type: 'button', value: `${rank}`, disabled: index < 0 });
    button.addEventListener('click', () => playFailure(rank));
    const [summary] = message.split(/(?<=\))\. /);
    byId('failure-list', HTMLElement).append(
      element('li', '', button, element('div', '', `${summary}.`, element('code', '', replay))),
    );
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
  controls.up.value = data.figure.up;

  controls.play.addEventListener('click', () => (playback ? pause() : play()));
  scrub.addEventListener('input', () => seek(scrub.valueAsNumber));
  controls.chain.addEventListener('change', () => {
    chooseSubject();
    showRates(data, view.chain < data.results.chains.length ? view.chain : ALL_CHAINS);
  });
  controls.up.addEventListener('change', chooseSubject);
  controls.paths.addEventListener('change', () => {
    view.paths = controls.paths.checked;
    redraw();
  });
  onDrag(driftChart, ({ offsetX }) => seek(take.length * shareAtPixel(driftChart, offsetX)));
  addEventListener('resize', redraw);
}

showSummary(data);
showCuts(data);
listFailures();
connectControls();
watch(data.watched.length > 0 ? 0 : -1);
