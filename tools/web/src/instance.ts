// One character's node on a rig, bound to its objects.
import type { Object3D } from 'three';
import { YureError } from './error.js';
import type { Address, Module } from './module.js';
import { bindBone, FLOATS_PER_BONE, readPose, writePose } from './pose.js';
import type { BoundBone } from './pose.js';
import { Rig } from './rig.js';
import type { Body, RigText } from './rig.js';
import type { Reference } from './rig-file.js';
import { indexAmong } from './tuning.js';
import type { Chain } from './types.js';

export class Instance {
  readonly rig: Rig;
  readonly address: Address;
  readonly chains: Chain[];

  private readonly read: BoundBone[];
  private readonly written: BoundBone[];
  /** Where the animated and the swaying pose begin, in floats. */
  private readonly pose: number;
  private readonly shown: number;
  private readonly particles = new Map<Object3D, number>();
  private readonly chainNames: string[];
  private isShowing = false;

  constructor(
    private readonly module: Module,
    readonly file: RigText,
    readonly component: Object3D,
    readonly body: Body,
  ) {
    const { bones } = body;
    this.rig = Rig.take(module, file, body);
    this.address = module.exports.create(this.rig.address);
    if (!this.address) this.rig.release();
    module.check(this.address);
    this.pose = module.exports.pose(this.address) / 4;
    this.shown = module.exports.out_pose(this.address) / 4;
    this.read = this.rig.read.map((index) => bindBone(bones, index));
    this.written = this.rig.written.map((index) => bindBone(bones, index));
    this.chains = this.rig.chainsOn(bones);
    this.chainNames = this.chains.map(({ name }) => name);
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

  chainIndex(chain: Reference): number {
    return typeof chain === 'number' ? chain : indexAmong('chain', this.chainNames, chain);
  }

  /** A name stands for all that have it. */
  colliderIndices(collider: Reference): number[] {
    if (typeof collider === 'number') return [collider];
    const names = this.rig.colliders.map(({ name }) => name);
    indexAmong('collider', names.filter(Boolean), collider);
    return [...names.keys()].filter((index) => names[index] === collider);
  }

  particleOf(bone: Object3D): number {
    const particle =
      this.particles.get(bone) ??
      this.rig.particleOf(this.body.bones.findIndex(({ object }) => object === bone));
    if (particle < 0) throw new YureError(`"${bone?.name}" does not sway; give a chain's bone`);
    this.particles.set(bone, particle);
    return particle;
  }

  destroy(): void {
    this.restorePose();
    this.module.exports.destroy(this.address);
    this.rig.release();
  }
}
