import stringify from 'json-stringify-pretty-compact';
import type { RigFile } from 'yure';
import { el } from '../dom.js';

/** Messages about edits give lines of this text, so they match the saved file. */
export function rigText(rig: RigFile): string {
  return `${stringify(rig, { maxLength: 100 })}\n`;
}

export function saveRig(name: string, rig: RigFile): void {
  const href = URL.createObjectURL(new Blob([rigText(rig)], { type: 'application/json' }));
  el('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
