// The controls, by pointer and by key. What their edits mean is tested without a browser.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { validationErrors } from '../assets/validate.js';
import { bake } from '../assets/tool.js';
import type { Playground } from './page.js';

async function enter(app: Playground, label: string, text: string): Promise<void> {
  await app.control(label).fill(text);
  await app.control(label).press('Enter');
}

/** On a skirt with one collider. */
export async function editsEveryKindOfSetting(app: Playground): Promise<void> {
  await enter(app, 'Centre x', '2,5');
  await enter(app, 'Centre z', '1,250');
  assert.match((await app.errors()).join(), /Centre z: Is that 1250 or 1\.250/);
  await app.control('Name').fill('pelvis');
  await app.press('+ ground');
  await app.control('Sway leg_l').check();
  await app.control('Pin end to').selectOption('leg_r');
  await app.control('Range').selectOption('cone');
  await enter(app, 'Off centre x', '90');
  await app.page.locator('.row .chip').click();
  await app.press('More settings');
  await app.control('Planar').selectOption('x');

  const { chains = [], colliders = [] } = (await app.save()).rig;
  const { pin_to, limit, over, planar } = chains[1];
  assert.deepEqual([pin_to, over, planar], ['leg_r', ['skirt_0_0'], 'x']);
  assert.deepEqual(limit, { shape: 'cone', rotation: [0.707107, 0, 0, 0.707107] });
  assert.deepEqual(
    colliders.map(({ name }) => name),
    ['pelvis', 'ground'],
  );
  assert.deepEqual(colliders[0].center, [2.5, -0.47, 0]);
  await app.press('Fewer settings');
}

export async function hasKeys(app: Playground): Promise<void> {
  const { keyboard } = app.page;
  await app.control('Undo').click();
  await keyboard.press('Space');
  await app.control('Pause').waitFor();
  await keyboard.press('Space');
  await app.control('Play').waitFor();
  await app.control('Redo').click();
  assert.ok(await app.control('Redo').isDisabled(), 'Space undid nothing more');

  await app.tab('Chains');
  await keyboard.press('ArrowLeft');
  assert.equal(await app.text('[aria-selected=true]:focus'), 'Frame rate');
  await keyboard.press('ArrowLeft');
  await app.control('Direction').fill('90');
  await app.page.getByText("From the character's left.").waitFor();

  await app.page.locator('#views').focus();
  const before = await app.picture();
  await keyboard.press('ArrowLeft');
  assert.ok((await app.picture()) !== before, 'the camera turns');
}

export async function fitsAndBakes(app: Playground): Promise<void> {
  await app.drop(['girl.glb', readFileSync(bake(['--seconds', '0']))]);
  await app.tab('Chains');
  await app.press('Fit a rig');
  assert.match(await app.text('.notice samp'), /skirt/);
  await app.page.locator('#panel .chip').getByText(/skirt/).first().click();
  await enter(app, 'Strength value', '0');
  await app.press('Cuts', '#overlays');
  await app.page.getByText(/^Cut in [\d.]+% of frames/).click();
  assert.doesNotMatch(await app.text('#time'), /^0\.00/);
  await app.keepScreenshot('cuts');
  await app.press('Cuts', '#overlays');

  const [download] = await Promise.all([app.page.waitForEvent('download'), app.press('Bake')]);
  assert.equal(download.suggestedFilename(), 'girl-baked.glb');
  assert.deepEqual(await validationErrors(await download.path()), []);
  await app.save();
}
