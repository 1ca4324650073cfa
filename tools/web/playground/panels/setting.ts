// A control for any of the runtime's settings, from its type, its range and its help.
import { Euler, MathUtils, Quaternion } from 'three';
import type { Quaternion as Rotation, Reference, Setting, Vector } from 'yure';
import type { Child } from '../dom.js';
import type { Model } from '../files/model.js';
import { choice, number, slider, toggle, vector } from './controls.js';
import type { Range } from './controls.js';

/** What a setting's row has in place of the table's name and range. */
export interface Look extends Partial<Range> {
  label?: string;
  extra?: Child;
}

/** A range that is wider than this is no use as a slider. */
const WIDEST_SLIDER = 360;

export function angles(
  label: string,
  value: Rotation,
  set: (value: Rotation) => void,
): HTMLElement {
  const { x, y, z } = new Euler().setFromQuaternion(new Quaternion(...value).normalize());
  const degrees = [x, y, z].map((angle) => Number(MathUtils.radToDeg(angle).toFixed(2)));
  return vector(label, degrees as Vector, (typed) => {
    const euler = new Euler(...(typed.map(MathUtils.degToRad) as Vector));
    const parts = new Quaternion().setFromEuler(euler).toArray();
    set(parts.map((part) => Number(part.toFixed(6)) + 0) as Rotation);
  });
}

/** Undefined stands for none. */
export function boneChoice(
  label: string,
  model: Model,
  value: Reference | undefined,
  set: (name: string | undefined) => void,
  none = 'None',
): HTMLElement {
  const bone = model.find(value);
  return choice(
    label,
    bone ? model.nameOf(bone) : '',
    [['', none], ...model.byName.keys()],
    (name) => set(name || undefined),
  );
}

/** An undefined `value` is the default. */
export function settingControl(
  { key, type, unit, min, max, choices, initial, help }: Setting,
  model: Model,
  value: unknown,
  set: (value: unknown) => void,
  { label = key[0].toUpperCase() + key.slice(1).replace(/[_.]/g, ' '), extra, ...look }: Look,
): HTMLElement {
  const range = { min, max, unit: unit === 'degrees' ? '°' : undefined, ...look };
  if (type === 'integer') range.step = 1;
  const amount = (value ?? initial[0]) as number;
  const control = (): HTMLElement => {
    switch (type) {
      case 'boolean':
        return toggle(label, !!amount, set);
      case 'choice':
        return choice(label, (value as string | undefined) ?? choices[initial[0]], choices, set);
      case 'vector':
        return vector(label, (value ?? initial) as Vector, set);
      case 'quaternion':
        return angles(label, (value ?? initial) as Rotation, set);
      case 'bone':
        return boneChoice(label, model, value as Reference | undefined, set);
      default:
        return range.max - range.min <= WIDEST_SLIDER || look.max
          ? slider(label, amount, range, set, extra)
          : number(label, amount, set);
    }
  };
  return Object.assign(control(), { title: help });
}
