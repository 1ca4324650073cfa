// Cuts of the body by its garments, over a whole clip.
import type { CutGauge } from 'yure';
import type { Steps } from './job.js';
import { playOnce } from './lane.js';
import { USUAL_FPS } from './take.js';
import type { Take } from './take.js';

export interface CutSurvey {
  /** Whether each frame has a cut. */
  frames: boolean[];
  percent: number;
  deepest?: { millimeters: number; time: number; chain: string; bone: string };
}

export function* surveyCuts(take: Take, gauge: CutGauge): Steps<CutSurvey> {
  const survey: CutSurvey = { frames: [], percent: 0 };
  const count = Math.round(take.clip.duration * USUAL_FPS);
  for (const { sway, clock } of playOnce(take, USUAL_FPS, count)) {
    const cuts = gauge.find();
    survey.frames.push(cuts.length > 0);
    for (const { depth, chain, bone } of cuts) {
      if (1000 * depth <= (survey.deepest?.millimeters ?? 0)) continue;
      const names = { chain: sway.chains[chain].name, bone: take.model.nameOf(bone) };
      survey.deepest = { millimeters: 1000 * depth, time: clock.time, ...names };
    }
    yield;
  }
  survey.percent = (100 * survey.frames.filter(Boolean).length) / survey.frames.length;
  return survey;
}
