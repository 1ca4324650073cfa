// Where the skinned garments cut the skinned body, by the measure of `yure compare`.
import { Vector3 } from 'three';
import type { Object3D } from 'three';
import type { BoneList } from './bones.js';
import { YureError } from './error.js';
import { withMeshes } from './meshes.js';
import { Module } from './module.js';
import type { Address } from './module.js';
import { capturePose } from './pose.js';
import type { Sway } from './sway.js';
import { withFigure } from './workshop.js';
import type { Description } from './workshop.js';

export interface Cut {
  /** In the world: the place on the body that shows through. */
  position: Vector3;
  /** In metres. */
  depth: number;
  chain: number;
  /** The body's, there. */
  bone: Object3D;
}

/** Flesh that jiggles is a part of the body. A bone below a chain rides on it. */
function chainOfEachBone({ bones }: BoneList, sway: Sway): Int32Array {
  const chains = new Map<Object3D, number>();
  sway.chains.forEach((chain, index) => {
    if (sway.getTuning(index).stretch === 0)
      for (const bone of chain.bones) chains.set(bone, index);
  });
  return Int32Array.from(bones, ({ object }) => {
    let bone: Object3D | null = object;
    while (bone && !chains.has(bone)) bone = bone.parent;
    return (bone && chains.get(bone)) ?? -1;
  });
}

export class CutGauge {
  /** False if no chain has a garment, or there is no body for one to cut. */
  readonly watchesAny: boolean;

  private readonly module = Module.shared();
  private address: Address;

  /** @internal */
  constructor(
    private readonly skeleton: BoneList,
    rest: Description,
    sway: Sway,
    meter: number,
  ) {
    const { module } = this;
    const { exports } = module;
    this.address = withFigure(rest, undefined, (figure) =>
      withMeshes(module, skeleton, (...meshes) =>
        module.lend([chainOfEachBone(skeleton, sway)], (chains) =>
          module.check(exports.cuts_create(figure, ...meshes, chains, meter)),
        ),
      ),
    );
    this.watchesAny = sway.chains.some((_, chain) => exports.cuts_watch(this.address, chain));
  }

  /** In the bones' present pose. */
  find(): Cut[] {
    const { module, address } = this;
    if (!address) throw new YureError('this CutGauge has been disposed of; make a new one');
    const { component, bones } = this.skeleton;
    const cuts: Cut[] = [];
    component.updateWorldMatrix(true, false);
    module.callbacks.cut = (x, y, z, depth, chain, node) => {
      const position = new Vector3(x, y, z).applyMatrix4(component.matrixWorld);
      cuts.push({ position, depth, chain, bone: bones[node].object });
    };
    module.lend([capturePose(bones)], (pose) => module.exports.cuts_find(address, pose));
    module.callbacks.cut = undefined;
    return cuts;
  }

  dispose(): void {
    if (this.address) this.module.exports.cuts_destroy(this.address);
    this.address = 0;
  }
}
