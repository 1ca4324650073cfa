// What is written under a view.
import type { Drift } from '../play/drift.js';
import type { Lane } from '../play/lane.js';

function milliseconds(seconds: number): string {
  return `${Math.round(1000 * seconds)} ms`;
}

export function laneTitle({ fps, clock }: Lane, isComparing: boolean): string {
  return [isComparing && `${fps} fps`, clock.nextLength > 0 && 'hitch'].filter(Boolean).join(' · ');
}

/** Each figure is of one frame, under the present settings. */
export function laneDetail({ clock: { lastHitch, lastEven } }: Lane, drift?: Drift): string {
  const lines = [];
  if (drift) lines.push(`drift ${drift.percent.toFixed(2)}% (${drift.millimeters.toFixed(1)} mm)`);
  if (lastEven?.lost) lines.push(`${milliseconds(lastEven.lost)} dropped in each frame`);
  if (lastHitch) {
    const { length, steps, lost } = lastHitch;
    const taken = `${steps} ${steps === 1 ? 'step' : 'steps'}`;
    lines.push(`hitch of ${milliseconds(length)}: ${taken}, ${milliseconds(lost)} dropped`);
  }
  return lines.join('\n');
}
