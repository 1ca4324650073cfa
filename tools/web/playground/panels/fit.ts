import { el } from '../dom.js';
import { fitRig } from '../edits/fit.js';
import type { Session } from '../play/session.js';
import { button } from './controls.js';

export function fitButton(session: Session, className = ''): HTMLElement {
  const { messages, selection } = session;
  const fit = (): void => {
    const { rig } = session;
    try {
      Object.assign(selection, { tab: 'Chains', chain: 0 });
      const title = fitRig(session);
      const chains = title.split('\n').map((line) => line.split(';')[0]);
      const summary = el('samp', { title }, chains.join(' · '));
      const undoing = rig.chains?.length ? ' Undo brings back the one before.' : '';
      if (session.rig !== rig) messages.note(`A rig is fitted.${undoing}`, summary);
    } catch (error) {
      messages.failure(error, session.modelName);
    }
  };
  const title = 'Finds what sways, and fits colliders to the meshes, as "yure rig" does';
  return Object.assign(button('Fit a rig', fit, className), { title });
}
