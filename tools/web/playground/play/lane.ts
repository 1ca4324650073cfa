// A take, played as a game at one frame rate would play it. All lanes share the model's objects,
// and each poses them afresh for its own frames.
import type { Sway } from 'yure';
import { Follower } from './follower.js';
import { endsAsItBegins, INSTANT, lapAt, meterOf, silently } from './take.js';
import type { Take } from './take.js';
import { windVelocity } from './wind.js';

/** What became of one frame's time, in seconds. */
export interface FrameCost {
  length: number;
  steps: number;
  lost: number;
}

interface Clock {
  /** Of its last frame. It runs on past the clip's end. */
  time: number;
  frames: number;
  /** What uneven frames have added to the time. */
  delay: number;
  /** If above 0, the length of the next frame, which is then a hitch. */
  nextLength: number;
  lastHitch?: FrameCost;
  lastEven?: FrameCost;
}

export class Lane {
  readonly sway: Sway;
  readonly follower: Follower;
  clock: Clock = { time: 0, frames: 0, delay: 0, nextLength: 0 };

  private readonly isSeamless: boolean;

  /** Starts at rest on the clip's first pose. Unless it loops, the last pose holds. */
  constructor(
    public take: Take,
    readonly fps: number,
    private readonly loops = true,
  ) {
    const { yure, model, clip, rigText, settings } = take;
    model.returnToRest();
    this.sway = Object.assign(yure.attach(model.gltf, rigText, silently), { settings });
    this.isSeamless = !loops || endsAsItBegins(clip);
    this.follower = new Follower(model);
    this.play(0, 0);
  }

  get nextTime(): number {
    const { time, frames, delay, nextLength } = this.clock;
    return nextLength > 0 ? time + nextLength : (frames + 1) / this.fps + delay;
  }

  /** The same model and clip, in mid-swing. */
  changeTo(take: Take): void {
    if (take.rigText !== this.take.rigText) this.sway.setRig(take.rigText, silently);
    this.take = take;
    this.sway.settings = take.settings;
    this.clock.lastHitch = this.clock.lastEven = undefined;
  }

  step(): void {
    const { clock } = this;
    const length = clock.nextLength || 1 / this.fps;
    this.play(this.nextTime, length);
    const { steps, discardedTime: lost } = this.sway.counters;
    clock[clock.nextLength > 0 ? 'lastHitch' : 'lastEven'] = { length, steps, lost };
    clock.frames++;
    clock.delay += length - 1 / this.fps;
    clock.nextLength = 0;
  }

  advanceTo(time: number): void {
    while (this.nextTime <= time + INSTANT) this.step();
  }

  /** Returns the way back to this moment. */
  save(): () => void {
    const [snapshot, clock, follow] = [this.sway.save(), { ...this.clock }, this.follower.save()];
    return () => {
      this.sway.restore(snapshot);
      this.clock = { ...clock };
      follow();
    };
  }

  /**
   * Poses the model for the length of `look`, and leaves no trace in the lane. A time after its last
   * frame gets a frame on trial, so that the motion does not depend on the display's rate.
   */
  show(look: () => void, time = this.clock.time): void {
    const restore = this.save();
    const ahead = this.clock.nextLength > 0 ? 0 : time - this.clock.time;
    try {
      if (ahead > INSTANT) this.play(time, ahead);
      else this.play(this.clock.time, 0);
      look();
    } finally {
      restore();
    }
  }

  dispose(): void {
    this.sway.dispose();
  }

  private play(time: number, delta: number): void {
    const { sway, clock } = this;
    const { model, clip, wind } = this.take;
    const lap = this.loops ? lapAt(clip, time) : 0;
    const jumps = !this.isSeamless && lap !== lapAt(clip, clock.time);
    clock.time = time;
    model.pose(clip, time - lap * clip.duration);
    if (jumps) {
      sway.cut();
      sway.teleport();
    }
    windVelocity(wind, model.front, time, sway.wind).multiplyScalar(meterOf(model, sway));
    sway.ground = model.atRest(sway.component); // As in the tool, the floor does not move.
    sway.update(delta);
    this.follower.follow(delta, jumps);
  }
}

/** Plays the clip once, and yields each frame while the model is in its pose. */
export function* playOnce(take: Take, fps: number, frames: number): Generator<Lane> {
  const lane = new Lane(take, fps, false);
  try {
    for (yield lane; lane.clock.frames < frames; yield lane) lane.step();
  } finally {
    lane.dispose();
  }
}
