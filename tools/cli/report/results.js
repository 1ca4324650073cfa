// The results in words and tables.
import { ALL_CHAINS, MODE_NAMES, rateLabel } from './data.js';
import { amount, byId, element } from './dom.js';
import { gradeOf, limitOf, worstGrade } from './grades.js';

/**
 * @typedef {import('./data.js').Results} Results
 * @typedef {import('./data.js').Measures} Measures
 * @typedef {import('./data.js').Row} Row
 * @typedef {import('./data.js').Gate} Gate
 */

/**
 * @typedef {{heading: string, unit?: string, gate?: Gate}} Column
 * @type {(Column & {key: keyof Measures, unit: string})[]}
 */
const MEASURES = [
  { heading: 'Drift', key: 'drift_percent', unit: '%', gate: 'drift' },
  { heading: 'RMS', key: 'rms_percent', unit: '%' },
  { heading: 'Judder', key: 'judder', unit: '×', gate: 'judder' },
  { heading: 'Stretch', key: 'stretch_percent', unit: '%', gate: 'stretch' },
  { heading: 'Inside', key: 'penetration_mm', unit: ' mm', gate: 'penetration' },
];
/** @type {typeof MEASURES} */
const SEEN_MEASURES = [
  { heading: 'Deep', key: 'deep_frames_percent', unit: '%', gate: 'deep_frames' },
  { heading: 'Tangle', key: 'tangle_seconds', unit: ' s', gate: 'tangle' },
  { heading: 'Spin', key: 'spin_degrees', unit: '°', gate: 'spin' },
  { heading: 'Cut', key: 'cut_mm', unit: ' mm', gate: 'cut' },
  { heading: 'Cutting', key: 'cut_frames_percent', unit: '%', gate: 'cut_frames' },
];
/** @type {Column} */
const LOST = { heading: 'Lost', unit: ' s', gate: 'discarded' };
/** @type {Column} */
const FROM_BASELINE = { heading: 'From baseline', unit: '%', gate: 'baseline' };

/** @type {Record<string, string>} */
const MODE_MEANINGS = {
  fixed: 'Takes steps of one length at any frame rate, and shows each frame at its own time.',
  hold: 'The same steps, but shows the last one as it is, so it lags and judders.',
  legacy: 'Takes one step per frame, so the frame rate changes the sway.',
  recorded: 'The other recording, as the game played it.',
};

/** @type {Record<string, string>} */
const VERDICT_CLASSES = {
  consistent: 'good',
  sensitive: 'fair',
  undersampled: 'fair',
  inconsistent: 'bad',
};

/** From this percentage of frames, cuts are the news, unless a limit has allowed them. */
const NOTICED_CUTS = 2;

/**
 * @param {Results} results
 * @returns {string}
 */
function headlineOf({ chains, rows, checks, failures, limits }) {
  const recorded = rows[0].mode === 'recorded';
  const alike = chains.filter(({ verdict }) => verdict === 'consistent').length;
  const where = recorded ? 'in both recordings' : 'at every frame rate';
  if (failures.length > 0) return `${failures.length} of ${checks} checks failed`;
  const cutting = Math.max(0, ...chains.map((chain) => chain.cut_frames_percent ?? 0));
  if (cutting >= NOTICED_CUTS && limits.cut === null && limits.cut_frames === null)
    return `The body shows through in ${amount(cutting, '%')} of frames`;
  if (alike === chains.length) return `The same sway ${where}`;
  if (alike > 0)
    return `${alike} of ${chains.length} chains ${alike === 1 ? 'sways' : 'sway'} the same ${where}`;
  if (chains.every(({ verdict }) => verdict === 'sensitive'))
    return 'This tuning amplifies small differences';
  if (chains.every(({ verdict }) => verdict !== 'inconsistent'))
    return 'Each frame rate samples this clip differently';
  return recorded ? 'The recordings differ' : 'The sway depends on the frame rate';
}

/**
 * @param {import('./data.js').PageData} data
 * @returns {string} What was compared with what.
 */
function leadOf({ results: { rows }, referenceFps }) {
  const count = rows.filter((row) => row.gated).length;
  const drift = "Drift is how far a chain's end strays from it, in % of the chain's length.";
  if (rows[0].mode === 'recorded')
    return `Two recordings of one moment. The first is the reference. ${drift}`;
  const rates = count === 1 ? `at ${rateLabel({ row: rows[0] })}` : `at ${count} frame rates`;
  return `One clip, played ${rates} in the three ways below. The reference is the same clip at ${+referenceFps.toPrecision(6)} fps, where a frame is exactly one step of the solver. ${drift}`;
}

/**
 * @param {import('./data.js').PageData} data
 * @param {Row[]} rows Those of one mode.
 * @returns {HTMLElement}
 */
function modeCard(data, rows) {
  const [{ mode, gated }] = rows;
  const worst = Math.max(...rows.map((row) => row.drift_percent));
  const grade = worstGrade(
    rows.map((row) => gradeRow(data, row, ALL_CHAINS, 'drift', 'drift_percent')),
  );
  const tags = mode === 'fixed' ? ["Yure's default"] : [];
  if (gated && ['hold', 'legacy'].includes(mode)) tags.push('Your settings');
  return element(
    'div',
    gated ? 'gated' : '',
    element('dt', '', MODE_NAMES[mode], ...tags.map((tag) => element('span', 'tag', tag))),
    element('dd', grade, amount(worst, '%', 2), element('small', '', ' drift at worst')),
    element('dd', 'note', MODE_MEANINGS[mode], gated ? '' : ' Shown for contrast.'),
  );
}

/**
 * Fills in all that the controls do not change.
 * @param {import('./data.js').PageData} data
 */
export function showSummary(data) {
  const { results } = data;
  byId('subject', HTMLElement).textContent = `Yure ${results.yure} · ${results.title}`;
  byId('headline', HTMLElement).textContent = headlineOf(results);
  byId('headline', HTMLElement).className = results.failures.length > 0 ? 'bad' : '';
  byId('lead', HTMLElement).textContent = leadOf(data);
  byId('method', HTMLElement).textContent = results.method;
  for (const mode of new Set(results.rows.map((row) => row.mode)))
    byId('figures', HTMLElement).append(
      modeCard(
        data,
        results.rows.filter((row) => row.mode === mode),
      ),
    );
  showChains(data);
}

/**
 * @param {import('./data.js').PageData} data
 * @param {{gated: boolean, chains: Measures[]}} row
 * @param {number} chain
 * @param {Gate} gate
 * @param {keyof Measures} key
 * @returns {import('./grades.js').Grade | ''}
 */
function gradeRow(data, { gated, chains }, chain, gate, key) {
  return worstGrade(
    chains.map((measures, i) =>
      chain === ALL_CHAINS || chain === i ? gradeOf(data, gate, measures[key], i, gated) : '',
    ),
  );
}

/**
 * @param {import('./data.js').PageData} data
 * @param {Measures} shown
 * @param {{gated: boolean, chains: Measures[]}} row
 * @param {number} chain
 * @param {typeof MEASURES} [columns]
 * @returns {HTMLElement[]}
 */
function measureCells(data, shown, row, chain, columns = MEASURES) {
  return columns.map(({ key, unit, gate }) => {
    const grade = gate ? gradeRow(data, row, chain, gate, key) : '';
    const className = gate === 'drift' ? `group ${grade}` : grade;
    return element('td', className, amount(shown[key], unit, [' mm', '°'].includes(unit) ? 1 : 2));
  });
}

/**
 * @param {import('./data.js').PageData} data
 * @param {Column[]} columns
 * @returns {HTMLElement} Each heading has its limit under it.
 */
function headingRow(data, columns) {
  const cells = columns.map(({ heading, unit, gate }) => {
    const limit = gate ? limitOf(data, gate) : null;
    const under = limit === null ? '' : element('small', 'limit', `≤ ${limit}${unit}`);
    return element('th', gate === 'drift' ? 'group' : '', heading, under);
  });
  return element('tr', '', ...cells);
}

/** @param {import('./data.js').PageData} data */
function showChains(data) {
  const { chains, baseline, advice } = data.results;
  const extra = baseline.length > 0 ? [FROM_BASELINE] : [];
  const table = byId('chain-table', HTMLElement);
  table.append(
    headingRow(data, [
      { heading: 'Chain' },
      ...MEASURES,
      { heading: 'Chaos floor' },
      ...extra,
      { heading: 'Verdict' },
    ]),
  );
  const seen = byId('seen-table', HTMLElement);
  seen.append(headingRow(data, [{ heading: 'Chain' }, ...SEEN_MEASURES]));
  chains.forEach((chain, i) => {
    const distance = baseline.find(({ name }) => name === chain.name)?.distance_percent ?? null;
    table.append(
      element(
        'tr',
        '',
        element('td', '', chain.name),
        ...measureCells(data, chain, { gated: true, chains }, i),
        element('td', '', amount(chain.chaos_floor_percent, '%', 2)),
        ...extra.map(() =>
          element('td', gradeOf(data, 'baseline', distance, i, true), amount(distance, '%', 2)),
        ),
        element('td', VERDICT_CLASSES[chain.verdict], chain.verdict),
      ),
    );
    const cells = measureCells(data, chain, { gated: true, chains }, i, SEEN_MEASURES);
    seen.append(element('tr', '', element('td', '', chain.name), ...cells));
  });
  for (const { verdict, subject, text } of advice)
    byId('advice', HTMLElement).append(
      element('p', 'note', element('b', VERDICT_CLASSES[verdict], `${subject}.`), ` ${text}.`),
    );
}

/**
 * The rows that gate show every measure, and the others two, for contrast.
 * @param {import('./data.js').PageData} data
 * @param {number} chain
 */
export function showRates(data, chain) {
  const { rows, chains } = data.results;
  const modes = rows.slice(0, new Set(rows.map((row) => row.mode)).size);
  const columns = modes.map((row) =>
    row.gated ? [...MEASURES, LOST] : [MEASURES[0], MEASURES[2]],
  );
  const groups = modes.map(({ mode }, i) => {
    const name = mode === 'fixed' ? `${MODE_NAMES[mode]}, Yure's default` : MODE_NAMES[mode];
    return Object.assign(element('th', 'group', name), { colSpan: columns[i].length });
  });
  const lines = [
    element('tr', '', element('th', ''), ...groups),
    headingRow(data, [{ heading: 'Run' }, ...columns.flat()]),
  ];
  rows.forEach((row, i) => {
    if (i % modes.length === 0)
      lines.push(element('tr', '', element('td', '', rateLabel({ row }))));
    const cells = measureCells(data, chain === ALL_CHAINS ? row : row.chains[chain], row, chain);
    const lost = row.discarded_seconds;
    cells.push(element('td', gradeOf(data, 'discarded', lost, chain, true), amount(lost, ' s', 2)));
    lines[lines.length - 1].append(...(row.gated ? cells : [cells[0], cells[2]]));
  });
  byId('rate-table', HTMLElement).replaceChildren(...lines);
  byId('rate-heading', HTMLElement).textContent =
    chain === ALL_CHAINS ? 'The worst chain in each run' : `${chains[chain].name} in each run`;
}
