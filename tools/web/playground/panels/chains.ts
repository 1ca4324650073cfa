// The selected chain's tuning.
import { CURVED_SETTINGS } from 'yure';
import type { Child } from '../dom.js';
import { isOver, mergeChain, removeChain, setOver } from '../edits/chains.js';
import { meets, setMeets } from '../edits/colliders.js';
import { rounded } from '../edits/references.js';
import type { Session } from '../play/session.js';
import { chainColor } from '../view/colors.js';
import { ChainSettings } from './chain-settings.js';
import { colliderLabel } from './colliders.js';
import { componentChoice } from './component.js';
import { button, chip, chips, choice, hint, menu, row, section } from './controls.js';
import type { Option } from './controls.js';
import { fitButton } from './fit.js';
import type { Look } from './setting.js';

/** What a built-in preset sets. A key that is written out would win over it. */
const PRESET_KEYS = [
  ...CURVED_SETTINGS.filter((key) => key !== 'radius'),
  'stretch',
  'squash',
] as const;
const STRAND_PRESET_KEYS = [...PRESET_KEYS, 'gravity_compensation', 'wind_response'] as const;
const PRESETS = ['hair', 'skirt', 'tail', 'ear', 'strap', 'jiggle'];

/** A VRM chain's stiffness is a speed, in metres a second. */
const VRM_MOST_STIFFNESS = 4;

/** `except` is left out. */
export function chainChips(
  session: Session,
  isOn: (index: number) => boolean,
  pick: (index: number) => void,
  except?: number,
): HTMLElement {
  return chips(
    session.sway.chains.map(
      ({ name }, i) => i !== except && chip(name, isOn(i), () => pick(i), chainColor(i)),
    ),
  );
}

export class ChainsPanel {
  private readonly settings: ChainSettings;
  private showsMore = false;

  constructor(private readonly session: Session) {
    this.settings = new ChainSettings(session);
  }

  render(): Child[] {
    const { session, settings } = this;
    const { selection, sway, size } = session;
    if (sway.chains.length === 0) {
      const offer = 'Yure can find what sways, and fit colliders to the body.';
      const other = 'Or tick a bone in the skeleton, and all below it will sway.';
      return [section('No chains yet', hint(offer), fitButton(session, 'primary'), hint(other))];
    }
    selection.chain = Math.min(selection.chain, sway.chains.length - 1);
    const { model } = sway.chains[selection.chain];
    const { shape = 'none' } = settings.chain.limit ?? {};
    const others = new Set(settings.keys);
    const rows = (looks: Record<string, Look>, applies = true): Child[] => {
      for (const key of Object.keys(looks)) others.delete(key);
      return applies ? settings.rows(looks) : [];
    };
    const isSelected = (index: number): boolean => index === selection.chain;
    const worldDamping = rows({
      world_damping_location: { label: 'Travel' },
      world_damping_rotation: { label: 'Turning' },
    });
    return [
      section(
        '',
        chainChips(session, isSelected, (chain) => session.select({ chain })),
      ),
      section(
        'Motion',
        ...rows({ model: {} }, !settings.chain.joints),
        model !== 'vrm' && this.presets(model === 'strand'), // Its stiffness means something else.
        ...rows({
          damping: { label: 'Damping' },
          stiffness: {
            label: 'Stiffness',
            ...(model === 'vrm' ? { max: VRM_MOST_STIFFNESS } : { power: 3 }),
          },
          alpha: { label: 'Strength' },
        }),
      ),
      sway.getTuning(selection.chain).space !== 'world' &&
        section('World damping', ...worldDamping, componentChoice(session)),
      section(
        'Forces',
        ...rows({
          gravity: {},
          gravity_compensation: { label: 'Keep shape' },
          wind_response: { label: 'Wind', min: 0, max: 0.5 },
          wind_flutter: { label: 'Flutter' },
        }),
      ),
      section(
        'Collision',
        ...rows({
          radius: { label: 'Radius', max: rounded(0.08 * size, 1) },
          friction: { max: 2 },
          ride_up: { label: 'Ride up' },
        }),
        this.colliders(),
        this.layers(),
      ),
      section(
        'Limits',
        ...rows({ limit_angle: { label: 'Limit angle' }, 'limit.shape': { label: 'Range' } }),
        ...rows({ 'limit.angle': { label: 'Range angle' } }, shape !== 'none'),
        ...rows({ 'limit.yaw': { label: 'Range yaw' } }, shape === 'spherical'),
        ...rows({ 'limit.rotation': { label: 'Off centre' } }, shape !== 'none'),
      ),
      section(
        'Ends and jiggle',
        ...rows(
          { pin_to: { label: 'Pin end to' } },
          model === 'strand' || 'pin_to' in settings.chain,
        ),
        ...rows({ tip_length: { max: rounded(0.15 * size, 1) }, stretch: { max: 1 }, squash: {} }),
      ),
      this.more([...others]),
      section('', chips([this.merger(), this.remover()])),
    ];
  }

  private more(keys: string[]): Child {
    const rows = this.showsMore
      ? this.settings.rows(Object.fromEntries(keys.map((key) => [key, {}])))
      : [];
    const opener = button(this.showsMore ? 'Fewer settings' : 'More settings', () => {
      this.showsMore = !this.showsMore;
      this.session.notify();
    });
    return section('', opener, ...rows);
  }

  private presets(isStrand: boolean): Child {
    return choice('Start from', '', [['', 'A preset…'], ...PRESETS], (preset) =>
      this.settings.change((chain) => {
        for (const key of isStrand ? STRAND_PRESET_KEYS : PRESET_KEYS) delete chain[key];
        chain.preset = preset;
      }),
    );
  }

  private colliders(): Child {
    const { session } = this;
    const index = session.selection.chain;
    const items = (session.rig.colliders ?? []).map((collider, i) => {
      const isMet = meets(session.rig, this.settings.chain, i);
      return chip(colliderLabel(collider, i), isMet, () =>
        session.edit((rig) => setMeets(rig, rig.chains?.[index] ?? {}, i, !isMet)),
      );
    });
    return items.length > 0 && chips(items);
  }

  private layers(): Child {
    const { session } = this;
    const { rig, model, selection } = session;
    const isOn = (under: number): boolean => isOver(rig, model, this.settings.chain, under);
    const flip = (under: number): void =>
      session.edit((next) =>
        setOver(next, model, next.chains?.[selection.chain] ?? {}, under, !isOn(under)),
      );
    const layers = row('Stays over', chainChips(session, isOn, flip, selection.chain));
    layers.title = 'The chains that it stays outside of, as hair over a cape.';
    return session.sway.chains.length > 1 && layers;
  }

  private merger(): Child {
    const { rig, sway, model, selection } = this.session;
    const others = sway.chains.flatMap(({ name }, i): Option[] =>
      i !== selection.chain && rig.chains?.[i].roots ? [[`${i}`, name]] : [],
    );
    if (!this.settings.chain.roots || others.length === 0) return undefined;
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
