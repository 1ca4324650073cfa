// Edits that add and remove chains, and mend what refers to them.
import type { Object3D } from 'three';
import type { RigChain, RigFile } from 'yure';
import type { Model } from '../files/model.js';
import { afterRemoval, chainName, findChain, referenceTo, rootsOf } from './references.js';
import { dropLinksBelow, joinRing } from './rings.js';

/** "skirt_3_0" and "skirt_4_0" are the same kind of strand. */
function stem(name: string): string {
  return name.replace(/\d+/g, '');
}

/**
 * Joins a chain of its like, or starts one that is sized to the model. Returns the chain's index.
 * `unit` is the scene's units in one of the rig file's.
 */
export function addRoot(rig: RigFile, model: Model, bone: Object3D, unit: number): number {
  const name = model.nameOf(bone);
  const chains = (rig.chains ??= []);
  const alike = chains.find(({ roots = [] }) =>
    roots.some((root) => {
      const other = model.find(root);
      return other?.parent === bone.parent && stem(model.nameOf(other)) === stem(name);
    }),
  );
  if (alike) {
    alike.roots?.push(name);
    joinRing(rig, model, alike, bone);
    return chains.indexOf(alike);
  }
  const [chain] = model.figure.startRig([bone], unit).chains ?? [];
  // Its tuning is a strand's, which is not the default of version 1.
  return chains.push({ name, ...(rig.version === 1 && { model: 'strand' }), ...chain }) - 1;
}

/** Leaves links between its bones, for a chain that takes them over. */
function forgetChain(rig: RigFile, model: Model, index: number): RigChain {
  const chains = rig.chains ?? [];
  const [chain, name] = [chains[index], chainName(chains[index], model)];
  for (const link of rig.links ?? []) {
    const named = findChain(rig, model, link.ring);
    if (typeof link.ring === 'number' || named === chain) link.ring = [...(named?.roots ?? [])];
  }
  chains.splice(index, 1);
  for (const other of chains)
    other.over &&= other.over.flatMap((under) => afterRemoval(under, index, name) ?? []);
  rig.presets &&= rig.presets.filter((preset) => {
    if (preset.chain === undefined) return true;
    preset.chain = afterRemoval(preset.chain, index, name);
    return preset.chain !== undefined;
  });
  return chain;
}

export function removeChain(rig: RigFile, model: Model, index: number): void {
  dropLinksBelow(rig, model, rootsOf(forgetChain(rig, model, index)));
}

/** The chain's roots take the other's tuning. Rings keep the strands that they had. */
export function mergeChain(rig: RigFile, model: Model, index: number, into: number): void {
  const chains = rig.chains ?? [];
  const [chain, other] = [chains[index], chains[into]];
  for (const link of rig.links ?? [])
    if (findChain(rig, model, link.ring) === other) link.ring = [...rootsOf(other)];
  for (const above of chains)
    if (above !== other && isOver(rig, model, above, index)) setOver(rig, model, above, into, true);
  forgetChain(rig, model, index);
  other.roots?.push(...rootsOf(chain));
}

export function removeRoot(rig: RigFile, model: Model, index: number, bone: Object3D): void {
  const chain = rig.chains?.[index];
  if (!chain?.roots || chain.roots.length === 1) return removeChain(rig, model, index);
  chain.name = chainName(chain, model);
  chain.roots = chain.roots.filter((root) => model.find(root) !== bone);
  dropLinksBelow(rig, model, [model.nameOf(bone)]);
}

export function isOver(
  rig: RigFile,
  model: Model,
  { over = [] }: RigChain,
  under: number,
): boolean {
  return over.some((each) => findChain(rig, model, each) === rig.chains?.[under]);
}

export function setOver(
  rig: RigFile,
  model: Model,
  chain: RigChain,
  under: number,
  wanted: boolean,
): void {
  const names = (rig.chains ?? []).map((each) => chainName(each, model));
  chain.over = [...names.keys()]
    .filter((index) => (index === under ? wanted : isOver(rig, model, chain, index)))
    .map((index) => referenceTo(names, index));
  if (chain.over.length === 0) delete chain.over;
}
