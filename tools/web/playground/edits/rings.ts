// Edits that keep a ring's strands in their order around the body.
import type { Object3D } from 'three';
import type { Reference, RigChain, RigFile, RigLink } from 'yure';
import type { Model } from '../files/model.js';
import { chainName, findChain, rootsOf } from './references.js';

function bonesOf(model: Model, references: Reference[]): Object3D[] {
  return references.flatMap((bone) => model.find(bone) ?? []);
}

/** None for a link that is no ring. */
export function strandsOf(rig: RigFile, model: Model, { ring }: RigLink): Object3D[] {
  return bonesOf(model, Array.isArray(ring) ? ring : rootsOf(findChain(rig, model, ring) ?? {}));
}

/** A ring that names a chain goes by the order of that chain's roots. */
function arrange(rig: RigFile, model: Model, link: RigLink, strands: Object3D[]): void {
  const order = model.figure.ring(strands).ring as Reference[];
  const chain = findChain(rig, model, link.ring);
  if (chain) Object.assign(chain, { name: chainName(chain, model), roots: order });
  else link.ring = order;
}

/** An open ring must begin and end at its gap, wherever it began while it was closed. */
export function setOpen(rig: RigFile, model: Model, link: RigLink, isOpen: boolean): void {
  link.open = isOpen;
  if (isOpen) arrange(rig, model, link, strandsOf(rig, model, link));
}

/** Rings the chains' roots, however they were picked, in place of rings that tie any two of them. */
export function addRing(rig: RigFile, model: Model, chains: number[]): void {
  const strands = chains.flatMap((index) => bonesOf(model, rootsOf(rig.chains?.[index] ?? {})));
  const overlaps = (link: RigLink): boolean =>
    strandsOf(rig, model, link).filter((strand) => strands.includes(strand)).length > 1;
  const { links = [] } = rig;
  const ring = { ...model.figure.ring(strands) };
  const old = links.find(overlaps);
  if (old) ring.compliance = old.compliance;
  rig.links = [...links.filter((link) => !overlaps(link)), ring];
}

/** After a root has joined a chain: it joins the chain's ring, unless that is of a part elsewhere. */
export function joinRing(rig: RigFile, model: Model, chain: RigChain, root: Object3D): void {
  const others = bonesOf(model, rootsOf(chain)).filter((bone) => bone !== root);
  for (const link of rig.links ?? []) {
    const strands = strandsOf(rig, model, link).filter((bone) => bone !== root);
    if (!others.some((bone) => strands.includes(bone))) continue;
    const place = strandsOf(rig, model, model.figure.ring([...strands, root])).indexOf(root);
    const isAmongThem = !link.open || (place > 0 && place < strands.length);
    if (isAmongThem || others.every((bone) => strands.includes(bone)))
      return arrange(rig, model, link, [...strands, root]);
  }
}

/** After these roots have stopped swaying. */
export function dropLinksBelow(rig: RigFile, model: Model, roots: Reference[]): void {
  const gone = new Set<Object3D | undefined>();
  for (const root of roots) model.find(root)?.traverse((bone) => gone.add(bone));
  const stays = (bone: Reference): boolean => !gone.has(model.find(bone));
  rig.links &&= rig.links.filter((link) => {
    if (link.ring === undefined) return link.bones?.every(stays) ?? true;
    if (Array.isArray(link.ring)) link.ring = link.ring.filter(stays);
    return strandsOf(rig, model, link).length > 1;
  });
}
