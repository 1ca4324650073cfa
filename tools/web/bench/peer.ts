// three-vrm's springs, set up as its own loader sets them up.
import { readFileSync } from 'node:fs';
import {
  VRMSpringBoneCollider,
  VRMSpringBoneColliderShapeCapsule,
  VRMSpringBoneColliderShapeSphere,
  VRMSpringBoneJoint,
  VRMSpringBoneLoaderPlugin,
  VRMSpringBoneManager,
} from '@pixiv/three-vrm-springbone';
import type { VRMSpringBoneColliderShape } from '@pixiv/three-vrm-springbone';
import { Euler, Texture, Vector3 } from 'three';
import type { Object3D } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { Contender } from './timing.js';
import * as workloads from './workloads.js';

/** The nearest to Yure's damping 0.1, stiffness 0.05 and gravity 9.8 on bones of 8 cm. */
const SETTINGS = {
  dragForce: 0.1,
  stiffness: 0.24,
  gravityPower: 0.163,
  gravityDir: new Vector3(0, 0, -1),
  hitRadius: workloads.BONE_RADIUS,
};

function addCollider(bone: Object3D, shape: VRMSpringBoneColliderShape): VRMSpringBoneCollider {
  const collider = new VRMSpringBoneCollider(shape);
  bone.add(collider as unknown as Object3D); // Its types were written for an older three.js.
  return collider;
}

/** It has no world damping, so its character travels a fifth as far. */
export function peerOnWorkload(name: string, shape: workloads.Shape): Contender {
  const { strands, spheres, capsules, pose } = workloads.createWorkload(shape, 0.2);
  const sphere = new VRMSpringBoneColliderShapeSphere({ radius: workloads.SPHERE_RADIUS });
  const capsule = new VRMSpringBoneColliderShapeCapsule({
    radius: workloads.CAPSULE_RADIUS,
    offset: new Vector3(0, 0, -workloads.CAPSULE_LENGTH / 2),
    tail: new Vector3(0, 0, workloads.CAPSULE_LENGTH / 2),
  });
  const colliders = [
    ...spheres.map((bone) => addCollider(bone, sphere)),
    ...capsules.map((bone) => addCollider(bone, capsule)),
  ];
  const groups = colliders.length > 0 ? [{ colliders }] : [];
  const springs = new VRMSpringBoneManager();
  for (const bone of strands.flat()) {
    const child = bone.children[0];
    if (child) springs.addJoint(new VRMSpringBoneJoint(bone, child, SETTINGS, groups));
  }
  springs.setInitState();
  return { name: `three-vrm/${name}`, boneCount: springs.joints.size, pose, springs };
}

export interface AvatarContender extends Contender {
  scene: Object3D;
  springs: VRMSpringBoneManager;
}

export async function peerOnAvatar(path: string): Promise<AvatarContender> {
  const gltf = await new GLTFLoader()
    .register(() => ({ name: 'no images', loadTexture: () => Promise.resolve(new Texture()) }))
    .register((parser) => new VRMSpringBoneLoaderPlugin(parser))
    .parseAsync(new Uint8Array(readFileSync(path)).buffer, '');
  const springs = gltf.userData.vrmSpringBoneManager as VRMSpringBoneManager | null;
  if (!springs?.joints.size) throw new Error('it has no springs; choose an avatar with some');
  const { sin } = Math;
  const pose = workloads.animate([
    [
      gltf.scene,
      (u) =>
        workloads.placement(
          [0.2 * sin(u), 0.02 * sin(8 * u), 0.1 * sin(2 * u)],
          new Euler(0.25 * sin(3 * u), 0.6 * sin(2 * u), 0, 'YXZ'),
        ),
    ],
  ]);
  return {
    name: 'three-vrm/avatar',
    boneCount: springs.joints.size,
    pose,
    springs,
    scene: gltf.scene,
  };
}
