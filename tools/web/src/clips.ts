// Between three.js's tracks and the module's channels. Both lay their keys out as glTF does.
import {
  AnimationClip,
  InterpolateDiscrete,
  PropertyBinding,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
} from 'three';
import type { KeyframeTrack, Object3D } from 'three';
import type { BoneList } from './bones.js';
import type { Address, Module } from './module.js';

/** In the order of model_path. */
const PROPERTIES = ['position', 'quaternion', 'scale'];

/** model_interpolation. */
const enum Keys {
  Linear,
  Step,
  Cubic,
}

/** GLTFLoader gives a cubic track an interpolant that three.js does not export. */
export type CubicTrack = KeyframeTrack & { createInterpolant: object };

export function isCubic(track: KeyframeTrack): track is CubicTrack {
  return 'isInterpolantFactoryMethodGLTFCubicSpline' in (track as CubicTrack).createInterpolant;
}

function keysOf(track: KeyframeTrack): Keys {
  if (isCubic(track)) return Keys.Cubic;
  return track.getInterpolation() === InterpolateDiscrete ? Keys.Step : Keys.Linear;
}

/** Leaves out the tracks that move no bone, such as those of morph targets. */
export function addChannels(
  module: Module,
  figure: Address,
  { component, bones }: BoneList,
  clip: AnimationClip,
): void {
  const indices = new Map<unknown, number>(bones.map(({ object }, index) => [object, index]));
  for (const track of clip.tracks) {
    const target = PropertyBinding.parseTrackName(track.name);
    const name = target.objectName === 'bones' ? target.objectIndex : target.nodeName;
    const node = indices.get(PropertyBinding.findNode(component, name));
    const path = PROPERTIES.indexOf(target.propertyName);
    const [keys, count] = [keysOf(track), track.times.length];
    const isWhole = track.values.length === count * floatsInKey(path, keys);
    if (node === undefined || path < 0 || count === 0 || !isWhole) continue;
    module.lend([Float64Array.from(track.times), Float32Array.from(track.values)], (...at) =>
      module.check(
        module.exports.figure_add_channel(figure, node, path, keys, count, at[0], at[1]),
      ),
    );
  }
}

function floatsInKey(path: number, keys: Keys): number {
  return (PROPERTIES[path] === 'quaternion' ? 4 : 3) * (keys === Keys.Cubic ? 3 : 1);
}

export interface Fitting {
  clipName: string;
  objects: readonly Object3D[];
  /** One of the source's cubic tracks, if it has any. */
  cubic?: CubicTrack;
}

/** The source's clip, as tracks for the figure's objects. */
export function fitClip(
  module: Module,
  figure: Address,
  source: Address,
  { clipName, objects, cubic }: Fitting,
): AnimationClip {
  const tracks: KeyframeTrack[] = [];
  module.callbacks.channel = (node, path, keys: Keys, count, times, values) => {
    const { doubles, floats } = module.memory;
    const Track = PROPERTIES[path] === 'quaternion' ? QuaternionKeyframeTrack : VectorKeyframeTrack;
    const track = new Track(
      `${objects[node].uuid}.${PROPERTIES[path]}`,
      Float32Array.from(doubles.subarray(times / 8, times / 8 + count)),
      floats.slice(values / 4, values / 4 + count * floatsInKey(path, keys)),
      keys === Keys.Step ? InterpolateDiscrete : undefined,
    );
    if (keys === Keys.Cubic) Object.assign(track, { createInterpolant: cubic?.createInterpolant });
    tracks.push(track);
  };
  try {
    module.lend([clipName], (at) =>
      module.check(module.exports.figure_retarget(figure, source, at)),
    );
  } finally {
    module.callbacks.channel = undefined;
  }
  return new AnimationClip(clipName, -1, tracks);
}
