// The playground's session without a page, since a browser is slow.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { Vector3 } from 'three';
import { loadYure } from 'yure';
import type { RigFile } from 'yure';
import { readGltf } from '../../../tools/web/playground/files/gltf.js';
import { Model } from '../../../tools/web/playground/files/model.js';
import { Session } from '../../../tools/web/playground/play/session.js';
import { readArrayBuffer } from '../assets/replay.js';
import { casePath, writeTemporary } from '../assets/tool.js';

// What three.js's loaders want of a browser.
const createImageBitmap = () => Promise.resolve({ width: 1, height: 1 });
Object.assign(globalThis, { self: globalThis, ProgressEvent: Event, createImageBitmap });

export const yure = await loadYure();

export const SKIRT = Array.from({ length: 8 }, (_, i) => `skirt_${i}_0`);

/** Whatever would be shown as an error is thrown. */
export async function open(path: string, rig?: RigFile, parts: string[] = []): Promise<Session> {
  const fail = (error: unknown) => {
    throw error;
  };
  const session = new Session(yure, { error: fail, failure: fail, note: () => undefined });
  const siblings = parts.map(
    (part) => Object.assign(new Blob([readFileSync(part)]), { name: basename(part) }) as File,
  );
  const gltf = await readGltf({ name: path, bytes: readArrayBuffer(path), siblings });
  session.setModel(path, new Model(gltf));
  if (rig) session.loadRig('rig.json', rig);
  return session;
}

export function openWalk(rig: RigFile = { chains: [{ name: 'skirt', roots: SKIRT }] }) {
  return open(casePath('walk.glb'), rig);
}

/** The path of the saved rig. */
export function save(session: Session): string {
  return (session.rigName = writeTemporary('saved.rig.json', session.take.rigText));
}

/** Where the first view shows each chain bone. */
export function shown({ playback, model }: Session): Map<string, Vector3> {
  const places = new Map<string, Vector3>();
  playback.catchUp();
  const [lane] = playback.lanes;
  playback.show(lane, () => {
    for (const bone of lane.sway.chains.flatMap(({ bones }) => bones))
      places.set(model.nameOf(bone), bone.getWorldPosition(new Vector3()));
  });
  return places;
}

/** Plays on a display whose frames take this long, and draws each. */
export function play(session: Session, seconds: number, frame = 1 / 50): void {
  const { playback } = session;
  playback.catchUp();
  playback.isPlaying = true;
  for (let i = 0; i < Math.round(seconds / frame); i++) {
    playback.tick(frame);
    shown(session);
  }
  playback.isPlaying = false;
}

export function widestGap(a: Map<string, Vector3>, b: Map<string, Vector3>): number {
  return Math.max(...[...a].map(([name, place]) => place.distanceTo(b.get(name)!)));
}
