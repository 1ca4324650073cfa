// The page's data, as report.c writes it, and how to read a run at any time.

/**
 * @typedef {object} Measures Null where one could not be taken.
 * @property {number} drift_percent
 * @property {number} rms_percent
 * @property {number | null} judder
 * @property {number | null} stretch_percent
 * @property {number | null} penetration_mm
 * @property {number | null} deep_frames_percent
 * @property {number | null} tangle_seconds
 * @property {number | null} spin_degrees
 * @property {number | null} cut_mm
 * @property {number | null} cut_frames_percent
 *
 * @typedef {Measures & {mode: string, rate: string, gated: boolean, fps: number | null,
 *   discarded_seconds: number | null, chains: (Measures & {time: number})[], cuts: Cut[]}} Row
 * @typedef {{chain: string, bone: string, time: number, cut_mm: number, cut_frames_percent: number}}
 *   Cut
 * @typedef {Measures & {name: string, verdict: string, advice: string | null,
 *   chaos_floor_percent: number | null}} Chain
 *
 * @typedef {'drift' | 'judder' | 'stretch' | 'penetration' | 'deep_frames' | 'tangle' | 'spin'
 *   | 'cut' | 'cut_frames' | 'discarded' | 'baseline'} Gate
 * @typedef {{gate: Gate, chain: string | null, rate: string | null, time: number, message: string,
 *   replay: string}} Failure
 *
 * @typedef {object} Results The same as `yure compare --json` prints.
 * @property {string} yure
 * @property {string} title
 * @property {string} method
 * @property {number} seconds
 * @property {number} checks
 * @property {Row[]} rows
 * @property {Chain[]} chains
 * @property {{verdict: string, subject: string, text: string}[]} advice
 * @property {{name: string, distance_percent: number}[]} baseline
 * @property {Record<Gate, number | null>} limits
 * @property {Failure[]} failures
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
 * @typedef {{chains: number[]} & Record<'times' | 'stored' | 'today' | 'distances', Series>}
 *   PackedBaseline For each stored end, `chains` has its index in the results' `baseline`.
 *
 * @typedef {object} PageData
 * @property {Results} results
 * @property {number} tolerance The most drift that counts as the same sway.
 * @property {number} referenceFps
 * @property {Figure} figure
 * @property {{start: number, end: number, reels: PackedReel[], baseline: PackedBaseline | null}[]} takes
 *   The first has several rates, and the others a failure. Each one's first reel is the reference.
 * @property {{row: number, outward: number[], triangles: Series, marks: Series}[]} stills
 *   The meshes at the first few of a row's cuts, as still.c packs them.
 * @property {{failure: number, take: number}[]} watched The worst first. A take of -1 is none.
 *
 * @typedef {object} StoredEnds A baseline's chain ends, in each picture of a reel.
 * @property {number[]} chains For each end, its index in the take's names.
 * @property {Float64Array[]} stored
 * @property {Float64Array[]} today
 *
 * @typedef {object} Reel One run. Times count from the take's start.
 * @property {Row | null} row Null for the reference, and for today's run against a baseline.
 * @property {StoredEnds} [ends] In the latter, whose drifts are its distances from them.
 * @property {number[]} times Of its pictures.
 * @property {Float64Array[]} points For each picture: x, y and z of each point.
 * @property {Float64Array[]} body Likewise, for both ends of each part.
 * @property {Float64Array[]} drifts For each picture: each chain's.
 * @property {{time: number, steps: number}[]} frames All of them, pictured or not.
 *
 * @typedef {object} Take A span of time that the page can play.
 * @property {string[]} names Of the chains. A baseline's that have left the rig come last.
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
export function unpack({ width, lag, unit, text }) {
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
 * @param {Results} results
 * @param {string[]} names
 * @param {Reel} reference
 * @param {PackedBaseline} baseline
 * @returns {Reel} The reference at the baseline's samples.
 */
function unpackBaseline(results, names, reference, baseline) {
  const chains = baseline.chains.map((index) => names.indexOf(results.baseline[index].name));
  const times = unpack(baseline.times).map(([time]) => time);
  const drifts = unpack(baseline.distances).map((distances) => {
    const most = new Float64Array(names.length);
    chains.forEach((chain, end) => (most[chain] = Math.max(most[chain], distances[end])));
    return most;
  });
  const points = times.map((time) => between(reference, reference.points, time));
  const ends = { chains, stored: unpack(baseline.stored), today: unpack(baseline.today) };
  return { ...reference, times, points, drifts, ends };
}

/**
 * @param {PageData} data
 * @param {number} index
 * @returns {Take}
 */
export function unpackTake({ results, figure, takes }, index) {
  const { start, end, reels: packed, baseline } = takes[index];
  const [reference, ...reels] = packed.map((reel) => ({
    row: reel.row === null ? null : results.rows[reel.row],
    times: unpack(reel.times).map(([time]) => time),
    points: unpack(reel.points),
    body: unpack(reel.body),
    drifts: unpack(reel.drifts),
    frames: unpack(reel.frames).map(([ticks, steps]) => ({ time: ticks / 1e5, steps })),
  }));
  reels.sort((a, b) => Number(a.row?.mode === 'legacy') - Number(b.row?.mode === 'legacy'));
  const names = results.chains.map(({ name }) => name);
  if (baseline)
    for (const { name } of results.baseline) if (!names.includes(name)) names.push(name);
  return {
    figure,
    names,
    start,
    length: end - start,
    reference,
    reels: baseline ? [unpackBaseline(results, names, reference, baseline)] : reels,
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
 * @param {{row: Row | null, ends?: StoredEnds}} run
 * @returns {string} Such as "60 fps uneven".
 */
export function rateLabel({ row, ends }) {
  if (!row) return ends ? 'Today' : 'Reference';
  return row.fps === null ? row.rate : row.rate.replace(/^\S+/, '$& fps');
}

/**
 * @param {Reel} reel
 * @returns {string}
 */
export function modeLabel({ row, ends }) {
  if (!row) return ends ? 'against the baseline' : 'what the run should match';
  return row.mode === 'fixed' ? 'fixed (default)' : row.mode;
}
