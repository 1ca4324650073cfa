// Shows where the meshes are cut: in the present pose, along the scrubber, and in a figure.
import type { CutGauge } from 'yure';
import { byId, setText } from '../dom.js';
import { surveyCuts } from '../play/cuts.js';
import type { CutSurvey } from '../play/cuts.js';
import { Reading } from '../play/job.js';
import type { Session } from '../play/session.js';

/** A CSS image with a red stripe for each run of frames that have a cut. */
function stripes(frames: readonly boolean[]): string {
  const stops = frames.flatMap((isCut, i) =>
    isCut === frames[i + 1]
      ? []
      : `${isCut ? '#e11d48' : '#0000'} 0 ${(100 * (i + 1)) / frames.length}%`,
  );
  return `linear-gradient(to right, ${stops.join()})`;
}

function describe({ percent, deepest }: CutSurvey): string {
  if (!deepest) return 'No cuts in this clip';
  const { millimeters, chain, bone } = deepest;
  return `Cut in ${percent.toFixed(1)}% of frames. Deepest: ${chain} in ${bone}, ${millimeters.toFixed(0)} mm`;
}

export class CutFinder {
  private readonly button = byId<HTMLButtonElement>('cuts');
  private readonly survey: Reading<CutSurvey>;
  private gauge: CutGauge | undefined;
  /** What the gauge depends on. Tuning leaves it as it is. */
  private madeFor = '';
  private shown: CutSurvey | undefined;

  constructor(
    private readonly session: Session,
    onEnd: (error?: unknown) => void,
  ) {
    this.survey = new Reading(onEnd);
    this.button.onclick = () => {
      session.playback.isPlaying = false;
      session.playback.seekFirstLap(this.shown?.deepest?.time ?? 0);
    };
  }

  /** Returns the gauge for the present rig, while cuts are wanted. */
  update(isWanted: boolean): CutGauge | undefined {
    const { take } = this.session;
    const gauge = isWanted ? this.freshGauge() : undefined;
    const survey = gauge?.watchesAny
      ? this.survey.of([take], () => surveyCuts(take, gauge))
      : this.survey.drop();
    const waiting = gauge?.watchesAny
      ? 'Looking for cuts…'
      : 'No chain has a mesh that could cut a body';
    Object.assign(this.button, { hidden: !isWanted, disabled: !survey?.deepest });
    setText(this.button, survey ? describe(survey) : waiting);
    if (survey !== this.shown)
      byId('scrubber').style.setProperty('--marks', survey ? stripes(survey.frames) : null);
    this.shown = survey;
    return gauge;
  }

  private freshGauge(): CutGauge | undefined {
    const { model, sway, meter } = this.session;
    const garments = sway.chains.map(({ bones }, i) => [
      sway.getTuning(i).stretch > 0,
      bones.map(({ id }) => id),
    ]);
    const subject = JSON.stringify([model.scene.id, meter, garments]);
    if (subject === this.madeFor) return this.gauge;
    this.survey.drop();
    this.gauge?.dispose();
    Object.assign(this, { gauge: undefined, madeFor: subject });
    return (this.gauge = model.figure.cutGauge(sway, meter));
  }
}
