// What is open: a model, its clips and a rig file.
//
// The rig file is the only record of the tuning. Each edit changes a copy of it and has Yure read
// that, so what plays is what is saved, and keys that no control knows pass through untouched.
import type { RigFile, RigSource, Settings, Sway, Yure } from 'yure';
import type { Model } from '../files/model.js';
import { rigText } from '../files/save.js';
import type { Messages } from '../messages.js';
import type { Clip } from '../motion/motion.js';
import { shakeClip } from '../motion/shake.js';
import { History } from './history.js';
import { Playback } from './playback.js';
import { meterOf, silently, USUAL_FPS } from './take.js';
import type { Take } from './take.js';
import type { Wind } from './wind.js';

/** After "values", controls stay as they are, since one of them is being dragged. */
export type Change = 'model' | 'layout' | 'values';

/** What a user has made for a model. */
export interface Work {
  rigName: string;
  rig: RigFile;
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

/** What Yure calls a rig that is being edited. No file has its lines yet, so they are left out. */
const EDITED = 'rig';

function withoutLine(message: string): string {
  return message.replace(new RegExp(`^${EDITED}(:\\d+)?: `), '');
}

export class Session {
  readonly playback = new Playback();
  readonly selection: Selection = { tab: 'Chains', chain: 0, collider: 0, end: 'both' };
  readonly wind: Wind = { blows: false, speed: 3, heading: 30, gustiness: 0.6 };
  readonly settings: Settings;
  model!: Model;
  /** The present rig on the model, to ask about. It is never played. */
  sway!: Sway;
  clips: Clip[] = [];
  clip!: Clip;
  take!: Take;
  modelName = '';
  rigName = '';
  isExample = false;
  /** Keys a second. */
  bakeRate = USUAL_FPS;
  /** Yure's warnings about the present rig. */
  advice: string[] = [];
  history = new History<RigFile>({ version: 2 });
  /** Clips for a model that has none. */
  lendClips: (model: Model) => Clip[] = () => [];

  private saved: RigFile | undefined = this.history.present;
  /** What the model came with. */
  private start = { rigName: '', rig: this.history.present };
  private isTouched = false;
  private readonly listeners: ((change: Change) => void)[] = [];

  constructor(
    readonly yure: Yure,
    readonly messages: Pick<Messages, 'error' | 'note' | 'failure'>,
  ) {
    this.settings = { ...yure.settings };
  }

  get rig(): RigFile {
    return this.history.present;
  }

  /** One metre, in the scene's units. */
  get meter(): number {
    return meterOf(this.model, this.sway);
  }

  /** The scene's units in one of the rig file's. */
  get unit(): number {
    return this.sway.lengthFactor * this.model.restScale(this.sway.component);
  }

  /** The model's longest side, in the rig file's units. */
  get size(): number {
    return this.model.size / this.unit;
  }

  get isUnsaved(): boolean {
    return this.rig !== this.saved;
  }

  /** Undefined while the model has what it came with. */
  get work(): Work | undefined {
    const { rigName, rig, isUnsaved } = this;
    return this.isTouched ? { rigName, rig, isUnsaved } : undefined;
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

  /** If this throws, the old model stays. */
  setModel(name: string, model: Model, exampleRig?: RigFile): void {
    const rig = exampleRig ?? model.startingRig();
    const own = model.gltf.animations.map((animation) => ({
      animation,
      options: ['--animation', animation.name],
    }));
    const clips = [
      ...(own.length > 0 ? own : this.lendClips(model)),
      { animation: shakeClip(model) },
    ];
    const sway = this.yure.attach(model.gltf, rig, silently);
    this.sway?.dispose();
    this.model?.dispose();
    Object.assign(this, { model, sway, clips, clip: clips[0] });
    Object.assign(this, { modelName: name, isExample: !!exampleRig, isTouched: false });
    Object.assign(this.selection, { chain: 0, collider: 0, hovered: undefined });
    this.start = { rigName: `${name.replace(/\.\w+$/, '')}.rig.json`, rig };
    this.adoptRig(this.start.rigName, rig);
    this.refresh('model');
  }

  /** Throws if the rig does not fit the model, and then changes nothing. */
  resume({ rigName, rig, isUnsaved }: Work, isTouched = true): void {
    this.adoptRig(rigName, rig);
    this.isTouched = isTouched;
    if (isUnsaved) this.saved = undefined;
    this.refresh('layout');
  }

  startAfresh(): void {
    this.resume({ ...this.start, isUnsaved: false }, false);
  }

  /** The first of them plays. */
  addClips(clips: Clip[]): void {
    this.clips.push(...clips);
    this.setClip(clips[0]);
  }

  setClip(clip: Clip): void {
    this.clip = clip;
    this.refresh('layout');
  }

  /** A file without chains is refused, as the tool refuses it. */
  loadRig(name: string, source: RigSource): void {
    this.model.returnToRest();
    const trial = this.yure.attach(this.model.gltf, source, { ...silently, name });
    const [rig, hasChains] = [trial.getRig(), trial.chains.length > 0];
    trial.dispose();
    if (!hasChains)
      throw new Error(`${name}: it has no chains, so nothing would sway; open a rig file that has`);
    this.resume({ rigName: name, rig, isUnsaved: false });
  }

  /**
   * `change` edits a copy of the rig. A control that is dragged names its `gesture`. An edit that
   * Yure refuses changes nothing.
   */
  edit(change: (rig: RigFile) => void, gesture?: string): void {
    const rig = structuredClone(this.rig);
    try {
      change(rig);
      this.build(rig);
    } catch (error) {
      this.messages.failure(error);
      return this.notify();
    }
    this.history.push(rig, gesture);
    this.isTouched = true;
    this.refresh(gesture ? 'values' : 'layout');
  }

  /** As an edit, which can be undone. */
  replaceRig(other: RigFile): void {
    this.edit((rig) => {
      for (const key of Object.keys(rig)) delete rig[key as keyof RigFile];
      Object.assign(rig, other);
    });
  }

  travel(direction: 'undo' | 'redo'): void {
    this.history[direction]();
    this.build(this.rig);
    this.refresh('layout');
  }

  markSaved(): void {
    this.saved = this.rig;
    this.notify('values');
  }

  /** After a change to anything that decides the motion. */
  refresh(change: Change = 'values'): void {
    const { yure, model, clip, rig, settings, wind } = this;
    const conditions = { settings: { ...settings }, wind: { ...wind } };
    this.take = { yure, model, clip: clip.animation, rigText: rigText(rig), ...conditions };
    this.playback.setTake(this.take);
    this.notify(change);
  }

  private adoptRig(name: string, rig: RigFile): void {
    this.build(rig);
    this.rigName = name;
    this.history = new History((this.saved = rig));
  }

  private build(rig: RigFile): void {
    const advice: string[] = [];
    const onWarning = (message: string): number => advice.push(withoutLine(message));
    this.model.returnToRest();
    try {
      this.sway.setRig(rigText(rig), { name: EDITED, onWarning });
    } catch (error) {
      throw new Error(withoutLine((error as Error).message));
    }
    this.advice = advice;
  }
}
