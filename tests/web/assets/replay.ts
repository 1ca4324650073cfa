// Loads and plays glTF with three.js, which shares no code with Yure.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import type { VRMSpringBoneJoint } from '@pixiv/three-vrm-springbone';
import { AnimationMixer, Group, LoopOnce, Texture } from 'three';
import type { AnimationClip, Object3D } from 'three';
import { MeshoptDecoder } from 'three/examples/jsm/libs/meshopt_decoder.module.js';
import type { DRACOLoader } from 'three/examples/jsm/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import type { GLTF, GLTFLoaderPlugin, GLTFParser } from 'three/examples/jsm/loaders/GLTFLoader.js';

export type PluginFactory = (parser: GLTFParser) => GLTFLoaderPlugin;

export function readArrayBuffer(path: string): ArrayBuffer {
  return new Uint8Array(readFileSync(path)).buffer;
}

/** Node.js can decode neither images nor Draco, and bones need neither. */
function withoutPictures(parser: GLTFParser): GLTFLoaderPlugin {
  const { extensionsUsed } = parser.json as { extensionsUsed?: string[] };
  const usesDraco = extensionsUsed?.includes('KHR_draco_mesh_compression');
  return {
    name: 'without pictures',
    loadTexture: () => Promise.resolve(new Texture()),
    loadMesh: () => (usesDraco ? Promise.resolve(new Group()) : null),
  };
}

export function loadGlb(path: string, ...plugins: PluginFactory[]): Promise<GLTF> {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  loader.setDRACOLoader({ preload: () => undefined } as unknown as DRACOLoader);
  for (const plugin of [withoutPictures, ...plugins]) loader.register(plugin);
  return loader.parseAsync(readArrayBuffer(path), '');
}

/** By the name in the file, which three.js changes. */
export async function nodesByName(gltf: GLTF): Promise<Map<string, Object3D>> {
  const nodes = (await gltf.parser.getDependencies('node')) as Object3D[];
  return new Map(nodes.map((node, i) => [String(node.userData.name ?? `node_${i}`), node]));
}

export function lastClip(gltf: GLTF): AnimationClip {
  const clip = gltf.animations.at(-1);
  assert.ok(clip, 'the bake has an animation');
  return clip;
}

/** Returns a function that poses the scene as the clip has it at a time. */
export function player(root: Object3D, clip: AnimationClip): (time: number) => void {
  const mixer = new AnimationMixer(root);
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1);
  action.clampWhenFinished = true;
  return (time) => {
    action.reset().play();
    mixer.setTime(time);
    root.updateMatrixWorld(true);
  };
}

/**
 * three-vrm measures a bone from where its head is now to where its child was a frame ago, so a
 * moving bone's length wavers. The specification's is constant.
 */
export function useTrueLength(joint: VRMSpringBoneJoint): void {
  const update = joint.update.bind(joint);
  joint.update = (delta) => {
    joint.child?.updateMatrix();
    joint.child?.updateWorldMatrix(false, false);
    update(delta);
  };
}
