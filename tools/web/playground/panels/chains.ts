// The selected chain's tuning.
import { CURVED_SETTINGS } from 'yure';
import type { Curve, CurvedSetting, RigChain, Tuning } from 'yure';
import { el, icon } from '../dom.js';
import type { Child } from '../dom.js';
import { meets, mergeChain, removeChain, rounded, setMeets } from '../play/edits.js';
import type { Session } from '../play/session.js';
import { chainColor } from '../view/colors.js';
import { colliderLabel } from './colliders.js';
import { button, chip, chips, choice, hint, menu, section, slider, vector } from './controls.js';
import type { Option, Range } from './controls.js';
import { curveEditor } from './curve-editor.js';
import { componentChoice } from './scene.js';

type NumberKey = { [Key in keyof Tuning]: Tuning[Key] extends number ? Key : never }[keyof Tuning];

/** `max` of a length is a share of the model's size. */
const SLIDERS = {
  damping: ['Damping', { max: 1, hint: 'Higher settles sooner.' }],
  stiffness: ['Stiffness', { max: 1, hint: 'Higher returns sooner to the animated shape.' }],
  limit_angle: [
    'Limit angle',
    { max: 180, unit: '°', hint: 'How far a bone may swing. 0 is no limit.' },
  ],
  radius: ['Radius', { max: 0.08, hint: 'Raise it if the chain sinks into colliders.' }],
  world_damping_location: [
    'Travel',
    { max: 1, hint: "How much of the character's travel is ignored. Lower trails more." },
  ],
  world_damping_rotation: [
    'Turning',
    { max: 1, hint: "How much of the character's turning is ignored." },
  ],
  gravity_compensation: [
    'Keep shape',
    { max: 1, hint: 'At 1 the chain hangs as modelled while upright.' },
  ],
  wind_response: ['Wind', { max: 0.5, hint: 'How much it answers to wind.' }],
  wind_flutter: ['Flutter', { max: 1, hint: "Varies the wind's strength." }],
  stretch: ['Stretch', { max: 1, hint: 'How much a bone may grow, for jiggle.' }],
  squash: ['Squash', { max: 1, hint: 'How much a bone may shrink.' }],
  friction: ['Friction', { max: 2, hint: 'Grip on colliders, with swept contact.' }],
  alpha: ['Strength', { max: 1, hint: 'From the animation (0) to the full sway (1).' }],
} satisfies Partial<Record<NumberKey, [label: string, range: Range]>>;

/** What a built-in preset sets. A key that is written out would win over it. */
const PRESET_KEYS = [
  ...CURVED_SETTINGS.filter((key) => key !== 'radius'),
  'stretch',
  'squash',
] as const;
const PRESETS = ['hair', 'skirt', 'tail', 'ear', 'strap', 'jiggle'];

/** A VRM chain's stiffness is a speed, in metres a second. */
const VRM_MOST_STIFFNESS = 4;

export function chainChips(
  session: Session,
  isOn: (index: number) => boolean,
  pick: (index: number) => void,
): HTMLElement {
  const { chains } = session.sway;
  return chips(chains.map(({ name }, i) => chip(name, isOn(i), () => pick(i), chainColor(i))));
}

export class ChainsPanel {
  private openCurve: CurvedSetting | undefined;

  constructor(private readonly session: Session) {}

  render(): Child[] {
    const { session } = this;
    const { selection, sway } = session;
    if (sway.chains.length === 0)
      return [
        section('No chains yet', hint('Tick a bone in the skeleton, and all below it will sway.')),
      ];
    selection.chain = Math.min(selection.chain, sway.chains.length - 1);
    const tuning = sway.getTuning(selection.chain);
    const sliders = (...keys: (keyof typeof SLIDERS)[]): Child[] =>
      keys.flatMap((key) => this.setting(key, tuning[key]));
    const gravity = vector('Gravity', tuning.gravity, (value) =>
      this.change((chain) => (chain.gravity = value), 'gravity'),
    );
    return [
      section(
        '',
        chainChips(
          session,
          (i) => i === selection.chain,
          (chain) => session.select({ chain }),
        ),
      ),
      section('Motion', this.presets(), ...sliders('damping', 'stiffness', 'limit_angle', 'alpha')),
      tuning.space !== 'world' &&
        section(
          'World damping',
          ...sliders('world_damping_location', 'world_damping_rotation'),
          componentChoice(session),
        ),
      section(
        'Forces',
        gravity,
        ...sliders('gravity_compensation', 'wind_response', 'wind_flutter'),
      ),
      section('Collision', ...sliders('radius', 'friction'), this.colliders()),
      section('Shape', this.tip(), ...sliders('stretch', 'squash')),
      section('', chips([this.merger(), this.remover()])),
    ];
  }

  private get chain(): RigChain {
    return this.session.rig.chains?.[this.session.selection.chain] ?? {};
  }

  private change(change: (chain: RigChain) => unknown, gesture?: string): void {
    const index = this.session.selection.chain;
    this.session.edit(({ chains = [] }) => change(chains[index]), gesture && `${gesture} ${index}`);
  }

  private setting(key: keyof typeof SLIDERS, value: number): Child[] {
    const [label, given] = SLIDERS[key];
    const range: Range = { ...given };
    if (key === 'radius') range.max = rounded(range.max * this.session.size, 1);
    if (key === 'stiffness' && this.chain.model === 'vrm') range.max = VRM_MOST_STIFFNESS;
    const set = (next: number): void => this.change((chain) => (chain[key] = next), key);
    const curved = CURVED_SETTINGS.find((each) => each === key);
    if (!curved) return [slider(label, value, range, set)];

    const curve = this.chain.curves?.[curved] ?? [];
    const opener = el(
      'button',
      { className: 'bare', ariaLabel: `${label} curve`, title: 'Vary it along the chain' },
      icon('curve'),
    );
    opener.classList.toggle('in-use', curve.length > 0);
    opener.setAttribute('aria-expanded', `${this.openCurve === curved}`);
    opener.onclick = () => {
      this.openCurve = this.openCurve === curved ? undefined : curved;
      this.session.notify();
    };
    const setCurve = (next: Curve): void => {
      opener.classList.toggle('in-use', next.length > 0);
      this.setCurve(curved, next);
    };
    const editor =
      this.openCurve === curved && curveEditor(`${label} along the chain`, curve, setCurve);
    return [slider(label, value, range, set, opener), editor];
  }

  private setCurve(key: CurvedSetting, curve: Curve): void {
    this.change((chain) => {
      chain.curves = { ...chain.curves, [key]: curve };
      if (curve.length === 0) delete chain.curves[key];
      if (Object.keys(chain.curves).length === 0) delete chain.curves;
    }, `${key} curve`);
  }

  /** Their stiffness would mean something else to a VRM chain. */
  private presets(): Child {
    if (this.chain.model === 'vrm') return undefined;
    return choice('Start from', '', [['', 'A preset…'], ...PRESETS], (preset) =>
      this.change((chain) => {
        for (const key of PRESET_KEYS) delete chain[key];
        chain.preset = preset;
      }),
    );
  }

  private tip(): Child {
    const max = rounded(0.15 * this.session.size, 1);
    const range = { max, hint: 'Gives each last bone something to aim at, so that it sways too.' };
    return slider('Tip length', this.chain.tip_length ?? 0, range, (length) =>
      this.change((chain) => (chain.tip_length = length), 'tip'),
    );
  }

  private colliders(): Child {
    const { session } = this;
    const index = session.selection.chain;
    const items = (session.rig.colliders ?? []).map((collider, i) => {
      const isMet = meets(session.rig, this.chain, i);
      return chip(colliderLabel(collider, i), isMet, () =>
        session.edit((rig) => setMeets(rig, rig.chains?.[index] ?? {}, i, !isMet)),
      );
    });
    return items.length > 0 && chips(items);
  }

  private merger(): Child {
    const { rig, sway, model, selection } = this.session;
    const others = sway.chains.flatMap(({ name }, i): Option[] =>
      i !== selection.chain && rig.chains?.[i].roots ? [[`${i}`, name]] : [],
    );
    if (!this.chain.roots || others.length === 0) return undefined;
    return menu('Merge into', '', [['', 'Merge into…'], ...others], (into) => {
      const from = selection.chain;
      selection.chain = Number(into) - (Number(into) > from ? 1 : 0);
      this.session.edit((next) => mergeChain(next, model, from, Number(into)));
    });
  }

  private remover(): Child {
    const { model, selection } = this.session;
    return button(
      'Remove chain',
      () => this.session.edit((rig) => removeChain(rig, model, selection.chain)),
      'danger',
    );
  }
}
