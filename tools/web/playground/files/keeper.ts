// Sees that no work is lost: to a reload, to a new export of the model, or to another rig.
import { el } from '../dom.js';
import type { Messages } from '../messages.js';
import type { Session, Work } from '../play/session.js';
import { saveRig } from './save.js';
import { keepWork, keptWork } from './shelf.js';

export class Keeper {
  private hasWarned = false;

  constructor(
    private readonly session: Session,
    private readonly messages: Messages,
  ) {
    session.onChange(() => {
      const { work, modelName } = session;
      if (work) void this.attempt(() => keepWork(modelName, work));
    });
    addEventListener('beforeunload', (event) => {
      if (session.isUnsaved || messages.hasOffer) event.preventDefault();
    });
  }

  /** The page works without the browser's storage, which may be full or forbidden. */
  async attempt<T>(task: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await task();
    } catch (error) {
      if (!this.hasWarned)
        this.messages.note(`This browser will not keep your work (${String(error)}). Save often.`);
      this.hasWarned = true;
      return undefined;
    }
  }

  /** Gives a new model the rig that one of its name last had, or that one with its bones has now. */
  async replacingModel(replace: () => void): Promise<void> {
    const { session } = this;
    const [before, oldName, oldBones] = [session.work, session.modelName, session.model.byName];
    replace();
    const bones = [...session.model.byName.keys()];
    const hasSameBones =
      bones.length === oldBones.size && bones.every((bone) => oldBones.has(bone));
    if (before && session.modelName === oldName) return this.resume(before);
    const kept = await this.attempt(() => keptWork(session.modelName));
    const work = kept ?? (hasSameBones ? before : undefined);
    if (before?.isUnsaved && work !== before) this.offer(before);
    if (work) this.resume(work);
  }

  replacingRig(replace: () => void): void {
    const before = this.session.work;
    replace();
    if (before?.isUnsaved) this.offer(before);
  }

  async resumeKept(): Promise<void> {
    const work = await this.attempt(() => keptWork(this.session.modelName));
    if (work) this.resume(work);
  }

  private resume(work: Work): void {
    const { session, messages } = this;
    const { modelName } = session;
    try {
      session.resume(work);
    } catch (error) {
      messages.error(`Your rig no longer fits this model. ${(error as Error).message}`);
      if (work.isUnsaved) this.offer(work);
      return;
    }
    const onclick = (): void => {
      if (session.modelName !== modelName) return;
      this.replacingRig(() => session.startAfresh());
      void this.attempt(() => keepWork(modelName, undefined));
      messages.clear();
    };
    messages.note(`${work.rigName} is as you left it.`, el('button', { onclick }, 'Start afresh'));
  }

  /** Edits that were never saved can still be, after their rig has gone. */
  private offer({ rigName, rig }: Work): void {
    this.messages.offer(`${rigName} had changes that were not saved.`, 'Save them', () =>
      saveRig(rigName, rig),
    );
  }
}
