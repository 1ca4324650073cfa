// Work on a whole clip, done a little at a time so that the page stays alive.

/** It yields wherever it may be put aside. */
export type Steps<Result> = Generator<void, Result>;

const MILLISECONDS_AT_A_TIME = 15;

/** Gives undefined once `isWanted` says no. */
export async function work<Result>(
  steps: Steps<Result | undefined>,
  isWanted = (): boolean => true,
): Promise<Result | undefined> {
  while (isWanted()) {
    for (
      const deadline = performance.now() + MILLISECONDS_AT_A_TIME;
      performance.now() < deadline;
    ) {
      const step = steps.next();
      if (step.done) return step.value;
    }
    await new Promise((resolve) => setTimeout(resolve));
  }
  steps.return(undefined);
  return undefined;
}

/** A measure that starts again whenever it is asked about something new. */
export class Reading<Result> {
  private subject: readonly unknown[] = [];
  private result: Result | undefined;

  constructor(private readonly onEnd: (error?: unknown) => void) {}

  drop(): undefined {
    this.subject = [];
  }

  /** Undefined until it is done. */
  of(subject: readonly unknown[], start: () => Steps<Result>): Result | undefined {
    if (subject.length === this.subject.length && subject.every((x, i) => x === this.subject[i]))
      return this.result;
    this.subject = subject;
    this.result = undefined;
    const isWanted = (): boolean => this.subject === subject;
    // Not at once, since the caller may be drawing the model that this would pose.
    Promise.resolve()
      .then(() => work(start(), isWanted))
      .then((result) => {
        if (isWanted()) this.result = result;
        this.onEnd();
      }, this.onEnd);
    return undefined;
  }
}
