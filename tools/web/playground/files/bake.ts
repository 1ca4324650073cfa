// The model with one more animation: the clip and its sway, as `yure bake` writes them.
import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Object3D } from 'three';
import { unusedName } from 'yure';
import { work } from '../play/job.js';
import type { Steps } from '../play/job.js';
import { playOnce } from '../play/lane.js';
import { INSTANT } from '../play/take.js';
import type { Take } from '../play/take.js';
import { setSpringsAside } from './baked-springs.js';
import { Glb } from './glb.js';
import type { Animation } from './glb.js';

const PATHS = ['translation', 'rotation', 'scale'];

/** A value that stays within this share of its rest value needs no keys. */
const ROUNDING = 1e-6;

/** About a gigabyte while it is recorded. */
const MOST_NODE_FRAMES = 20e6;

interface Recording {
  times: Float32Array<ArrayBuffer>;
  /** For each node, its keys by path. */
  keys: Map<Object3D, Float32Array<ArrayBuffer>[]>;
  swaying: Set<Object3D>;
}

/** The scene is no node of the file, so its motion goes to those at the top. */
function transformOf(node: Object3D, scene: Object3D): number[][] {
  let parts = [node.position, node.quaternion, node.scale] as const;
  if (node.parent === scene) {
    const matrix = new Matrix4().compose(scene.position, scene.quaternion, scene.scale);
    const turn = new Quaternion().multiplyQuaternions(scene.quaternion, node.quaternion);
    parts = [new Vector3().copy(node.position).applyMatrix4(matrix), turn, node.scale];
  }
  return [parts[0].toArray(), parts[1].clone().normalize().toArray(), parts[2].toArray()];
}

function* record(take: Take, fps: number): Steps<Recording> {
  const { model, clip } = take;
  const last = Math.max(Math.ceil(clip.duration * fps - 100 * INSTANT), 0);
  const nodes = [...model.gltf.nodes.values()];
  if (last * nodes.length > MOST_NODE_FRAMES)
    throw new Error('it is too long for a browser; use "yure bake"');
  const times = Float32Array.from({ length: last + 1 }, (_, i) => i / fps);
  times[last] = clip.duration;
  const emptyKeys = (): Float32Array<ArrayBuffer>[] =>
    [3, 4, 3].map((width) => new Float32Array(width * times.length));
  const keys = new Map(nodes.map((node) => [node, emptyKeys()]));
  const swaying = new Set<Object3D>();
  const settings = { ...take.settings, maxSubsteps: 16 };
  for (const { sway, clock } of playOnce({ ...take, settings }, fps, last)) {
    const { frames: frame } = clock;
    if (frame === 0)
      for (const { bones } of sway.chains) bones.forEach((bone) => swaying.add(bone));
    if (frame === last - 1) clock.nextLength = clip.duration - clock.time;
    for (const [node, lists] of keys)
      transformOf(node, model.scene).forEach((value, path) =>
        lists[path].set(value, frame * value.length),
      );
    yield;
  }
  return { times, keys, swaying };
}

/** Some players blend a turn the long way round, if its keys differ in sign. */
function alignSigns(keys: Float32Array): void {
  for (let at = 4; at < keys.length; at += 4) {
    const key = keys.subarray(at, at + 4);
    if (key.reduce((dot, part, i) => dot + part * keys[at - 4 + i], 0) < 0)
      key.forEach((part, i) => (key[i] = -part));
  }
}

function staysAt(keys: Float32Array, rest: number[]): boolean {
  const slack = ROUNDING * Math.hypot(...rest);
  return keys.every((part, i) => Math.abs(part - rest[i % rest.length]) <= slack);
}

/** The channels of one of the model's own clips that move no node, such as those of its face. */
function otherChannels(source: Animation | undefined): Animation {
  const kept = source?.channels.filter(({ target }) => !PATHS.includes(target.path)) ?? [];
  return {
    samplers: kept.map(({ sampler }) => source?.samplers[sampler] ?? {}),
    channels: kept.map((channel, sampler) => ({ ...channel, sampler })),
  };
}

export async function bake(take: Take, fps: number): Promise<Blob> {
  const { model, clip } = take;
  const { gltf } = model;
  const { times, keys, swaying } = (await work(record(take, fps))) as Recording;
  const glb = await Glb.of(gltf);
  const animations = (glb.json.animations ??= []);
  const { samplers, channels } = otherChannels(animations[gltf.animations.indexOf(clip)]);
  const input = glb.addFloats(times, 1, { min: [times[0]], max: [times.at(-1)] });
  model.returnToRest();
  for (const [index, node] of gltf.nodes) {
    const rest = transformOf(node, model.scene);
    keys.get(node)?.forEach((values, path) => {
      const isTurn = PATHS[path] === 'rotation';
      if (staysAt(values, rest[path]) && !(isTurn && swaying.has(node))) return;
      if (isTurn) alignSigns(values);
      const sampler = samplers.push({ input, output: glb.addFloats(values, isTurn ? 4 : 3) }) - 1;
      channels.push({ sampler, target: { node: index, path: PATHS[path] } });
      const entry = glb.json.nodes[index];
      if (entry.matrix) PATHS.forEach((key, i) => (entry[key] = rest[i])); // It cannot be animated.
      delete entry.matrix;
    });
  }
  const taken = animations.map(({ name = '' }) => name);
  animations.push({ name: unusedName(`${clip.name}_baked`, taken), samplers, channels });
  setSpringsAside(glb.json, gltf.nodes, swaying);
  return glb.finish();
}
