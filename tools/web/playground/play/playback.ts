// The clock that both lanes follow: playing, scrubbing and hitches.
import { GapMeter } from './gap.js';
import type { Lane } from './lane.js';

/** Sway depends on the past, so a jump in time replays this many seconds before it. */
const RUN_UP = 2;
const REPLAY_FPS = 60;

/** A slow display slows the clock instead of losing steps, which would change the look. */
const LONGEST_FRAME = 1 / 15;

export class Playback {
  isPlaying = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  speed = 1;
  isComparing = false;
  rates = [30, 144];
  hitchSeconds = 0.25;
  clip = 0;
  readonly gap = new GapMeter();

  private lanes: readonly Lane[] = [];
  private time = 0;
  private needsReplay = false;

  /** Those that are on show. */
  get running(): readonly Lane[] {
    return this.isComparing ? this.lanes : this.lanes.slice(0, 1);
  }

  get duration(): number {
    return this.lanes[0].clips[this.clip].duration;
  }

  /** Into the clip. */
  get position(): number {
    const { time, duration } = this;
    return time <= duration ? time : time % duration || duration;
  }

  setClip(lanes: readonly Lane[], clip: number, position = 0): void {
    this.lanes = lanes;
    this.clip = clip;
    for (const lane of lanes) lane.setClip(clip);
    this.seek(position);
  }

  seek(position: number): void {
    this.time = Math.min(Math.max(position, 0), this.duration);
    this.needsReplay = true;
  }

  /** Shows this moment as it would be, had the present settings always held. */
  replay(): void {
    this.needsReplay = true;
  }

  /** Drops every frame for a while. The next is as long as all of them. */
  hitch(): void {
    this.isPlaying = true;
    this.tick(0);
    for (const lane of this.running) lane.stalledUntil = this.time + this.hitchSeconds;
  }

  /** Returns whether anything has moved. */
  tick(seconds: number): boolean {
    const replays = this.needsReplay;
    if (replays) this.runUp();
    if (!this.isPlaying) return replays;
    this.time += Math.min(seconds, LONGEST_FRAME) * this.speed;
    for (const lane of this.running) lane.advanceTo(this.time);
    return true;
  }

  private runUp(): void {
    this.needsReplay = false;
    const { running } = this;
    running.forEach((lane, i) => (lane.fps = this.isComparing ? this.rates[i] : REPLAY_FPS));
    this.gap.watch(running);
    for (const lane of running) {
      // On a whole second, where every rate has a frame.
      lane.restart(Math.max(0, Math.floor(this.time - RUN_UP)));
      lane.advanceTo(this.time);
      if (this.isComparing) continue;
      lane.fps = 0;
      lane.advanceTo(this.time);
    }
  }
}
