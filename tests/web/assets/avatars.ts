// Small avatars that use every part of VRM's springs, and a motion to shake them with.
import { writeTemporary } from './tool.js';

type Json = Record<string, unknown>;

const turned = [0.1, 0.2, -0.1, Math.sqrt(0.94)];

// prettier-ignore
const NODES: Json[] = [
  { name: "body", translation: [0, 1, 0], children: [1] },
  { name: "head", translation: [0, 0.5, 0], children: [2, 6, 10, 12] },
  { name: "braid_1", translation: [0, 0.05, -0.13], rotation: turned, children: [3] },
  { name: "braid_2", translation: [0, -0.1, -0.02], children: [4] },
  { name: "braid_3", translation: [0.01, -0.1, 0], rotation: turned, children: [5] },
  { name: "braid_4", translation: [0, -0.1, 0] },
  { name: "fork", translation: [0.14, 0, 0.02], children: [8, 7] },
  { name: "fork_a", translation: [0.03, -0.08, 0] },
  { name: "fork_b", translation: [0.02, -0.09, 0.04], children: [9] },
  { name: "fork_b_end", translation: [0, -0.08, 0] },
  { name: "ear", translation: [-0.1, 0.1, 0], children: [11] },
  { name: "ear_end", translation: [-0.06, 0.08, 0] },
  { name: "pin", translation: [0, 0.15, 0.03] },
];

/** Two seconds of swaying and turning for `body`, and of nodding for `head`. */
function motion(): Json {
  const times = Array.from({ length: 121 }, (_, i) => i / 60);
  const turn = (angle: number, [x = 0, y = 0, z = 0]: number[]) =>
    [x, y, z].map((part) => part * Math.sin(angle / 2)).concat(Math.cos(angle / 2));
  const columns = [
    times,
    times.flatMap((t) => [0.2 * Math.sin(5 * t), 1 + 0.05 * Math.sin(9 * t), 0.3 * t]),
    times.flatMap((t) => turn(Math.sin(3 * t), [0, 1, 0])),
    times.flatMap((t) => turn(0.5 * Math.sin(7 * t), [0.8, 0, 0.6])),
  ];
  const bytes = Buffer.from(new Float32Array(columns.flat()).buffer);
  const targets = [
    [0, 'translation'],
    [0, 'rotation'],
    [1, 'rotation'],
  ];
  return {
    buffers: [
      {
        byteLength: bytes.length,
        uri: `data:application/octet-stream;base64,${bytes.toString('base64')}`,
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    accessors: ['SCALAR', 'VEC3', 'VEC4', 'VEC4'].map((type, i) => ({
      bufferView: 0,
      byteOffset: 4 * columns.slice(0, i).flat().length,
      componentType: 5126,
      count: times.length,
      type,
      ...(i === 0 ? { min: [0], max: [2] } : {}),
    })),
    animations: [
      {
        samplers: targets.map((_, i) => ({ input: 0, output: i + 1 })),
        channels: targets.map(([node, path], sampler) => ({ sampler, target: { node, path } })),
      },
    ],
  };
}

function writeAvatar(name: string, extensions: Json, nodes = NODES): string {
  const extensionsUsed = [
    ...Object.keys(extensions),
    'VRMC_springBone_extended_collider',
    'VRMC_node_constraint',
  ];
  const scenes = [{ nodes: [0] }];
  const document = {
    asset: { version: '2.0' },
    scene: 0,
    scenes,
    nodes,
    extensions,
    extensionsUsed,
  };
  return writeTemporary(`${name}.gltf`, JSON.stringify({ ...document, ...motion() }));
}

export function avatar0x(center: number): string {
  const values = { stiffiness: 1.2, dragForce: 0.4, hitRadius: 0.02, center, colliderGroups: [0] };
  const gravity = { gravityPower: 0.4, gravityDir: { x: 0.6, y: -0.8, z: 0 } };
  const colliders = [{ offset: { x: 0, y: -0.1, z: 0.05 }, radius: 0.09 }];
  return writeAvatar(`avatar-0x-${center}`, {
    VRM: {
      secondaryAnimation: {
        boneGroups: [
          { ...values, ...gravity, bones: [2, 6] },
          {
            ...values,
            gravityPower: 0,
            bones: [10, 12],
            stiffiness: 3,
            dragForce: 0.2,
            colliderGroups: [],
          },
        ],
        colliderGroups: [{ node: 1, colliders }],
      },
    },
  });
}

function extended(node: number, shape: Json): Json {
  return {
    node,
    shape: { sphere: { offset: [0, -10000, 0], radius: 1 } },
    extensions: { VRMC_springBone_extended_collider: { specVersion: '1.0', shape } },
  };
}

export const COLLIDERS: Record<string, Json> = {
  sphere: { node: 1, shape: { sphere: { offset: [0, -0.1, -0.05], radius: 0.09 } } },
  capsule: {
    node: 0,
    shape: { capsule: { offset: [-0.1, 0.3, -0.04], tail: [0.1, 0.35, -0.04], radius: 0.07 } },
  },
  plane: extended(0, { plane: { offset: [0, 0, -0.11], normal: [0, 0, -1] } }),
  'inside sphere': extended(1, {
    sphere: { offset: [0, -0.1, -0.14], radius: 0.18, inside: true },
  }),
  'inside capsule': extended(1, {
    capsule: { offset: [0, 0, -0.14], tail: [0, -0.3, -0.16], radius: 0.07, inside: true },
  }),
};

export function avatar1x(collider: Json | undefined, center?: number, nodes = NODES): string {
  const joint = (node: number, stiffness: number, dragForce: number, gravityPower: number) => ({
    node,
    stiffness,
    dragForce,
    gravityPower,
    gravityDir: [0, -0.8, 0.6],
    hitRadius: 0.005 * node,
  });
  const braid = [
    joint(2, 1.5, 0.5, 0),
    joint(3, 1, 0.4, 0.3),
    joint(4, 0.6, 0.3, 0.5),
    { node: 5 },
  ];
  const springs = [
    { joints: braid, colliderGroups: [0], center },
    { joints: [joint(10, 2, 0.3, 0), { node: 11 }], colliderGroups: [] },
  ];
  const groups = { colliders: [collider], colliderGroups: [{ colliders: [0] }] };
  return writeAvatar(
    'avatar-1x',
    { VRMC_springBone: { specVersion: '1.0', springs, ...groups } },
    nodes,
  );
}

/** `fork` follows the head by a constraint, with a spring below it. */
export function constrainedAvatar(constraint: Json): string {
  const extensions = { VRMC_node_constraint: { specVersion: '1.0', constraint } };
  const nodes = NODES.map((node, i) =>
    i === 6 ? { ...node, rotation: turned, extensions } : node,
  );
  const springs = [{ joints: [{ node: 8, dragForce: 0.4 }, { node: 9 }] }];
  return writeAvatar('constrained', { VRMC_springBone: { specVersion: '1.0', springs } }, nodes);
}
