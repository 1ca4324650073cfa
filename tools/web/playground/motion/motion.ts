// Motions from other files, fitted to a model.
import { Group } from 'three';
import type { AnimationClip } from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { Figure } from 'yure';
import type { Source } from '../files/gltf.js';
import type { Model } from '../files/model.js';

export interface Motion {
  name: string;
  figure: Figure;
  clips: AnimationClip[];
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
    return {
      name,
      figure: new Figure(new Group().add(skeleton.bones[0])),
      clips: [clip.resetDuration()],
    };
  } catch (error) {
    const cause =
      error instanceof TypeError ? 'its hierarchy is damaged' : (error as Error).message;
    throw new Error(`${name}: ${cause}; export it again`);
  }
}

/** A clip that cannot be fitted is left out with a warning, unless none can. */
export function fitMotion(
  { name, figure, clips }: Motion,
  model: Model,
  onWarning: (message: string) => void,
): AnimationClip[] {
  if (clips.length === 0) throw new Error('it has no animation; export it with one');
  const failures: Error[] = [];
  const fitted = clips.flatMap((clip) => {
    try {
      const title = clips.length > 1 ? `${name}: ${clip.name}` : name;
      return Object.assign(model.figure.retarget(clip, figure, { name, onWarning }), {
        name: title,
      });
    } catch (error) {
      failures.push(error as Error);
      return [];
    }
  });
  if (fitted.length === 0) throw failures[0];
  for (const { message } of failures) onWarning(message);
  return fitted;
}
