// A loaded model, and what is measured on it in its rest pose.
import { VRMUtils } from '@pixiv/three-vrm';
import type { VRM, VRMNodeConstraintManager } from '@pixiv/three-vrm';
import { Box3, Mesh, Object3D, PropertyBinding, Vector3 } from 'three';
import type { AnimationClip, Interpolant, Quaternion } from 'three';
import { Figure, rigFromSprings } from 'yure';
import type { RigFile, SpringManager } from 'yure';
import type { Gltf } from './gltf.js';

type Transform = Pick<Object3D, 'position' | 'quaternion' | 'scale'>;

/** What AnimationMixer uses of a track and of its target. */
interface Channel {
  curve: Interpolant;
  target: { setValue(values: ArrayLike<number>, offset: number): void };
}

export class Model {
  /** As a rig file has them. */
  readonly names = new Map<Object3D, string>();
  readonly byName = new Map<string, Object3D>();
  readonly figure: Figure;
  readonly bounds = new Box3();
  /** Its longest side. */
  readonly size: number;
  readonly front = new Vector3(0, 0, 1);
  readonly hasMeshes: boolean;
  readonly constraints: VRMNodeConstraintManager | undefined;

  private readonly rest = new Map<Object3D, Transform>();
  private readonly restInScene = new Map<Object3D, Object3D>();
  private readonly channels = new Map<AnimationClip, Channel[]>();

  constructor(readonly gltf: Gltf) {
    const { scene, nodes, userData } = gltf;
    this.figure = new Figure(gltf);
    for (const { name, object } of this.figure.skeleton.bones) {
      if (name) this.names.set(object, name);
      if (name) this.byName.set(name, object);
    }
    for (const object of [scene, ...nodes.values()]) this.keepRest(object);

    this.hasMeshes = this.prepareMeshes();
    this.bounds.setFromObject(scene, true);
    for (const node of nodes.values()) this.bounds.expandByPoint(this.restPosition(node));
    this.size = Math.max(...this.bounds.getSize(new Vector3()).toArray()) || 1;
    this.front.applyQuaternion(this.figure.facing);
    this.constraints = (userData.vrmNodeConstraintManager as VRMNodeConstraintManager) ?? undefined;
    for (const material of (userData.vrm as VRM | undefined)?.materials ?? [])
      (material as { update?: (delta: number) => void }).update?.(0);
  }

  get scene(): Object3D {
    return this.gltf.scene;
  }

  /** Empty unless it is a human. */
  get roles(): Figure['roles'] {
    return this.figure.roles;
  }

  /** A VRM's springs, or else a rig with no chains yet. */
  startingRig(): RigFile {
    const springs = this.gltf.userData.vrmSpringBoneManager as SpringManager | null | undefined;
    if (springs?.joints.size) return rigFromSprings(springs, this.figure.skeleton);
    return { ...this.figure.startRig([]), chains: [] };
  }

  /** A rig file gives a bone by its name, or by its index in the model's file. */
  find(bone: string | number | undefined): Object3D | undefined {
    if (typeof bone === 'number') return this.gltf.nodes.get(bone);
    return bone ? (this.byName.get(bone) ?? this.figure.findBone(bone)) : undefined;
  }

  nameOf(bone: Object3D): string {
    return this.names.get(bone) ?? '';
  }

  childrenOf(bone: Object3D): Object3D[] {
    return bone.children.filter((child) => this.names.has(child));
  }

  /** An object outside the scene that stays where this one is at rest. */
  atRest(bone: Object3D): Object3D {
    return this.restInScene.get(bone) ?? new Object3D();
  }

  restPosition(bone: Object3D): Vector3 {
    return this.atRest(bone).position.clone();
  }

  restRotation(bone: Object3D): Quaternion {
    return this.atRest(bone).quaternion.clone();
  }

  restScale(bone: Object3D): number {
    const { x, y, z } = this.atRest(bone).scale;
    return Math.cbrt(Math.abs(x * y * z)) || 1;
  }

  /** In its parent's space. */
  restOffset(bone: Object3D): Vector3 | undefined {
    return this.rest.get(bone)?.position;
  }

  returnToRest(): void {
    for (const [object, { position, quaternion, scale }] of this.rest) {
      object.position.copy(position);
      if (!object.quaternion.equals(quaternion)) object.quaternion.copy(quaternion);
      object.scale.copy(scale);
    }
  }

  /** Sets every node, unlike a mixer, which takes it that nothing else has posed them. */
  pose(clip: AnimationClip, time: number): void {
    this.returnToRest();
    for (const { curve, target } of this.channelsOf(clip)) target.setValue(curve.evaluate(time), 0);
    this.constraints?.update();
  }

  dispose(): void {
    VRMUtils.deepDispose(this.scene);
  }

  private channelsOf(clip: AnimationClip): Channel[] {
    const channels =
      this.channels.get(clip) ??
      clip.tracks.map((track) => ({
        curve: (track as unknown as { createInterpolant(): Interpolant }).createInterpolant(),
        target: new PropertyBinding(this.scene, track.name) as unknown as Channel['target'],
      }));
    this.channels.set(clip, channels);
    return channels;
  }

  private keepRest(object: Object3D): void {
    const { position, quaternion, scale } = object;
    object.matrixAutoUpdate = true;
    const still = new Object3D();
    object.updateWorldMatrix(true, false);
    still.applyMatrix4(object.matrixWorld);
    still.updateMatrixWorld();
    this.restInScene.set(object, still);
    this.rest.set(object, {
      position: position.clone(),
      quaternion: quaternion.clone(),
      scale: scale.clone(),
    });
  }

  /** Returns whether there are any. */
  private prepareMeshes(): boolean {
    let found = false;
    this.scene.updateMatrixWorld(true);
    this.scene.traverse((object) => {
      if (!(object instanceof Mesh)) return;
      object.castShadow = found = true;
      object.frustumCulled = false; // A skinned mesh leaves its bounds as it walks.
    });
    return found;
  }
}
