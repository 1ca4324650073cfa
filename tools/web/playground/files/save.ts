import stringify from 'json-stringify-pretty-compact';
import type { RigFile } from 'yure';
import { el } from '../dom.js';

export function rigText(rig: RigFile): string {
  return `${stringify(rig, { maxLength: 100 })}\n`;
}

export function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  el('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveRig(name: string, rig: RigFile): void {
  download(name, new Blob([rigText(rig)], { type: 'application/json' }));
}
