// Opens the character that the page starts with. Her files are written by the tool at build time.
import { Figure } from 'yure';
import type { RigFile } from 'yure';
import { readGltf } from '../files/gltf.js';
import type { Gltf } from '../files/gltf.js';
import { Model } from '../files/model.js';
import { fitMotion } from '../motion/motion.js';
import type { Session } from '../play/session.js';
import { dress } from './body.js';

async function fetchFile(name: string): Promise<Response> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} is missing; run tools/web/playground.sh again`);
  return response;
}

export async function openExample(session: Session): Promise<void> {
  const bytes = await (await fetchFile('example.glb')).arrayBuffer();
  const rig = (await (await fetchFile('example.rig.json')).json()) as RigFile;
  const read = async (): Promise<Gltf> => {
    const gltf = await readGltf({ name: 'example.glb', bytes, siblings: [] });
    gltf.animations.pop(); // The bake, whose sway is in its keys.
    return gltf;
  };
  const [own, walker] = await Promise.all([read(), read()]);

  // Her walk suits any human model that comes without clips.
  const { animations: clips } = walker;
  const walk = { name: clips[0].name, figure: new Figure(walker), clips };
  session.lendClips = (model) =>
    model.roles.size > 0
      ? fitMotion(walk, model, () => undefined).map(({ animation }) => ({ animation }))
      : [];
  session.setModel('example', new Model(dress(own)), rig);
}
