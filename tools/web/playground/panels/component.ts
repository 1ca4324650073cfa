// The choice of the node that a game would move.
import type { Object3D } from 'three';
import type { Child } from '../dom.js';
import { setComponent } from '../edits/colliders.js';
import type { Session } from '../play/session.js';
import { choice } from './controls.js';
import type { Option } from './controls.js';

/** The nodes that carry every chain and every collider's bone, from the top down. */
function carriers({ model, sway, rig }: Session): string[] {
  const above = (bone: Object3D | null | undefined): Object3D[] => {
    const line = [];
    for (; bone && model.names.has(bone); bone = bone.parent) line.unshift(bone);
    return line;
  };
  const lines = [
    ...sway.chains.flatMap(({ bones }) => bones.map((bone) => above(bone.parent))),
    ...(rig.colliders ?? [])
      .filter(({ bone }) => bone !== undefined)
      .map(({ bone }) => above(model.find(bone))),
  ];
  const shared = (lines.at(0) ?? []).filter((bone, depth) =>
    lines.every((line) => line[depth] === bone),
  );
  return shared.map((bone) => model.nameOf(bone));
}

export function componentChoice(session: Session): Child {
  const { model, unit, rig } = session;
  const help = 'World damping applies to the motion of this node. The rig saves it as "component".';
  const names = new Set([...carriers(session), ...(rig.component ? [rig.component] : [])]);
  const options: Option[] = [['', 'The whole model'], ...names];
  const set = (name: string): void => session.edit((next) => setComponent(next, model, name, unit));
  return choice('Moved by', rig.component ?? '', options, set, help);
}
