import { DELTAS, FRAMES } from './workloads.js';

export interface Contender {
  name: string;
  boneCount: number;
  pose: (frame: number) => void;
  springs: { update: (delta: number) => void };
}

const WARM_UP_MS = 400;
const MEASURE_MS = 500;
const POSING_MS = 50;

/** Few enough that some runs escape every interruption, and enough to dwarf the clock's cost. */
const BONE_FRAMES_IN_A_RUN = 2000;

/** Milliseconds that these frames take. */
function run({ pose, springs }: Contender, first: number, count: number): number {
  const start = performance.now();
  for (let frame = first; frame < first + count; frame++) {
    pose(frame);
    springs.update(DELTAS[frame]);
  }
  return performance.now() - start;
}

/**
 * Plays the loop again and again, in short runs, and adds up the fastest time of each. So every
 * frame of the loop counts, those with many contacts as well as those with few.
 */
function fastestLoop(contender: Contender, cpuMilliseconds: number): number {
  const length = Math.ceil(BONE_FRAMES_IN_A_RUN / contender.boneCount);
  const fastest = new Array<number>(Math.ceil(FRAMES / length)).fill(Infinity);
  const start = process.cpuUsage();
  do {
    fastest.forEach((time, index) => {
      const first = index * length;
      fastest[index] = Math.min(time, run(contender, first, Math.min(length, FRAMES - first)));
    });
  } while (process.cpuUsage(start).user < 1000 * cpuMilliseconds);
  return fastest.reduce((sum, time) => sum + time);
}

/** Of the springs alone, without the time that posing takes. */
export function nanosecondsPerBoneFrame(contender: Contender): number {
  fastestLoop(contender, WARM_UP_MS);
  const whole = fastestLoop(contender, MEASURE_MS);
  const posing = fastestLoop({ ...contender, springs: { update: () => undefined } }, POSING_MS);
  return (1e6 * (whole - posing)) / (FRAMES * contender.boneCount);
}
