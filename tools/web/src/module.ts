// The WebAssembly module: its functions, its memory, and its calls back into JavaScript.
// eslint-disable-next-line @typescript-eslint/triple-slash-reference
/// <reference path="./wasm.d.ts" />
import base64 from 'yure.wasm';
import { YureError } from './error.js';

export type Address = number;

/** 1 or 0. After a 0, `error_message` says why. */
type Success = number;

/** As in model_channel. */
type Channel = [
  node: number,
  path: number,
  keys: number,
  count: number,
  times: Address,
  values: Address,
];

/** What tools/web/wasm exports. */
export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  allocate(size: number): Address;
  release(memory: Address, size: number): void;
  bytes_in_use(): number;
  error_message(): Address;
  version(): Address;

  plain_json(name: Address, file: Address, fileSize: number): Success;
  list_fields(owner: number): void;

  rig_create(name: Address, text: Address, scale: number, count: number, arrays: Address): Address;
  spell_as_bones(text: Address, count: number, names: Address): Success;
  rig_destroy(rig: Address): void;
  rig_units_per_meter(rig: Address): number;
  rig_length_factor(rig: Address): number;
  rig_used_bone(rig: Address, written: boolean, index: number): number;
  rig_describe(rig: Address): void;

  create(rig: Address): Address;
  destroy(sway: Address): void;
  pose(sway: Address): Address;
  out_pose(sway: Address): Address;

  outside_input(): Address;
  outside_add_shape(count: number): number;
  outside_add_chain(index: number, chain: number): void;
  outside_add_character(count: number, other: Address): number;
  frame_input(): Address;
  evaluate(sway: Address): Success;
  counters(sway: Address): Address;

  reset(sway: Address): void;
  warm_up(sway: Address, steps: number): Success;
  take_motion(sway: Address, from: Address): Success;
  set_alpha(sway: Address, alpha: number): Success;
  set_time_scale(sway: Address, scale: number): Success;
  set_seed(sway: Address, seed: number): void;
  apply_preset(sway: Address, name: Address): Success;
  add_impulse(sway: Address, x: number, y: number, z: number): Success;
  add_gust(sway: Address, ...xyzRiseHoldDecay: number[]): Success;
  set_curve(sway: Address, chain: number, setting: number, keys: Address, count: number): Success;
  get_tuning(sway: Address, chain: number): Address;
  set_tuning(sway: Address, chain: number): Success;
  set_collider(sway: Address, index: number, hasInput: boolean): Success;
  enable_collider(sway: Address, index: number, enabled: boolean): Success;
  pin(sway: Address, particle: number, x: number, y: number, z: number): Success;
  unpin(sway: Address, particle: number): void;
  snapshot_size(sway: Address): number;
  save(sway: Address, bytes: Address, size: number): Success;
  restore(sway: Address, bytes: Address, size: number): Success;

  figure_create(name: Address): Address;
  figure_destroy(figure: Address): void;
  figure_build(
    figure: Address,
    count: number,
    names: Address,
    rows: Address,
    sequence: Address,
  ): Success;
  figure_set_role(figure: Address, name: Address, oldThumbs: boolean, node: number): void;
  figure_measure(figure: Address): Address;
  figure_node_name(figure: Address, node: number): Address;
  figure_role_node(figure: Address, role: number): number;
  role_name(role: number): Address;
  figure_unused_name(figure: Address, wanted: Address, count: number, taken: Address): Address;
  figure_name_clip(figure: Address, index: number, wanted: Address): Address;
  figure_start_rig(figure: Address, roots: Address, count: number, unit: number): Address;
  figure_ring(figure: Address, strands: Address, count: number): Address;
  figure_keep_clip(figure: Address): Success;
  figure_fit(figure: Address, meshes: Address, count: number): Address;
  figure_vrm_rig(figure: Address, ...springsJointsAndColliders: number[]): Address;
  figure_add_channel(figure: Address, ...channel: Channel): Success;
  figure_read_bvh(figure: Address, file: Address, size: number): Success;
  figure_retarget(figure: Address, source: Address, clipName: Address): Success;

  cuts_create(figure: Address, ...meshesChainsAndMetre: number[]): Address;
  cuts_destroy(gauge: Address): void;
  cuts_watch(gauge: Address, chain: number): number;
  cuts_find(gauge: Address, pose: Address): void;
}

/** What the module calls. Whoever calls an export first sets the callbacks that it will need. */
export interface Callbacks {
  take_json?: (text: Address, length: number) => void;
  warn?: (user: Address, message: Address) => void;
  chain?: (name: Address, model: number) => void;
  collider?: (name: Address, bone: number) => void;
  particle?: (...kindBoneChainParentLengthOffset: number[]) => void;
  channel?: (...channel: Channel) => void;
  cut?: (...xyzDepthChainNode: number[]) => void;
  draw_line?: (user: Address, kind: number, from: Address, to: Address) => void;
  field?: (...members: number[]) => void;
}

/** Indices among the doubles at `frame_input`. */
export const enum Input {
  Component = 0,
  Ground = 16,
  Wind = 32,
  DeltaTime = 35,
  MaxSubsteps,
  FixedSubstepping,
  Hold,
  Teleport,
  Cut,
  Draw,
  Lod,
  Colliders,
  HasGround,
}

/** Indices among the doubles at `counters`. */
export const enum Counter {
  Steps,
  DiscardedTime,
  Teleported,
  Particles,
  RestingParticles,
  Contacts,
  TotalSteps,
  TotalDiscardedTime,
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

function importsFor(callbacks: Callbacks): WebAssembly.Imports {
  const host: Required<Callbacks> = {
    take_json: (text, length) => callbacks.take_json?.(text, length),
    warn: (user, message) => callbacks.warn?.(user, message),
    chain: (name, model) => callbacks.chain?.(name, model),
    collider: (name, bone) => callbacks.collider?.(name, bone),
    particle: (...particle) => callbacks.particle?.(...particle),
    channel: (...channel) => callbacks.channel?.(...channel),
    cut: (...cut) => callbacks.cut?.(...cut),
    draw_line: (user, kind, from, to) => callbacks.draw_line?.(user, kind, from, to),
    field: (...field) => callbacks.field?.(...field),
  };
  // snprintf links these in. Nothing opens a file, so they answer "bad descriptor".
  const noFile = (): number => 8;
  return { host, wasi_snapshot_preview1: { fd_close: noFile, fd_seek: noFile, fd_write: noFile } };
}

function readCode(): Uint8Array<ArrayBuffer> {
  const code = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  if (WebAssembly.validate(code)) return code;
  throw new YureError('Yure needs WebAssembly with SIMD; update this browser or runtime');
}

let first: Module | undefined;

export class Module {
  private views = {
    bytes: new Uint8Array(0),
    ints: new Int32Array(0),
    floats: new Float32Array(0),
    doubles: new Float64Array(0),
  };

  readonly exports: Exports;

  private constructor(
    instance: WebAssembly.Instance,
    readonly callbacks: Callbacks,
  ) {
    this.exports = instance.exports as unknown as Exports;
    this.exports._initialize();
  }

  static async load(): Promise<Module> {
    const callbacks: Callbacks = {};
    const { instance } = await WebAssembly.instantiate(readCode(), importsFor(callbacks));
    const module = new Module(instance, callbacks);
    first ??= module;
    return module;
  }

  /** For tasks that leave nothing in the module, and that need not wait for `loadYure`. */
  static shared(): Module {
    if (first) return first;
    const callbacks: Callbacks = {};
    const compiled = new WebAssembly.Module(readCode());
    return (first = new Module(
      new WebAssembly.Instance(compiled, importsFor(callbacks)),
      callbacks,
    ));
  }

  /** Ask again after any call that allocates: when memory grows, its old views become empty. */
  get memory(): typeof this.views {
    if (this.views.bytes.length === 0) {
      const { buffer } = this.exports.memory;
      this.views = {
        bytes: new Uint8Array(buffer),
        ints: new Int32Array(buffer),
        floats: new Float32Array(buffer),
        doubles: new Float64Array(buffer),
      };
    }
    return this.views;
  }

  /** Passes on a result or an address, and throws the module's error if it is 0. */
  check(result: number): number {
    if (result === 0) throw new YureError(this.text(this.exports.error_message()));
    return result;
  }

  /** The same for a count, which is -1 after an error. */
  checkCount(count: number): number {
    return this.check(count + 1) - 1;
  }

  text(address: Address, length?: number): string {
    const { bytes } = this.memory;
    const end = length === undefined ? bytes.indexOf(0, address) : address + length;
    return decoder.decode(bytes.subarray(address, end));
  }

  /** Passes on a task's warnings once it has succeeded, when a listener may safely throw. */
  hear<T>(onWarning: ((message: string) => void) | undefined, task: () => T): T {
    const warnings: string[] = [];
    this.callbacks.warn = (_user, message) => warnings.push(this.text(message));
    let result: T;
    try {
      result = task();
    } finally {
      this.callbacks.warn = undefined;
    }
    for (const warning of warnings) (onWarning ?? console.warn)(warning);
    return result;
  }

  /** Copies values into the module for the length of a call. Undefined becomes NULL. */
  lend<T>(values: (string | ArrayBufferView | undefined)[], use: (...at: Address[]) => T): T {
    const loans: [Address, number][] = [];
    try {
      for (const value of values) loans.push(value === undefined ? [0, 0] : this.copyIn(value));
      return use(...loans.map(([address]) => address));
    } finally {
      for (const [address, size] of loans) this.exports.release(address, size);
    }
  }

  private copyIn(value: string | ArrayBufferView): [Address, number] {
    const view = typeof value === 'string' ? encoder.encode(`${value}\0`) : value;
    const size = Math.max(view.byteLength, 1);
    const address = this.check(this.exports.allocate(size));
    this.memory.bytes.set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength), address);
    return [address, size];
  }
}
