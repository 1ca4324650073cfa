// The results in words and tables.
import { ALL_CHAINS, MODE_NAMES, rateLabel } from './data.js';
import { amount, byId, driftClass, element } from './dom.js';

/**
 * @typedef {import('./data.js').Results} Results
 * @typedef {import('./data.js').Measures} Measures
 */

const MEASURE_HEADINGS = ['Drift', 'RMS', 'Judder', 'Stretch', 'Inside'];

/** @type {Record<string, string>} */
const VERDICT_CLASSES = {
  consistent: 'good',
  sensitive: 'fair',
  undersampled: 'fair',
  inconsistent: 'bad',
};

/**
 * @param {Results} results
 * @returns {string}
 */
function headlineOf({ chains, rows, checks, failures }) {
  const recorded = rows[0].mode === 'recorded';
  const alike = chains.filter(({ verdict }) => verdict === 'consistent').length;
  const where = recorded ? 'in both recordings' : 'at every frame rate';
  if (failures.length > 0) return `${failures.length} of ${checks} checks failed`;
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
 * Fills in all that the controls do not change.
 * @param {Results} results
 */
export function showSummary(results) {
  byId('subject', HTMLElement).textContent = `Yure ${results.yure} · ${results.title}`;
  byId('headline', HTMLElement).textContent = headlineOf(results);
  byId('headline', HTMLElement).className = results.failures.length > 0 ? 'bad' : '';
  byId('method', HTMLElement).textContent = results.method;

  for (const mode of new Set(results.rows.map((row) => row.mode))) {
    const rows = results.rows.filter((row) => row.mode === mode);
    const worst = Math.max(...rows.map((row) => row.drift_percent));
    const figure = element(
      'dd',
      driftClass(worst),
      amount(worst, '%'),
      element('small', '', ' drift'),
    );
    byId('figures', HTMLElement).append(
      element('div', '', element('dt', '', MODE_NAMES[mode]), figure),
    );
  }

  byId('failures', HTMLElement).hidden = results.failures.length === 0;
  for (const { message, replay } of results.failures)
    byId('failure-list', HTMLElement).append(
      element('li', '', `${message}.`, element('code', '', replay)),
    );
  showChains(results);
}

/**
 * @param {Measures} measures
 * @returns {HTMLElement[]} In the order of MEASURE_HEADINGS.
 */
function measureCells(measures) {
  return [
    element(
      'td',
      `group ${driftClass(measures.drift_percent)}`,
      amount(measures.drift_percent, '%', 2),
    ),
    element('td', '', amount(measures.rms_percent, '%', 2)),
    element('td', '', amount(measures.judder, '×', 2)),
    element('td', '', amount(measures.stretch_percent, '%', 2)),
    element('td', '', amount(measures.penetration_mm, ' mm')),
  ];
}

/**
 * @param {string[]} headings
 * @returns {HTMLElement}
 */
function headingRow(headings) {
  return element(
    'tr',
    '',
    ...headings.map((text) => element('th', text === 'Drift' ? 'group' : '', text)),
  );
}

/** @param {Results} results */
function showChains({ chains, baseline }) {
  const extra = baseline.length > 0 ? ['From baseline'] : [];
  const table = byId('chain-table', HTMLElement);
  table.append(headingRow(['Chain', ...MEASURE_HEADINGS, 'Chaos floor', ...extra, 'Verdict']));
  for (const chain of chains) {
    const distance = baseline.find(({ name }) => name === chain.name)?.distance_percent ?? null;
    table.append(
      element(
        'tr',
        '',
        element('td', '', chain.name),
        ...measureCells(chain),
        element('td', '', amount(chain.chaos_floor_percent, '%', 2)),
        ...extra.map(() => element('td', '', amount(distance, '%', 2))),
        element('td', VERDICT_CLASSES[chain.verdict], chain.verdict),
      ),
    );
    if (chain.advice) {
      const name = element('b', VERDICT_CLASSES[chain.verdict], chain.name);
      byId('advice', HTMLElement).append(
        element('p', 'note', name, ` is ${chain.verdict}. ${chain.advice}.`),
      );
    }
  }
}

/**
 * The rows that gate show every measure, and the others two, for contrast.
 * @param {Results} results
 * @param {number} chain
 */
export function showRates({ rows, chains }, chain) {
  const modes = rows.slice(0, new Set(rows.map((row) => row.mode)).size);
  const headings = modes.map((row) =>
    row.gated ? [...MEASURE_HEADINGS, 'Lost'] : ['Drift', 'Judder'],
  );
  const groups = modes.map((row, i) =>
    Object.assign(element('th', 'group', MODE_NAMES[row.mode]), { colSpan: headings[i].length }),
  );
  const lines = [
    element('tr', '', element('th', ''), ...groups),
    headingRow(['Run', ...headings.flat()]),
  ];
  rows.forEach((row, i) => {
    if (i % modes.length === 0) lines.push(element('tr', '', element('td', '', rateLabel(row))));
    const cells = measureCells(chain === ALL_CHAINS ? row : row.chains[chain]);
    cells.push(
      element('td', row.discarded_seconds ? 'bad' : '', amount(row.discarded_seconds, ' s', 2)),
    );
    lines[lines.length - 1].append(...(row.gated ? cells : [cells[0], cells[2]]));
  });
  byId('rate-table', HTMLElement).replaceChildren(...lines);
  byId('rate-heading', HTMLElement).textContent =
    chain === ALL_CHAINS ? 'The worst chain in each run' : `${chains[chain].name} in each run`;
}
