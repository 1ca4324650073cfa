// Adding colliders, and editing the selected one.
import { Euler, MathUtils, Quaternion } from 'three';
import type { RigCollider, Vector } from 'yure';
import type { Child } from '../dom.js';
import { addCollider, meets, removeCollider, rounded, setMeets } from '../play/edits.js';
import type { Selection, Session } from '../play/session.js';
import { chainChips } from './chains.js';
import { button, chip, chips, choice, hint, section, slider, toggle, vector } from './controls.js';
import type { Option } from './controls.js';

const SHAPES = ['sphere', 'capsule', 'box', 'plane'] as const;

const ENDS: Option[] = [
  ['both', 'Both ends'],
  ['from', 'The start'],
  ['to', 'The end'],
];

const CONTACTS: Option[] = [
  ['point', 'Point: joints only'],
  ['swept', 'Swept: whole bones'],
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
    const contact = choice('Contact', rig.contact ?? 'point', CONTACTS, (value) =>
      session.edit((next) => (next.contact = value as 'point')),
    );
    return [
      section('', list.length > 0 ? chips(list) : hint('Colliders keep chains out of the body.')),
      ...(list.length > 0 ? this.selected(colliders[selection.collider]) : []),
      section(
        'Add a collider',
        chips(SHAPES.map((shape) => button(`+ ${shape}`, () => this.add(shape)))),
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

  /** On the bone from which the selected chain hangs. */
  private add(shape: RigCollider['shape']): void {
    const { model, sway, selection } = this.session;
    const parent = sway.chains[selection.chain]?.bones[0]?.parent;
    const [first] = model.names.keys();
    const bone = parent && model.names.has(parent) ? parent : (model.roles.get('hips') ?? first);
    this.session.edit(
      (rig) => (selection.collider = addCollider(rig, model, bone, shape, sway.lengthFactor)),
    );
  }

  private selected(collider: RigCollider): Child[] {
    const { session } = this;
    const { model, rig, selection } = session;
    const bone = model.find(collider.bone);
    const bones: Option[] = [['', 'None: fixed to the character'], ...model.byName.keys()];
    const boneChoice = choice('Bone', bone ? model.nameOf(bone) : '', bones, (name) =>
      this.change((next) => (name ? (next.bone = name) : delete next.bone)),
    );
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
        boneChoice,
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
          ends,
        ];
      case 'box':
        return [
          point('Centre', 'center'),
          point('Half size', 'half_extents'),
          this.angles(collider),
        ];
      case 'plane':
        return [point('Centre', 'center'), point('Normal', 'normal')];
    }
  }

  private angles({ rotation = [0, 0, 0, 1] }: RigCollider): Child {
    const { x, y, z } = new Euler().setFromQuaternion(new Quaternion(...rotation).normalize());
    const degrees = [x, y, z].map((angle) => Number(MathUtils.radToDeg(angle).toFixed(2)));
    return vector('Angles', degrees as Vector, (value) => {
      const turn = new Quaternion().setFromEuler(
        new Euler(...(value.map(MathUtils.degToRad) as Vector)),
      );
      const parts = turn.toArray().map((part) => Number(part.toFixed(6)));
      this.change((next) => (next.rotation = parts as RigCollider['rotation']), 'rotation');
    });
  }
}
