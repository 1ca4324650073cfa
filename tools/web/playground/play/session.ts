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
  history = new History<RigFile>({ version: 1 });
  /** Clips for a model that has none. */
  lendClips: (model: Model) => AnimationClip[] = () => [];

  private saved = this.history.present;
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

  /** One metre, in the rig's units. */
  get meter(): number {
    return this.rig.units_per_meter ?? 1;
  }

  get isUnsaved(): boolean {
    return this.rig !== this.saved;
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
    this.adoptRig(`${name.replace(/\.\w+$/, '')}.rig.json`, rigText(rig), 'model');
  }

  /** The first of them plays. */
  addClips(clips: AnimationClip[]): void {
    const first = this.lanes[0].clips.length;
    for (const lane of this.lanes) lane.clips.push(...clips);
    this.playback.setClip(this.lanes, first);
    this.notify();
  }

  setComponent(component: string): void {
    const { playback, lanes } = this;
    for (const { sway } of lanes) sway.reset();
    try {
      for (const lane of lanes) {
        const sway = this.attach(lane.model, this.rig, component);
        lane.sway.dispose();
        lane.sway = sway;
      }
      this.component = component;
    } catch (error) {
      this.messages.failure(error);
    }
    playback.setClip(lanes, playback.clip, playback.position);
    this.notify();
  }

  loadRig(name: string, source: RigSource): void {
    this.adoptRig(name, source, 'layout');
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

  private attach(model: Model, rig: RigFile, component: string): Sway {
    model.returnToRest();
    return this.yure.attach(model.gltf, rig, { ...silently, component: model.find(component) });
  }

  private adoptRig(name: string, source: RigSource, change: Change): void {
    this.build(name, source);
    this.rigName = name;
    this.history = new History((this.saved = this.sway.getRig()));
    this.notify(change);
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
