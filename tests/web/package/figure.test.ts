// The package and the tool give one answer: for motions from other files, and for starting rigs.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Vector3 } from 'three';
import { Figure, loadYure, unusedName } from 'yure';
import type { RigFile } from 'yure';
import { loadGlb, player } from '../assets/replay.js';
import {
  bake,
  casePath,
  sharedPath,
  simulate,
  withShared,
  writeTemporary,
} from '../assets/tool.js';
import { yure as tool } from '../assets/tool.js';

const yure = await loadYure();
const quietly = { onWarning: () => undefined };

function modelOf(name: string, nodes: object[]): string {
  const document = { asset: { version: '2.0' }, scenes: [{ nodes: [0] }], nodes };
  return writeTemporary(name, JSON.stringify(document));
}

const character = bake(['--seconds', '0.1']);
const sticks = modelOf('six.gltf', [
  { name: 'r', translation: [0, 10, 0], children: [1] },
  { name: 't0', translation: [0, -2, 0], children: [2] },
  { name: 'end', translation: [0, -1, 0] },
]);
const godette = sharedPath('vrm/godette-v0.vrm');

// Each chain has alpha 0, so the tool prints the motion alone.
for (const [model, root, motion, options = {}] of [
  [sticks, 'r', casePath('six.bvh')],
  [character, 'hips', casePath('bones-along-x.bvh')],
  [character, 'hips', casePath('smeared-tpose.bvh')],
  [character, 'hips', casePath('walk.glb')],
  [godette, 'hips', sharedPath('motion/pirouette.bvh'), withShared],
  [godette, 'hips', sharedPath('motion/idle_loop.vrma'), withShared],
] as [string, string, string, object?][])
  test(`${motion.split('/').at(-1)} places every joint as in the tool`, options, async () => {
    const gltf = await loadGlb(model);
    const figure = new Figure(gltf);
    const source = motion.endsWith('.bvh') ? undefined : await loadGlb(motion);
    const clip = source
      ? figure.retarget(source.animations[0], new Figure(source), quietly)
      : figure.retargetBvh(readFileSync(motion), quietly);

    const { bones } = figure.skeleton;
    const top = bones.find(({ object }) => object === figure.roles.get(root))?.name ?? root;
    const rig = JSON.stringify({ version: 1, chains: [{ roots: [top], alpha: 0 }] });
    const words = ['--motion', motion, '--rig', writeTemporary('still.json', rig)];
    const pose = player(gltf.scene, clip);
    const frames = simulate([model, ...words, '--fps', '7', '--seconds', '1']);
    assert.ok(frames[0].size > 2, 'the tool prints the joints');
    frames.forEach((joints, frame) => {
      pose(frame / 7);
      for (const { name, object } of bones) {
        const apart = joints.get(name)?.position.distanceTo(object.getWorldPosition(new Vector3()));
        assert.ok((apart ?? 0) < 1e-4, `${name} in frame ${frame}: ${apart}`);
      }
    });
  });

test('a capture is refused with its cause, and leaves nothing behind', async () => {
  const figure = new Figure(await loadGlb(sticks));
  const text = readFileSync(casePath('six.bvh'), 'utf8');
  const message = /^a\.bvh: /;
  for (const bad of [
    '',
    text.slice(0, 90),
    text.replace('0.5', '-1'),
    text.replaceAll(' r', ' q').replace('t0', 'u'),
  ])
    assert.throws(() => figure.retargetBvh(bad, { name: 'a.bvh' }), { name: 'YureError', message });
  assert.equal(yure.bytesInUse, 0);
});

test("a new chain gets the tool's settings, whatever its name", async () => {
  for (const name of ['cloak', 'pony_tail', 'rear', 'スカート']) {
    const path = modelOf('strand.gltf', [
      { name: 'body', translation: [0, 1, 0], children: [1] },
      { name, translation: [0, 0.4, -0.1], children: [2] },
      { name, translation: [0, -0.5, 0] },
    ]);
    const figure = new Figure(await loadGlb(path));
    const { chains } = JSON.parse(tool('rig', path, '--chain', name)) as RigFile;
    assert.deepEqual(figure.startRig([figure.skeleton.bones[1].object]).chains, chains);
  }
  assert.equal(unusedName('head', ['head', 'head_2']), 'head_3');
});

test('a ring goes around the body, and a cape stays open at the front', async () => {
  const figure = new Figure(await loadGlb(character));
  const ringOf = (...strands: number[]) => {
    const names = strands.map((strand) => `skirt_${strand}_0`);
    const roots = names.map((name) => figure.skeleton.component.getObjectByName(name)!);
    const { ring, open = false } = figure.ring(roots);
    return [(ring as string[]).map((name) => name.split('_')[1]).join(''), open] as const;
  };
  assert.deepEqual(ringOf(6, 2, 4, 3, 5), ['23456', true]);
  const [order, open] = ringOf(...Array.from({ length: 10 }, (_, i) => (3 * i) % 10));
  assert.ok((order + order).includes('0123456789') && !open, order);
});
