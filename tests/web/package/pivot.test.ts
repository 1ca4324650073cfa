// An object with a pivot turns about that point, and not about its origin.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Vector3 } from 'three';
import { loadYure } from 'yure';
import type { RigFile } from 'yure';
import { createRope, ROPE_RIG } from './rope.js';

const yure = await loadYure();

const BALL = new Vector3(0.04, -0.4, 0.02);

/** The same rope, with these bones' origins moved away from their joints. Returns the joints. */
function swing(moved: number[]): Vector3[] {
  const { model, bones, play } = createRope();
  const pivots = bones.map((_, i) => new Vector3(0.1, 0.05 * i, -0.2));
  for (const i of moved) {
    bones[i].pivot = pivots[i];
    bones[i].position.sub(pivots[i]);
    bones[i + 1]?.position.add(pivots[i]);
  }
  const center = BALL.clone().add(bones[0].pivot ?? new Vector3());
  const colliders = [{ bone: 'hand', shape: 'sphere', center: center.toArray(), radius: 0.08 }];
  const sway = yure.attach(model, { ...ROPE_RIG, colliders } as RigFile);
  let contacts = 0;
  for (let frame = 0; frame < 40; frame++) {
    bones[0].rotation.z = 0.5 * Math.sin(frame / 8);
    bones[0].scale.setScalar(1 + frame / 200);
    const start = bones[0].pivot?.x ?? 0;
    play({ update: (delta: number) => ((bones[0].position.x -= start), sway.update(delta)) }, 1);
    contacts += sway.counters.contacts;
  }
  assert.ok(contacts > 0, 'the rope meets the ball');
  const joints = bones.map((bone) => bone.localToWorld(bone.pivot?.clone() ?? new Vector3()));
  sway.dispose();
  return joints;
}

for (const [name, moved] of Object.entries({
  'the bone that carries a chain and a collider': [0],
  "a chain's root": [1],
  'a bone in the middle': [3],
  'every bone': [0, 1, 2, 3, 4, 5],
}))
  test(`a pivot on ${name} moves no joint`, () => {
    const plain = swing([]);
    swing(moved).forEach((joint, i) =>
      assert.ok(joint.distanceTo(plain[i]) < 1e-4, `joint ${i}: ${joint.distanceTo(plain[i])}`),
    );
  });
