// One swaying character.
import { Vector3 } from 'three';
import type { Object3D, Vector3Like } from 'three';
import type { BoneList } from './bones.js';
import { bodyUnder, namedComponent, scaleOf } from './component.js';
import { YureError } from './error.js';
import { Instance } from './instance.js';
import { Counter, Input } from './module.js';
import type { Address, Module } from './module.js';
import { addOutside, reshape } from './outside.js';
import { capturePose } from './pose.js';
import { readRig } from './rig.js';
import type { RigText } from './rig.js';
import type { Curve, CurvedSetting, Reference, RigFile, RigSource, Tuning } from './rig-file.js';
import type { Tuner } from './tuning.js';
import { LINE_KINDS } from './types.js';
import type {
  Chain,
  Counters,
  LineDrawer,
  OutsideCollider,
  RigOptions,
  Settings,
  Shape,
} from './types.js';

const lineFrom = new Vector3();
const lineTo = new Vector3();

export class Sway {
  /** The air's velocity, in world units a second. */
  readonly wind = new Vector3();
  /** If set, each update calls it with the lines of bones, colliders, links and limits. */
  drawLine: LineDrawer | undefined = undefined;
  /** Shapes in the scene that the chains stay out of, and other characters for their colliders. */
  colliders: (OutsideCollider | Sway)[] = [];
  /** The level of detail, from 0. The rig's `lod_threshold` and `bones` say what each leaves out. */
  lod = 0;
  /**
   * Stands where the component would if the character were on the ground, and so places the rig's
   * ground. Without it, that stays where the character took off.
   */
  ground: Object3D | undefined = undefined;
  /** @internal */
  onDispose: (() => void) | undefined = undefined;

  private instance: Instance | undefined;
  private readonly rest: Float32Array;
  /** Where a frame's inputs begin, in doubles. */
  private readonly input: number;
  /** What has been set since the rig was, until an update has shown the model's scale. */
  private earlyControls: (() => unknown)[] | undefined = [];
  private hasTeleported = false;
  private hasCut = false;
  private drawFailure: { error: unknown } | undefined = undefined;
  private readonly lastCounters = {} as Counters;

  /** @internal */
  constructor(
    private readonly module: Module,
    private readonly tuner: Tuner,
    private readonly skeleton: BoneList,
    /** If so, it wins over the rig file's. */
    private readonly isComponentGiven: boolean,
    /** At first the library's own object. Replace it to set this character apart. */
    public settings: Settings,
  ) {
    this.rest = Float32Array.from(capturePose(skeleton.bones));
    this.input = module.exports.frame_input() / 8;
  }

  /** The object that carries the character through the world. */
  get component(): Object3D {
    return this.instance?.component ?? this.skeleton.component;
  }

  /**
   * Sways the bones, `delta` seconds after the last update. Call it after the animation and before
   * rendering. It allocates nothing. Time that runs backwards, as in THREE.Timer's first frame, is
   * a pause.
   */
  update(delta: number): void {
    this.component.updateWorldMatrix(true, false);
    if (this.earlyControls) this.settleUnits(this.earlyControls);
    const instance = this.live();
    this.module.memory.doubles[this.input + Input.DeltaTime] = Math.max(delta, 0);
    this.writeInputs();
    if (this.drawLine) this.evaluateWithLines(instance);
    else instance.evaluate();
    this.hasTeleported = this.hasCut = false;
  }

  /** The component has jumped: the chains will not feel its move in the next update. */
  teleport(): void {
    this.hasTeleported = true;
  }

  /** The pose has jumped: the next update carries the chains to it, and gives them no speed. */
  cut(): void {
    this.hasCut = true;
  }

  /** Starts again, at rest on the animated pose. Tuning stays. */
  reset(): void {
    this.live().restorePose();
    this.module.exports.reset(this.address);
  }

  /** Runs extra steps in the next update, so that the chains have settled when first seen. */
  warmUp(steps: number): void {
    this.control(() => this.module.check(this.module.exports.warm_up(this.address, steps)));
  }

  /** Blends from the animation (0, which is not simulated) to the sway (1). */
  setAlpha(alpha: number): void {
    this.control(() => this.module.check(this.module.exports.set_alpha(this.address, alpha)));
  }

  /** 0.15 is bullet time, and 0 a pause. */
  setTimeScale(scale: number): void {
    this.control(() => this.module.check(this.module.exports.set_time_scale(this.address, scale)));
  }

  /** Varies all noise, so that a crowd does not flutter in step. */
  setSeed(seed: number): void {
    this.control(() => this.module.exports.set_seed(this.address, seed));
  }

  /** Adds a world velocity to every chain, once. */
  addImpulse({ x, y, z }: Vector3Like): void {
    this.control(() => this.module.check(this.module.exports.add_impulse(this.address, x, y, z)));
  }

  /** A wind that rises to this velocity, holds and decays over these seconds. */
  addGust({ x, y, z }: Vector3Like, rise = 0.2, hold = 0.3, decay = 0.8): void {
    this.control(() =>
      this.module.check(this.module.exports.add_gust(this.address, x, y, z, rise, hold, decay)),
    );
  }

  /** Gives one of the rig's colliders another shape on its bone. Without one, the rig's own. */
  setCollider(collider: Reference, shape?: Shape): void {
    const copy = shape && { ...shape };
    this.control(() => reshape(this.module, this.live(), collider, copy));
  }

  enableCollider(collider: Reference, isOn: boolean): void {
    const { module } = this;
    this.control(() => {
      for (const index of this.live().colliderIndices(collider))
        module.check(module.exports.enable_collider(this.address, index, isOn));
    });
  }

  /** Holds a strand's joint at a point in the world. Call it before each update to move it. */
  pin(bone: Object3D, { x, y, z }: Vector3Like): void {
    const { exports } = this.module;
    this.control(() =>
      this.module.check(exports.pin(this.address, this.live().particleOf(bone), x, y, z)),
    );
  }

  /** Lets go of a pinned joint, which keeps its speed. */
  release(bone: Object3D): void {
    this.control(() => this.module.exports.unpin(this.address, this.live().particleOf(bone)));
  }

  /** The motion, the clock and all that was set in play. Pass an earlier one to reuse its bytes. */
  save(reused?: Uint8Array): Uint8Array {
    const { module, address } = this;
    const size = module.exports.snapshot_size(address);
    const snapshot = reused?.length === size ? reused : new Uint8Array(size);
    module.lend([snapshot], (at) => {
      module.check(module.exports.save(address, at, size));
      snapshot.set(module.memory.bytes.subarray(at, at + size));
    });
    return snapshot;
  }

  /** Goes back to a snapshot of a character with this rig. The next update shows it. */
  restore(snapshot: Uint8Array): void {
    const { module } = this;
    if (this.earlyControls) this.settleUnits(this.earlyControls);
    module.lend([snapshot], (at) =>
      module.check(module.exports.restore(this.address, at, snapshot.length)),
    );
    this.hasTeleported = this.hasCut = false;
  }

  /** The component's units in a metre, as the rig states them or as they were worked out. */
  get unitsPerMeter(): number {
    return this.module.exports.rig_units_per_meter(this.live().rig.address);
  }

  /** The component's units in one of the rig file's. */
  get lengthFactor(): number {
    return this.module.exports.rig_length_factor(this.live().rig.address);
  }

  get chains(): readonly Chain[] {
    return this.live().chains;
  }

  /** Every value in force, defaults included. A chain is given by name or by index. */
  getTuning(chain: Reference): Tuning {
    return this.tuner.get(this.address, this.indexOf(chain));
  }

  /** Changes some values in mid-swing. */
  setTuning(chain: Reference, changes: Partial<Tuning>): void {
    const copy = { ...changes };
    this.control(() => this.tuner.set(this.address, this.indexOf(chain), copy));
  }

  setCurve(chain: Reference, setting: CurvedSetting, curve: Curve): void {
    this.control(() => this.tuner.setCurve(this.address, this.indexOf(chain), setting, curve));
  }

  /** Applies one of the rig file's presets. Without a name, returns to the rig's own tuning. */
  applyPreset(name?: string): void {
    const { module } = this;
    this.control(() =>
      module.lend([name], (at) => module.check(module.exports.apply_preset(this.address, at))),
    );
  }

  /** A copy of the rig file that was last set, with every key as it was written. */
  getRig(): RigFile {
    return JSON.parse(this.live().file.text) as RigFile;
  }

  /**
   * Changes to another rig in mid-swing. Its tuning, alpha, time scale, seed and forces replace
   * those set in play. If it is refused, the old one runs on.
   */
  setRig(rig: RigSource, options: RigOptions = {}): void {
    const old = this.live();
    const file = readRig(this.module, rig, options.name);
    const component = this.componentFor(file);
    const isSame = component === old.component;
    const scale = isSame ? old.body.scale : scaleOf(component) || 1;
    const next = this.build(file, component, scale, options.onWarning);
    if (isSame) this.module.exports.take_motion(next.address, old.address);
    old.destroy();
    this.instance = next;
    this.earlyControls &&= [];
  }

  /** The same object each time, brought up to date. */
  get counters(): Readonly<Counters> {
    const at = this.module.exports.counters(this.address) / 8;
    const { doubles } = this.module.memory;
    const counters = this.lastCounters;
    counters.steps = doubles[at + Counter.Steps];
    counters.discardedTime = doubles[at + Counter.DiscardedTime];
    counters.teleported = doubles[at + Counter.Teleported] !== 0;
    counters.particles = doubles[at + Counter.Particles];
    counters.restingParticles = doubles[at + Counter.RestingParticles];
    counters.contacts = doubles[at + Counter.Contacts];
    counters.totalSteps = doubles[at + Counter.TotalSteps];
    counters.totalDiscardedTime = doubles[at + Counter.TotalDiscardedTime];
    return counters;
  }

  /** Frees all that it holds, and leaves the bones in the animated pose. Safe to call twice. */
  dispose(): void {
    if (!this.instance) return;
    this.live().destroy();
    this.instance = undefined;
    this.onDispose?.();
  }

  /** @internal */
  start(rig: RigSource, options: RigOptions, isInMetres = false): this {
    const file = readRig(this.module, rig, options.name);
    const component = this.componentFor(file);
    const scale = isInMetres ? 0 : scaleOf(component) || 1;
    this.instance = this.build(file, component, scale, options.onWarning);
    if (isInMetres) this.earlyControls = undefined;
    return this;
  }

  private componentFor(file: RigText): Object3D {
    return this.isComponentGiven ? this.skeleton.component : namedComponent(this.skeleton, file);
  }

  private build(
    file: RigText,
    component: Object3D,
    scale: number,
    onWarning: (message: string) => void = console.warn,
  ): Instance {
    const body = bodyUnder(component, this.skeleton, this.rest, scale);
    const instance = new Instance(this.module, file, component, body);
    try {
      for (const warning of instance.rig.warnings) onWarning(warning);
    } catch (error) {
      instance.destroy();
      throw error;
    }
    return instance;
  }

  /** A model is often scaled, or put under a scaled parent, after it has been attached. */
  private settleUnits(controls: (() => unknown)[]): void {
    const [old, scale] = [this.live(), scaleOf(this.component)];
    if (scale === 0) return;
    this.earlyControls = undefined;
    if (Math.abs(scale / old.body.scale - 1) < 1e-3) return;
    this.instance = this.build(old.file, old.component, scale, () => undefined);
    old.destroy();
    for (const control of controls) control();
  }

  private control(change: () => unknown): void {
    change();
    this.earlyControls?.push(change);
  }

  private live(): Instance {
    if (!this.instance) throw new YureError('this Sway has been disposed of; attach a new one');
    if (this.module.callbacks.draw_line)
      throw new YureError('drawLine runs inside an update; call Yure after it has returned');
    return this.instance;
  }

  private get address(): Address {
    return this.live().address;
  }

  private indexOf(chain: Reference): number {
    return this.live().chainIndex(chain);
  }

  private writeInputs(): void {
    const { input, settings, wind, ground } = this;
    const { doubles } = this.module.memory;
    const matrix = this.component.matrixWorld.elements;
    for (let i = 0; i < 16; i++) doubles[input + Input.Component + i] = matrix[i];
    ground?.updateWorldMatrix(true, false);
    if (ground) doubles.set(ground.matrixWorld.elements, input + Input.Ground);
    doubles[input + Input.HasGround] = ground ? 1 : 0;
    doubles[input + Input.Wind] = wind.x;
    doubles[input + Input.Wind + 1] = wind.y;
    doubles[input + Input.Wind + 2] = wind.z;
    doubles[input + Input.MaxSubsteps] = settings.maxSubsteps;
    doubles[input + Input.FixedSubstepping] = settings.fixedSubstepping ? 1 : 0;
    doubles[input + Input.Hold] = settings.presentation === 'hold' ? 1 : 0;
    doubles[input + Input.Teleport] = this.hasTeleported ? 1 : 0;
    doubles[input + Input.Cut] = this.hasCut ? 1 : 0;
    doubles[input + Input.Draw] = this.drawLine ? 1 : 0;
    doubles[input + Input.Lod] = this.lod;
    doubles[input + Input.Colliders] = this.placeColliders();
  }

  private placeColliders(): number {
    const { module, colliders } = this;
    let count = 0;
    for (let i = 0; i < colliders.length; i++) {
      const each = colliders[i];
      if (!(each instanceof Sway)) count = addOutside(module, this.live(), each, count);
      else if (each.module !== module)
        throw new YureError('colliders: attach both characters through the same Yure');
      else if (each.instance && each !== this)
        count = module.checkCount(module.exports.outside_add_character(count, each.address));
    }
    return count;
  }

  private evaluateWithLines(instance: Instance): void {
    this.module.callbacks.draw_line = this.passLine;
    try {
      instance.evaluate();
    } finally {
      this.module.callbacks.draw_line = undefined;
    }
    const failure = this.drawFailure;
    this.drawFailure = undefined;
    if (failure) throw failure.error;
  }

  /** An exception waits until the module has returned, or it would abandon the module's stack. */
  private readonly passLine = (_user: Address, kind: number, from: Address, to: Address): void => {
    const { floats } = this.module.memory;
    try {
      lineFrom.fromArray(floats, from / 4);
      this.drawLine?.(LINE_KINDS[kind], lineFrom, lineTo.fromArray(floats, to / 4));
    } catch (error) {
      this.drawFailure ??= { error };
    }
  };
}
