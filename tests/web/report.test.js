// The page of `yure compare --html`, in Chromium. Screenshots go to build/report-test.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const top = fileURLToPath(new URL('../../', import.meta.url));
const folder = `${top}build/report-test`;
mkdirSync(folder, { recursive: true });

function yure(...words) {
  const options = { cwd: folder, encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync(`${top}build/release/yure`, words, options);
  assert.ok(status === 0 || status === 1, stderr);
  return stdout;
}

/** Fails if the page logs an error, opens a dialog or asks for any other file. */
async function withPage(name, width, use) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  });
  try {
    const page = await browser.newPage({ viewport: { width, height: 900 } });
    const address = pathToFileURL(`${folder}/${name}.html`).href;
    const faults = [];
    page.on('console', (message) => faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('dialog', (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    page.on('request', (request) => request.url() === address || faults.push(request.url()));
    await page.goto(address);
    await page.screenshot({ path: `${folder}/${name}-${width}.png`, fullPage: true });
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
}

const pictures = (page) => page.$$eval('canvas', (all) => all.map((each) => each.toDataURL()));
const readings = async (page) =>
  (await page.locator('figcaption > :last-child b').allTextContents()).map(parseFloat);

const builtIn = JSON.parse(yure('compare', '--json', '--html', 'built-in.html'));

test('the page opens on fixed runs that agree, beside legacy runs that do not', () =>
  withPage('built-in', 1280, async (page) => {
    assert.equal(await page.textContent('h1'), 'The same sway at every frame rate');
    const drifts = await readings(page);
    assert.equal(drifts.length, 8);
    assert.ok(Math.max(...drifts.slice(0, 4)) < 2.5, `${drifts}`);
    assert.ok(Math.max(...drifts.slice(4)) > 15, `${drifts}`);
  }));

test('scrubbing redraws every panel and chart, and finds the drift that was measured', () =>
  withPage('built-in', 1280, async (page) => {
    const before = await pictures(page);
    await page.locator('#scrub').fill('1.25');
    assert.equal(await page.textContent('#clock'), '1.25 s');
    (await pictures(page)).forEach((picture, i) =>
      assert.notEqual(picture, before[i], `canvas ${i}`),
    );

    const legacy = builtIn.rows.find((row) => row.mode === 'legacy' && row.fps === 30);
    const { time, drift_percent } = legacy.chains[1];
    await page.selectOption('#chain', { label: 'tail' });
    await page.locator('#scrub').fill(time.toFixed(6).replace(/\.?0+$/, ''));
    assert.ok(Math.abs((await readings(page))[4] - drift_percent) <= 0.5);
  }));

test('it plays, pauses, turns and hides the paths', () =>
  withPage('built-in', 1280, async (page) => {
    await page.locator('#scrub').fill('2');
    await page.click('#play');
    await page.waitForFunction(() => document.getElementById('clock').textContent !== '2.00 s');
    await page.click('#play');
    assert.equal(await page.textContent('#play'), 'Play');

    await page.locator('#scrub').fill('2');
    const [paused] = await pictures(page);
    await page.uncheck('#paths');
    const [bare] = await pictures(page);
    assert.notEqual(bare, paused);
    await page.locator('figure canvas').first().dragTo(page.locator('figure canvas').nth(1));
    assert.notEqual((await pictures(page))[0], bare);
  }));

test('it fits a phone', () =>
  withPage('built-in', 380, async (page) => {
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 380);
  }));

test('names from a recording stay text, and failures are listed', () => {
  const name = '</script><img src=x onerror=alert(1)><!--';
  for (const [file, ...options] of [['60.csv'], ['30.csv', '--fps', '30', '--legacy']]) {
    yure('simulate', '--seconds', '2', '-o', file, ...options);
    const rows = readFileSync(`${folder}/${file}`, 'utf8');
    writeFileSync(`${folder}/${file}`, rows.replaceAll(',ponytail_0,', `,${name},`));
  }
  yure('compare', '--csv', '60.csv', '30.csv', '--tolerance', '2', '--html', 'recordings.html');
  return withPage('recordings', 1280, async (page) => {
    assert.match(await page.textContent('h1'), /checks failed/);
    assert.ok((await page.textContent('#failure-list')).includes(name));
    assert.equal(await page.textContent('#chain-table td'), name);
    assert.equal(await page.locator('img').count(), 0);
    assert.equal(await page.locator('figure').count(), 2);
  });
});
