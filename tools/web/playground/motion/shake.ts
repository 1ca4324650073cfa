import {
  AnimationClip,
  Euler,
  Quaternion,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
} from 'three';
import type { Model } from '../files/model.js';

const SECONDS = 4;
const KEYS = 120 * SECONDS;

/** A loop for any model. It moves the whole character as a game would, so world damping shows. */
export function shakeClip({ scene, size }: Model): AnimationClip {
  const times = Array.from({ length: KEYS + 1 }, (_, key) => (SECONDS * key) / KEYS);
  const phases = times.map((time) => (2 * Math.PI * time) / SECONDS);
  const { sin, cos } = Math;
  const positions = phases.flatMap((u) =>
    [0.25 * sin(2 * u), 0.03 * (1 - cos(6 * u)), 0.15 * sin(3 * u)].map((part) => part * size),
  );
  const rotations = phases.flatMap((u) =>
    new Quaternion().setFromEuler(new Euler(0, 0.9 * sin(3 * u), 0.08 * sin(2 * u))).toArray(),
  );
  return new AnimationClip('Shake', SECONDS, [
    new VectorKeyframeTrack(`${scene.uuid}.position`, times, positions),
    new QuaternionKeyframeTrack(`${scene.uuid}.quaternion`, times, rotations),
  ]);
}
