// What the tool knows of a model, for editors: its human parts, first settings and retargeting.
import { Quaternion } from 'three';
import type { AnimationClip, Object3D } from 'three';
import { listBones } from './bones.js';
import type { BoneList, Target } from './bones.js';
import { addChannels, fitClip, isCubic } from './clips.js';
import type { CubicTrack } from './clips.js';
import { CutGauge } from './cuts.js';
import { YureError } from './error.js';
import { withMeshes } from './meshes.js';
import type { Address, Module } from './module.js';
import type { RigFile, RigLink } from './rig-file.js';
import type { Sway } from './sway.js';
import type { RigOptions } from './types.js';
import { describe, findBone, packNames, withEmptyFigure, withFigure } from './workshop.js';
import type { DeclaredRole, Description } from './workshop.js';

interface HumanoidSection {
  humanoid?: {
    humanBones?: { bone: string; node: number }[] | Record<string, { node: number } | null>;
  };
}

function declaredRoles(target: Target): DeclaredRole[] {
  const json = 'parser' in target ? (target.parser.json as { extensions?: object }) : undefined;
  const all = (json?.extensions ?? {}) as Record<string, HumanoidSection | undefined>;
  const bones = (all.VRMC_vrm ?? all.VRMC_vrm_animation ?? all.VRM)?.humanoid?.humanBones ?? {};
  if (Array.isArray(bones))
    return bones.map(({ bone, node }) => ({ name: String(bone), node: node ?? -1, isOld: true }));
  const isOld = 'leftThumbIntermediate' in bones;
  return Object.entries(bones).map(([name, entry]) => ({ name, node: entry?.node ?? -1, isOld }));
}

/** It holds none of the module's memory, so it needs no disposing of. */
export class Figure {
  readonly skeleton: BoneList;
  /** Under VRM's names, such as "hips". Empty unless it stands on two legs. */
  readonly roles: ReadonlyMap<string, Object3D>;
  /** The turn from +Y up and +Z forward to how a human stands at rest. */
  readonly facing = new Quaternion();

  private readonly rest: Description;

  /** The bones' present pose is taken as the modelled one. */
  constructor(target: Target) {
    this.skeleton = listBones(target);
    this.rest = describe(this.skeleton, declaredRoles(target));
    this.roles = withFigure(this.rest, undefined, (figure, module, measures) => {
      const isHumanoid = module.memory.doubles[measures] !== 0;
      this.facing.fromArray(module.memory.doubles, measures + 1);
      return isHumanoid ? this.listRoles(figure, module) : new Map();
    });
  }

  /** The bone that a rig file means by this name. */
  findBone(name: string): Object3D | undefined {
    return findBone(this.skeleton, name);
  }

  /**
   * A chain from each of these bones, with the settings that `--chain` gives it. For chains that
   * will join another rig, pass that one's `lengthFactor`.
   */
  startRig(roots: readonly Object3D[], lengthFactor = 1): RigFile {
    return this.writeRig(roots, ({ exports }, figure, at) =>
      exports.figure_start_rig(figure, at, roots.length, lengthFactor),
    );
  }

  /**
   * The rig that `yure rig` writes: what sways, as garments, with colliders fitted to the meshes.
   * Clips show what the animator moves. The summary says what was chosen.
   */
  fitRig(clips: readonly AnimationClip[] = []): { rig: RigFile; summary: string } {
    return withFigure(this.rest, undefined, (figure, module) => {
      for (const clip of clips) {
        addChannels(module, figure, this.skeleton, clip);
        module.check(module.exports.figure_keep_clip(figure));
      }
      let summary = '';
      const text = withMeshes(module, this.skeleton, (...meshes) =>
        module.hear(
          (lines) => (summary = lines.trim()),
          () => module.check(module.exports.figure_fit(figure, ...meshes)),
        ),
      );
      return { rig: JSON.parse(module.text(text)) as RigFile, summary };
    });
  }

  /** A link through the strands of these roots, in their order around the body. */
  ring(roots: readonly Object3D[]): RigLink {
    if (roots.length < 2) throw new YureError('a ring needs two strands or more');
    const { links = [] } = this.writeRig(roots, ({ exports }, figure, at) =>
      exports.figure_ring(figure, at, roots.length),
    );
    return links[0];
  }

  /** For a Sway on this figure. `meter` is in the model's units. Dispose of it afterwards. */
  cutGauge(sway: Sway, meter = sway.unitsPerMeter): CutGauge {
    return new CutGauge(this.skeleton, this.rest, sway, meter);
  }

  /** Another figure's clip, fitted to this one as `--motion` fits it. */
  retarget(clip: AnimationClip, from: Figure, options: RigOptions = {}): AnimationClip {
    return withFigure(from.rest, options.name, (source, module) =>
      module.hear(options.onWarning, () => {
        addChannels(module, source, from.skeleton, clip);
        return this.fit(source, clip.name, clip.tracks.find(isCubic));
      }),
    );
  }

  /** The motion of a BVH file, from its text or its bytes, read and fitted as by `--motion`. */
  retargetBvh(file: string | ArrayBuffer | Uint8Array, options: RigOptions = {}): AnimationClip {
    const { name = 'motion', onWarning } = options;
    const bytes = typeof file === 'string' ? new TextEncoder().encode(file) : new Uint8Array(file);
    return withEmptyFigure(name, (source, module) =>
      module.hear(onWarning, () => {
        module.lend([bytes], (at) =>
          module.check(module.exports.figure_read_bvh(source, at, bytes.length)),
        );
        return this.fit(source, name);
      }),
    );
  }

  private writeRig(
    roots: readonly Object3D[],
    write: (module: Module, figure: Address, roots: Address) => Address,
  ): RigFile {
    const indices = Int32Array.from(roots, (root) => {
      const index = this.skeleton.bones.findIndex(({ object }) => object === root);
      if (index < 0) throw new YureError(`"${root.name}" is not one of this model's bones`);
      return index;
    });
    return withFigure(this.rest, undefined, (figure, module) => {
      const text = module.lend([indices], (at) => module.check(write(module, figure, at)));
      return JSON.parse(module.text(text)) as RigFile;
    });
  }

  private fit(source: Address, clipName: string, cubic?: CubicTrack): AnimationClip {
    const objects = this.skeleton.bones.map(({ object }) => object);
    return withFigure(this.rest, undefined, (figure, module) =>
      fitClip(module, figure, source, { clipName, objects, cubic }),
    );
  }

  private listRoles(figure: Address, module: Module): Map<string, Object3D> {
    const roles = new Map<string, Object3D>();
    for (let role = 0, name; (name = module.exports.role_name(role)); role++) {
      const node = module.exports.figure_role_node(figure, role);
      if (node >= 0) roles.set(module.text(name), this.skeleton.bones[node].object);
    }
    return roles;
  }
}

/** For a new chain or collider: `wanted`, with a number after it if another has that name. */
export function unusedName(wanted: string, taken: readonly string[]): string {
  return withEmptyFigure(undefined, (figure, module) =>
    module.lend([wanted, packNames(taken)], (...at) =>
      module.text(
        module.check(module.exports.figure_unused_name(figure, at[0], taken.length, at[1])),
      ),
    ),
  );
}

/** What the tool calls clips that have these names in their file: each by one of its own. */
export function clipNames(given: readonly string[]): string[] {
  return withEmptyFigure(undefined, (figure, module) =>
    module.lend([...given], (...at) =>
      at.map((name, i) =>
        module.text(module.check(module.exports.figure_name_clip(figure, i, name))),
      ),
    ),
  );
}
