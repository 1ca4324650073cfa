// How far apart two lanes' chains are, at the instants when both have a frame.
import { Vector3 } from 'three';
import type { Lane } from './lane.js';

/** The reading is the widest gap in this many seconds. */
const WINDOW = 2;

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

function chainPositions({ sway, model }: Lane): Vector3[] {
  model.scene.updateMatrixWorld();
  return sway.chains.flatMap(({ bones }) =>
    bones.map((bone) => new Vector3().setFromMatrixPosition(bone.matrixWorld)),
  );
}

export class GapMeter {
  private readonly waiting = new Map<number, Vector3[]>();
  private gaps: { time: number; distance: number }[] = [];

  /** In world units. */
  get widest(): number {
    return Math.max(0, ...this.gaps.map(({ distance }) => distance));
  }

  /** Starts afresh, for the lanes' present rates. */
  watch(lanes: readonly Lane[]): void {
    this.waiting.clear();
    this.gaps = [];
    const shared = lanes.map(({ fps }) => fps).reduce(greatestCommonDivisor);
    for (const lane of lanes)
      lane.onFrame = lanes.length > 1 ? () => this.note(lane, lane.time * shared) : undefined;
  }

  private note(lane: Lane, beat: number): void {
    if (Math.abs(beat - Math.round(beat)) > 1e-6) return;
    const own = chainPositions(lane);
    const other = this.waiting.get(Math.round(beat));
    if (!other) {
      this.waiting.set(Math.round(beat), own);
      return;
    }
    this.waiting.delete(Math.round(beat));
    const distance = own.reduce((most, at, i) => Math.max(most, at.distanceTo(other[i] ?? at)), 0);
    this.gaps = this.gaps.filter(({ time }) => time > lane.time - WINDOW);
    this.gaps.push({ time: lane.time, distance });
  }
}
