// An artist's day in the playground. The parts share one browser, and run in order.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { casePath, sharedPath, withShared, yure } from '../assets/tool.js';
import { captureWithArmAt, ELABORATE_RIG, gltfOf } from './files.js';
import { Playground } from './page.js';
import { editsEveryKindOfSetting, fitsAndBakes, hasKeys } from './controls.js';
import { keepsTheRig, keepsWhatIsTyped, reopensTheExample } from './work.js';

async function opensPlaying(app: Playground): Promise<void> {
  await app.load('no-preference');
  await app.page.waitForFunction(
    () => parseFloat(document.getElementById('time')!.innerText) > 0.1,
  );
  await app.control('Pause').click();
  await app.control('Time').fill('1.2');
  const swaying = await app.picture();
  await app.keepScreenshot('wide');
  await app.control('Strength').fill('0');
  assert.ok((await app.picture()) !== swaying, 'her hair was swaying');
  await app.control('Undo').click();
  assert.ok((await app.picture()) === swaying, 'undo brings the same moment back');

  await app.tab('Wind');
  await app.control('Wind on').check();
  await app.control('Speed').fill('0');
  const calm = await app.picture();
  await app.control('Speed').fill('4');
  assert.ok((await app.picture()) !== calm, 'the wind blows');
  await app.control('Wind on').uncheck();
}

async function comparesFrameRates(app: Playground): Promise<void> {
  await app.tab('Frame rate');
  await app.control('Side by side').check();
  assert.equal(await app.page.locator('canvas:visible').count(), 2);
  await app.page
    .getByText(/^drift \d/)
    .first()
    .waitFor();
  assert.match(await app.text('#gap-value'), /^\d+\.\d mm$/);
  await app.control('Side by side').uncheck();

  await app.control('Max substeps').fill('6');
  await app.press('Cause a hitch');
  await app.page.getByText('hitch of 250 ms: 6 steps, 150 ms dropped').waitFor();
  await app.control('Pause').click();
}

async function playsACapture(app: Playground): Promise<void> {
  await app.tab('Chains');
  const pictureOf = async (contents: string | Buffer): Promise<string> => {
    await app.drop(['pose.bvh', contents]);
    assert.deepEqual(await app.errors(), []);
    return app.picture();
  };
  const raised = await pictureOf(captureWithArmAt(70));
  assert.match(await app.text('#time'), /2\.00 s/);
  assert.ok((await pictureOf(captureWithArmAt(0))) !== raised, 'her arm follows the capture');
  const windows = `\uFEFF${captureWithArmAt(70).replaceAll('\n', '\r\n')}`;
  assert.ok((await pictureOf(Buffer.from(windows, 'utf16le'))) === raised, 'UTF-16 reads alike');
}

async function losesNothing(app: Playground): Promise<void> {
  const expected = structuredClone(ELABORATE_RIG);
  await app.drop(['all.json', Buffer.from(`\uFEFF${JSON.stringify(expected)}`, 'utf16le')]);
  assert.deepEqual((await app.save()).rig, expected);
  assert.equal(await app.text('#panel .chip'), '尻尾 <b>tail</b>');

  const [tail, skirt] = expected.chains!;
  await app.control('Radius curve').click();
  await app.control('Radius along the chain key 1').press('ArrowUp');
  Object.assign(tail.curves!.radius![0], { value: 1.05 });
  await app.tab('Colliders');
  await app.press('Remove collider');
  expected.colliders!.shift();
  tail.colliders = skirt.colliders = [0];

  await app.drop(['other.json', JSON.stringify(ELABORATE_RIG)]);
  const { rig, path } = await app.save('Save them');
  assert.deepEqual(rig, expected);
  assert.match(yure('simulate', '--rig', path, '--seconds', '0.1'), /tail_6/);
}

async function refusesBadFiles(app: Playground): Promise<void> {
  const before = (await app.save()).rig;
  const glb = readFileSync(casePath('walk.glb'));
  const buffers = [{ uri: 'parts/body.bin', byteLength: 12 }];
  const needsBuffer = gltfOf([{ mesh: 0 }], {
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 1, type: 'VEC3' }],
    bufferViews: [{ buffer: 0, byteLength: 12 }],
    buffers,
  });
  for (const [name, contents, message] of [
    ['a.json', '{"version": 1,\n"chains": [{"roots": ["tail0"]}]}', /:2: .*mean "tail_0"/],
    ['a.json', '{"version": 1,\n"chains": [', /not valid JSON/],
    ['a.glb', '', /not a glTF/],
    ['a.glb', glb.subarray(0, 9000), /cut short/],
    ['a.gltf', gltfOf([{ children: [1] }, { children: [0] }]), /tree/],
    ['a.gltf', needsBuffer, /needs body\.bin/],
    ['a.bvh', captureWithArmAt(0).replace('Time: 0.5', 'Time: -1'), /time/i],
    ['a.fbx', 'Kaydara', /yure bake a\.fbx/],
    ['<img src=x onerror=alert(1)>.png', '', /part of a model/],
  ] as const) {
    await app.drop([name, contents]);
    const errors = await app.errors();
    assert.equal(errors.length, 1, name);
    assert.ok(errors[0].startsWith(name), errors[0]);
    assert.match(errors[0], message);
  }
  await app.tab('Chains');
  await app.control('Damping value').fill('7');
  await app.control('Damping value').press('Enter');
  assert.match((await app.errors()).join(), /,chains\[0\]\.damping/);
  assert.deepEqual((await app.save()).rig, before);
}

/** `own` is how the tool runs the model without the saved rig. */
async function tunesAndSaves(app: Playground, files: string[], own: string[]): Promise<void> {
  await app.drop(...files);
  assert.deepEqual(await app.errors(), []);
  await app.control('Time').fill('1');
  const simulate = (...words: string[]) => yure('simulate', files[0], '--seconds', '1', ...words);
  const [before, motion] = [await app.picture(), simulate(...own)];
  const lastRow = (csv: string) =>
    csv
      .trim()
      .split('\n')
      .at(-1)
      ?.split(',')
      .slice(0, 7)
      .map((cell) => cell.slice(0, 5));
  assert.deepEqual(lastRow(simulate('--rig', (await app.save()).path)), lastRow(motion));

  await app.control('Stiffness').fill('0');
  assert.ok((await app.picture()) !== before, 'the slider changes the motion on the page');
  const { rig, path } = await app.save();
  assert.equal(rig.chains?.[0].stiffness, 0);
  assert.ok(simulate('--rig', path) !== motion, 'and in the tool');
}

async function rigsASkirt(app: Playground): Promise<void> {
  await app.drop(casePath('kick.glb'));
  for (const strand of [0, 4, 2, 6]) await app.control(`Sway skirt_${strand}_0`).check();
  await app.control('Damping curve').click();
  await app.control('Damping along the chain').click({ position: { x: 160, y: 40 } });
  await app.tab('Links');
  await app.page.locator('#panel .chip').click();
  await app.press('Link ring of 4');
  await app.control('Sway skirt_2_0').uncheck();
  await app.control('Sway skirt_2_0').check();
  await app.control('Sway skirt_6_0').uncheck();
  await app.tab('Colliders');
  await app.press('+ sphere');

  // The new sphere is on the hips, which are at the top of this model.
  await app.control('Centre y').fill('-0.47');
  await app.control('Centre y').press('Enter');
  const view = (await app.page.locator('canvas').first().boundingBox())!;
  const [x, y] = [view.x + view.width / 2, view.y + view.height / 2];
  await app.page.mouse.move(x, y - 12);
  await app.text('#time');
  await app.page.mouse.down();
  await app.page.mouse.move(x, y - 30);
  await app.page.waitForTimeout(1000);
  await app.page.mouse.move(x, y - 60);
  await app.page.mouse.up();

  const { rig, path } = await app.save();
  assert.deepEqual(
    rig.chains?.map(({ roots }) => roots),
    [['skirt_0_0', 'skirt_4_0', 'skirt_2_0']],
  );
  assert.equal(rig.chains[0].curves?.damping?.length, 3);
  const ring = (rig.links?.[0].ring as string[]).map((name) => name.split('_')[1]).join('');
  assert.match(ring + ring, /024|420/);
  assert.ok(rig.colliders![0].center![1] > -0.4, `dragged to ${rig.colliders![0].center!.join()}`);
  assert.match(yure('simulate', casePath('kick.glb'), '--rig', path), /skirt_2_5/);
  await app.control('Undo').click();
  assert.equal(await app.control('Centre y').inputValue(), '-0.47', 'a slow drag is one step');
}

async function fitsSmallScreens(app: Playground): Promise<void> {
  for (const width of [768, 360]) {
    await app.page.setViewportSize({ width, height: 740 });
    assert.equal(await app.page.evaluate(() => document.documentElement.scrollWidth), width);
    assert.ok((await app.control('Clip').boundingBox())!.width > 140, `the clips, at ${width}`);
    assert.ok(await app.page.locator('#time').isVisible(), `the time, at ${width}`);
    await app.keepScreenshot(`${width}`);
  }
  await app.control('Sway thigh_l').check();
}

test('the playground', (context) =>
  Playground.run(async (app) => {
    let hasFailed = false;
    const part = (name: string, run: (app: Playground) => Promise<void>, options = {}) =>
      context.test(name, hasFailed ? { skip: 'an earlier part failed' } : options, async () => {
        hasFailed = true;
        await run(app).catch(async (error: unknown) => {
          await app.keepScreenshot('failure');
          throw error;
        });
        assert.deepEqual(app.faults.splice(0), []);
        hasFailed = false;
      });
    const walk = [casePath('walk.glb'), casePath('walk.rig.json')];
    const godette = [sharedPath('vrm/godette-v0.vrm')];

    await part('opens on a swaying character, who feels the wind', opensPlaying);
    await part('compares frame rates, and hitches', comparesFrameRates);
    await part('plays a capture of another skeleton', playsACapture);
    await part('loses nothing of a rig file', losesNothing);
    await part('refuses bad files with a message, and keeps the rig', refusesBadFiles);
    await part('tunes a GLB for the tool', () => tunesAndSaves(app, walk, ['--rig', walk[1]]));
    await part('tunes Godette for the tool', () => tunesAndSaves(app, godette, []), withShared);
    await part('rigs a skirt from nothing', rigsASkirt);
    await part('edits every kind of setting', editsEveryKindOfSetting);
    await part('has keys for the tabs, the camera and the clock', hasKeys);
    await part('saves and undoes what is being typed', keepsWhatIsTyped);
    await part('keeps the rig through bad files, new exports and a reload', keepsTheRig);
    await part('keeps work on the example too', reopensTheExample);
    await part('fits a rig, shows its cuts and bakes it', fitsAndBakes);
    await part('fits a tablet and a phone', fitsSmallScreens);
  }));
