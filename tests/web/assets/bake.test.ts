// Bakes add no validation error, and three.js replays them as `yure simulate` prints them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { TestContext } from 'node:test';
import { Vector3 } from 'three';
import { avatar0x, avatar1x, COLLIDERS, constrainedAvatar } from './avatars.js';
import { lastClip, loadGlb, nodesByName, player } from './replay.js';
import { bake, casePath, sharedPath, simulate, withShared, yure } from './tool.js';
import { validationErrors } from './validate.js';

const TOLERANCE_MILLIMETERS = 0.1;

async function expectFaithfulBake(
  context: TestContext,
  model: string | null,
  options: string[],
  fps = 60,
): Promise<void> {
  const file = model === null ? [] : [model];
  const words = [...file, ...options, '--fps', String(fps)];
  const baked = bake(words);
  const known = model && /\.(gl|vrm)\w*$/.test(model) ? await validationErrors(model) : [];
  assert.deepEqual(
    (await validationErrors(baked)).filter((error) => !known.includes(error)),
    [],
  );

  const { units_per_meter } = JSON.parse(yure('inspect', ...file, '--json')) as {
    units_per_meter: number;
  };
  const gltf = await loadGlb(baked);
  const pose = player(gltf.scene, lastClip(gltf));
  const nodes = await nodesByName(gltf);
  const { duration } = lastClip(gltf);
  const frames = simulate(words).filter((_, frame) => frame / fps < duration + 1e-5);
  let worst = 0;
  frames.forEach((bones, frame) => {
    pose(frame / fps);
    for (const [name, ours] of bones) {
      const theirs = nodes.get(name)?.getWorldPosition(new Vector3());
      assert.ok(theirs, `three.js has ${name}`);
      worst = Math.max(worst, (1000 * theirs.distanceTo(ours.position)) / units_per_meter);
    }
  });
  context.diagnostic(`${worst.toFixed(5)} mm apart over ${frames.length} frames`);
  assert.ok(frames.length > 10);
  assert.ok(worst < TOLERANCE_MILLIMETERS, `${worst} mm apart`);
}

void test('the built-in character', (context) => expectFaithfulBake(context, null, []));

for (const fps of [24, 60, 144])
  void test(`a linked skirt at ${fps} fps`, (context) =>
    expectFaithfulBake(
      context,
      casePath('walk.glb'),
      ['--rig', casePath('walk.rig.json'), '--component', 'component'],
      fps,
    ));

void test('VRM 0.x, looped with its root motion', (context) =>
  expectFaithfulBake(context, avatar0x(-1), ['--loop', '--seconds', '7']));

void test('VRM 1.0', (context) => expectFaithfulBake(context, avatar1x(COLLIDERS.capsule), []));

void test('a constraint', (context) =>
  expectFaithfulBake(context, constrainedAvatar({ rotation: { source: 1 } }), []));

void test('a BVH as the model', (context) =>
  expectFaithfulBake(context, '/usr/share/assimp/models/BVH/Boxing_Toes.bvh', [
    '--chain',
    'Neck',
    '--seconds',
    '2',
  ]));

const FOXES = [
  'Fox.glb',
  'Fox-draco.glb',
  'Fox-meshopt.glb',
  'Fox-quantized.glb',
  'Fox-embedded.gltf',
  'fox-external/Fox.gltf',
];
const SHARED: [string, string[]][] = [
  ...FOXES.map((fox): [string, string[]] => [
    `gltf/${fox}`,
    ['--chain', 'b_Tail01_012', '--animation', 'Run'],
  ]),
  ['gltf/m2m-horse.glb', ['--chain', 'tail_1', '--chain', 'ear_1_l', '--animation', 'Run']],
  ['gltf/m2m-dragon.glb', ['--chain', 'tail_1']],
  [
    'gltf/interpolation/interpolation_test.gltf',
    ['--chain', 'Cube.008', '--animation', 'CubicSpline Translation'],
  ],
  ['vrm/sphere-v0-nosprings.vrm', ['--chain', 'Neck']],
  ['vrm/plane-collider.gltf', []],
  ['vrm/sphere-collider.gltf', []],
  ...['cmu-05_20-mb.bvh', 'pirouette.bvh', 'grabbed.vrma', 'idle_loop.vrma'].map(
    (motion): [string, string[]] => [
      'vrm/godette-v0.vrm',
      ['--motion', sharedPath(`motion/${motion}`)],
    ],
  ),
];

for (const [model, options] of SHARED)
  void test(`${model} ${options.at(-1)?.split('/').at(-1) ?? ''}`, withShared, (context) =>
    expectFaithfulBake(context, sharedPath(model), options),
  );
