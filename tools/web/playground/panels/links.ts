// Rings that hold a skirt's strands together, and the file's other links.
import type { RigLink } from 'yure';
import type { Child } from '../dom.js';
import { rootsOf } from '../edits/references.js';
import { addRing, setOpen } from '../edits/rings.js';
import type { Session } from '../play/session.js';
import { chainChips } from './chains.js';
import { button, choice, hint, section, toggle } from './controls.js';

/** From the stiffest to the softest. */
const MATERIALS = ['concrete', 'wood', 'leather', 'tendon', 'rubber', 'muscle', 'fat'];

export class LinksPanel {
  private readonly picked = new Set<number>();

  constructor(private readonly session: Session) {
    session.onChange((change) => change === 'model' && this.picked.clear());
  }

  render(): Child[] {
    const links = [...(this.session.rig.links ?? []).entries()];
    const rings = links.filter(([, link]) => link.ring !== undefined);
    const others = links.filter(([, link]) => link.ring === undefined).map(([index]) => index);
    return [
      ...rings.map(([index, link]) => this.ring(link, index)),
      others.length > 0 &&
        section(`Other links: ${others.length}`, ...this.common(others, 'Remove them')),
      this.maker(),
    ];
  }

  private change(indices: number[], change: (link: RigLink) => unknown): void {
    this.session.edit(({ links = [] }) => indices.forEach((index) => change(links[index])));
  }

  private ring({ ring, open = false }: RigLink, index: number): Child {
    const title = Array.isArray(ring) ? `Ring of ${ring.length} strands` : `Ring of ${ring}`;
    const { session } = this;
    const set = (isOpen: boolean): void =>
      session.edit((rig) => setOpen(rig, session.model, rig.links?.[index] ?? {}, isOpen));
    const opening = toggle(
      'Open, like a cape',
      open,
      set,
      'Leaves the widest gap unlinked, or in a whole skirt the front.',
    );
    return section(title, opening, ...this.common([index], 'Remove ring'));
  }

  private common(indices: number[], removal: string): Child[] {
    const { session } = this;
    const values = new Set(indices.map((i) => `${session.rig.links?.[i].compliance ?? 'leather'}`));
    const value = values.size === 1 ? [...values][0] : 'mixed';
    const set = (material: string): void =>
      this.change(indices, (link) => (link.compliance = material));
    const chosen = new Set(indices);
    const remove = (): void =>
      session.edit((rig) => (rig.links = rig.links?.filter((_, index) => !chosen.has(index))));
    return [
      choice(
        'Material',
        value,
        [...new Set([...MATERIALS, value])],
        set,
        'Listed from stiff to soft.',
      ),
      button(removal, remove, 'danger'),
    ];
  }

  private maker(): Child {
    const { session, picked } = this;
    const chains = [...picked].filter((index) => session.rig.chains?.[index]);
    const strands = chains.flatMap((index) => rootsOf(session.rig.chains?.[index] ?? {})).length;
    const flip = (index: number): void => {
      if (!picked.delete(index)) picked.add(index);
      session.notify();
    };
    const link = (): void => {
      picked.clear();
      session.edit((rig) => addRing(rig, session.model, chains));
    };
    const label = strands < 2 ? 'Link ring' : `Link ring of ${strands}`;
    return section(
      'Link a skirt',
      hint(
        'Pick the chains that make it up. Each strand is tied to its neighbours, so that a leg cannot slip between them.',
      ),
      chainChips(session, (index) => picked.has(index), flip),
      Object.assign(button(label, link, 'primary'), { disabled: strands < 2 }),
    );
  }
}
