// The page of `yure compare --html`, in Chromium. Screenshots go to build/report-test.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const top = fileURLToPath(new URL('../../', import.meta.url));
const folder = `${top}build/report-test`;
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });

function yure(...words) {
  const options = { cwd: folder, encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync(`${top}build/release/yure`, words, options);
  assert.ok(status === 0 || status === 1, stderr);
  return stdout;
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
});

/** Fails if the page logs an error, opens a dialog or asks for any other file. */
async function withPage(name, width, use) {
  const page = await browser.newPage({ viewport: { width, height: 900 } });
  try {
    const address = pathToFileURL(`${folder}/${name}.html`).href;
    const faults = [];
    page.on('console', (message) => faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.stack));
    page.on('dialog', (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    page.on('request', (request) => request.url() === address || faults.push(request.url()));
    await page.goto(address);
    const path = `${folder}/${name}-${width}.png`;
    if (!existsSync(path)) await page.screenshot({ path, fullPage: true });
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
  }
}

after(() => browser.close());

const pictures = (page) =>
  page.$$eval('figure canvas, .pair canvas', (all) => all.map((each) => each.toDataURL()));
const readings = async (page) =>
  (await page.locator('figcaption > :last-child:not([hidden]) b').allTextContents()).map(
    parseFloat,
  );

const builtIn = JSON.parse(yure('compare', '--json', '--html', 'built-in.html'));

test('the page opens on fixed runs that agree, beside legacy runs that do not', () =>
  withPage('built-in', 1280, async (page) => {
    assert.equal(await page.textContent('h1'), 'The same sway at every frame rate');
    const drifts = await readings(page);
    assert.equal(drifts.length, 8);
    assert.ok(Math.max(...drifts.slice(0, 4)) < 2.5, `${drifts}`);
    assert.ok(Math.max(...drifts.slice(4)) > 5, `${drifts}`);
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

test('its first screen says what is compared, and which way is the default', () =>
  withPage('built-in', 1280, async (page) => {
    assert.match(await page.textContent('#lead'), /at 11 frame rates.*reference is .* 60 fps/);
    const cards = await page.locator('#figures > div').allTextContents();
    assert.match(cards[0], /^Fixed substepping.*default.*steps of one length/);
    assert.match(cards[1], /^Hold.*last one as it is/);
    assert.match(cards[2], /^Legacy.*one step per frame/);
    assert.ok((await page.locator('figure').first().boundingBox()).y < 300);
  }));

const compare = (name, words) =>
  JSON.parse(yure('compare', '--json', '--html', `${name}.html`, ...words.split(' ')));
const clockAt = (page, time) =>
  page.waitForFunction(
    (text) =>
      document.getElementById('play').textContent === 'Play' &&
      document.getElementById('clock').textContent === text,
    `${time.toFixed(2)} s`,
  );

// The limits lie among the measured values, so that some pass and some fail.
const gatedRows = builtIn.rows.filter((row) => row.gated);
const median = (key) =>
  gatedRows.map((row) => row[key]).sort((a, b) => a - b)[gatedRows.length >> 1];
const strict = compare(
  'strict',
  `--tolerance ${(1.001 * median('drift_percent')).toPrecision(5)} --max-judder ${median('judder').toPrecision(5)}`,
);

test('a value is red just where its gate failed', () =>
  withPage('strict', 1280, async (page) => {
    const classes = await page.$$eval('#rate-table tr', (lines) =>
      lines
        .slice(2)
        .map((line) => [...line.cells].map((cell) => cell.classList.value.replace('group ', ''))),
    );
    for (const [gate, column] of [
      ['drift', 1],
      ['judder', 3],
    ]) {
      const expected = gatedRows.map(({ rate }) =>
        strict.failures.some((each) => each.gate === gate && each.rate === rate) ? 'bad' : 'good',
      );
      assert.deepEqual(new Set(expected), new Set(['good', 'bad']));
      assert.deepEqual(
        classes.map((cells) => cells[column]),
        expected,
      );
    }
    assert.equal(classes[0][4], '', 'stretch has no limit');
    assert.equal(await page.getAttribute('#figures dd', 'class'), 'bad');
  }));

test('a loose tolerance turns the same values green', () => {
  compare('loose', '--rates 30 --seconds 3 --legacy --tolerance 500');
  return withPage('loose', 1280, async (page) => {
    assert.equal(await page.locator('table .bad, figcaption .bad, dd.bad').count(), 0);
    assert.match(await page.textContent('#figures .gated dt'), /^Legacy.*Your settings/);
  });
});

test('drift that the clip explains is amber, unless it fails a gate', async () => {
  // A head that reverses 25 times a second, mostly between two steps.
  const frames = Array.from({ length: 51 }, (_, i) => `${i % 2 ? 0.02 : 0} 0 0`);
  const joints =
    'ROOT head { OFFSET 0 0 0 CHANNELS 3 Xposition Yposition Zposition JOINT ear { OFFSET 0 0 0 CHANNELS 0 End Site { OFFSET 0.1 0 0 } } }';
  writeFileSync(
    `${folder}/shiver.bvh`,
    ['HIERARCHY', joints, 'MOTION', 'Frames: 51', 'Frame Time: 0.04', ...frames].join('\n'),
  );
  for (const [option, grade] of [
    [' --allow-sensitive', 'fair'],
    ['', 'bad'],
  ]) {
    const { chains } = compare(
      'shiver',
      `shiver.bvh --chain ear --rates 50 --tolerance 1${option}`,
    );
    assert.equal(chains[0].verdict, 'undersampled');
    await withPage('shiver', 1280, async (page) => {
      assert.equal(await page.getAttribute('#figures dd', 'class'), grade);
      assert.equal(await page.getAttribute('#rate-table td.group', 'class'), `group ${grade}`);
    });
  }
});

test('it opens on the worst failure, and a click plays up to the frame of any other', async () => {
  // More rates than the page plays side by side, and one too fast to film whole.
  const { failures } = compare(
    'long',
    '--rates 24,50,90,144,500,uneven --loop --seconds 12 --chain tail_0 --hold --tolerance 0.5',
  );
  failures.sort((a, b) => b.value - a.value);
  assert.equal(failures.length, 6);
  await withPage('long', 1280, async (page) => {
    for (const [rank, { message, rate, time, value }] of failures.entries()) {
      if (rank > 0) {
        await page.locator('#failure-list button').nth(rank).click();
        await clockAt(page, time);
      }
      assert.equal(await page.textContent('#watching'), `${message}.`);
      assert.equal(await page.textContent('#clock'), `${time.toFixed(2)} s`);
      assert.match(
        await page.locator('figcaption').last().textContent(),
        new RegExp(`^${parseFloat(rate)} fps`),
      );
      const [shown] = await readings(page);
      assert.ok(Math.abs(shown - value) <= (value < 10 ? 0.006 : 0.501), `${shown} for ${value}`);
      assert.equal(await page.locator('figcaption .bad').count(), 1);
    }
    await page.click('#overview');
    assert.equal(await page.locator('figure').count(), 8);
    assert.ok(await page.isHidden('#watching'));
  });
});

test("a baseline's failure draws the stored path, even of a chain that has left the rig", () => {
  yure('compare', '--fps', '60', '--seconds', '4', '--save-baseline', 'approved.json');
  const { failures } = compare(
    'baseline',
    '--fps 60 --seconds 1 --chain ponytail_0 --baseline approved.json',
  );
  failures.sort((a, b) => b.value - a.value);
  const rank = failures.findIndex(({ chain }) => chain === 'tail');
  return withPage('baseline', 1280, async (page) => {
    assert.equal(await page.textContent('#clock'), `${failures[0].time.toFixed(2)} s`);
    assert.ok(Math.abs((await readings(page))[0] - failures[0].value) <= 0.501);
    const whitePixels = await page.$eval('figure canvas', (canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((red, i) => i % 4 === 0 && Math.abs(red - 233) < 3 && data[i + 2] > 240)
        .length;
    });
    assert.ok(whitePixels > 500, `${whitePixels}`);
    await page.locator('#failure-list button').nth(rank).click();
    await clockAt(page, failures[rank].time);
    assert.ok(Math.abs((await readings(page))[0] - failures[rank].value) <= 0.501);
  });
});

test('it draws where the meshes cut, and names the parts of the body', () => {
  const skirt = { roots: ['skirt_0_0', 'skirt_1_0', 'skirt_9_0'], limit_angle: 1 };
  writeFileSync(`${folder}/bare.json`, JSON.stringify({ chains: [skirt] }));
  const [{ cuts }] = compare('cuts', '--rig bare.json --rates 60 --seconds 2').rows;
  return withPage('cuts', 1280, async (page) => {
    assert.match(await page.textContent('h1'), /^The body shows through/);
    assert.equal(await page.locator('#cut-table td').nth(1).textContent(), cuts[0].bone);
    const redPixels = await page.$eval('#cut-close', (canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((red, i) => i % 4 === 0 && red > 2 * data[i + 1]).length;
    });
    assert.ok(redPixels > 500, `${redPixels}`);
    await page.locator('#cut-table button').nth(1).click();
    assert.match(await page.textContent('#cut-moment'), new RegExp(`in ${cuts[1].bone}, `));
  });
});

test('it fits a phone', async () => {
  for (const name of ['built-in', 'strict', 'cuts'])
    await withPage(name, 380, async (page) => {
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 380);
    });
});

test('names from a recording stay text, and failures are listed', () => {
  const name = '</script><img src=x onerror=alert(1)><!--';
  for (const [file, ...options] of [['60.csv'], ['30.csv', '--fps', '30', '--legacy']]) {
    yure('simulate', '--seconds', '2', '-o', file, ...options);
    const rows = readFileSync(`${folder}/${file}`, 'utf8');
    writeFileSync(`${folder}/${file}`, rows.replaceAll(',ponytail_0,', `,${name},`));
  }
  yure('compare', '--csv', '60.csv', '30.csv', '--tolerance', '0.1', '--html', 'recordings.html');
  return withPage('recordings', 1280, async (page) => {
    assert.match(await page.textContent('h1'), /checks failed/);
    assert.ok((await page.textContent('#failure-list')).includes(name));
    assert.equal(await page.textContent('#chain-table td'), name);
    assert.equal(await page.locator('img').count(), 0);
    assert.equal(await page.locator('figure').count(), 2);
  });
});
