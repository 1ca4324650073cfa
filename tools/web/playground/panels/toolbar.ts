// Opening, saving and undoing: by button, by key and by dropping files.
import { byId, el } from '../dom.js';
import { bake } from '../files/bake.js';
import type { Opener } from '../files/open.js';
import { download, saveRig } from '../files/save.js';
import type { Messages } from '../messages.js';
import { simulateCommand } from '../play/command.js';
import type { Session } from '../play/session.js';

export function listenForFiles(opener: Opener): void {
  for (const kind of ['files', 'motion']) {
    const input = byId<HTMLInputElement>(`${kind}-input`);
    byId(`open-${kind}`).onclick = () => input.click();
    input.onchange = () => {
      void opener.open([...(input.files ?? [])], kind === 'motion');
      input.value = ''; // So that choosing the same file again reloads it.
    };
  }
  const showTarget = (isShown: boolean): boolean =>
    document.body.classList.toggle('dropping', isShown);
  // Without the first, a drop just after the pointer has crossed into an element is ignored.
  for (const type of ['dragenter', 'dragover'] as const)
    addEventListener(type, (event) => {
      event.preventDefault();
      showTarget(event.dataTransfer?.types.includes('Files') ?? false);
    });
  addEventListener('dragleave', (event) => event.relatedTarget ?? showTarget(false));
  addEventListener('drop', (event) => {
    event.preventDefault();
    showTarget(false);
    void opener.open([...(event.dataTransfer?.files ?? [])]);
  });
}

/** A box takes what was typed in it when it is left. */
function commitTyping(): void {
  const box = document.activeElement;
  if (!(box instanceof HTMLInputElement)) return;
  box.blur();
  box.focus();
}

async function downloadBake(session: Session, messages: Messages): Promise<void> {
  const { take, modelName, isExample } = session;
  const [, stem = modelName, type = ''] = /^(.*)\.(\w+)$/.exec(modelName) ?? [];
  const name = `${stem}-baked.${/^vrm$/i.test(type) ? 'vrm' : 'glb'}`;
  const button = byId<HTMLButtonElement>('bake');
  button.disabled = true;
  try {
    download(name, await bake(take, session.bakeRate));
    const looks = isExample ? ' The example has plain shapes there.' : '';
    messages.note(
      `Saved ${name}. Its last animation is "${take.clip.name}" with the sway, at ${session.bakeRate} fps.${looks}`,
    );
  } catch (error) {
    messages.failure(error, name);
  }
  button.disabled = false;
}

export function startToolbar(session: Session, messages: Messages): void {
  const isReady = (): boolean => {
    commitTyping();
    const hasChains = session.sway.chains.length > 0;
    if (!hasChains) messages.error('Nothing sways yet. Fit a rig, or tick a bone in the skeleton.');
    return hasChains;
  };
  const save = (): void => {
    if (!isReady()) return;
    saveRig(session.rigName, session.rig);
    session.markSaved();
    const { command, unlike } = simulateCommand(session);
    const without = unlike.length > 0 ? `, without ${unlike.join(' or ')}` : '';
    const words = command.split(/(?<= )/).map((word) => el('span', {}, word)); // None is split.
    messages.note(`Saved ${session.rigName}. To run it${without}:`, el('code', {}, ...words));
  };
  byId('save').onclick = save;
  byId('bake').onclick = () => isReady() && downloadBake(session, messages);
  // A drag is one step to undo, however long it lasts. The next press starts another.
  for (const type of ['pointerdown', 'keydown'] as const)
    addEventListener(
      type,
      (event) => ('repeat' in event && event.repeat) || session.history.endGesture(),
      true,
    );
  byId('undo').onclick = () => session.travel('undo');
  byId('redo').onclick = () => session.travel('redo');

  addEventListener('keydown', (event) => {
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : '';
    const isTyping = (event.target as Element).matches('[type=search]');
    if (key === 's') save();
    else if (isTyping || (key !== 'z' && key !== 'y')) return;
    else session.travel(key === 'y' || event.shiftKey ? 'redo' : 'undo');
    event.preventDefault();
  });

  session.onChange(() => {
    byId('model-name').textContent = session.isExample ? 'Example character' : session.modelName;
    byId('invitation').hidden = !session.isExample;
    byId('rig-name').textContent = session.rigName;
    byId('rig-name').classList.toggle('unsaved', session.isUnsaved);
    byId<HTMLButtonElement>('undo').disabled = !session.history.canUndo;
    byId<HTMLButtonElement>('redo').disabled = !session.history.canRedo;
  });
}
