// The loaded library, from which characters are attached.
import type { Object3D } from 'three';
import { listBones } from './bones.js';
import type { BoneList, Target } from './bones.js';
import { YureError } from './error.js';
import { Module } from './module.js';
import type { RigSource } from './rig-file.js';
import { rigFromSprings } from './springs.js';
import type { SpringManager } from './springs.js';
import { Sway } from './sway.js';
import { Tuner } from './tuning.js';
import type { AttachOptions, Settings } from './types.js';

/** A three-vrm VRM. */
export interface Avatar {
  readonly scene: Object3D;
  readonly springBoneManager?: SpringManager | null;
}

export interface AvatarOptions extends AttachOptions {
  /** Used in place of the avatar's own springs. */
  rig?: RigSource;
}

const replaced = new WeakSet<SpringManager>();

/** Points the manager's methods at Yure, and returns the function that undoes it. */
function takeOver(manager: SpringManager, sway: Sway): () => void {
  // three-vrm composes its joints' matrices itself. The renderer does that for other bones.
  const manual = [...manager.joints]
    .map(({ bone }) => bone)
    .filter((bone) => !bone.matrixAutoUpdate);
  for (const bone of manual) bone.matrixAutoUpdate = true;
  manager.update = sway.update.bind(sway);
  manager.reset = manager.setInitState = sway.reset.bind(sway);
  replaced.add(manager);
  return () => {
    for (const method of ['update', 'reset', 'setInitState'])
      Reflect.deleteProperty(manager, method);
    for (const bone of manual) bone.matrixAutoUpdate = false;
    replaced.delete(manager);
    manager.reset();
  };
}

export class Yure {
  /** Shared by every character that has not been given its own. */
  readonly settings: Settings = { fixedSubstepping: true, maxSubsteps: 4, presentation: 'smooth' };

  private readonly tuner: Tuner;

  /** @internal */
  constructor(private readonly module: Module) {
    this.tuner = new Tuner(module);
  }

  get version(): string {
    return this.module.text(this.module.exports.version());
  }

  /** What its characters hold of the module's memory: 0 once all are disposed of. */
  get bytesInUse(): number {
    return this.module.exports.bytes_in_use();
  }

  /**
   * The bones' present pose is taken as the modelled one, so attach before a clip plays.
   * Characters with the same skeleton and rig file share what is built from them.
   */
  attach(target: Target, rig: RigSource, options: AttachOptions = {}): Sway {
    return this.start(listBones(target, options.component), rig, options);
  }

  /** From now on `vrm.update` runs Yure in place of three-vrm's springs, until `dispose`. */
  replaceSprings(vrm: Avatar, options: AvatarOptions = {}): Sway {
    const manager = vrm.springBoneManager;
    if (manager && replaced.has(manager))
      throw new YureError("this avatar's springs are replaced already; dispose of that Sway first");
    const skeleton = listBones(vrm.scene, options.component);
    if (!manager) return this.giveSprings(vrm, skeleton, options);
    manager.reset();
    const rig = options.rig ?? rigFromSprings(manager, skeleton);
    const sway = this.start(
      skeleton,
      rig,
      { name: "the avatar's springs", ...options },
      !options.rig,
    );
    sway.onDispose = takeOver(manager, sway);
    return sway;
  }

  /** An avatar without springs has no manager, and gets one that does only what Yure does. */
  private giveSprings(vrm: Avatar, skeleton: BoneList, options: AvatarOptions): Sway {
    const sway = this.start(skeleton, options.rig ?? { version: 2 }, options);
    const before = vrm.springBoneManager;
    const empty = { joints: new Set<never>(), colliders: [], colliderGroups: [] };
    const manager = empty as unknown as SpringManager;
    takeOver(manager, sway);
    Object.assign(vrm, { springBoneManager: manager });
    sway.onDispose = () => Object.assign(vrm, { springBoneManager: before });
    return sway;
  }

  private start(
    skeleton: BoneList,
    rig: RigSource,
    options: AttachOptions,
    isInMetres = false,
  ): Sway {
    const sway = new Sway(this.module, this.tuner, skeleton, !!options.component, this.settings);
    return sway.start(rig, options, isInMetres);
  }
}

/** Compiles the WebAssembly. One is enough for any number of characters. */
export async function loadYure(): Promise<Yure> {
  return new Yure(await Module.load());
}
