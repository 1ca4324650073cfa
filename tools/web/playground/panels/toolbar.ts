// Opening, saving and undoing: by button, by key and by dropping files.
import { byId, el } from '../dom.js';
import { quoted } from '../files/open.js';
import type { Opener } from '../files/open.js';
import { saveRig } from '../files/save.js';
import type { Messages } from '../messages.js';
import type { Session } from '../play/session.js';

function simulateCommand({ isExample, modelName, rigName, component }: Session): string {
  const words = ['yure', 'simulate', ...(isExample ? [] : [modelName]), '--rig', rigName];
  if (component && !isExample) words.push('--component', component);
  return words
    .map((word) => (word === '--rig' || word === '--component' ? word : quoted(word)))
    .join(' ');
}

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
  addEventListener('dragover', (event) => {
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

export function startToolbar(session: Session, messages: Messages): void {
  const save = (): void => {
    commitTyping();
    if (session.sway.chains.length === 0)
      return messages.error('A rig file needs a chain. Tick a bone in the skeleton first.');
    saveRig(session.rigName, session.rig);
    session.markSaved();
    messages.note(`Saved ${session.rigName}. To run it:`, el('code', {}, simulateCommand(session)));
  };
  byId('save').onclick = save;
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
