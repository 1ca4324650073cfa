// Slips that must not lose an artist's work.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { casePath } from '../assets/tool.js';
import { captureWithArmAt, gltfOf } from './files.js';
import type { Playground } from './page.js';

const damping = (app: Playground) => app.control('Damping value');

async function type(app: Playground, text: string): Promise<void> {
  await damping(app).selectText();
  await app.page.keyboard.type(text);
}

export async function keepsWhatIsTyped(app: Playground): Promise<void> {
  await app.drop(casePath('walk.glb'), casePath('walk.rig.json'));
  await app.tab('Chains');
  await type(app, '0.66');
  assert.equal((await app.save('Control+s')).rig.chains?.[0].damping, 0.66);

  await type(app, '0.91');
  await app.page.keyboard.press('Control+z');
  assert.equal(await damping(app).inputValue(), '0.66');
  assert.equal((await app.save()).rig.chains?.[0].damping, 0.66);
}

export async function keepsTheRig(app: Playground): Promise<void> {
  const glb = readFileSync(casePath('walk.glb'));
  await type(app, '0.37\n');
  await app.control('Moved by').selectOption('component');
  const expectWork = async (): Promise<void> => {
    assert.equal(await damping(app).inputValue(), '0.37');
    assert.equal(await app.control('Moved by').inputValue(), 'component');
  };

  for (const [name, contents, message] of [
    ['walk.glb', glb.subarray(0, -8), /cut short/],
    ['walk.rig.json', '{}', /version|no chains/],
    ['walk.rig.json', '{"version": 1}', /no chains/],
  ] as const) {
    await app.drop([name, contents]);
    assert.match((await app.errors()).join(), message);
    await expectWork();
  }
  for (const name of ['walk.glb', 'walk (2).glb']) {
    await app.drop([name, glb]);
    await expectWork();
  }
  await app.reload();
  assert.equal(await app.text('#model-name'), 'walk (2).glb');
  await expectWork();

  await app.press('Start afresh');
  assert.equal(await damping(app).count(), 0);
  const { rig, path } = await app.save('Save them');
  assert.equal(rig.component, 'component');
  await app.drop(path);
  await expectWork();
  await type(app, '0.38\n');

  await app.drop(['walk (2).glb', gltfOf([{ name: 'another', children: [1] }, {}])]);
  assert.match((await app.errors()).join(), /no longer fits/);
  assert.equal((await app.save('Save them')).rig.chains?.[0].damping, 0.38);

  await app.drop(['walk.glb', glb]);
  await expectWork();
}

export async function reopensTheExample(app: Playground): Promise<void> {
  await app.reload();
  await Promise.all([app.page.waitForEvent('load'), app.press('Show the example')]);
  await app.drop(['pose.bvh', captureWithArmAt(70)]);
  await type(app, '0.21\n');
  await app.reload();
  assert.equal(await damping(app).inputValue(), '0.21');
  assert.match(await app.text('#menus'), /pose\.bvh/);
}
