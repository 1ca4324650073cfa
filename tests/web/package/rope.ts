// A small skeleton for the package's tests: a rope that hangs from a moving hand.
import { Bone, Group, Scene, Skeleton } from 'three';
import type { RigFile, Sway } from 'yure';

export const ROPE_RIG: RigFile = {
  version: 1,
  chains: [{ name: 'rope', roots: ['rope_0'], gravity: [0, -9.8, 0] }],
  presets: [{ name: 'frozen', stiffness: 1 }],
};

export function createRope(length = 5) {
  const model = new Group();
  new Scene().add(model);
  const bones: Bone[] = [];
  for (let i = -1; i < length; i++) {
    const bone = new Bone();
    bone.name = i < 0 ? 'hand' : `rope_${i}`;
    bone.position.y = i < 0 ? 1 : -0.125;
    (bones.at(-1) ?? model).add(bone);
    bones.push(bone);
  }
  let frame = 0;

  /** Waves the hand, and returns the rope's rotations after the last frame. */
  function play(sway: Pick<Sway, 'update'>, frames: number, fps = 60): number[] {
    for (const end = frame + frames; frame < end; frame++) {
      bones[0].position.x = 0.25 * Math.sin((5 * frame) / fps);
      sway.update(frame === 0 ? 0 : 1 / fps);
    }
    return bones.flatMap((bone) => bone.quaternion.toArray());
  }
  return { model, bones, play, skeleton: { bones } as Skeleton };
}
