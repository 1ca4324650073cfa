// A baked FBX against the same file in three.js's own FBX reader.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Box3, Mesh, TextureLoader, Texture, Vector3 } from 'three';
import type { Group, Object3D } from 'three';
import { FBXLoader } from 'three/examples/jsm/loaders/FBXLoader.js';
import { pivotedFbx } from './pivots.js';
import { loadGlb, nodesByName, player, readArrayBuffer } from './replay.js';
import { bake, writeTemporary } from './tool.js';
import { validationErrors } from './validate.js';

const MODELS = '/usr/share/assimp/models/FBX';

// The reader expects a browser, for pictures and cameras.
TextureLoader.prototype.load = () => new Texture();
Object.assign(globalThis, { window: { innerWidth: 1, innerHeight: 1 } });

function loadFbx(path: string): Group {
  const root = new FBXLoader().parse(readArrayBuffer(path), '');
  const meters = Number(root.userData.unitScaleFactor ?? 1) / 100;
  root.scale.multiplyScalar(meters);
  root.updateMatrixWorld(true);
  return root;
}

/** Each node that the artist made, with its parent's name. */
function parents(root: Object3D, nameOf: (node: Object3D) => unknown): Map<unknown, unknown> {
  const found = new Map<unknown, unknown>();
  root.traverse((node) => {
    if (nameOf(node) && !found.has(nameOf(node)))
      found.set(nameOf(node), node.parent ? nameOf(node.parent) : undefined);
  });
  return found;
}

function skinnedVertices(root: Object3D): Vector3[] {
  const vertices: Vector3[] = [];
  root.traverse((node) => {
    if (!(node instanceof Mesh)) return;
    const mesh = node as Mesh;
    for (let i = 0; i < mesh.geometry.getAttribute('position').count; ++i)
      vertices.push(mesh.localToWorld(mesh.getVertexPosition(i, new Vector3())));
  });
  return vertices;
}

/** The farthest that a vertex of ours lies from all of theirs, in shares of the model's size. */
function meshGap(ours: Object3D, theirs: Object3D): number {
  const reference = skinnedVertices(theirs);
  const vertices = skinnedVertices(ours);
  const size = new Box3().setFromPoints(reference).getSize(new Vector3()).length();
  const ourSize = new Box3().setFromPoints(vertices).getSize(new Vector3()).length();
  const some = vertices.filter((_, i) => i % Math.ceil(vertices.length / 200) === 0);
  const gaps = some.map((vertex) =>
    reference.reduce((least, other) => Math.min(least, vertex.distanceTo(other)), Infinity),
  );
  return Math.max(Math.abs(size - ourSize), ...gaps) / size;
}

for (const [file, chain] of [
  ['huesitos.fbx', 'Bone.002'],
  ['animation_with_skeleton.fbx', 'Bone.002'],
] as const)
  void test(`${file} keeps its names, hierarchy, size and bind pose`, async (context) => {
    const baked = bake([`${MODELS}/${file}`, '--chain', chain]);
    assert.deepEqual(await validationErrors(baked), []);
    const gltf = await loadGlb(baked);
    const fbx = loadFbx(`${MODELS}/${file}`);
    gltf.scene.updateMatrixWorld(true);
    assert.deepEqual(
      parents(gltf.scene, (node) => node.userData.name),
      parents(fbx, (node) => node.userData.originalName),
    );
    const atRest = meshGap(gltf.scene, fbx);

    const [ourClip] = gltf.animations;
    const theirClip = fbx.animations.find((clip) => clip.name === ourClip?.name);
    assert.ok(ourClip && theirClip);
    player(gltf.scene, ourClip)(0.5);
    player(fbx, theirClip)(0.5);
    const posed = meshGap(gltf.scene, fbx);
    context.diagnostic(
      `vertices differ by ${atRest.toExponential(1)} of its size at rest, and ${posed.toExponential(1)} posed`,
    );
    assert.ok(atRest < 1e-4 && posed < 1e-3);
  });

void test('pre-rotations and pivots are folded into their joints', async () => {
  const path = writeTemporary('pivots.fbx', pivotedFbx('rest'));
  const gltf = await loadGlb(bake([path, '--chain', 'joint3']));
  const nodes = await nodesByName(gltf);
  assert.deepEqual([...nodes.keys()], ['joint1', 'joint2', 'joint3', 'joint4']);
  const expectPose = (fbx: Group) => {
    for (const [name, node] of nodes) {
      const theirs = fbx.getObjectByName(name)?.getWorldPosition(new Vector3());
      const gap = theirs?.distanceTo(node.getWorldPosition(new Vector3())) ?? Infinity;
      assert.ok(gap < 1e-5, `${name} is ${gap} m off`);
    }
  };
  expectPose(loadFbx(path));

  // three.js does not animate pivots, so it is given the clip's end as a rest pose.
  assert.ok(gltf.animations[0]);
  player(gltf.scene, gltf.animations[0])(1);
  expectPose(loadFbx(writeTemporary('posed.fbx', pivotedFbx('end'))));
});
