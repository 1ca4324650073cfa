// The package on the skeleton that three-vrm is timed on.
import type { RigCollider, RigFile, Yure } from 'yure';
import type { AvatarContender } from './peer.js';
import type { Contender } from './timing.js';
import * as workloads from './workloads.js';

export function rigFor({ strands, spheres, capsules }: workloads.Workload): RigFile {
  const reach = workloads.CAPSULE_LENGTH / 2;
  return {
    chains: [
      {
        roots: strands.map(([root]) => root.name),
        damping: 0.1,
        stiffness: 0.05,
        radius: workloads.BONE_RADIUS,
        limit_angle: 60,
        gravity: [0, 0, -9.8],
      },
    ],
    colliders: [
      ...spheres.map(({ name }): RigCollider => ({
        bone: name,
        shape: 'sphere',
        radius: workloads.SPHERE_RADIUS,
      })),
      ...capsules.map(({ name }): RigCollider => ({
        bone: name,
        shape: 'capsule',
        from: [0, 0, -reach],
        to: [0, 0, reach],
        radius: workloads.CAPSULE_RADIUS,
      })),
    ],
  };
}

export function yureOnWorkload(yure: Yure, name: string, shape: workloads.Shape): Contender {
  const workload = workloads.createWorkload(shape);
  return {
    name: `three-yure/${name}`,
    boneCount: shape.strands * shape.rows,
    pose: workload.pose,
    springs: yure.attach(workload.component, rigFor(workload)),
  };
}

/** Takes over the peer's springs, so that the avatar and its motion are the very same. */
export function yureOnAvatar(yure: Yure, peer: AvatarContender): Contender {
  const avatar = { scene: peer.scene, springBoneManager: peer.springs };
  const springs = yure.replaceSprings(avatar, { onWarning: () => undefined });
  return { ...peer, name: 'three-yure/avatar', springs };
}
