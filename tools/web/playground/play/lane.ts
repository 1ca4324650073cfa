// One copy of the model, played as a game at one frame rate would play it.
import { AnimationMixer, LoopOnce, Vector3 } from 'three';
import type { AnimationAction, AnimationClip, Object3D } from 'three';
import type { Sway } from 'yure';
import type { Model } from '../files/model.js';

/** The air's velocity at a time. */
export type WindAt = (time: number, velocity: Vector3) => void;

/** Seconds in which the camera catches up with the character. */
const FOLLOW_TIME = 0.22;

/** Times that are this close are the same frame, whatever rounding has done. */
const INSTANT = 1e-6;

function endsAsItBegins({ tracks }: AnimationClip): boolean {
  return tracks.every(({ values, times }) => {
    const width = values.length / times.length;
    const [first, last] = [values.slice(0, width), values.slice(-width)];
    const gap = (sign: number): number =>
      Math.hypot(...first.map((part, i) => part - sign * last[i]));
    return Math.min(gap(1), width === 4 ? gap(-1) : Infinity) <= 1e-3 * (1 + Math.hypot(...first));
  });
}

export class Lane {
  /** Frames a second, or 0 for one frame in each of the display's. */
  fps = 0;
  /** Of its last frame. It runs on past the clip's end. */
  time = 0;
  /** No frame comes before this time, as in a hitch. */
  stalledUntil = 0;
  /** How far the character has travelled, smoothed for the camera. */
  readonly travel = new Vector3();
  /** Since the last restart. */
  readonly tally = { mostSteps: 0, lostTime: 0 };
  onFrame: ((lane: Lane) => void) | undefined;

  private mixer!: AnimationMixer;
  private action!: AnimationAction;
  private isSeamless = true;
  private readonly followed: Object3D;
  /** Its place, smoothed once and twice. Each lags as much again, so their difference undoes it. */
  private readonly smoothed = [new Vector3(), new Vector3()];
  private readonly lastPlace = new Vector3();

  constructor(
    readonly model: Model,
    public sway: Sway,
    /** In the same order in every lane. */
    readonly clips: AnimationClip[],
    private readonly windAt: WindAt,
  ) {
    const forks = (bone: Object3D): boolean => model.childrenOf(bone).length > 1;
    const bones = [...model.names.keys()];
    const joints = bones.filter((bone) => 'isBone' in bone);
    this.followed =
      model.roles.get('hips') ?? joints.find(forks) ?? joints[0] ?? bones[0] ?? model.scene;
  }

  setClip(index: number): void {
    this.sway.reset();
    this.model.returnToRest();
    this.mixer = new AnimationMixer(this.model.scene);
    this.action = this.mixer.clipAction(this.clips[index]).setLoop(LoopOnce, 1).play();
    this.isSeamless = endsAsItBegins(this.clips[index]);
  }

  /** At rest, on its last frame at or before this time. */
  restart(time: number): void {
    this.time = this.fps ? Math.floor(time * this.fps + INSTANT) / this.fps : time;
    this.stalledUntil = this.tally.mostSteps = this.tally.lostTime = 0;
    this.sway.reset();
    this.runFrame(this.time);
    for (const each of [this.travel, ...this.smoothed]) each.copy(this.lastPlace);
  }

  advanceTo(time: number): void {
    if (!this.fps) {
      if (time > this.time && time >= this.stalledUntil) this.runFrame(time);
      return;
    }
    const last = Math.floor(time * this.fps + INSTANT);
    for (let frame = Math.round(this.time * this.fps) + 1; frame <= last; frame++)
      if (frame / this.fps >= this.stalledUntil) this.runFrame(frame / this.fps);
  }

  private lapAt(time: number): number {
    const { duration } = this.action.getClip();
    return duration > 0 ? Math.floor(Math.max(time - INSTANT, 0) / duration) : 0;
  }

  private runFrame(time: number): void {
    const { sway, tally } = this;
    const jumps = !this.isSeamless && this.lapAt(time) !== this.lapAt(this.time);
    const delta = time - this.time;
    this.time = time;
    this.action.time = time - this.lapAt(time) * this.action.getClip().duration;
    this.mixer.update(0);
    this.model.constraints?.update();
    if (jumps) {
      sway.cut();
      sway.teleport();
    }
    this.windAt(time, sway.wind);
    sway.update(delta);
    tally.mostSteps = Math.max(tally.mostSteps, sway.counters.steps);
    tally.lostTime += sway.counters.discardedTime;
    this.follow(delta, jumps);
    this.onFrame?.(this);
  }

  private follow(delta: number, jumps: boolean): void {
    const place = this.followed.getWorldPosition(new Vector3());
    place.sub(this.model.restPosition(this.followed)).y *= 0.4; // Enough to keep a jump in view.
    const [once, twice] = this.smoothed;
    if (jumps) for (const each of this.smoothed) each.add(place).sub(this.lastPlace);
    const share = 1 - Math.exp(-delta / FOLLOW_TIME);
    twice.lerp(once.lerp(place, share), share);
    this.travel.copy(once).add(once).sub(twice).setY(once.y);
    this.lastPlace.copy(place);
  }
}
