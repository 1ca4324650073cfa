// The clock that the views follow: playing, scrubbing and hitches.
import type { Lane } from './lane.js';
import { Run } from './run.js';
import { INSTANT, lapAt, USUAL_FPS } from './take.js';
import type { Take } from './take.js';

/** A slow display slows the clock instead of losing steps, which would change the look. */
const LONGEST_FRAME = 1 / 15;

/** For catching up, in each of the display's frames. */
const MILLISECONDS_OF_WORK = 25;

/** A replay keeps the earlier laps that fit in this many seconds, so that a loop is under way. */
const LONGEST_RUN_UP = 10;

export class Playback {
  isPlaying = false;
  speed = 1;
  isComparing = false;
  rates = [30, 144];
  hitchSeconds = 0.25;

  private take!: Take;
  private run: Run | undefined;
  /** It takes over once it has caught up. Until then the old one is on show. */
  private replayed: Run | undefined;
  private needsReplay = false;
  /** It runs on past the clip's end. */
  private time = 0;

  /** Those that are on show. */
  get lanes(): readonly Lane[] {
    return this.run?.lanes ?? [];
  }

  get duration(): number {
    return this.take.clip.duration;
  }

  /** Into the clip. */
  get position(): number {
    return Math.min(this.time - this.lap * this.duration, this.duration);
  }

  /** Whether the picture is still to catch up with a change. */
  get isBehind(): boolean {
    return this.needsReplay || !!this.replayed || this.run?.time !== this.time;
  }

  /** Another model or clip starts from its beginning, and any other change acts at once. */
  setTake(take: Take): void {
    const old = this.take as Take | undefined;
    this.take = take;
    if (take.model !== old?.model || take.clip !== old.clip) {
      this.time = 0;
      this.replayed?.dispose();
      this.replayed = undefined;
      this.needsReplay = false;
      return this.present(this.startRun());
    }
    const component = this.lanes[0].sway.component;
    this.run?.changeTo(take);
    if (!this.isPlaying || this.replayed || this.lanes[0].sway.component !== component)
      this.replay();
  }

  /** Within the present lap. */
  seek(position: number): void {
    const { lap, duration } = this;
    this.time = lap * duration + Math.min(Math.max(position, lap > 0 ? 2 * INSTANT : 0), duration);
    if (!(this.replayed ?? this.run)?.rewind(this.time)) this.replay();
  }

  /** To the moment that a measure of the whole clip saw. */
  seekFirstLap(position: number): void {
    this.time = position;
    this.replay();
  }

  /** Shows this moment as it would be, had the present conditions held from the start. */
  replay(): void {
    this.needsReplay = true;
  }

  hitch(): void {
    this.isPlaying = true;
    this.catchUp();
    this.run?.hitch(this.hitchSeconds);
  }

  /** Returns whether anything may have moved. */
  tick(seconds: number): boolean {
    if (this.isPlaying && !this.isBehind)
      this.time += Math.min(seconds, LONGEST_FRAME) * this.speed;
    if (!this.isBehind) return false;
    this.work(performance.now() + MILLISECONDS_OF_WORK);
    return !this.replayed;
  }

  catchUp(): void {
    while (this.isBehind) this.work(Infinity);
  }

  /** Side by side, each lane shows only its own frames. */
  show(lane: Lane, look: () => void): void {
    lane.show(look, this.lanes.length > 1 ? undefined : this.run?.time);
  }

  private get lap(): number {
    return lapAt(this.take.clip, this.time);
  }

  private startRun(): Run {
    return new Run(this.take, this.isComparing ? this.rates : [USUAL_FPS]);
  }

  private present(run: Run): void {
    this.run?.dispose();
    this.run = run;
  }

  /** A replay under way is finished first, or a long drag would never show one. */
  private work(deadline: number): void {
    if (this.needsReplay && !this.replayed) {
      const { lap, duration } = this;
      this.time -= Math.max(lap - Math.floor(LONGEST_RUN_UP / duration), 0) * duration;
      this.needsReplay = false;
      this.replayed = this.startRun();
    }
    (this.replayed ?? this.run)?.advanceTo(this.time, deadline);
    if (!this.replayed || this.replayed.time < this.time) return;
    this.present(this.replayed);
    this.replayed = undefined;
  }
}
