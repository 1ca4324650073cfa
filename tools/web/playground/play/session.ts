// What is open: a model, its clips and a rig file.
//
// The rig file is the only record of the tuning. Each edit changes a copy of it and has Yure read
// that, so what plays is what is saved, and keys that no control knows pass through untouched.
import type { AnimationClip, Vector3 } from 'three';
import type { RigFile, RigSource, Sway, Yure } from 'yure';
import type { Model } from '../files/model.js';
import { rigText } from '../files/save.js';
import type { Messages } from '../messages.js';
import { shakeClip } from '../motion/shake.js';
import { History } from './history.js';
import { Lane } from './lane.js';
import { Playback } from './playback.js';
import { Wind } from './wind.js';

/** After "values", controls stay as they are, since one of them is being dragged. */
export type Change = 'model' | 'layout' | 'values';

export interface Example {
  rig: RigFile;
  component: string;
}

/** What a user has made for a model. */
export interface Work {
  rigName: string;
  rig: RigFile;
  component: string;
  isUnsaved: boolean;
}

export interface Selection {
  tab: 'Chains' | 'Colliders' | 'Links' | 'Wind' | 'Frame rate';
  chain: number;
  collider: number;
  /** Which end of a capsule the arrows move. */
  end: 'both' | 'from' | 'to';
  /** The name of the bone that the pointer is on, in the tree. */
  hovered?: string;
}

const silently = { onWarning: (): void => undefined };

export class Session {
  readonly playback = new Playback();
  readonly wind = new Wind();
  readonly selection: Selection = { tab: 'Chains', chain: 0, collider: 0, end: 'both' };
  lanes: Lane[] = [];
  modelName = '';
  rigName = '';
  isExample = false;
  /** The node that a game would move, or '' for the whole model. */
  component = '';
  /** Yure's warnings about the present rig. */
  advice: string[] = [];
  history = new History<RigFile>({ version: 2 });
  /** Clips for a model that has none. */
  lendClips: (model: Model) => AnimationClip[] = () => [];

  private saved: RigFile | undefined = this.history.present;
  /** What the model came with. */
  private start = { rigName: '', rig: this.history.present, component: '' };
  private isTouched = false;
  private readonly listeners: ((change: Change) => void)[] = [];

  constructor(
    readonly yure: Yure,
    private readonly messages: Messages,
  ) {}

  get rig(): RigFile {
    return this.history.present;
  }

  get model(): Model {
    return this.lanes[0].model;
  }

  get sway(): Sway {
    return this.lanes[0].sway;
  }

  /** One metre, in the scene's units. */
  get meter(): number {
    return this.sway.unitsPerMeter;
  }

  /** The model's longest side, in the rig file's units. */
  get size(): number {
    return this.model.size / this.sway.lengthFactor;
  }

  get isUnsaved(): boolean {
    return this.rig !== this.saved;
  }

  /** Undefined while the model has what it came with. */
  get work(): Work | undefined {
    const { rigName, rig, component, isUnsaved } = this;
    return this.isTouched ? { rigName, rig, component, isUnsaved } : undefined;
  }

  onChange(listener: (change: Change) => void): void {
    this.listeners.push(listener);
  }

  notify(change: Change = 'layout'): void {
    for (const listener of this.listeners) listener(change);
  }

  select(changes: Partial<Selection>): void {
    Object.assign(this.selection, changes);
    this.notify();
  }

  /** `copies` has one model for each lane. If this throws, the old model stays. */
  setModel(name: string, copies: Model[], example?: Example): void {
    const component = example?.component ?? '';
    const rig = example?.rig ?? copies[0].startingRig();
    const clips = copies.map((model) => this.clipsOf(model));
    const windAt = (time: number, velocity: Vector3): void =>
      void this.wind.velocityAt(time, velocity).multiplyScalar(this.meter);
    const lanes = copies.map(
      (model, i) => new Lane(model, this.attach(model, rig, component), clips[i], windAt),
    );
    for (const { sway, model } of this.lanes) {
      sway.dispose();
      model.dispose();
    }
    Object.assign(this, { lanes, modelName: name, component, isExample: !!example });
    Object.assign(this.selection, { chain: 0, collider: 0, hovered: undefined });
    this.playback.setClip(lanes, 0);
    this.start = { rigName: `${name.replace(/\.\w+$/, '')}.rig.json`, rig, component };
    this.isTouched = false;
    this.adoptRig(this.start.rigName, rigText(rig));
    this.notify('model');
  }

  /** Throws if the rig does not fit the model, and then changes nothing. */
  resume({ rigName, rig, component, isUnsaved }: Work, isTouched = true): void {
    this.attachAll(rig, this.model.find(component) ? component : '', rigName);
    this.adoptRig(rigName, rigText(rig));
    this.isTouched = isTouched;
    if (isUnsaved) this.saved = undefined;
    this.notify();
  }

  startAfresh(): void {
    this.resume({ ...this.start, isUnsaved: false }, false);
  }

  /** The first of them plays. */
  addClips(clips: AnimationClip[]): void {
    const first = this.lanes[0].clips.length;
    for (const lane of this.lanes) lane.clips.push(...clips);
    this.playback.setClip(this.lanes, first);
    this.notify();
  }

  setComponent(component: string): void {
    try {
      this.attachAll(this.rig, component, this.rigName);
      this.isTouched = true;
    } catch (error) {
      this.messages.failure(error);
    }
    this.notify();
  }

  /** A file without chains is refused, as the tool refuses it. */
  loadRig(name: string, source: RigSource): void {
    this.build(name, source);
    if (this.sway.chains.length === 0) {
      this.build(this.rigName, rigText(this.rig));
      throw new Error(`${name}: it has no chains, so nothing would sway; open a rig file that has`);
    }
    this.adoptRig(name, source);
    this.isTouched = true;
    this.notify();
  }

  /** A control that is dragged names its `gesture`. An edit that Yure refuses changes nothing. */
  edit(change: (rig: RigFile) => void, gesture?: string): void {
    const rig = structuredClone(this.rig);
    try {
      change(rig);
      this.build(this.rigName, rigText(rig));
    } catch (error) {
      this.messages.failure(error);
      this.notify();
      return;
    }
    this.history.push(rig, gesture);
    this.isTouched = true;
    this.notify(gesture ? 'values' : 'layout');
  }

  travel(direction: 'undo' | 'redo'): void {
    this.history[direction]();
    try {
      this.build(this.rigName, rigText(this.rig));
    } catch (error) {
      this.history[direction === 'undo' ? 'redo' : 'undo']();
      this.messages.failure(error);
    }
    this.notify();
  }

  markSaved(): void {
    this.saved = this.rig;
    this.notify('values');
  }

  /** While paused, a change shows at once as the motion that it would have made. */
  refresh(change: Change = 'values'): void {
    if (!this.playback.isPlaying) this.playback.replay();
    this.notify(change);
  }

  private clipsOf(model: Model): AnimationClip[] {
    const own = model.gltf.animations;
    return [...(own.length > 0 ? own : this.lendClips(model)), shakeClip(model)];
  }

  private attach(model: Model, rig: RigFile, component: string, name?: string): Sway {
    model.returnToRest();
    const options = { ...silently, name, component: model.find(component) };
    return this.yure.attach(model.gltf, rig, options);
  }

  private attachAll(rig: RigFile, component: string, name: string): void {
    const { playback, lanes } = this;
    for (const { sway } of lanes) sway.reset();
    try {
      for (const lane of lanes) {
        const sway = this.attach(lane.model, rig, component, name);
        lane.sway.dispose();
        lane.sway = sway;
      }
      this.component = component;
    } finally {
      playback.setClip(lanes, playback.clip, playback.position);
    }
  }

  private adoptRig(name: string, source: RigSource): void {
    this.build(name, source);
    this.rigName = name;
    this.history = new History((this.saved = this.sway.getRig()));
  }

  private build(name: string, source: RigSource): void {
    const advice: string[] = [];
    const [first, ...others] = this.lanes;
    first.sway.setRig(source, { name, onWarning: (message) => advice.push(message) });
    for (const { sway } of others) sway.setRig(source, silently);
    for (const { sway } of this.playback.running) sway.update(0);
    this.advice = advice;
    if (!this.playback.isPlaying) this.playback.replay();
  }
}
