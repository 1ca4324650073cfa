// Units are not size: a model in centimetres, scaled to metres, sways as one in metres does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Bone, Group, Vector3 } from 'three';
import type { Object3D } from 'three';
import { loadYure } from 'yure';
import type { Sway } from 'yure';

const yure = await loadYure();

type Control = (sway: Sway) => unknown;

/** When the scale is set, and on what. */
type Scaling = 'armature' | 'model' | 'model, after attaching' | 'parent, after a hidden frame';

/** The way of a tail's tip through the world, in metres. */
function tipPath(control: Control, scaling?: Scaling): Vector3[] {
  const units = scaling ? 100 : 1;
  const [parent, model, armature] = [new Group(), new Group(), new Bone()];
  parent.add(model.add(armature));
  let last: Object3D = armature;
  for (const [i, offset] of [
    [0, 0.1, 0],
    [0, 1.3, 0],
    ...Array<number[]>(5).fill([0, 0, -0.1]),
  ].entries()) {
    const bone = Object.assign(new Bone(), { name: `bone_${i}` });
    bone.position.fromArray(offset).multiplyScalar(units);
    last.add((last = bone));
  }
  if (scaling === 'armature') armature.scale.setScalar(0.01);
  if (scaling === 'model') model.scale.setScalar(0.01);
  const chain = { name: 'tail', roots: ['bone_2'], wind_response: 0.1 };
  const sway = yure.attach(model, { version: 1, chains: [chain] }, { onWarning: assert.fail });
  if (scaling === 'parent, after a hidden frame') {
    parent.scale.setScalar(0);
    sway.update(0);
    parent.scale.setScalar(0.01);
  }
  control(sway);
  if (scaling === 'model, after attaching') model.scale.setScalar(0.01);
  const path = Array.from({ length: 40 }, (_, frame) => {
    sway.update(frame === 0 ? 0 : 1 / 60);
    return last.getWorldPosition(new Vector3());
  });
  sway.dispose();
  return path;
}

const controls: Record<string, Control> = {
  wind: (sway) => sway.wind.set(3, 0, 0),
  'a gust': (sway) => sway.addGust(new Vector3(0.3, 0, 0)),
  'an impulse': (sway) => sway.addImpulse(new Vector3(2, 0, 0)),
  gravity: (sway) => sway.setTuning('tail', { gravity: [0, -9.8, 0] }),
};

for (const [name, control] of Object.entries(controls))
  test(`a model in centimetres feels ${name} as one in metres`, () => {
    const expected = tipPath(control);
    assert.ok(
      expected.some((at) => at.distanceTo(expected[0]) > 0.02),
      'the tail moves',
    );
    for (const scaling of [
      'armature',
      'model',
      'model, after attaching',
      'parent, after a hidden frame',
    ] as const)
      tipPath(control, scaling).forEach((at, frame) =>
        assert.ok(
          at.distanceTo(expected[frame]) < 1e-4,
          `${scaling}: ${at.distanceTo(expected[frame])} m`,
        ),
      );
    assert.equal(yure.bytesInUse, 0);
  });
