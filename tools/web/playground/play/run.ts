// Lanes that play side by side, with snapshots of the present lap to go back to.
import { Lane } from './lane.js';
import { INSTANT, lapAt } from './take.js';
import type { Take } from './take.js';

const SECONDS_BETWEEN_SNAPSHOTS = 0.5;

export class Run {
  readonly lanes: Lane[];
  time = 0;

  private snapshots: { time: number; restores: (() => void)[] }[] = [];

  constructor(take: Take, rates: readonly number[]) {
    this.lanes = rates.map((fps) => new Lane(take, fps));
    this.keep();
  }

  /** What came before was played under other conditions, so there is no way back to it. */
  changeTo(take: Take): void {
    for (const lane of this.lanes) lane.changeTo(take);
    this.snapshots = [];
    this.keep();
  }

  /** Makes each lane's next frame this long. */
  hitch(seconds: number): void {
    for (const { clock } of this.lanes) clock.nextLength = seconds;
    this.keep();
  }

  /** Goes back to this time or before it. False if no snapshot is that early. */
  rewind(time: number): boolean {
    if (time >= this.time) return true;
    const earlier = this.snapshots.filter((snapshot) => snapshot.time <= time);
    const last = earlier.at(-1);
    if (!last) return false;
    for (const restore of last.restores) restore();
    this.snapshots = earlier;
    this.time = last.time;
    return true;
  }

  /** Stops short once `performance.now()` has passed the deadline. */
  advanceTo(time: number, deadline: number): void {
    while (this.time < time) {
      const beat = Math.floor(this.time / SECONDS_BETWEEN_SNAPSHOTS) + 1;
      this.time = Math.min(time, beat * SECONDS_BETWEEN_SNAPSHOTS);
      for (const lane of this.lanes) lane.advanceTo(this.time);
      if (this.time === beat * SECONDS_BETWEEN_SNAPSHOTS) this.keep();
      if (performance.now() > deadline) return;
    }
  }

  dispose(): void {
    for (const lane of this.lanes) lane.dispose();
  }

  private keep(): void {
    const { time, lanes, snapshots } = this;
    const { clip } = lanes[0].take;
    const lapStart = lapAt(clip, time) * clip.duration;
    snapshots.push({ time, restores: lanes.map((lane) => lane.save()) });
    while (snapshots.length > 1 && snapshots[1].time < lapStart - INSTANT) snapshots.shift();
  }
}
