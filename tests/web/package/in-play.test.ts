// Shared rigs, colliders from outside, pins, levels of detail and snapshots.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Group, Vector3 } from 'three';
import type { Object3D } from 'three';
import { loadYure } from 'yure';
import type { OutsideCollider, RigChain, RigCollider, RigFile } from 'yure';
import { createRope } from './rope.js';

const yure = await loadYure();

const HEAVY = { stiffness: 0, gravity: [0, -9.8, 0], gravity_compensation: 0 } satisfies RigChain;
const RIG: RigFile = { chains: [{ name: 'rope', roots: ['rope_0'], radius: 0.02, ...HEAVY }] };

function start(rig = RIG) {
  const rope = createRope();
  const sway = yure.attach(rope.skeleton, rig);
  const hold = (frames: number, each?: (frame: number) => unknown): void => {
    for (let frame = 0; frame < frames; frame++) {
      each?.(frame);
      sway.update(1 / 60);
    }
  };
  return { ...rope, sway, hold, end: rope.bones.at(-1)! };
}

const placeOf = (object: Object3D) => object.getWorldPosition(new Vector3());

test('characters alike share a rig, which lasts as long as any of them', async () => {
  const own = await loadYure();
  const ropes = [createRope(), createRope(), createRope()];
  ropes[1].model.rotation.set(0, 1.234, 0);
  const warnings: string[] = [];
  const rig = { ...RIG, chains: [...RIG.chains!, { roots: ['rope_0'] }] };
  const sizes = [0];
  const sways = ropes.map(({ skeleton }) => {
    const sway = own.attach(skeleton, rig, { onWarning: (text) => warnings.push(text) });
    sizes.push(own.bytesInUse);
    return sway;
  });
  assert.equal(sizes[3] - sizes[2], sizes[2] - sizes[1]);
  assert.ok(sizes[2] - sizes[1] < sizes[1] - 1000, sizes.join());
  assert.ok(warnings.length > 0 && warnings.length % 3 === 0, 'each hears the warnings');

  const expected = ropes[0].play(sways[0], 30);
  sways[1].setTuning('rope', { damping: 1 });
  for (const sway of sways.slice(0, 2)) sway.dispose();
  assert.deepEqual(ropes[2].play(sways[2], 30), expected);
  sways[2].dispose();
  assert.equal(own.bytesInUse, 0);
});

test("a rig in Godot's spelling finds its bones and its component", () => {
  const [own, renamed] = [createRope(), createRope()];
  const rig = { ...RIG, component: 'hand' };
  let text = JSON.stringify(rig);
  for (const bone of renamed.skeleton.bones) {
    text = text.replaceAll(`"${bone.name}"`, `"rig_${bone.name}"`);
    bone.name = `rig:${bone.name}`;
  }
  assert.deepEqual(
    renamed.play(yure.attach(renamed.skeleton, text), 30),
    own.play(yure.attach(own.skeleton, rig), 30),
  );
});

test('the rig file names the component, unless an option does', () => {
  const [named, given, overruled, plain] = [1, 2, 3, 4].map(() => createRope());
  const rig = { ...RIG, component: 'hand' };
  const sway = yure.attach(named.skeleton, rig);
  const motion = named.play(sway, 30);
  assert.deepEqual(
    motion,
    given.play(yure.attach(given.skeleton, RIG, { component: given.bones[0] }), 30),
  );
  const unmoved = plain.play(yure.attach(plain.skeleton, RIG), 30);
  assert.notDeepEqual(motion, unmoved);
  assert.deepEqual(
    overruled.play(yure.attach(overruled.skeleton, rig, { component: overruled.model }), 30),
    unmoved,
  );
  assert.throws(() => sway.setRig({ ...RIG, component: 'hnad' }), /component: no node .*"hnad"/);
  sway.setRig(RIG);
  assert.equal(sway.component, named.model);
});

/** Each has a surface at x = 0.1 in its object, which is turned a quarter and doubled. */
const SHAPES: OutsideCollider[] = [
  { shape: 'sphere', center: [0, 0, -9.95], radius: 10 },
  { shape: 'capsule', from: [0, -1, -0.45], to: [0, 1, -0.45], radius: 0.5 },
  { shape: 'box', half_extents: [0.05, 1, 1], rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2] },
  { shape: 'plane', center: [0, 0, 0.05], normal: [0, 0, 1] },
];

for (const shape of SHAPES)
  test(`a ${shape.shape} from outside follows its object, and pushes the chain aside`, () => {
    const { sway, hold, end } = start({ chains: [{ ...RIG.chains![0], friction: 0 }] });
    const object = new Group().rotateY(Math.PI / 2);
    object.scale.setScalar(2);
    sway.colliders.push({ ...shape, object });
    hold(90, (frame) => object.position.set(Math.min(frame / 200 - 0.2, -0.05), 0.4, 0));
    assert.ok(placeOf(end).x > 0.065, `at ${placeOf(end).x}`);
    sway.colliders.pop();
    hold(180);
    assert.ok(Math.abs(placeOf(end).x) < 0.01, `back at ${placeOf(end).x}`);
  });

test("one character's chains meet another's colliders", () => {
  const { sway, hold, end } = start();
  const other = start({
    chains: [{ roots: ['rope_0'], colliders: [] }],
    colliders: [{ shape: 'plane', center: [0.05, 0, 0], normal: [1, 0, 0] }],
  });
  other.hold(1);
  sway.colliders = [other.sway];
  hold(60);
  assert.ok(placeOf(end).x > 0.065, `at ${placeOf(end).x}`);
  sway.colliders = Array<OutsideCollider>(33).fill(SHAPES[0]);
  assert.throws(() => hold(1), /limit of 32/);
  sway.colliders = [{ shape: 'ball' as 'sphere' }];
  assert.throws(() => hold(1), /no "ball"/);
});

test('a pin holds a joint in the world until it is released', () => {
  const { sway, hold, end, bones, model } = start();
  model.position.x = 5;
  const point = new Vector3(5.3, 0.8, 0);
  hold(60, () => sway.pin(end, point));
  assert.ok(placeOf(end).distanceTo(point) < 0.003, `${placeOf(end).distanceTo(point)} away`);
  sway.release(end);
  hold(240);
  assert.ok(placeOf(end).distanceTo(new Vector3(5, 0.375, 0)) < 0.01, 'it hangs again');
  assert.throws(() => sway.pin(bones[0], point), /"hand" does not sway/);
});

test('a level of detail leaves bones, and then the whole rig, to the animation', () => {
  const rig = { ...RIG, lod_threshold: 1, bones: [{ bone: 'rope_3', max_lod: 0 }] };
  const turned = (rotations: number[]) =>
    [1, 4].map((bone) => Math.abs(rotations[4 * bone + 2]) > 1e-6);
  for (const levels of [[0, 1, 2, 0], [1], [2]]) {
    const { sway, play } = start(rig);
    for (const lod of levels) {
      sway.lod = lod;
      const rotations = play(sway, 60);
      assert.ok(rotations.every(Number.isFinite));
      assert.deepEqual(turned(rotations), [lod < 2, lod < 1], `at ${lod}`);
    }
  }
});

test('a snapshot brings back the same motion, in any character of its rig', () => {
  const [one, other] = [start(), start()];
  one.play(one.sway, 25, 144);
  const snapshot = one.sway.save();
  const expected = one.play(one.sway, 40, 144);
  other.play({ update: () => undefined }, 25);
  other.sway.restore(snapshot);
  assert.deepEqual(other.play(other.sway, 40, 144), expected);
  assert.equal(one.sway.save(snapshot), snapshot);
  assert.throws(
    () => start({ ...RIG, seed: 3, chains: [{ roots: ['rope_1'] }] }).sway.restore(snapshot),
    { name: 'YureError' },
  );
});

test('a rig without a version is of strands in swept contact', () => {
  const run = (rig: RigFile) => {
    const { sway, play } = start(rig);
    return play(sway, 30);
  };
  assert.deepEqual(
    run(RIG),
    run({ contact: 'swept', chains: [{ ...RIG.chains![0], model: 'strand' }] }),
  );
  assert.notDeepEqual(run(RIG), run({ ...RIG, version: 1 }));
});

test('a collider from outside may be for some chains alone', () => {
  const { sway, hold, end } = start();
  for (const [chains, isMet] of [
    [[], false],
    [['rope'], true],
  ] as const) {
    sway.colliders = [{ shape: 'plane', center: [0.05, 0, 0], normal: [1, 0, 0], chains }];
    hold(30);
    assert.equal(placeOf(end).x > 0.065, isMet);
  }
  sway.colliders = [{ ...SHAPES[0], chains: ['hair'] }];
  assert.throws(() => hold(1), /no "hair"/);
});

test("the rig's colliders can be moved and switched off, and its ground placed", () => {
  const floor = { name: 'floor', shape: 'plane', normal: [0, 1, 0] } satisfies RigCollider;
  const { sway, hold, end, play } = start({ ...RIG, colliders: [floor] });
  const expectEndAt = (height: number): void => {
    play(sway, 60);
    hold(180);
    assert.ok(Math.abs(placeOf(end).y - height) < 0.01, `at ${placeOf(end).y}, not ${height}`);
  };
  sway.setCollider('floor', { ...floor, center: [0, 0.5, 0] });
  expectEndAt(0.52);
  sway.enableCollider('floor', false);
  expectEndAt(0.375);
  sway.enableCollider(0, true);
  sway.setCollider('floor');
  sway.ground = new Group().translateY(0.45);
  expectEndAt(0.47);
  assert.throws(() => sway.enableCollider('flor', true), /no "flor"/);
});

test('with no object for it, the ground stays behind in a jump', () => {
  const floor = { shape: 'plane', center: [0, 0.6, 0], normal: [0, 1, 0] } satisfies RigCollider;
  const { sway, hold, end, play } = start({ ...RIG, colliders: [floor] });
  play(sway, 60);
  hold(120);
  const height = (): number => placeOf(end).y - sway.component.position.y;
  assert.ok(height() > 0.6);
  let lowest = Infinity;
  for (let frame = 0; frame <= 60; frame++) {
    sway.component.position.y = 4.9 * (frame / 60) * (1 - frame / 60);
    hold(1);
    lowest = Math.min(lowest, height());
  }
  assert.ok(lowest < 0.5, `it hangs no lower than ${lowest}`);
  hold(60);
  assert.ok(height() > 0.6);
});
