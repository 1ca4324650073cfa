// Whether a value is within its limit. All of the page's green, amber and red comes from here.

/**
 * @typedef {import('./data.js').PageData} PageData
 * @typedef {import('./data.js').Gate} Gate
 * @typedef {'good' | 'fair' | 'bad'} Grade A class of page.css, and a colour of the palette.
 */

/**
 * @param {PageData} data
 * @param {Gate} gate
 * @returns {number | null} Drift has the verdicts' limit even when it does not gate.
 */
export function limitOf({ results, tolerance }, gate) {
  return gate === 'drift' ? tolerance : results.limits[gate];
}

/**
 * Drift that chaos or the clip explains is amber, unless a gate failed on it.
 * @param {PageData} data
 * @param {Gate} gate
 * @param {number | null} value
 * @param {number} chain
 * @param {boolean} gated Whether the run has the project's own settings.
 * @returns {Grade | ''} Empty if there is no limit.
 */
export function gradeOf(data, gate, value, chain, gated) {
  const limit = limitOf(data, gate);
  if (value === null || limit === null) return '';
  if (value <= limit) return 'good';
  if (gate !== 'drift' || !gated) return 'bad';
  const { name, verdict } = data.results.chains[chain];
  const failed = data.results.failures.some((each) => each.gate === gate && each.chain === name);
  return failed || !['sensitive', 'undersampled'].includes(verdict) ? 'bad' : 'fair';
}

/**
 * @param {(Grade | '')[]} grades
 * @returns {Grade | ''}
 */
export function worstGrade(grades) {
  return (
    /** @type {Grade[]} */ (['bad', 'fair', 'good']).find((each) => grades.includes(each)) ?? ''
  );
}

/**
 * @param {PageData} data
 * @param {import('./data.js').Reel} reel
 * @param {number} picture
 * @returns {(Grade | '')[]} Of each chain's drift, or of its distance from the baseline.
 */
export function gradePicture(data, { row, ends, drifts }, picture) {
  return [...(drifts[picture] ?? [])].map((drift, chain) =>
    ends?.chains.includes(chain) === false
      ? ''
      : gradeOf(data, ends ? 'baseline' : 'drift', drift, chain, row?.gated ?? false),
  );
}
