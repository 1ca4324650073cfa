// Notices over the view. Errors stay until they are closed, or other files are opened.
import { el, icon } from './dom.js';
import type { Child } from './dom.js';

const MOST_SHOWN = 4;
const NOTE_MILLISECONDS = 12_000;

export class Messages {
  constructor(private readonly holder: HTMLElement) {}

  error(text: string): void {
    this.show('error', text);
  }

  /** Names the file, unless the error does. */
  failure(error: unknown, file = ''): void {
    const text = error instanceof Error ? error.message : String(error);
    this.error(text.startsWith(file) ? text : `${file}: ${text}`);
  }

  note(text: string, extra?: Child): void {
    const notice = this.show('note', text, extra);
    setTimeout(() => notice.remove(), NOTE_MILLISECONDS);
  }

  offer(text: string, label: string, accept: () => void): void {
    const onclick = (): void => {
      accept();
      notice.remove();
    };
    const notice = this.show('offer', text, el('button', { onclick }, label));
  }

  get hasOffer(): boolean {
    return this.holder.querySelector('.offer') !== null;
  }

  clear(): void {
    this.passing().forEach((notice) => notice.remove());
  }

  /** An offer holds the only copy of someone's work, so nothing else takes it away. */
  private passing(): Element[] {
    return [...this.holder.querySelectorAll(':scope > :not(.offer)')];
  }

  private show(kind: string, text: string, extra?: Child): HTMLElement {
    const onclick = (): void => notice.remove();
    const notice = el(
      'div',
      { className: `notice ${kind}` },
      el('p', {}, text, extra),
      el('button', { className: 'bare', ariaLabel: 'Close', onclick }, icon('close')),
    );
    notice.setAttribute('role', kind === 'error' ? 'alert' : 'status');
    for (const old of this.passing()) if (old.textContent === notice.textContent) old.remove();
    this.holder.append(notice);
    for (const old of this.passing().slice(0, -MOST_SHOWN)) old.remove();
    return notice;
  }
}
