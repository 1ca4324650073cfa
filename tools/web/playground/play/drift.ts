// Drift over a whole clip, as `yure compare` measures it. A test holds the two together.
import { Vector3 } from 'three';
import type { RigFile } from 'yure';
import type { Steps } from './job.js';
import { playOnce } from './lane.js';
import { INSTANT, meterOf, USUAL_FPS } from './take.js';
import type { Take } from './take.js';

/** The farthest that any chain's end strays. */
export interface Drift {
  millimeters: number;
  /** Of that end's chain's length. Another end may give the most millimetres. */
  percent: number;
}

export interface Comparison {
  /** Each rate against the run whose frames are one step long: a row of `yure compare`. */
  sides: Drift[];
  /** The slower against the faster, as `yure compare --csv` has them. */
  apart: Drift;
}

/** In metres. */
interface Path {
  fps: number;
  /** For each frame, x, y and z of each end. */
  frames: Float64Array[];
  lengths: number[];
  /** The frames that the character jumped into. */
  jumps: number[];
}

/** About half a gigabyte. */
const MOST_POSITIONS = 20e6;

function* record(take: Take, fps: number, frameCount: number): Steps<Path> {
  const path: Path = { fps, frames: [], lengths: [], jumps: [] };
  const at = new Vector3();
  for (const { sway } of playOnce(take, fps, frameCount)) {
    const ends = sway.chains.flatMap((chain) => chain.ends);
    if (frameCount * ends.length > MOST_POSITIONS)
      throw new Error('This clip has too many steps to measure here; use "yure compare".');
    const meter = meterOf(take.model, sway);
    const frame = new Float64Array(3 * ends.length);
    ends.forEach(({ bone, offset, length }, i) => {
      bone
        .localToWorld(at.copy(offset))
        .divideScalar(meter)
        .toArray(frame, 3 * i);
      path.lengths[i] = length / sway.unitsPerMeter;
    });
    if (sway.counters.teleported) path.jumps.push(path.frames.length);
    path.frames.push(frame);
    yield;
  }
  return path;
}

/** The reference runs straight between its frames, and says nothing true across a jump. */
function driftOf({ fps, frames, lengths }: Path, reference: Path): Drift {
  const drift = { millimeters: 0, percent: 0 };
  const [wanted, other] = [new Vector3(), new Vector3()];
  const last = reference.frames.length - 1;
  frames.forEach((frame, index) => {
    const place = (index * reference.fps) / fps;
    if (place > last + INSTANT) return;
    if (reference.jumps.some((jump) => Math.abs(place - jump + 0.5) <= 0.5 + INSTANT)) return;
    const before = Math.min(Math.floor(place), last);
    const [from, to] = [before, Math.min(before + 1, last)].map((i) => reference.frames[i]);
    lengths.forEach((length, end) => {
      wanted.fromArray(from, 3 * end).lerp(other.fromArray(to, 3 * end), place - before);
      const distance = wanted.distanceTo(other.fromArray(frame, 3 * end));
      drift.millimeters = Math.max(drift.millimeters, 1000 * distance);
      if (length > 0) drift.percent = Math.max(drift.percent, (100 * distance) / length);
    });
  });
  return drift;
}

export function* compareRates(take: Take, rates: readonly number[]): Steps<Comparison> {
  const { duration } = take.clip;
  const rig = JSON.parse(take.rigText) as RigFile;
  const stepRate = (rig.target_framerate ?? USUAL_FPS) * (rig.time_scale ?? 1) || USUAL_FPS;
  const fixed = { ...take, settings: { ...take.settings, fixedSubstepping: true } };
  const reference = yield* record(fixed, stepRate, Math.ceil(duration * stepRate - INSTANT));
  const paths: Path[] = [];
  for (const fps of rates) paths.push(yield* record(take, fps, Math.round(duration * fps)));
  const [slower, faster] = [...paths].sort((a, b) => a.fps - b.fps);
  return { sides: paths.map((path) => driftOf(path, reference)), apart: driftOf(slower, faster) };
}
