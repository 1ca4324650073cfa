// The runtime's table of settings, from which an editor can build its panels.
import { Module } from './module.js';

/** In the order of yure_field_owner, yure_field_type and yure_unit. */
const OWNERS = ['', 'tuning', 'rig', 'chain', 'joint', 'collider', 'link'] as const;
// prettier-ignore
const TYPES =
  ['number', 'vector', 'boolean', 'choice', 'integer', 'boolean', 'quaternion', 'bone'] as const;
// prettier-ignore
const UNITS =
  ['', 'length', 'speed', 'acceleration', 'seconds', 'degrees', 'turn speed', 'hertz'] as const;

export interface Setting {
  /** As in a rig file. A dot puts it in an object. */
  key: string;
  type: (typeof TYPES)[number];
  unit: (typeof UNITS)[number];
  min: number;
  max: number;
  choices: string[];
  /** The default, as many numbers as the type has. Lengths are in metres. */
  initial: number[];
  help: string;
  /** @internal Into its struct, in words of four bytes. */
  offset: number;
}

/** A chain in a rig file has the settings of both "chain" and "tuning". */
export function listSettings(owner: Exclude<(typeof OWNERS)[number], ''>): Setting[] {
  const module = Module.shared();
  const settings: Setting[] = [];
  module.callbacks.field = (key, type, unit, min, max, choiceList, initial, help, offset) => {
    const { ints, doubles } = module.memory;
    const choices: string[] = [];
    for (let at = choiceList / 4; choiceList !== 0 && ints[at] !== 0; at++)
      choices.push(module.text(ints[at]));
    const count = TYPES[type] === 'quaternion' ? 4 : TYPES[type] === 'vector' ? 3 : 1;
    settings.push({
      key: module.text(key),
      type: TYPES[type],
      unit: UNITS[unit],
      min,
      max,
      choices,
      initial: [...doubles.subarray(initial / 8, initial / 8 + count)],
      help: module.text(help),
      offset: offset / 4,
    });
  };
  module.exports.list_fields(OWNERS.indexOf(owner));
  module.callbacks.field = undefined;
  return settings;
}
