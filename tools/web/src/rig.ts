// A rig file built for a skeleton. Characters that have both alike share one.
import { Vector3 } from 'three';
import type { ListedBone } from './bones.js';
import { YureError } from './error.js';
import type { Address, Module } from './module.js';
import { capturePivots } from './pose.js';
import type { RigFile, RigSource } from './rig-file.js';
import { listSettings } from './settings.js';
import type { Chain } from './types.js';
import { packNames } from './workshop.js';

/** One past the reader's limit: enough for it to refuse the file. */
const MOST_BYTES_COPIED = 16777216 + 1;

/** A rig file as the reader parsed it. */
export interface RigText {
  name: string;
  /** Decoded, and plain JSON. */
  text: string;
  json: RigFile | null;
}

/** What a rig is built for. */
export interface Body {
  bones: readonly ListedBone[];
  rest: Float32Array;
  /** The component's rotation at rest. */
  upright: Float32Array;
  /** The component's, from which the runtime works out the units. 0 takes all as metres. */
  scale: number;
}

/** yure_particle_kind. */
const enum Kind {
  Root,
  Bone,
  Tip,
  Subdivision,
  Bridge,
}

interface Particle {
  kind: Kind;
  bone: number;
  chain: number;
  offset: Vector3;
  /** All of one root's share it. */
  tree: { length: number };
  isEnd: boolean;
}

function bytesOf(rig: RigSource): Uint8Array {
  if (rig instanceof ArrayBuffer) return new Uint8Array(rig);
  if (ArrayBuffer.isView(rig)) return new Uint8Array(rig.buffer, rig.byteOffset, rig.byteLength);
  if (rig === undefined || rig === null || rig instanceof Promise)
    throw new YureError("rig: give a rig file's text, bytes or object, and await it first");
  return new TextEncoder().encode(typeof rig === 'string' ? rig : JSON.stringify(rig, null, 2));
}

export function readRig(module: Module, rig: RigSource, name = 'rig'): RigText {
  const file = bytesOf(rig).subarray(0, MOST_BYTES_COPIED);
  let text = '';
  module.callbacks.take_json = (at, length) => (text = module.text(at, length));
  module.lend([name, file], (...at) =>
    module.check(module.exports.plain_json(at[0], at[1], file.length)),
  );
  return { name, text, json: JSON.parse(text) as RigFile | null };
}

const built = new WeakMap<Module, Map<string, Rig>>();

export class Rig {
  readonly warnings: string[] = [];
  readonly address: Address;
  /** Bones, by index. */
  readonly read: number[];
  readonly written: number[];
  /** Mirror images follow the file's. */
  readonly colliders: { name: string; bone: number }[] = [];

  private readonly chains: Pick<Chain, 'name' | 'model'>[] = [];
  private readonly particles: Particle[] = [];
  private users = 0;

  private constructor(
    private readonly module: Module,
    private readonly key: string,
    create: () => Address,
    hasChains: boolean,
  ) {
    this.address = module.hear((warning) => this.warnings.push(warning), create);
    this.read = this.listUsedBones(false);
    this.written = this.listUsedBones(true);
    if (hasChains) this.describe();
  }

  /** Release it afterwards. */
  static take(module: Module, { name, text, json }: RigText, body: Body): Rig {
    const { bones, rest, upright, scale } = body;
    const parents = Int32Array.from(bones, ({ parent }) => parent);
    const names = packNames(bones.map((bone) => bone.name));
    const arrays = [names, parents, rest, capturePivots(bones), upright];
    const create = (): Address =>
      module.lend([name, text, ...arrays], (nameAt, textAt, ...at) =>
        module.lend([Uint32Array.from(at)], (arraysAt) =>
          module.check(module.exports.rig_create(nameAt, textAt, scale, bones.length, arraysAt)),
        ),
      );
    const key = JSON.stringify([name, text, scale, ...arrays.map(String)]);
    const rigs = built.get(module) ?? new Map<string, Rig>();
    const rig = rigs.get(key) ?? new Rig(module, key, create, !!json?.chains?.length);
    built.set(module, rigs.set(key, rig));
    rig.users++;
    return rig;
  }

  release(): void {
    if (--this.users > 0) return;
    built.get(this.module)?.delete(this.key);
    this.module.exports.rig_destroy(this.address);
  }

  /** With one character's objects. */
  chainsOn(bones: readonly ListedBone[]): Chain[] {
    return this.chains.map((chain, index) => {
      const own = this.particles.filter((particle) => particle.chain === index);
      const ends = own.filter(({ isEnd }) => isEnd);
      return {
        ...chain,
        bones: own.filter(({ kind }) => kind <= Kind.Bone).map(({ bone }) => bones[bone].object),
        ends: ends.map(({ bone, offset, tree: { length } }) => {
          const { object } = bones[bone];
          return {
            bone: object,
            offset: offset.clone().add(object.pivot ?? new Vector3()),
            length,
          };
        }),
      };
    });
  }

  /** The one at a bone's joint, or -1. */
  particleOf(bone: number): number {
    return this.particles.findIndex((each) => each.bone === bone && each.kind <= Kind.Bone);
  }

  private listUsedBones(written: boolean): number[] {
    const { exports } = this.module;
    const bones: number[] = [];
    for (let bone; (bone = exports.rig_used_bone(this.address, written, bones.length)) >= 0;)
      bones.push(bone);
    return bones;
  }

  private describe(): void {
    const { module, chains, particles } = this;
    const models = listSettings('chain').find(({ key }) => key === 'model')?.choices ?? [];
    module.callbacks.chain = (name, model) =>
      chains.push({ name: module.text(name), model: models[model] as Chain['model'] });
    module.callbacks.collider = (name, bone) =>
      this.colliders.push({ name: module.text(name), bone });
    module.callbacks.particle = (kind: Kind, bone, chain, parent, length, tipOffset) => {
      const above: Particle | undefined = particles[parent];
      const tree = above?.tree ?? { length };
      tree.length = Math.max(tree.length, length);
      if (above?.chain === chain) above.isEnd = false;
      const offset = new Vector3().fromArray(module.memory.floats, tipOffset / 4);
      particles.push({ kind, bone, chain, offset, tree, isEnd: kind <= Kind.Tip });
    };
    module.exports.rig_describe(this.address);
    module.callbacks.chain = module.callbacks.collider = module.callbacks.particle = undefined;
  }
}
