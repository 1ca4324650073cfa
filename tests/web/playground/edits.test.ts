// Edits leave a rig that means what was asked for.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AnimationClip, Vector3 } from 'three';
import type { RigFile } from 'yure';
import * as chains from '../../../tools/web/playground/edits/chains.js';
import * as colliders from '../../../tools/web/playground/edits/colliders.js';
import { fitRig } from '../../../tools/web/playground/edits/fit.js';
import * as rings from '../../../tools/web/playground/edits/rings.js';
import { parseNumber, showNumber } from '../../../tools/web/playground/panels/numbers.js';
import type { Session } from '../../../tools/web/playground/play/session.js';
import { bake, casePath, sharedPath, withShared, writeTemporary, yure } from '../assets/tool.js';
import { gltfOf } from './files.js';
import { open, openWalk, play, shown, SKIRT } from './headless.js';

/** Its strand 0 is at the front. */
const character = bake(['--seconds', '0']);

const strands = (...numbers: number[]) => numbers.map((number) => `skirt_${number}_0`);

/** The strands' numbers, in the ring's order. */
function order({ rig, model }: Session): string {
  assert.equal(rig.links?.length, 1);
  const names = rings.strandsOf(rig, model, rig.links[0]).map((bone) => model.nameOf(bone));
  return names.map((name) => name.split('_')[1]).join('');
}

test('a cape opens at the front, in whatever order its file lists the strands', async () => {
  const roots = strands(6, 7, 8, 2, 3, 4, 5);
  for (const ring of [roots, 'cape', 0]) {
    const session = await open(character, { chains: [{ name: 'cape', roots }], links: [{ ring }] });
    session.edit((rig) => rings.setOpen(rig, session.model, rig.links![0], true));
    assert.equal(order(session), '2345678');
  }
});

test('a whole skirt opens at the front too', async () => {
  const roots = strands(5, 6, 7, 8, 9, 0, 1, 2, 3, 4);
  const session = await open(character, { chains: [{ roots }], links: [{ ring: roots }] });
  session.edit((rig) => rings.setOpen(rig, session.model, rig.links![0], true));
  assert.match(order(session), /^(0123456789|1234567890)$/);
});

test('a strand that is ticked again takes its place in the ring', async () => {
  const roots = strands(2, 3, 4, 5, 6, 7, 8);
  for (const ring of [roots, 'skirt_2_0'])
    for (const name of strands(2, 5, 8)) {
      const session = await open(character, { chains: [{ roots }], links: [{ ring, open: true }] });
      const { model } = session;
      session.edit((rig) => chains.removeRoot(rig, model, 0, model.find(name)!));
      assert.equal(order(session).length, 6);
      session.edit((rig) => chains.addRoot(rig, model, model.find(name)!, 1));
      assert.equal(order(session), '2345678');
    }
});

test('linking twice leaves one ring, of the same material', async () => {
  const links = [{ ring: 'skirt', compliance: 'rubber' }];
  const session = await openWalk({ chains: [{ name: 'skirt', roots: SKIRT }], links });
  session.edit((rig) => rings.addRing(rig, session.model, [0]));
  assert.equal(order(session).length, 8);
  assert.equal(session.rig.links![0].compliance, 'rubber');
});

test('a renamed collider is met by the chains that met it', async () => {
  const ball = { shape: 'sphere', radius: 0.01 } as const;
  const session = await openWalk({
    chains: [['a'], ['b'], undefined].map((met, i) => ({ roots: [SKIRT[i]], colliders: met })),
    colliders: ['a', 'b', 'b'].map((name) => ({ name, ...ball })),
  });
  const met = ({ rig }: Session) =>
    rig.chains!.map((chain) => [0, 1, 2].filter((i) => colliders.meets(rig, chain, i)).join(''));
  for (const [index, name] of [
    [0, 'hip'],
    [0, 'b'],
    [2, ''],
    [1, '腰'],
  ] as const) {
    session.edit((rig) => colliders.renameCollider(rig, rig.colliders![index], name));
    assert.deepEqual(met(session), ['0', '12', '012']);
  }
  assert.deepEqual(
    session.rig.colliders!.map(({ name }) => name),
    ['b', '腰', undefined],
  );
});

test('layers follow their chains through a merge and a removal', async () => {
  const names = ['hair', 'cape', 'apron', 'skirt'];
  const session = await openWalk({ chains: names.map((name, i) => ({ name, roots: [SKIRT[i]] })) });
  const { model } = session;
  const layers = () => session.rig.chains!.map(({ over = [] }) => over.join());
  for (const [above, under] of [
    [0, 1],
    [1, 2],
  ])
    session.edit((rig) => chains.setOver(rig, model, rig.chains![above], under, true));
  session.edit((rig) => chains.mergeChain(rig, model, 2, 3));
  assert.deepEqual(layers(), ['cape', 'skirt', '']);
  session.edit((rig) => chains.removeChain(rig, model, 1));
  assert.deepEqual(layers(), ['', '']);
});

test('the ground stays level, whichever node moves the model', async () => {
  const tail = [3, 4, undefined].map((child, i) => ({
    name: `tail_${i}`,
    translation: [0.3, 0, 0],
    children: child && [child],
  }));
  const nodes = [
    { name: 'foot', children: [1] },
    { name: 'hips', translation: [0, 0.2, 0], rotation: [0.6, 0, 0, 0.8], children: [2] },
    ...tail,
  ];
  const rope = {
    roots: ['tail_0'],
    radius: 0.02,
    stiffness: 0,
    gravity: [0, -9.8, 0],
    gravity_compensation: 0,
  };
  const session = await open(writeTemporary('beast.gltf', gltfOf(nodes)), {
    chains: [rope],
  } as RigFile);
  session.setClip({ animation: new AnimationClip('Still', 3, []) });
  const { model } = session;
  session.edit((rig) => colliders.addCollider(rig, colliders.ground(model, model.scene, 1)));
  for (const name of ['', 'hips', 'foot']) {
    session.edit((rig) => colliders.setComponent(rig, model, name, 1));
    session.playback.seek(3);
    const { y } = shown(session).get('tail_2') ?? new Vector3();
    assert.ok(Math.abs(y - 0.02) < 0.005, `under "${name}" it lies at ${y}`);
  }
});

test('a chain that is added to a file of version 1 is a strand', async () => {
  const session = await openWalk({ version: 1, chains: [{ roots: ['leg_l'] }] });
  session.edit((rig) => chains.addRoot(rig, session.model, session.model.find(SKIRT[0])!, 1));
  assert.deepEqual(
    session.sway.chains.map(({ model }) => model),
    ['kawaii', 'strand'],
  );
});

for (const [path, options] of [
  [casePath('kick.glb'), {}],
  [sharedPath('gltf/mannequin-skirt.glb'), withShared],
  [sharedPath('gltf/Fox.glb'), withShared],
] as const)
  test(
    `the button fits the rig that the tool does, to ${path.split('/').at(-1)}`,
    options,
    async () => {
      const session = await open(path);
      assert.notEqual(fitRig(session), '');
      assert.deepEqual(session.rig, JSON.parse(yure('rig', path)));
      play(session, 0.1);
      session.travel('undo');
      assert.deepEqual(session.sway.chains, []);
    },
  );

test('a refused value is named without a line, and changes nothing', async () => {
  const session = await openWalk();
  const { rig } = session;
  assert.throws(
    () => session.edit((next) => (next.chains![0].damping = 7)),
    /^Error: chains\[0\]\.damping .*7 is out of range/,
  );
  assert.equal(session.rig, rig);
});

test('numbers are read as people type them, and shown without an exponent', () => {
  const typed = ['2,5', '2.5', ' ２．５ ', '−0,125', ',5', '1e-2', '3.'];
  assert.deepEqual(typed.map(parseNumber), [2.5, 2.5, 2.5, -0.125, 0.5, 0.01, 3]);
  assert.match(`${parseNumber('1,250')}`, /1250 or 1\.250/);
  for (const text of ['', '1,2,3', '0x10', '2 5', '1e999', '5 cm'])
    assert.match(`${parseNumber(text)}`, /^Type a number/, text);
  assert.deepEqual([1.132733e-9, -1e-9, 0.000015].map(showNumber), ['0', '0', '0.000015']);
});
