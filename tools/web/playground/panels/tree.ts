// The skeleton. Ticking a bone makes it a chain's root.
import type { Object3D } from 'three';
import type { RigFile } from 'yure';
import { byId, el, icon, refill } from '../dom.js';
import { addRoot, removeRoot } from '../edits/chains.js';
import { rootsOf } from '../edits/references.js';
import type { Session } from '../play/session.js';
import { chainColor } from '../view/colors.js';
import { hint } from './controls.js';
import { fitButton } from './fit.js';

const MOST_ROWS = 600;
const DEEPEST_INDENT = 9;

interface Row {
  bone: Object3D;
  depth: number;
}

export class Tree {
  private readonly list = byId('bones');
  private readonly filter = byId<HTMLInputElement>('bone-filter');
  private readonly open = new Set<Object3D>();
  private chainOf = new Map<Object3D, number>();
  private roots = new Set<Object3D | undefined>();
  /** The last tick that was taken off, and the rigs on either side of that. */
  private unticked: { bone: Object3D; before: RigFile; after: RigFile } | undefined;

  constructor(
    private readonly session: Session,
    private readonly onHover: () => void,
  ) {
    byId('skeleton-title').append(fitButton(session));
    this.filter.oninput = () => this.render();
    this.list.onpointerleave = () => this.hover(undefined);
    session.onChange((change) => {
      if (change === 'model') this.openTrunk();
      if (change !== 'values') this.render();
    });
  }

  /** Opens the way to every fork, but leaves strands, limbs and fingers folded. */
  private openTrunk(): void {
    const { model, rig } = this.session;
    const isHand = (bone: Object3D): boolean => /hand|wrist/i.test(model.nameOf(bone));
    const forks = [...model.names.keys()].filter(
      (bone) => model.childrenOf(bone).length > 1 && !isHand(bone),
    );
    const holders = (rig.chains ?? []).flatMap(rootsOf).map((root) => model.find(root)?.parent);
    this.open.clear();
    this.filter.value = '';
    for (const start of [
      ...forks,
      ...holders,
      model.roles.get('head'),
      ...model.childrenOf(model.scene),
    ])
      for (let bone = start; bone && !this.open.has(bone); bone = bone.parent) this.open.add(bone);
  }

  private visibleRows(): Row[] {
    const { model } = this.session;
    const wanted = this.filter.value.trim().toLowerCase();
    const rows: Row[] = [];
    const below = (bone: Object3D, depth: number): Row[] =>
      model
        .childrenOf(bone)
        .map((child) => ({ bone: child, depth }))
        .reverse();
    const waiting = below(model.scene, 0);
    for (let row; rows.length <= MOST_ROWS && (row = waiting.pop());) {
      if (model.nameOf(row.bone).toLowerCase().includes(wanted)) rows.push(row);
      if (!wanted && !this.open.has(row.bone)) continue;
      for (const child of below(row.bone, wanted ? 0 : row.depth + 1)) waiting.push(child);
    }
    return rows;
  }

  private render(): void {
    const { model, rig, sway } = this.session;
    this.chainOf = new Map(
      sway.chains.flatMap(({ bones }, i) => bones.map((bone) => [bone, i] as const)),
    );
    this.roots = new Set((rig.chains ?? []).flatMap(rootsOf).map((root) => model.find(root)));
    const rows = this.visibleRows();
    refill(this.list, [
      ...rows.slice(0, MOST_ROWS).map((row) => this.renderRow(row)),
      rows.length > MOST_ROWS && hint('There are more. Type a part of a name to find one.'),
      rows.length === 0 && hint('No bone has that in its name.'),
    ]);
  }

  private renderRow({ bone, depth }: Row): HTMLElement {
    const { session } = this;
    const name = session.model.nameOf(bone);
    const chain = this.chainOf.get(bone);
    const tick = el('input', {
      type: 'checkbox',
      ariaLabel: `Sway ${name}`,
      checked: this.roots.has(bone),
    });
    tick.onchange = () => this.setRoot(bone, tick.checked);
    const onclick = (): void =>
      chain === undefined ? this.fold(bone) : session.select({ tab: 'Chains', chain });
    const label = el(
      'button',
      { className: 'bare name', title: name, tabIndex: -1, onclick },
      name,
    );
    const row = el('div', { className: 'bone' }, this.twisty(bone, name), tick, label);
    row.style.setProperty('--depth', `${Math.min(depth, DEEPEST_INDENT)}`);
    if (chain !== undefined) row.style.setProperty('--chain', chainColor(chain));
    row.classList.toggle('swaying', chain !== undefined);
    row.classList.toggle('selected', chain === session.selection.chain);
    row.onpointerenter = () => this.hover(name);
    return row;
  }

  private twisty(bone: Object3D, name: string): HTMLElement {
    if (this.filter.value.trim() || this.session.model.childrenOf(bone).length === 0)
      return el('span');
    const onclick = (): void => this.fold(bone);
    const twisty = el(
      'button',
      { className: 'bare twisty', ariaLabel: `Below ${name}`, onclick },
      icon('twisty'),
    );
    twisty.setAttribute('aria-expanded', `${this.open.has(bone)}`);
    return twisty;
  }

  private fold(bone: Object3D): void {
    if (!this.open.delete(bone)) this.open.add(bone);
    this.render();
  }

  private hover(name: string | undefined): void {
    this.session.selection.hovered = name;
    this.onHover();
  }

  private setRoot(bone: Object3D, isRoot: boolean): void {
    const { session, unticked } = this;
    const { model, selection, unit, rig: before } = session;
    selection.tab = 'Chains';
    // Ticked again at once, it gets back its chain, its tuning and its links.
    if (unticked?.bone === bone && unticked.after === before)
      return session.replaceRig(unticked.before);
    session.edit((rig) => {
      const owner = (rig.chains ?? []).findIndex((chain) =>
        rootsOf(chain).some((root) => model.find(root) === bone),
      );
      if (isRoot) selection.chain = addRoot(rig, model, bone, unit);
      else removeRoot(rig, model, owner, bone);
    });
    this.unticked =
      isRoot || session.rig === before ? undefined : { bone, before, after: session.rig };
  }
}
