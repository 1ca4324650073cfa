// A chain's tuning and curves, between objects and the module's structs.
import { YureError } from './error.js';
import type { Address, Module } from './module.js';
import { CURVED_SETTINGS } from './rig-file.js';
import type { Curve, CurvedSetting, FullCurveKey, Tuning } from './rig-file.js';
import { listSettings } from './settings.js';
import type { Setting } from './settings.js';

const INTERPOLATIONS = ['linear', 'constant', 'cubic'];
const WORDS_PER_KEY = 5;

export function indexAmong(what: string, names: readonly string[], value: unknown): number {
  const index = names.indexOf(value as string);
  if (index >= 0) return index;
  throw new YureError(`${what}: there is no "${String(value)}"; use one of: ${names.join(', ')}`);
}

/** The shortest decimal that names this float, so that 0.1 comes back as 0.1. */
function tidy(float: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const decimal = Number(float.toPrecision(digits));
    if (Math.fround(decimal) === float) return decimal;
  }
  return float;
}

export class Tuner {
  private readonly fields = new Map(listSettings('tuning').map((field) => [field.key, field]));

  constructor(private readonly module: Module) {}

  get(sway: Address, chain: number): Tuning {
    const tuning = this.module.check(this.module.exports.get_tuning(sway, chain)) / 4;
    const entries = [...this.fields].map(([key, field]) => [key, this.read(field, tuning)]);
    return Object.fromEntries(entries) as Tuning;
  }

  set(sway: Address, chain: number, changes: Partial<Tuning>): void {
    const tuning = this.module.check(this.module.exports.get_tuning(sway, chain)) / 4;
    for (const [key, value] of Object.entries(changes)) {
      const field = this.fields.get(key);
      if (!field) indexAmong('tuning', [...this.fields.keys()], key);
      else if (value !== undefined) this.write(key, field, tuning, value);
    }
    this.module.check(this.module.exports.set_tuning(sway, chain));
  }

  setCurve(sway: Address, chain: number, setting: CurvedSetting, curve: Curve): void {
    const index = indexAmong('setting', CURVED_SETTINGS, setting);
    const floats = new Float32Array(curve.length * WORDS_PER_KEY);
    const ints = new Int32Array(floats.buffer);
    curve.forEach((given, i) => {
      const key: FullCurveKey = Array.isArray(given) ? { at: given[0], value: given[1] } : given;
      const at = i * WORDS_PER_KEY;
      floats.set([key.at, key.value, 0, key.arrive ?? 0, key.leave ?? 0], at);
      ints[at + 2] = indexAmong('interpolation', INTERPOLATIONS, key.interpolation ?? 'linear');
    });
    const { module } = this;
    module.lend([floats], (keys) =>
      module.check(module.exports.set_curve(sway, chain, index, keys, curve.length)),
    );
  }

  private read({ type, offset, choices }: Setting, tuning: number): unknown {
    const { floats, ints } = this.module.memory;
    const at = tuning + offset;
    if (type === 'number') return tidy(floats[at]);
    if (type === 'vector') return Array.from(floats.subarray(at, at + 3), tidy);
    return type === 'boolean' ? ints[at] !== 0 : choices[ints[at]];
  }

  private write(key: string, field: Setting, tuning: number, value: unknown): void {
    const { floats, ints } = this.module.memory;
    const at = tuning + field.offset;
    if (field.type === 'choice') ints[at] = indexAmong(key, field.choices, value);
    else if (field.type === 'boolean') ints[at] = value ? 1 : 0;
    else if (field.type === 'number') floats[at] = value as number;
    else if (Array.isArray(value) && value.length === 3) floats.set(value as number[], at);
    else throw new YureError(`${key}: this is a vector; give it as [x, y, z]`);
  }
}
