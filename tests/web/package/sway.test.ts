// What a programmer does with a Sway, and what bad input does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Bone, Mesh, Timer, Vector3 } from 'three';
import { listBones, loadYure } from 'yure';
import type { LineKind, RigFile, Sway } from 'yure';
import { createRope, ROPE_RIG } from './rope.js';

const yure = await loadYure();

type Rope = ReturnType<typeof createRope>;

/** The rope's rotations after a second, with something done to it halfway. */
function after(change: (sway: Sway, rope: Rope) => void, rig = ROPE_RIG): number[] {
  const rope = createRope();
  const sway = yure.attach(rope.skeleton, rig);
  rope.play(sway, 30);
  change(sway, rope);
  const rotations = rope.play(sway, 30);
  sway.dispose();
  return rotations;
}

function distance(a: number[], b: number[]): number {
  return Math.hypot(...a.map((value, i) => value - b[i]));
}

function assertNear(a: number[], b: number[]): void {
  assert.ok(distance(a, b) < 1e-4, `${distance(a, b)} apart`);
}

function assertApart(a: number[], b: number[], what: string): void {
  assert.ok(distance(a, b) > 1e-3, `${what} made no difference`);
}

const untouched = after(() => undefined);
const atRest = createRope().bones.flatMap((bone) => bone.quaternion.toArray());

test('bones that no animation sets do not feed their sway back in', () => {
  const rope = createRope();
  const sway = yure.attach(rope.skeleton, ROPE_RIG);
  let rotations: number[] = [];
  for (let frame = 0; frame < 60; frame++) {
    for (const bone of rope.bones.slice(1)) bone.quaternion.identity();
    rotations = rope.play(sway, 1);
  }
  assertApart(untouched, atRest, 'waving');
  assert.deepEqual(rotations, untouched);
});

test('dispose and reset leave the animated pose', () => {
  for (const method of ['dispose', 'reset'] as const) {
    const { skeleton, bones, play } = createRope();
    const sway = yure.attach(skeleton, ROPE_RIG);
    bones[2].quaternion.set(0.5, 0.5, 0.5, 0.5);
    play(sway, 20);
    sway[method]();
    assert.deepEqual(bones[2].quaternion.toArray(), [0.5, 0.5, 0.5, 0.5]);
    assert.deepEqual(bones[3].quaternion.toArray(), [0, 0, 0, 1]);
  }
});

test('each control changes the motion', () => {
  const controls: ((sway: Sway) => unknown)[] = [
    (sway) => sway.setTuning('rope', { damping: 0.5 }),
    (sway) => sway.setTuning(0, { gravity: [9, 0, 0], gravity_space: 'component' }),
    (sway) => sway.setCurve('rope', 'stiffness', [[0, 9], { at: 1, value: 0 }]),
    (sway) => sway.applyPreset('frozen'),
    (sway) => sway.setTimeScale(0.2),
    (sway) => sway.setAlpha(0.3),
    (sway) => sway.wind.set(0, 0, 3),
    (sway) => sway.addImpulse(new Vector3(0, 0, 9)),
    (sway) => sway.addGust(new Vector3(0, 0, 1)),
    (sway) => sway.reset(),
  ];
  for (const control of controls) assertApart(after(control), untouched, control.toString());
});

test('a tuning set in play is the tuning set by a new rig, and both keep the motion', () => {
  const stiffer: RigFile = { version: 1, chains: [{ ...ROPE_RIG.chains![0], stiffness: 0.2 }] };
  const live = after((sway) => sway.setTuning('rope', { stiffness: 0.2 }));
  assertNear(
    after((sway) => sway.setRig(stiffer)),
    live,
  );
  assertNear(
    after((sway) => sway.setRig(ROPE_RIG)),
    untouched,
  );
  after((sway) => {
    sway.setTuning('rope', { stiffness: 0.2, legacy_gravity: true, planar: 'y' });
    const { stiffness, damping, gravity, legacy_gravity, planar } = sway.getTuning(0);
    assert.deepEqual(
      [stiffness, damping, gravity, legacy_gravity, planar],
      [0.2, 0.1, [0, -9.8, 0], true, 'y'],
    );
  });
});

test('the chains feel the model move, but not a jump or a teleport', () => {
  const move = (rope: Rope, metres: number) => rope.model.position.set(0, 0, metres);
  assertApart(
    after((_, rope) => move(rope, 0.01)),
    untouched,
    'moving',
  );
  assertNear(
    after((_, rope) => move(rope, 5)),
    untouched,
  );
  assertNear(
    after((sway, rope) => (move(rope, 0.01), sway.teleport())),
    untouched,
  );
});

test('a model may be mirrored, or scaled to nothing', () => {
  for (const scale of [
    [-1, 1, 1],
    [0, 0, 0],
    [1, 0, 1],
  ])
    assert.ok(
      after((_, { model }) => model.scale.fromArray(scale)).every(Number.isFinite),
      scale.join(),
    );
});

test('props on a bone do not sway, and bones keep the names of their file', () => {
  const { model, bones, skeleton } = createRope(2);
  bones[2].add(new Mesh());
  bones[0].userData.name = 'rig:Hand.L';
  bones[2].add(Object.assign(new Bone(), { name: 'rope_0' }));
  const list = listBones(skeleton);
  assert.equal(list.component, model);
  assert.deepEqual(
    list.bones.map(({ name }) => name),
    ['rig:Hand.L', 'rope_0', 'rope_1', 'rope_0_3'],
  );
});

test('drawLine gets bones and colliders, and may throw without harm', () => {
  const rig: RigFile = { ...ROPE_RIG, colliders: [{ shape: 'sphere', radius: 0.1 }] };
  const kinds: LineKind[] = [];
  const rotations = after((sway) => {
    sway.drawLine = (kind) => kinds.push(kind);
    sway.update(0);
    sway.drawLine = () => sway.dispose();
    assert.throws(() => sway.update(0), /inside an update/);
    sway.drawLine = undefined;
  }, rig);
  assert.equal(kinds.filter((kind) => kind === 'bone').length, 4);
  assert.ok(kinds.includes('collider'), 'a collider is drawn');
  assert.deepEqual(rotations, untouched);
});

test('a rig file reads the same however it was saved', () => {
  const text = JSON.stringify(ROPE_RIG, null, 2).replace('-9.8', '-98e-1');
  const windows = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  for (const saved of [text, windows, Buffer.from(windows), Buffer.from(windows, 'utf16le')]) {
    const sway = yure.attach(createRope().skeleton, saved);
    assert.deepEqual(sway.getRig(), ROPE_RIG);
    sway.dispose();
  }
});

test('bad input is refused with its place, and changes nothing', () => {
  const rigWith = (chain: string) =>
    `{"version": 1,\n"chains": [\n{"roots": ["rope_0"], ${chain}}]}`;
  const refusals: [(sway: Sway) => unknown, RegExp][] = [
    [(sway) => sway.setRig(rigWith('"dampin": 1'), { name: 'a.json' }), /a\.json.*3.*"damping"/],
    [(sway) => sway.setRig(rigWith('"damping": 7')), /3.*damping/],
    [(sway) => sway.setRig(rigWith('"damping": True')), /3.*lower case/],
    [(sway) => sway.setRig(rigWith('"damping": high')), /3.*not valid JSON at column 34/],
    [(sway) => sway.setRig(rigWith('"damping": 1e999')), /3.*too large/],
    [(sway) => sway.setRig(rigWith('"name": "a\\ud800"')), /3.*escape/],
    [(sway) => sway.setRig(rigWith('"alpha": 1').slice(0, -2)), /cut short/],
    [(sway) => sway.setRig({ version: 1, chains: [{ roots: ['rope0'] }] }), /mean "rope_0"/],
    [(sway) => sway.setRig(new Uint8Array(17e6)), /limit of 16 MiB/],
    [(sway) => sway.setRig(Promise.resolve('{}')), /await/],
    [(sway) => sway.setTuning('rop', {}), /no "rop"; use one of: rope/],
    [(sway) => sway.setTuning(1, {}), /chain/],
    [(sway) => sway.setTuning(0, { stiffness: 0.9, damping: NaN }), /damping/],
    [(sway) => sway.setTuning(0, { dampin: 1 } as object), /no "dampin"/],
    [(sway) => sway.update(NaN), /delta_time/],
    [(sway) => sway.update(undefined as never), /delta_time/],
  ];
  for (const [attempt, message] of refusals) {
    const rotations = after((sway) =>
      assert.throws(() => attempt(sway), { name: 'YureError', message }),
    );
    assert.deepEqual(rotations, untouched);
  }
});

test('a rig without chains sways nothing, and can gain some', () => {
  const { model, play } = createRope();
  const sway = yure.replaceSprings({ scene: model });
  assert.deepEqual([sway.chains, play(sway, 30)], [[], atRest]);
  sway.setRig(ROPE_RIG);
  assertApart(play(sway, 30), atRest, 'a chain');
});

test('an avatar without springs can be given a rig', () => {
  const { model, play } = createRope();
  const avatar: Parameters<typeof yure.replaceSprings>[0] = { scene: model };
  const sway = yure.replaceSprings(avatar, { rig: ROPE_RIG });
  assert.throws(() => yure.replaceSprings(avatar), /replaced already/);
  assert.deepEqual(play(avatar.springBoneManager as unknown as Sway, 60), untouched);
  sway.dispose();
  assert.equal(avatar.springBoneManager, undefined);
});

test("time that runs backwards, as THREE.Timer's first frame can, is a pause", () => {
  const frameBegan = performance.now() - 5;
  const delta = new Timer().update(frameBegan).getDelta();
  assert.ok(delta < 0, `${delta}`);
  assert.deepEqual(
    after((sway) => sway.update(delta)),
    untouched,
  );

  const { model, play } = createRope();
  const avatar: Parameters<typeof yure.replaceSprings>[0] = { scene: model };
  const sway = yure.replaceSprings(avatar, { rig: ROPE_RIG });
  avatar.springBoneManager!.update(delta);
  assert.deepEqual(play(sway, 60), untouched);
  sway.dispose();
});
