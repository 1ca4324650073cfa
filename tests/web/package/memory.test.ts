// No garbage in a frame, and nothing left after dispose.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GCProfiler, getHeapStatistics } from 'node:v8';
import { loadYure, YureError } from 'yure';
import { createWorkload, FRAMES, SHAPES } from '../../../tools/web/bench/workloads.js';
import { rigFor } from '../../../tools/web/bench/yure.js';
import { createRope, ROPE_RIG } from './rope.js';

/** The least of several tries, since code allocates until the JIT has compiled it. */
function garbagePerFrame(frame: (index: number) => void): number {
  const frames = 4000;
  let least = Infinity;
  for (let attempt = 0; attempt < 40 && least >= 1; attempt++) {
    const profiler = new GCProfiler();
    profiler.start();
    const before = getHeapStatistics().used_heap_size;
    for (let i = 0; i < frames; i++) frame(i % FRAMES);
    const grown = getHeapStatistics().used_heap_size - before;
    if (profiler.stop().statistics.length === 0) least = Math.min(least, grown / frames);
  }
  return least;
}

test('the measure of garbage sees one small object a frame', () => {
  const kept: object[] = [];
  assert.ok(garbagePerFrame((index) => (kept[0] = { index })) >= 8, 'it saw none');
});

test('an update makes no garbage', async (context) => {
  const workload = createWorkload({ ...SHAPES.hero, strands: 8 });
  const sway = (await loadYure()).attach(workload.component, rigFor(workload));
  sway.wind.set(0.5, 0.25, 0);
  sway.colliders = [{ object: workload.component, shape: 'sphere', radius: 0.01, chains: [0] }];
  let steps = 0;
  const bytes = garbagePerFrame((index) => {
    workload.pose(index);
    sway.update(1 / 75);
    steps += sway.counters.steps;
  });
  context.diagnostic(`${bytes.toFixed(2)} bytes a frame`);
  assert.ok(steps > 0, 'nothing ran');
  assert.ok(bytes < 1, `${bytes} bytes a frame`);
});

test('dispose frees everything, after changes and refusals too', async () => {
  const yure = await loadYure();
  const { skeleton, play } = createRope();
  const sway = yure.attach(skeleton, ROPE_RIG);
  const held = yure.bytesInUse;
  assert.ok(held > 0, 'nothing is counted');
  for (let i = 0; i < 20; i++) {
    play(sway, 2);
    sway.setCurve('rope', 'damping', [[0, 1]]);
    sway.applyPreset('frozen');
    sway.setRig(ROPE_RIG);
    for (const bad of ['{"version": 1, x}', { version: 1, chains: [{ roots: ['none'] }] }])
      assert.throws(() => sway.setRig(bad), YureError);
    assert.throws(() => sway.applyPreset('none'), YureError);
  }
  assert.equal(yure.bytesInUse, held);
  sway.dispose();
  sway.dispose();
  assert.equal(yure.bytesInUse, 0);
  assert.throws(() => sway.update(0.01), /disposed/);
});

test("a character sways the same while others make the module's memory grow", async () => {
  const yure = await loadYure();
  const [alone, crowded] = [createRope(), createRope()];
  const expected = alone.play(yure.attach(alone.skeleton, ROPE_RIG), 40);
  const sway = yure.attach(crowded.skeleton, ROPE_RIG);
  crowded.play(sway, 20);
  yure.attach(createRope(20000).skeleton, ROPE_RIG, { onWarning: () => 0 }).update(0.01);
  assert.ok(yure.bytesInUse > 4e6, 'too little to make memory grow');
  assert.deepEqual(crowded.play(sway, 20), expected);
});
