// A skirt whose bones no animation writes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Bone, Group, Skeleton } from 'three';
import { loadYure } from 'yure';

const yure = await loadYure();

test('roots that ride up over a thigh stay where it lifts them, and come back', () => {
  const bones: Bone[] = [];
  const add = (name: string, parent: Bone | Group, x: number, y: number, z: number) => {
    const bone = Object.assign(new Bone(), { name });
    bone.position.set(x, y, z);
    parent.add(bone);
    bones.push(bone);
    return bone;
  };
  const model = new Group();
  const hips = add('hips', model, 0, 1, 0);
  const thigh = add('thigh', hips, 0, -0.05, 0);
  const roots = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => {
    const [x, z] = [Math.sin((i * Math.PI) / 4), Math.cos((i * Math.PI) / 4)];
    const root = add(`root${i}`, hips, 0.16 * x, 0, 0.16 * z);
    add(`hem${i}`, add(`middle${i}`, root, 0.04 * x, -0.2, 0.04 * z), 0.04 * x, -0.2, 0.04 * z);
    return root;
  });
  model.updateMatrixWorld();
  const sway = yure.attach(new Skeleton(bones), {
    chains: [{ name: 'skirt', roots: roots.map(({ name }) => name), radius: 0.01, ride_up: 1 }],
    colliders: [{ bone: 'thigh', shape: 'capsule', to: [0, -0.4, 0], radius: 0.08 }],
    links: [{ ring: 'skirt' }],
  });
  const liftAt = (angle: number) => {
    thigh.rotation.x = -angle;
    for (let frame = 0; frame < 30; frame++) sway.update(1 / 60);
    return roots[0].position.y;
  };
  assert.equal(liftAt(0), 0);
  const lift = liftAt(Math.PI / 2);
  assert.ok(lift > 0.03 && lift < 0.08, `${lift}`);
  assert.equal(liftAt(Math.PI / 2), lift);
  assert.equal(liftAt(0), 0);
});
