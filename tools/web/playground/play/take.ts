// All that decides the motion. A change makes a new one, so long jobs can keep to theirs.
import type { AnimationClip } from 'three';
import type { Settings, Sway, Yure } from 'yure';
import type { Model } from '../files/model.js';
import type { Wind } from './wind.js';

export interface Take {
  readonly yure: Yure;
  readonly model: Model;
  readonly clip: AnimationClip;
  readonly rigText: string;
  readonly settings: Readonly<Settings>;
  readonly wind: Readonly<Wind>;
}

/** The tool's default, so that `yure simulate` and `yure bake` give what one view shows. */
export const USUAL_FPS = 60;

/** Times that are this close are the same frame, whatever rounding has done. */
export const INSTANT = 1e-6;

export const silently = { onWarning: (): void => undefined };

/** One metre, in the scene's units. */
export function meterOf(model: Model, sway: Sway): number {
  return sway.unitsPerMeter * model.restScale(sway.component);
}

/** A clip's end belongs to the lap that it ends. */
export function lapAt({ duration }: AnimationClip, time: number): number {
  return duration > 0 ? Math.floor(Math.max(time - INSTANT, 0) / duration) : 0;
}

export function endsAsItBegins({ tracks }: AnimationClip): boolean {
  return tracks.every(({ values, times }) => {
    const width = values.length / times.length;
    const [first, last] = [values.slice(0, width), values.slice(-width)];
    const gap = (sign: number): number =>
      Math.hypot(...first.map((part, i) => part - sign * last[i]));
    return Math.min(gap(1), width === 4 ? gap(-1) : Infinity) <= 1e-3 * (1 + Math.hypot(...first));
  });
}
