// A loaded model, and what is measured on it in its rest pose.
import { VRMUtils } from '@pixiv/three-vrm';
import type { VRM, VRMNodeConstraintManager } from '@pixiv/three-vrm';
import { Box3, Mesh, Vector3 } from 'three';
import type { Object3D } from 'three';
import { Figure, rigFromSprings } from 'yure';
import type { RigFile, SpringManager } from 'yure';
import type { Gltf } from './gltf.js';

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

  private readonly rest = new Map<Object3D, Pick<Object3D, 'position' | 'quaternion' | 'scale'>>();
  private readonly restInScene = new Map<Object3D, Vector3>();

  constructor(readonly gltf: Gltf) {
    const { scene, nodes, userData } = gltf;
    this.figure = new Figure(gltf);
    for (const { name, object } of this.figure.skeleton.bones) {
      if (name) this.names.set(object, name);
      if (name) this.byName.set(name, object);
    }
    // Motions address nodes by these, which are the same in each copy of a model.
    Object.assign(scene, { uuid: 'the-scene' });
    for (const [index, node] of nodes) Object.assign(node, { uuid: `the-node-${index}` });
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
    return typeof bone === 'number' ? this.gltf.nodes.get(bone) : this.byName.get(bone ?? '');
  }

  nameOf(bone: Object3D): string {
    return this.names.get(bone) ?? '';
  }

  childrenOf(bone: Object3D): Object3D[] {
    return bone.children.filter((child) => this.names.has(child));
  }

  restPosition(bone: Object3D): Vector3 {
    return this.restInScene.get(bone)?.clone() ?? new Vector3();
  }

  returnToRest(): void {
    for (const [object, { position, quaternion, scale }] of this.rest) {
      object.position.copy(position);
      object.quaternion.copy(quaternion);
      object.scale.copy(scale);
    }
    this.scene.updateMatrixWorld(true);
  }

  dispose(): void {
    VRMUtils.deepDispose(this.scene);
  }

  private keepRest(object: Object3D): void {
    const { position, quaternion, scale } = object;
    object.matrixAutoUpdate = true;
    this.restInScene.set(object, object.getWorldPosition(new Vector3()));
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
