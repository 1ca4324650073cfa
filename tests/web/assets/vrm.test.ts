// VRM springs against three-vrm's, on the same motion at 60 fps.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import type { TestContext } from 'node:test';
import { VRMNodeConstraintLoaderPlugin } from '@pixiv/three-vrm';
import type { VRMNodeConstraintManager } from '@pixiv/three-vrm';
import { VRMSpringBoneLoaderPlugin } from '@pixiv/three-vrm-springbone';
import type { VRMSpringBoneManager } from '@pixiv/three-vrm-springbone';
import { Group, MathUtils, Quaternion } from 'three';
import type { AnimationClip, Object3D } from 'three';
import { avatar0x, avatar1x, COLLIDERS, constrainedAvatar } from './avatars.js';
import { lastClip, loadGlb, nodesByName, player, useTrueLength } from './replay.js';
import type { PluginFactory } from './replay.js';
import { bake, casePath, sharedPath, simulate, withShared, writeTemporary } from './tool.js';

const TOLERANCE_DEGREES = 1;

/** three-vrm aims a joint from its rest position, so a joint's own travel goes on a new parent. */
function moveTravelToParent(bone: Object3D, clip: AnimationClip): void {
  const track = clip.tracks.find((each) => each.name === `${bone.name}.position`);
  if (!track) return;
  const carrier = new Group();
  bone.parent?.add(carrier);
  carrier.add(bone);
  track.name = `${carrier.uuid}.position`;
  track.values = track.values.map((value, i) => value - bone.position.getComponent(i % 3));
}

/** Gives a bake the extensions of its model, whose springs it has turned off. */
function withExtensionsOf(model: string): PluginFactory {
  const bytes = readFileSync(model);
  const json = model.endsWith('.gltf') ? bytes : bytes.subarray(20, 20 + bytes.readUInt32LE(12));
  const { extensions } = JSON.parse(json.toString()) as { extensions: unknown };
  return (parser) => {
    Object.assign(parser.json as object, { extensions });
    return { name: "the model's extensions" };
  };
}

/** The bake supplies the retargeted body. Its keys for springs and constraints are removed. */
async function expectParity(context: TestContext, words: string[]): Promise<void> {
  const gltf = await loadGlb(
    bake(words),
    withExtensionsOf(String(words[0])),
    (parser) => new VRMSpringBoneLoaderPlugin(parser),
    (parser) => new VRMNodeConstraintLoaderPlugin(parser),
  );
  const springs = gltf.userData.vrmSpringBoneManager as VRMSpringBoneManager;
  const constraints = gltf.userData.vrmNodeConstraintManager as VRMNodeConstraintManager | null;
  for (const joint of springs.joints) useTrueLength(joint);
  const turned = [...springs.joints].map((joint) => joint.bone);
  turned.push(...[...(constraints?.constraints ?? [])].map((each) => each.destination));
  const clip = lastClip(gltf);
  clip.tracks = clip.tracks.filter(
    (track) => !turned.some((bone) => track.name === `${bone.name}.quaternion`),
  );
  for (const joint of springs.joints) moveTravelToParent(joint.bone, clip);
  const pose = player(gltf.scene, clip);
  const nodes = await nodesByName(gltf);

  let worst = 0;
  let widestSway = 0;
  const rests = turned.map((bone) => bone.quaternion.clone());
  simulate(words).forEach((bones, frame) => {
    pose(frame / 60);
    constraints?.update();
    for (const bone of turned) bone.updateMatrix();
    gltf.scene.updateMatrixWorld(true);
    if (frame === 0) springs.reset();
    else springs.update(1 / 60);
    for (const [name, ours] of bones) {
      const theirs = nodes.get(name)?.getWorldQuaternion(new Quaternion());
      assert.ok(theirs, `three.js has ${name}`);
      worst = Math.max(worst, MathUtils.radToDeg(theirs.normalize().angleTo(ours.rotation)));
    }
    const sways = rests.map((rest, i) => turned[i]?.quaternion.angleTo(rest) ?? 0);
    widestSway = Math.max(widestSway, ...sways.map(MathUtils.radToDeg));
  });
  context.diagnostic(`${worst.toFixed(4)} degrees apart, in a sway of ${widestSway.toFixed(0)}`);
  assert.ok(widestSway > 5 * TOLERANCE_DEGREES, 'the springs move enough to compare');
  assert.ok(worst < TOLERANCE_DEGREES, `${worst} degrees apart`);
}

void test('VRM 0.x', (context) => expectParity(context, [avatar0x(-1)]));
void test('VRM 0.x with a centre', (context) => expectParity(context, [avatar0x(0)]));

for (const [name, collider] of Object.entries(COLLIDERS))
  void test(`VRM 1.0: ${name}`, (context) => expectParity(context, [avatar1x(collider)]));

void test('a collider on a spring', (context) =>
  expectParity(context, [casePath('collider-on-spring.gltf')]));

void test('VRM 1.0 with a centre', (context) =>
  expectParity(context, [avatar1x(COLLIDERS.sphere, 0)]));

for (const [kind, values] of Object.entries({
  roll: { source: 1, rollAxis: 'X', weight: 0.8 },
  aim: { source: 0, aimAxis: 'NegativeY' },
  rotation: { source: 1, weight: 0.5 },
}))
  void test(`a spring below a ${kind} constraint`, (context) =>
    expectParity(context, [constrainedAvatar({ [kind]: values })]));

for (const sample of ['sphere-collider.gltf', 'plane-collider.gltf', 'godette-v0.vrm'])
  void test(`${sample} on the test motion`, withShared, (context) =>
    expectParity(context, [sharedPath(`vrm/${sample}`)]),
  );

for (const motion of ['cmu-05_20-mb.bvh', 'pirouette.bvh', 'grabbed.vrma', 'idle_loop.vrma'])
  void test(`Godette on ${motion}`, withShared, (context) =>
    expectParity(context, [
      sharedPath('vrm/godette-v0.vrm'),
      '--motion',
      sharedPath(`motion/${motion}`),
    ]),
  );

/** Plays a bake with three-vrm's springs running, as a viewer does. */
async function expectOneSway(words: string[], liveJoints: number): Promise<void> {
  const gltf = await loadGlb(bake(words), (parser) => new VRMSpringBoneLoaderPlugin(parser));
  const springs = gltf.userData.vrmSpringBoneManager as VRMSpringBoneManager | null;
  assert.equal(springs?.joints.size ?? 0, liveJoints);
  const pose = player(gltf.scene, lastClip(gltf));
  const nodes = await nodesByName(gltf);
  simulate([...words, '--seconds', '1']).forEach((bones, frame) => {
    pose(frame / 60);
    springs?.update(1 / 60);
    for (const [name, ours] of bones) {
      const shown = nodes.get(name)?.getWorldQuaternion(new Quaternion()).normalize();
      assert.ok(shown && MathUtils.radToDeg(shown.angleTo(ours.rotation)) < 0.01, name);
    }
  });
}

const BRAID = JSON.stringify({ version: 1, chains: [{ roots: ['braid_1'] }] });

void test('a baked VRM 0.x sways once', () => expectOneSway([avatar0x(-1)], 0));
void test('a baked VRM 1.0 sways once', () => expectOneSway([avatar1x(COLLIDERS.sphere)], 0));
void test('a baked Godette sways once', withShared, () =>
  expectOneSway([sharedPath('vrm/godette-v0.vrm')], 0),
);
void test('springs that were not baked stay live', () =>
  expectOneSway([avatar0x(-1), '--rig', writeTemporary('braid.json', BRAID)], 7));
