// The playground's bake is the tool's.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Vector3 } from 'three';
import { bake } from '../../../tools/web/playground/files/bake.js';
import type { Session } from '../../../tools/web/playground/play/session.js';
import { avatar0x, avatar1x, COLLIDERS } from '../assets/avatars.js';
import { lastClip, loadGlb, nodesByName, player } from '../assets/replay.js';
import {
  bake as toolBake,
  casePath,
  sharedPath,
  withShared,
  writeTemporary,
} from '../assets/tool.js';
import { validationErrors } from '../assets/validate.js';
import { open, openWalk, save, shown, widestGap } from './headless.js';

async function download(session: Session, fps = 60): Promise<string> {
  const path = writeTemporary(
    'page.glb',
    Buffer.from(await (await bake(session.take, fps)).arrayBuffer()),
  );
  const before = await validationErrors(session.modelName);
  assert.deepEqual(
    (await validationErrors(path)).filter((error) => !before.includes(error)),
    [],
  );
  return path;
}

async function placesAt(path: string, time: number): Promise<Map<string, Vector3>> {
  const gltf = await loadGlb(path);
  player(gltf.scene, lastClip(gltf))(time);
  const nodes = [...(await nodesByName(gltf))];
  return new Map(nodes.map(([name, node]) => [name, node.getWorldPosition(new Vector3())]));
}

function jsonOf(path: string): { extensions?: object; images?: { uri?: string }[] } {
  const bytes = readFileSync(path);
  return JSON.parse(bytes.toString('utf8', 20, 20 + bytes.readUInt32LE(12))) as object;
}

const TAIL = { units_per_meter: 100, chains: [{ roots: ['b_Tail01_012'], preset: 'tail' }] };
const FOX_PARTS = ['Fox.bin', 'Texture.png'].map((name) => sharedPath(`gltf/fox-external/${name}`));
const BRAID = { chains: [{ roots: ['braid_1'] }] };

for (const [name, start, options = {}] of [
  ['a GLB', () => openWalk()],
  ['VRM 0.x', () => open(avatar0x(-1), BRAID)],
  ['VRM 1.0', () => open(avatar1x(COLLIDERS.sphere), BRAID)],
  [
    'a glTF in three files',
    () => open(sharedPath('gltf/fox-external/Fox.gltf'), TAIL, FOX_PARTS),
    withShared,
  ],
  ['a GLB with meshopt', () => open(sharedPath('gltf/Fox-meshopt.glb'), TAIL), withShared],
] as [string, () => Promise<Session>, object?][])
  test(`a bake of ${name} is valid, and moves as the tool's`, options, async () => {
    const session = await start();
    const [own, tools] = [
      await download(session),
      toolBake([session.modelName, '--rig', save(session)]),
    ];
    for (const time of [0.9, session.playback.duration]) {
      const gap = widestGap(await placesAt(own, time), await placesAt(tools, time));
      assert.ok(gap < 1e-4 * session.meter, `${gap} apart at ${time} s`);
    }
    assert.deepEqual(jsonOf(own).extensions, jsonOf(tools).extensions);
    assert.ok(!jsonOf(own).images?.some(({ uri }) => uri), 'it needs no other file');
  });

test("a bake at another rate has the tool's keys", async () => {
  const session = await openWalk();
  const [own, tools] = [
    await download(session, 24),
    toolBake([session.modelName, '--rig', save(session), '--fps', '24']),
  ];
  const mostKeys = async (path: string) =>
    Math.max(...lastClip(await loadGlb(path)).tracks.map(({ times }) => times.length));
  assert.equal(await mostKeys(own), await mostKeys(tools));
  const gap = widestGap(await placesAt(own, 0.9), await placesAt(tools, 0.9));
  assert.ok(gap < 1e-4 * session.meter, `${gap} apart`);
});

test('a bake of Shake has the motion of the whole model, and the wind', async () => {
  const session = await open(casePath('kick.glb'), { chains: [{ roots: ['skirt_0_0'] }] });
  session.wind.blows = true;
  session.setClip(session.clips.at(-1)!);
  session.playback.seek(1.5);
  const gap = widestGap(shown(session), await placesAt(await download(session), 1.5));
  assert.ok(gap < 1e-4, `${gap} apart`);
});

test('a baked avatar opens with its springs', async () => {
  const session = await open(avatar1x(COLLIDERS.sphere));
  assert.ok(session.sway.chains.length > 0);
  assert.deepEqual((await open(await download(session))).rig, session.rig);
});
