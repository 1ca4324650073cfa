const MOST_STEPS = 200;

/** Changes by one control that come within this many milliseconds are undone together. */
const GESTURE_GAP = 800;

export class History<State> {
  private past: State[] = [];
  private future: State[] = [];
  private last = { gesture: '', time: 0 };

  constructor(public present: State) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  push(state: State, gesture = ''): void {
    const time = performance.now();
    const continues =
      gesture && gesture === this.last.gesture && time - this.last.time < GESTURE_GAP;
    if (!continues) this.past = [...this.past.slice(1 - MOST_STEPS), this.present];
    this.present = state;
    this.future = [];
    this.last = { gesture, time };
  }

  undo(): void {
    this.move(this.past, this.future);
  }

  redo(): void {
    this.move(this.future, this.past);
  }

  private move(from: State[], to: State[]): void {
    const state = from.pop();
    if (state === undefined) return;
    to.push(this.present);
    this.present = state;
    this.last.gesture = '';
  }
}
