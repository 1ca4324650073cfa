const MOST_STEPS = 200;

export class History<State> {
  private past: State[] = [];
  private future: State[] = [];
  private gesture = '';

  constructor(public present: State) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Changes that name the same gesture are undone together, until it is ended. */
  push(state: State, gesture = ''): void {
    if (!gesture || gesture !== this.gesture)
      this.past = [...this.past.slice(1 - MOST_STEPS), this.present];
    this.present = state;
    this.future = [];
    this.gesture = gesture;
  }

  endGesture(): void {
    this.gesture = '';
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
    this.endGesture();
  }
}
