// Runs the yure tool, and finds the files to run it on.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Quaternion, Vector3 } from 'three';

const checkout = fileURLToPath(new URL('../../..', import.meta.url));
export const TOOL_FOLDER = join(checkout, 'build/release');
const folder = mkdtempSync(join(tmpdir(), 'yure-assets-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

export interface BonePose {
  position: Vector3;
  rotation: Quaternion;
}

export function casePath(name: string): string {
  return join(checkout, 'tests/cases', name);
}

/** Other people's models, which we may not distribute, are kept beside the checkout. */
export function sharedPath(name: string): string {
  return join(checkout, '../shared/assets', name);
}

/** Options for a test that skips, and says why, without those models. */
export const withShared = {
  skip: !existsSync(sharedPath('')) && '../shared/assets is absent',
};

export function writeTemporary(name: string, content: string | Buffer): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export function yure(...words: string[]): string {
  return execFileSync(join(TOOL_FOLDER, 'yure'), words, {
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    stdio: 'pipe',
  });
}

export function bake(words: string[]): string {
  const output = join(folder, 'baked.glb');
  yure('bake', ...words, '-o', output);
  return output;
}

/** Each frame's chain bones in the scene, by name. */
export function simulate(words: string[]): Map<string, BonePose>[] {
  return parseFrames(yure('simulate', ...words));
}

export function parseFrames(csv: string): Map<string, BonePose>[] {
  const frames: Map<string, BonePose>[] = [];
  for (const row of csv.trim().split('\n').slice(1)) {
    const cells = row.split(',');
    const numbers = cells.slice(4).map(Number);
    (frames[Number(cells[0])] ??= new Map()).set(String(cells[3]), {
      position: new Vector3().fromArray(numbers),
      rotation: new Quaternion().fromArray(numbers, 3),
    });
  }
  return frames;
}
