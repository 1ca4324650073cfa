// The page's data, as report.c writes it, and how to read a run at any time.

/**
 * @typedef {object} Measures Null where one could not be taken.
 * @property {number} drift_percent
 * @property {number} rms_percent
 * @property {number | null} judder
 * @property {number | null} stretch_percent
 * @property {number | null} penetration_mm
 *
 * @typedef {Measures & {mode: string, rate: string, gated: boolean, fps: number | null,
 *   discarded_seconds: number | null, chains: (Measures & {time: number})[]}} Row
 * @typedef {Measures & {name: string, verdict: string, advice: string | null,
 *   chaos_floor_percent: number | null}} Chain
 *
 * @typedef {object} Results The same as `yure compare --json` prints.
 * @property {string} yure
 * @property {string} title
 * @property {string} method
 * @property {number} seconds
 * @property {number} checks
 * @property {Row[]} rows
 * @property {Chain[]} chains
 * @property {{name: string, distance_percent: number}[]} baseline
 * @property {{message: string, replay: string}[]} failures
 *
 * @typedef {object} Figure
 * @property {string} up
 * @property {{radii: [number, number], color: number}[]} parts Of the body.
 * @property {{parent: number, root: number, chain: number, length: number, jiggles: boolean}[]} points
 * @property {[number, number][]} links
 *
 * @typedef {{width: number, lag: number, unit: number, text: string}} Series
 * @typedef {{row: number | null} & Record<'times' | 'points' | 'drifts' | 'body' | 'frames', Series>}
 *   PackedReel
 *
 * @typedef {object} Reel One run. Times count from the report's start.
 * @property {Row | null} row Null for the reference.
 * @property {number[]} times Of its pictures.
 * @property {Float64Array[]} points For each picture: x, y and z of each point.
 * @property {Float64Array[]} body Likewise, for both ends of each part.
 * @property {Float64Array[]} drifts For each picture: each chain's.
 * @property {{time: number, steps: number}[]} frames All of them, pictured or not.
 *
 * @typedef {object} Report
 * @property {Results} results
 * @property {Figure} figure
 * @property {number} start
 * @property {number} length In seconds.
 * @property {Reel} reference
 * @property {Reel[]} reels
 */

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
const DIGIT_VALUES = new Map([...DIGITS].map((digit, value) => [digit, value]));

/** The `chain` that stands for all of them. */
export const ALL_CHAINS = -1;

/**
 * series.h describes the packing.
 * @param {Series} series
 * @returns {Float64Array[]} Its rows.
 */
function unpack({ width, lag, unit, text }) {
  const rows = [];
  const units = new Float64Array(width);
  const changes = new Float64Array(width);
  for (let next = 0; next < text.length;) {
    for (let column = 0; column < width; column++) {
      let bits = 0;
      for (let weight = 1, digit = 32; digit >= 32; weight *= 32) {
        digit = DIGIT_VALUES.get(text[next++]) ?? 0;
        bits += (digit % 32) * weight;
      }
      const change = bits % 2 ? (1 - bits) / 2 : bits / 2;
      changes[column] = change + (lag > 0 && column >= lag ? changes[column - lag] : 0);
      units[column] += changes[column];
    }
    rows.push(units.map((count) => count * unit));
  }
  return rows;
}

/**
 * @param {string} json
 * @returns {Report}
 */
export function readReport(json) {
  /** @type {{results: Results, figure: Figure, start: number, end: number, reference: PackedReel, reels: PackedReel[]}} */
  const { results, figure, start, end, reference, reels } = JSON.parse(json);
  /** @type {(reel: PackedReel) => Reel} */
  const unpackReel = (reel) => ({
    row: reel.row === null ? null : results.rows[reel.row],
    times: unpack(reel.times).map(([time]) => time),
    points: unpack(reel.points),
    body: unpack(reel.body),
    drifts: unpack(reel.drifts),
    frames: unpack(reel.frames).map(([ticks, steps]) => ({ time: ticks / 1e5, steps })),
  });
  const length = end - start;
  return {
    results,
    figure,
    start,
    length,
    reference: unpackReel(reference),
    reels: reels.map(unpackReel),
  };
}

/**
 * The picture that a screen shows at a time: the last one before it.
 * @param {Reel} reel
 * @param {number} time
 * @returns {number}
 */
export function pictureAt({ times }, time) {
  let low = 0;
  for (let high = times.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (times[middle] <= time + 2e-5) low = middle;
    else high = middle;
  }
  return low;
}

/**
 * @param {Reel} reel
 * @param {Float64Array[]} pictures One row of numbers for each of the reel's.
 * @param {number} time
 * @returns {Float64Array} The numbers between two pictures.
 */
export function between(reel, pictures, time) {
  const index = pictureAt(reel, time);
  const [before, after] = [pictures[index], pictures[index + 1]];
  if (!after) return before ?? new Float64Array();
  const share = Math.max(
    0,
    (time - reel.times[index]) / (reel.times[index + 1] - reel.times[index] || 1),
  );
  return before.map((value, i) => value + share * (after[i] - value));
}

/**
 * @param {Reel} reel
 * @param {number} picture
 * @param {number} chain
 * @returns {number}
 */
export function driftOf(reel, picture, chain) {
  const drifts = reel.drifts[picture];
  if (!drifts) return 0;
  return chain === ALL_CHAINS ? Math.max(...drifts) : drifts[chain];
}

/** @type {Record<string, string>} */
export const MODE_NAMES = {
  fixed: 'Fixed substepping',
  hold: 'Hold',
  legacy: 'Legacy',
  recorded: 'Recording',
};

/**
 * @param {Row | null} row
 * @returns {string} Such as "60 fps uneven".
 */
export function rateLabel(row) {
  if (!row) return 'Reference';
  return row.fps === null ? row.rate : row.rate.replace(/^\S+/, '$& fps');
}
