// Conditions to try a rig under. They belong to the game, so none is saved in the rig file.
import type { Child } from '../dom.js';
import type { Session } from '../play/session.js';
import { button, choice, hint, section, slider, toggle } from './controls.js';
import type { Option, Range } from './controls.js';

const RATES = [10, 15, 20, 24, 25, 30, 45, 60, 72, 90, 120, 144, 240];
const RATE_OPTIONS = RATES.map((rate): Option => [`${rate}`, `${rate} fps`]);

// prettier-ignore
const SIDES = ['front', 'front left', 'left', 'back left', 'back', 'back right', 'right', 'front right'];

export function windPanel(session: Session): Child[] {
  const { wind } = session;
  const side = hint('');
  const showSide = (): void => {
    side.textContent = `From the character's ${SIDES[Math.round(wind.heading / 45) % 8]}.`;
  };
  showSide();
  const setting = (label: string, key: 'speed' | 'heading' | 'gustiness', range: Range): Child =>
    slider(label, wind[key], { ...range, isStrict: true }, (value) => {
      wind[key] = value;
      showSide();
      session.refresh();
    });
  const turn = (on: boolean): void => {
    wind.blows = on;
    session.refresh();
  };
  return [
    section(
      '',
      toggle('Wind on', wind.blows, turn),
      setting('Speed', 'speed', { max: 15, unit: 'm/s' }),
      setting('Direction', 'heading', { max: 360, unit: '°' }),
      side,
      setting('Gusts', 'gustiness', { max: 1 }),
      hint(
        "A game brings its own wind, so this one is not saved. Each chain's Wind and Flutter are.",
      ),
    ),
  ];
}

function comparison(session: Session): Child {
  const { playback } = session;
  const restart = (): void => {
    playback.replay();
    session.notify();
  };
  const rate = (label: string, side: number): Child =>
    choice(label, `${playback.rates[side]}`, RATE_OPTIONS, (value) => {
      playback.rates[side] = Number(value);
      playback.isComparing = true;
      restart();
    });
  const turn = (on: boolean): void => {
    playback.isComparing = on;
    restart();
  };
  return section(
    '',
    toggle('Side by side', playback.isComparing, turn),
    rate('Left', 0),
    rate('Right', 1),
    hint('Drift is how far a chain\'s end strays over the whole clip, as in "yure compare".'),
  );
}

function projectSettings(session: Session): Child {
  const { settings } = session;
  const change = (changes: Partial<typeof settings>): void => {
    Object.assign(settings, changes);
    session.refresh();
  };
  const steps = {
    min: 1,
    max: 16,
    step: 1,
    isStrict: true,
    hint: 'Time beyond these steps is dropped.',
  };
  return section(
    'Project settings',
    toggle('Fixed substepping', settings.fixedSubstepping, (on) =>
      change({ fixedSubstepping: on }),
    ),
    slider('Max substeps', settings.maxSubsteps, steps, (value) => change({ maxSubsteps: value })),
    hint(
      'Without fixed substepping each frame is one step, and the sway depends on the frame rate.',
    ),
  );
}

export function frameRatePanel(session: Session): Child[] {
  const { playback, rig } = session;
  const rate = { min: 10, max: 240, step: 1, hint: 'Steps a second. It changes the look.' };
  const setRate = (value: number): void =>
    session.edit((next) => (next.target_framerate = value), 'target rate');
  const length = { min: 50, max: 1000, step: 10, unit: 'ms', isStrict: true };
  const hitch = (): void => {
    playback.hitch();
    session.notify('values');
  };
  return [
    comparison(session),
    projectSettings(session),
    section(
      'Hitch',
      slider(
        'Length',
        1000 * playback.hitchSeconds,
        length,
        (value) => (playback.hitchSeconds = value / 1000),
      ),
      button('Cause a hitch', hitch, 'primary'),
    ),
    section('The rig', slider('Target rate', rig.target_framerate ?? 60, rate, setRate)),
    section(
      'Bake',
      choice(
        'Keys at',
        `${session.bakeRate}`,
        RATE_OPTIONS,
        (value) => (session.bakeRate = Number(value)),
      ),
    ),
  ];
}
