// Motions from other files, fitted to a model.
import { AnimationClip, Group, PropertyBinding } from 'three';
import type { KeyframeTrack, Object3D } from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import type { Gltf, Source } from '../files/gltf.js';
import type { Model } from '../files/model.js';
import { findRoles } from './humanoid.js';
import { retarget } from './retarget.js';

export interface Motion {
  name: string;
  root: Object3D;
  clips: AnimationClip[];
  gltf?: Gltf;
}

function decode(bytes: ArrayBuffer): string {
  const [first] = new Uint8Array(bytes);
  const encoding = first === 0xff ? 'utf-16le' : first === 0xfe ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}

/** The loader trusts the header: it reads past the end, and fills in what is missing with NaN. */
function checkFrames(text: string): void {
  const header = /^\s*HIERARCHY\s[^]*?\nMOTION\s+Frames:\s*(\d+)\s+Frame Time:[ \t]*(\S+)/.exec(
    text,
  );
  if (!header) throw new Error('it lacks the HIERARCHY and MOTION of a BVH file');
  if (!(Number(header[2]) > 0)) throw new Error(`its frame time, ${header[2]}, is no duration`);
  const counts = [...header[0].matchAll(/CHANNELS\s+(\d+)/g)];
  const channels = counts.reduce((sum, [, count]) => sum + Number(count), 0);
  const rows = text
    .slice(header[0].length)
    .trim()
    .split(/\s*\n\s*/);
  if (Number(header[1]) < 1 || rows.length < Number(header[1]))
    throw new Error(`it promises ${header[1]} frames, and has ${rows.length}`);
  rows.slice(0, Number(header[1])).forEach((row, frame) => {
    const values = row.split(/\s+/).map(Number);
    if (values.length !== channels || !values.every(Number.isFinite))
      throw new Error(`frame ${frame + 1} is not a row of ${channels} numbers`);
  });
}

export function readBvh({ name, bytes }: Source): Motion {
  const lines = decode(bytes).split(/[\r\n]+/);
  const text = lines.map((line) => line.trim().replace(/(\d),(\d)/g, '$1.$2')).join('\n');
  try {
    checkFrames(text);
    const { skeleton, clip } = new BVHLoader().parse(text);
    // Captures often begin with an added T pose, which would jolt the chains.
    for (const track of clip.tracks)
      if (track.times.length > 2) track.shift(-track.times[1]).trim(0, Infinity);
    return { name, root: new Group().add(skeleton.bones[0]), clips: [clip.resetDuration()] };
  } catch (error) {
    const cause =
      error instanceof TypeError ? 'its hierarchy is damaged' : (error as Error).message;
    throw new Error(`${name}: ${cause}; export it again`);
  }
}

/** The clip's tracks for the bones of the same names, and the share of its bones that have one. */
function matchByName(clip: AnimationClip, motion: Motion, model: Model): [KeyframeTrack[], number] {
  const ofBones = clip.tracks.filter(({ name }) => /\.(position|quaternion|scale)$/.test(name));
  const tracks = ofBones.flatMap((track) => {
    const dot = track.name.lastIndexOf('.');
    const from = PropertyBinding.findNode(motion.root, track.name.slice(0, dot)) as Object3D | null;
    const to = from && model.find(String(from.userData.name ?? from.name));
    return to ? [Object.assign(track.clone(), { name: to.uuid + track.name.slice(dot) })] : [];
  });
  return [tracks, tracks.length / Math.max(ofBones.length, 1)];
}

function fitClip(clip: AnimationClip, motion: Motion, model: Model): AnimationClip {
  const [tracks, share] = matchByName(clip, motion, model);
  const roles = findRoles(motion.root, motion.gltf);
  // These two formats have rest poses of their own, even where their names are the model's.
  const isSameSkeleton = share === 1 && !/\.(bvh|vrma)$/i.test(motion.name);
  if (roles && model.roles && !isSameSkeleton) {
    model.returnToRest();
    return retarget(clip, { root: motion.root, roles }, { root: model.scene, roles: model.roles });
  }
  if (share > 0.5) return new AnimationClip(clip.name, clip.duration, tracks);
  throw new Error(
    "its bones are not the model's, and the two are not both human; use a motion made for it",
  );
}

/** It poses the model while it works. */
export function fitMotion(motion: Motion, model: Model): AnimationClip[] {
  if (motion.clips.length === 0) throw new Error('it has no animation; export it with one');
  return motion.clips.map((clip) => {
    const name = motion.clips.length > 1 ? `${motion.name}: ${clip.name}` : motion.name;
    return Object.assign(fitClip(clip, motion, model), { name });
  });
}
