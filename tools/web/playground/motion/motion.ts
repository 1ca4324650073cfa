// Motions from other files, fitted to a model.
import type { AnimationClip } from 'three';
import type { Figure } from 'yure';
import type { Model } from '../files/model.js';
import { asPath } from '../play/command.js';

export interface Clip {
  animation: AnimationClip;
  /** Those that choose it in the tool. None for a clip that only the page has. */
  options?: string[];
}

export interface Motion {
  name: string;
  figure: Figure;
  clips: AnimationClip[];
}

/** A clip that cannot be fitted is left out with a warning, unless none can. */
export function fitMotion(
  { name, figure, clips }: Motion,
  model: Model,
  onWarning: (message: string) => void,
): Clip[] {
  if (clips.length === 0) throw new Error('it has no animation; export it with one');
  const failures: Error[] = [];
  const fitted = clips.flatMap((clip) => {
    try {
      const animation = model.figure.retarget(clip, figure, { name, onWarning });
      animation.name = clips.length > 1 ? `${name}: ${clip.name}` : name;
      const choice = clips.length > 1 ? ['--animation', clip.name] : [];
      return { animation, options: ['--motion', asPath(name), ...choice] };
    } catch (error) {
      failures.push(error as Error);
      return [];
    }
  });
  if (fitted.length === 0) throw failures[0];
  for (const { message } of failures) onWarning(message);
  return fitted;
}
