// One rig file built for one skeleton, inside the module.
import type { Object3D } from 'three';
import type { ListedBone } from './bones.js';
import { YureError } from './error.js';
import type { Address, Module } from './module.js';
import { bindBone, capturePivots, FLOATS_PER_BONE, readPose, writePose } from './pose.js';
import type { BoundBone } from './pose.js';
import type { RigSource } from './rig-file.js';
import type { Chain, RigOptions } from './types.js';
import { packNames } from './workshop.js';

/** One past the reader's limit: enough for it to refuse the file. */
const MOST_BYTES_COPIED = 16777216 + 1;

function bytesOf(rig: RigSource): Uint8Array {
  if (rig instanceof ArrayBuffer) return new Uint8Array(rig);
  if (ArrayBuffer.isView(rig)) return new Uint8Array(rig.buffer, rig.byteOffset, rig.byteLength);
  if (rig === undefined || rig === null || rig instanceof Promise)
    throw new YureError("rig: give a rig file's text, bytes or object, and await it first");
  return new TextEncoder().encode(typeof rig === 'string' ? rig : JSON.stringify(rig, null, 2));
}

export class Instance {
  readonly address: Address;
  /** The file as the reader parsed it: decoded, and plain JSON. */
  text = '';
  readonly chains: Chain[];

  private readonly read: BoundBone[];
  private readonly written: BoundBone[];
  /** Where the animated and the swaying pose begin, in floats. */
  private readonly pose: number;
  private readonly shown: number;
  private isShowing = false;

  constructor(
    private readonly module: Module,
    private readonly bones: readonly ListedBone[],
    rest: Float32Array,
    /** The component's, from which the runtime works out the units. 0 takes all as metres. */
    readonly scale: number,
    rig: RigSource,
    options: RigOptions,
  ) {
    this.address = this.create(rest, bytesOf(rig).subarray(0, MOST_BYTES_COPIED), options);
    this.pose = module.exports.pose(this.address) / 4;
    this.shown = module.exports.out_pose(this.address) / 4;
    this.read = this.bind(false);
    this.written = this.bind(true);
    this.chains = this.listChains();
    // NaN equals nothing, so the first frame reads every bone.
    module.memory.floats.fill(NaN, this.shown, this.shown + bones.length * FLOATS_PER_BONE);
  }

  /** Runs one frame, whose other inputs are in place. */
  evaluate(): void {
    const { module } = this;
    readPose(this.read, module.memory.floats, this.pose, this.shown);
    module.check(module.exports.evaluate(this.address));
    writePose(this.written, module.memory.floats, this.shown);
    this.isShowing = true;
  }

  /** Takes the sway off the bones, which leaves the animated pose. */
  restorePose(): void {
    if (!this.isShowing) return;
    const { floats } = this.module.memory;
    readPose(this.written, floats, this.pose, this.shown);
    writePose(this.written, floats, this.pose);
    this.isShowing = false;
  }

  destroy(): void {
    this.restorePose();
    this.module.exports.destroy(this.address);
  }

  private create(
    rest: Float32Array,
    file: Uint8Array,
    { name = 'rig', onWarning }: RigOptions,
  ): Address {
    const { module, bones } = this;
    module.callbacks.take_json = (text, length) => (this.text = module.text(text, length));
    const names = packNames(bones.map((bone) => bone.name));
    const parents = Int32Array.from(bones, (bone) => bone.parent);
    let address = 0;
    try {
      return module.hear(onWarning, () =>
        module.lend([name, file, names, parents, rest, capturePivots(bones)], (...at) => {
          address = module.exports.create(
            at[0],
            at[1],
            file.length,
            this.scale,
            bones.length,
            ...at.slice(2),
          );
          module.check(address);
          module.check(module.exports.plain_json(at[1], file.length));
          return address;
        }),
      );
    } catch (error) {
      if (address) module.exports.destroy(address);
      throw error;
    } finally {
      module.callbacks.take_json = undefined;
    }
  }

  private bind(written: boolean): BoundBone[] {
    const bound: BoundBone[] = [];
    for (;;) {
      const index = this.module.exports.used_bone(this.address, written, bound.length);
      if (index < 0) return bound;
      bound.push(bindBone(this.bones, index));
    }
  }

  private listChains(): Chain[] {
    const { module, bones } = this;
    const chains: { name: string; bones: Object3D[] }[] = [];
    for (let name; (name = module.exports.chain_name(this.address, chains.length));)
      chains.push({ name: module.text(name), bones: [] });
    module.callbacks.chain_bone = (chain, bone) => chains[chain].bones.push(bones[bone].object);
    if (chains.length > 0) module.exports.list_chain_bones(this.address);
    module.callbacks.chain_bone = undefined;
    return chains;
  }
}
