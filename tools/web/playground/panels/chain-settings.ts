// The rows of one chain's settings, and of their curves.
import { CURVED_SETTINGS, listSettings } from 'yure';
import type { Curve, CurvedSetting, RigChain, Setting } from 'yure';
import { el, icon } from '../dom.js';
import type { Child } from '../dom.js';
import type { Session } from '../play/session.js';
import { curveEditor } from './curve-editor.js';
import { settingControl } from './setting.js';
import type { Look } from './setting.js';

type Keys = Record<string, unknown>;

/** A dot in a key puts it in an object. Undefined takes the key away. */
function write(owner: Keys, key: string, value: unknown): void {
  const [first, inner] = key.split('.');
  if (inner) write((owner[first] ??= {}) as Keys, inner, value);
  else if (value === undefined) delete owner[key];
  else owner[key] = value;
}

export class ChainSettings {
  private readonly table = new Map<string, Setting>();
  private openCurve: CurvedSetting | undefined;

  constructor(private readonly session: Session) {
    for (const setting of [...listSettings('tuning'), ...listSettings('chain')])
      this.table.set(setting.key, setting);
  }

  get keys(): string[] {
    return [...this.table.keys()];
  }

  /** The selected one. */
  get chain(): RigChain {
    return this.session.rig.chains?.[this.session.selection.chain] ?? {};
  }

  change(change: (chain: RigChain) => unknown, gesture?: string): void {
    const index = this.session.selection.chain;
    this.session.edit(({ chains = [] }) => change(chains[index]), gesture && `${gesture} ${index}`);
  }

  /** They show the values in force, whether a key, a preset or a default gives them. */
  rows(looks: Record<string, Look>): Child[] {
    const { sway, model, selection } = this.session;
    const inForce = {
      ...sway.getTuning(selection.chain),
      model: sway.chains[selection.chain].model,
    };
    const values: Keys = { ...this.chain, ...inForce };
    return Object.entries(looks).flatMap(([key, look]) => {
      const setting = this.table.get(key) as Setting;
      const value = key
        .split('.')
        .reduce<unknown>((owner, part) => (owner as Keys)?.[part], values);
      // A menu decides which other rows there are.
      const gesture = setting.type === 'choice' ? undefined : key;
      const set = (next: unknown): void =>
        this.change((chain) => write(chain as Keys, key, next), gesture);
      const curved = CURVED_SETTINGS.find((each) => each === key);
      const [extra, editor] = curved ? this.curve(curved, look.label ?? key) : [];
      return [settingControl(setting, model, value, set, { ...look, extra }), editor];
    });
  }

  private curve(key: CurvedSetting, label: string): [opener: Child, editor: Child] {
    const curve = this.chain.curves?.[key] ?? [];
    const opener = el(
      'button',
      { className: 'bare', ariaLabel: `${label} curve`, title: 'Vary it along the chain' },
      icon('curve'),
    );
    opener.classList.toggle('in-use', curve.length > 0);
    opener.setAttribute('aria-expanded', `${this.openCurve === key}`);
    opener.onclick = () => {
      this.openCurve = this.openCurve === key ? undefined : key;
      this.session.notify();
    };
    const set = (next: Curve): void => {
      opener.classList.toggle('in-use', next.length > 0);
      this.change((chain) => {
        write(chain as Keys, `curves.${key}`, next.length > 0 ? next : undefined);
        if (Object.keys(chain.curves ?? {}).length === 0) delete chain.curves;
      }, `${key} curve`);
    };
    return [opener, this.openCurve === key && curveEditor(`${label} along the chain`, curve, set)];
  }
}
