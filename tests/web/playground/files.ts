// Files for the playground to open, all made here.
import type { RigFile } from 'yure';

/** For the example character, with keys of every kind that the page has no control for. */
export const ELABORATE_RIG: RigFile = {
  $schema: 'rig.schema.json',
  version: 1,
  target_framerate: 90,
  seed: 7,
  sleep: {},
  mirror_axis: 'x',
  chains: [
    {
      name: '尻尾 <b>tail</b>',
      roots: ['tail_0'],
      preset: 'tail',
      damping: 0.123456789012,
      subdivisions: 1,
      curves: { radius: [{ at: 0, value: 1, interpolation: 'cubic', leave: 2 }, [1, 0.5]] },
      colliders: [1],
    },
    { roots: ['skirt_0_0', 'skirt_1_0'], excluded: ['skirt_0_4'], colliders: ['floor', 1] },
  ],
  colliders: [
    { name: 'floor', shape: 'plane', normal: [0, 1, 0] },
    { bone: 'thigh_l', shape: 'box', half_extents: [0.03, 0.03, 0.03] },
  ],
  links: [{ patterns: ['skirt_0_[1-2]', 'skirt_1_[1-2]'], compliance: 1e-7, bridges: 1 }],
  syncs: [{ bone: 'shin_l', targets: [{ bone: 'skirt_1_1' }] }],
  forces: [{ name: 'air', preset: 'breeze' }],
  presets: [{ name: 'wet', chain: 1, damping: 0.5 }],
};

type Joint = [name: string, offset: string, ...children: Joint[]];

function limbs(side: string, x: number): Record<'arm' | 'leg', Joint> {
  const [out, down] = [`${10 * x} 0 0`, '0 -16 0'];
  return {
    arm: [`${side}Arm`, `${6 * x} 10 0`, [`${side}ForeArm`, out, [`${side}Hand`, out]]],
    leg: [`${side}UpLeg`, `${4 * x} 0 0`, [`${side}Leg`, down, [`${side}Foot`, down]]],
  };
}

/** A figure in inches, under other names than the example's, who holds her left arm up or out. */
export function captureWithArmAt(degrees: number): string {
  const [left, right] = [limbs('Left', 1), limbs('Right', -1)];
  const spine: Joint = ['Spine', '0 8 0', ['Head', '0 16 0'], left.arm, right.arm];
  const values: string[] = ['0 33 0'];
  const write = ([name, offset, ...children]: Joint): string => {
    values.push(name === 'LeftArm' ? `${degrees} 0 0` : '0 0 0');
    const [kind, travel] =
      name === 'Hips' ? ['ROOT', '6 Xposition Yposition Zposition'] : ['JOINT', '3'];
    const head = `${kind} ${name}\n{\nOFFSET ${offset}\nCHANNELS ${travel} Zrotation Xrotation Yrotation`;
    return `${head}\n${children.map(write).join('')}}\n`;
  };
  const hierarchy = write(['Hips', '0 0 0', spine, left.leg, right.leg]);
  const frames = `${values.join(' ')}\n`.repeat(5);
  return `HIERARCHY\n${hierarchy}MOTION\nFrames: 5\nFrame Time: 0.5\n${frames}`;
}

export function gltfOf(nodes: object[], extra: object = {}): string {
  return JSON.stringify({ asset: { version: '2.0' }, scenes: [{ nodes: [0] }], nodes, ...extra });
}
