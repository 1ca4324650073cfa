// Adding colliders, and editing the selected one.
import type { RigCollider } from 'yure';
import { el } from '../dom.js';
import type { Child } from '../dom.js';
import {
  addCollider,
  ground,
  meets,
  removeCollider,
  renameCollider,
  setMeets,
  shapeOn,
} from '../edits/colliders.js';
import { rounded } from '../edits/references.js';
import type { Selection, Session } from '../play/session.js';
import { chainChips } from './chains.js';
import {
  button,
  chip,
  chips,
  choice,
  hint,
  section,
  slider,
  text,
  toggle,
  vector,
} from './controls.js';
import type { Option } from './controls.js';
import { angles, boneChoice } from './setting.js';

const SHAPES = ['sphere', 'capsule', 'box', 'plane'] as const;

const ENDS: Option[] = [
  ['both', 'Both ends'],
  ['from', 'The start'],
  ['to', 'The end'],
];

const CONTACTS: Option[] = [
  ['swept', 'Swept: whole bones'],
  ['point', 'Point: joints only'],
];

export function colliderLabel({ name, bone, shape }: RigCollider, index: number): string {
  return name ?? `${bone ?? shape} (${index + 1})`;
}

export class CollidersPanel {
  constructor(private readonly session: Session) {}

  render(): Child[] {
    const { session } = this;
    const { selection, rig } = session;
    const colliders = rig.colliders ?? [];
    selection.collider = Math.max(0, Math.min(selection.collider, colliders.length - 1));
    const list = colliders.map((each, collider) =>
      chip(colliderLabel(each, collider), collider === selection.collider, () =>
        session.select({ collider }),
      ),
    );
    const usual = rig.version === 1 ? 'point' : 'swept';
    const contact = choice('Contact', rig.contact ?? usual, CONTACTS, (value) =>
      session.edit((next) => (next.contact = value as 'point')),
    );
    return [
      section('', list.length > 0 ? chips(list) : hint('Colliders keep chains out of the body.')),
      ...(list.length > 0
        ? this.selected(colliders[selection.collider], list[selection.collider])
        : []),
      section(
        'Add a collider',
        chips([
          ...SHAPES.map((shape) => button(`+ ${shape}`, () => this.add(this.newShape(shape)))),
          button('+ ground', () =>
            this.add(ground(session.model, session.sway.component, session.unit)),
          ),
        ]),
      ),
      section('The whole rig', contact),
    ];
  }

  private change(change: (collider: RigCollider) => unknown, gesture?: string): void {
    const index = this.session.selection.collider;
    this.session.edit(
      ({ colliders = [] }) => change(colliders[index]),
      gesture && `${gesture} of collider ${index}`,
    );
  }

  private add(collider: RigCollider): void {
    this.session.edit((rig) => (this.session.selection.collider = addCollider(rig, collider)));
  }

  /** On the bone from which the selected chain hangs. */
  private newShape(shape: RigCollider['shape']): RigCollider {
    const { model, sway, selection, unit } = this.session;
    const parent = sway.chains[selection.chain]?.bones[0]?.parent;
    const [first] = model.names.keys();
    const bone = parent && model.names.has(parent) ? parent : (model.roles.get('hips') ?? first);
    return shapeOn(model, bone, shape, unit);
  }

  private selected(collider: RigCollider, ownChip: HTMLElement): Child[] {
    const { session } = this;
    const { model, rig, selection } = session;
    const setBone = (name?: string): void =>
      this.change((next) => (name ? (next.bone = name) : delete next.bone));
    // The panel stays as it is, or the click that ended the typing would be lost.
    const rename = (name: string): void => {
      const index = selection.collider;
      session.edit(
        (next) => renameCollider(next, next.colliders?.[index] ?? collider, name),
        'name',
      );
      ownChip.title = colliderLabel(session.rig.colliders?.[index] ?? collider, index);
      ownChip.replaceChildren(el('span', {}, ownChip.title));
    };
    const isMet = (chain: number): boolean =>
      meets(rig, rig.chains?.[chain] ?? {}, selection.collider);
    const flip = (chain: number): void =>
      session.edit((next) =>
        setMeets(next, next.chains?.[chain] ?? {}, selection.collider, !isMet(chain)),
      );
    const remove = (): void => session.edit((next) => removeCollider(next, selection.collider));
    return [
      section(
        collider.shape,
        text('Name', collider.name ?? '', rename),
        boneChoice('Bone', model, collider.bone, setBone, 'None: fixed to the character'),
        ...this.shape(collider),
        hint('Drag the arrows in the view to move it.'),
      ),
      section('Chains that meet it', chainChips(session, isMet, flip)),
      section('', button('Remove collider', remove, 'danger')),
    ];
  }

  private shape(collider: RigCollider): Child[] {
    const { session } = this;
    const max = rounded(0.2 * session.size, 1);
    const point = (
      label: string,
      key: 'center' | 'from' | 'to' | 'half_extents' | 'normal',
    ): Child =>
      vector(label, collider[key] ?? [0, 0, 0], (value) =>
        this.change((next) => (next[key] = value), key),
      );
    const size = (label: string, key: 'radius' | 'radius_to'): Child =>
      slider(label, collider[key] ?? collider.radius ?? 0, { max }, (value) =>
        this.change((next) => {
          if (next.shape === 'capsule') next.radius_to ??= next.radius; // As its slider shows.
          next[key] = value;
        }, key),
      );
    const inside = toggle('Keep chains inside', collider.inside ?? false, (on) =>
      this.change((next) => (next.inside = on)),
    );
    const ends = choice('Arrows move', session.selection.end, ENDS, (end) =>
      session.select({ end: end as Selection['end'] }),
    );
    switch (collider.shape) {
      case 'sphere':
        return [point('Centre', 'center'), size('Radius', 'radius'), inside];
      case 'capsule':
        return [
          point('Start', 'from'),
          point('End', 'to'),
          size('Radius', 'radius'),
          size('End radius', 'radius_to'),
          inside,
          ends,
        ];
      case 'box':
        return [
          point('Centre', 'center'),
          point('Half size', 'half_extents'),
          angles('Angles', collider.rotation ?? [0, 0, 0, 1], (value) =>
            this.change((next) => (next.rotation = value), 'rotation'),
          ),
        ];
      case 'plane':
        return [point('Centre', 'center'), point('Normal', 'normal')];
    }
  }
}
