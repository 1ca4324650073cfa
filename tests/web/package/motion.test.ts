// The package moves bones as the native tool and three-vrm do.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { VRMSpringBoneLoaderPlugin } from '@pixiv/three-vrm-springbone';
import type { VRMSpringBoneManager } from '@pixiv/three-vrm-springbone';
import { MathUtils, Quaternion, Vector3 } from 'three';
import { listBones, loadYure, rigFromSprings } from 'yure';
import { avatar0x, avatar1x, COLLIDERS } from '../assets/avatars.js';
import { loadGlb, nodesByName, player, useTrueLength } from '../assets/replay.js';
import { casePath, sharedPath, simulate, withShared, writeTemporary } from '../assets/tool.js';

// three.js reports its progress through a glTF's buffers with this class of the browser's.
Object.assign(globalThis, { ProgressEvent: Event });

const yure = await loadYure();

for (const [model, fps, flags] of [
  ['walk', 30, []],
  ['walk', 60, []],
  ['walk', 144, []],
  ['walk', 144, ['--legacy']],
  ['walk', 144, ['--hold']],
  ['chain', 20, ['--max-substeps', '2']],
] as [string, number, string[]][])
  test(`${model} at ${[fps, 'fps', ...flags].join(' ')} agrees with yure simulate`, async (context) => {
    const [path, rig] = [casePath(`${model}.glb`), casePath(`${model}.rig.json`)];
    const gltf = await loadGlb(path);
    const nodes = await nodesByName(gltf);
    const sway = yure.attach(gltf, readFileSync(rig), { component: nodes.get('component') });
    sway.settings = {
      fixedSubstepping: flags[0] !== '--legacy',
      presentation: flags[0] === '--hold' ? 'hold' : 'smooth',
      maxSubsteps: Number(flags[1] ?? 4),
    };
    const pose = player(gltf.scene, gltf.animations[0]);
    const options = ['--rig', rig, '--component', 'component', '--fps', `${fps}`, '--seconds', '2'];
    let worst = 0;
    simulate([path, ...options, ...flags]).forEach((bones, frame) => {
      pose(frame / fps);
      sway.update(frame === 0 ? 0 : 1 / fps);
      for (const [name, { position }] of bones)
        worst = Math.max(
          worst,
          position.distanceTo(nodes.get(name)!.getWorldPosition(new Vector3())),
        );
    });
    const millimetres = (1000 * worst) / (sway.getRig().units_per_meter ?? 1);
    context.diagnostic(`${millimetres.toFixed(4)} mm apart`);
    assert.ok(millimetres < 0.1, `${millimetres} mm apart`);
    sway.dispose();
  });

async function loadAvatar(path: string) {
  const gltf = await loadGlb(path, (parser) => new VRMSpringBoneLoaderPlugin(parser));
  const springBoneManager = gltf.userData.vrmSpringBoneManager as VRMSpringBoneManager;
  for (const joint of springBoneManager.joints) useTrueLength(joint);
  return { gltf, scene: gltf.scene, springBoneManager };
}

/** Each joint's rotation in each frame, while the whole avatar sways and turns. */
function shake({ gltf, scene, springBoneManager }: Awaited<ReturnType<typeof loadAvatar>>) {
  const pose = gltf.animations[0] ? player(scene, gltf.animations[0]) : undefined;
  return Array.from({ length: 120 }, (_, frame) => {
    scene.position.x = 0.1 * Math.sin(frame / 9);
    scene.rotation.y = 0.4 * Math.sin(frame / 14);
    pose?.(frame / 60);
    scene.updateMatrixWorld(true);
    if (frame === 0) springBoneManager.reset();
    springBoneManager.update(frame === 0 ? 0 : 1 / 60);
    return [...springBoneManager.joints].map(({ bone }) => bone.quaternion.clone().normalize());
  }).flat();
}

function widestAngle(a: Quaternion[], b: Quaternion[]): number {
  return MathUtils.radToDeg(Math.max(...a.map((each, i) => each.angleTo(b[i % b.length]))));
}

const avatars: [string, () => string, object?][] = [
  ['VRM 0.x', () => avatar0x(-1)],
  ['VRM 0.x with a centre', () => avatar0x(0)],
  ['VRM 1.0 with a centre', () => avatar1x(COLLIDERS.sphere, 0)],
  ...Object.entries(COLLIDERS).map(([name, collider]): [string, () => string] => [
    `VRM 1.0 (${name})`,
    () => avatar1x(collider),
  ]),
  ['Godette', () => sharedPath('vrm/godette-v0.vrm'), withShared],
];

for (const [name, path, options = {}] of avatars)
  test(`replacing the springs of ${name} keeps their motion`, options, async (context) => {
    const avatar = await loadAvatar(path());
    const theirs = shake(avatar);
    const replaced = await loadAvatar(path());
    const sway = yure.replaceSprings(replaced, { onWarning: () => undefined });
    const apart = widestAngle(shake(replaced), theirs);
    context.diagnostic(`${apart.toFixed(3)} degrees apart`);
    assert.equal(sway.counters.totalSteps, 119);
    const firstFrame = theirs.slice(0, avatar.springBoneManager.joints.size);
    assert.ok(widestAngle(theirs, firstFrame) > 5, 'the springs move enough to compare');
    assert.ok(apart < 0.1, `${apart} degrees apart`);

    sway.dispose();
    assert.ok(widestAngle(shake(replaced), theirs) < 0.01, "three-vrm's own springs are back");
  });

test("a rig made from an avatar's springs means to the tool what the springs do", async () => {
  for (const path of [avatar0x(0), avatar1x(COLLIDERS.capsule)]) {
    const { gltf, springBoneManager } = await loadAvatar(path);
    const rig = JSON.stringify(rigFromSprings(springBoneManager, listBones(gltf)));
    const own = simulate([path]).at(-1)!;
    const converted = simulate([path, '--rig', writeTemporary('springs.json', rig)]).at(-1)!;
    assert.equal(converted.size, own.size);
    for (const [name, { position }] of own)
      assert.ok(position.distanceTo(converted.get(name)!.position) < 1e-4, name);
  }
});
