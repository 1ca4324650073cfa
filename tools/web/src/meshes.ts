// Lends a model's meshes to the module, laid out as yure_mesh takes them.
import type { BufferAttribute, InterleavedBufferAttribute, Mesh } from 'three';
import type { Object3D, SkinnedMesh } from 'three';
import { Matrix4 } from 'three';
import type { BoneList } from './bones.js';
import type { Address, Module } from './module.js';

type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** In the order of mesh_row. */
type Arrays = [
  positions: Float32Array,
  indices: Uint32Array | undefined,
  joints: Uint32Array | undefined,
  weights: Float32Array | undefined,
  jointBones: Int32Array,
  inverseBinds: Float32Array,
];

/** Neither interleaved nor quantized. */
function unpack<List extends Float32Array | Uint32Array>(
  Type: new (length: number) => List,
  attribute: Attribute,
  width: number,
): List {
  const list = new Type(attribute.count * width);
  for (let i = 0; i < list.length; i++)
    list[i] = attribute.getComponent(Math.floor(i / width), i % width);
  return list;
}

function arraysOf(mesh: Mesh | SkinnedMesh, indexOf: Map<Object3D | null, number>): Arrays {
  const { index, attributes } = mesh.geometry;
  const positions = unpack(Float32Array, attributes.position, 3);
  const indices = index ? Uint32Array.from(index.array) : undefined;
  if ('skeleton' in mesh && attributes.skinIndex && attributes.skinWeight) {
    const { bones, boneInverses } = mesh.skeleton;
    const binds = boneInverses.map((inverse) => inverse.clone().multiply(mesh.bindMatrix));
    return [
      positions,
      indices,
      unpack(Uint32Array, attributes.skinIndex, 4),
      unpack(Float32Array, attributes.skinWeight, 4),
      Int32Array.from(bones, (bone) => indexOf.get(bone) ?? -1),
      Float32Array.from(binds.flatMap(({ elements }) => elements)),
    ];
  }
  const toBone = new Matrix4();
  let bone: Object3D | null = mesh;
  for (; bone && !indexOf.has(bone); bone = bone.parent)
    toBone.premultiply(new Matrix4().compose(bone.position, bone.quaternion, bone.scale));
  const jointBones = Int32Array.of(indexOf.get(bone) ?? -1);
  return [positions, indices, undefined, undefined, jointBones, Float32Array.from(toBone.elements)];
}

/** Those that are on show. */
export function withMeshes<T>(
  module: Module,
  { component, bones }: BoneList,
  use: (rows: Address, count: number) => T,
): T {
  const indexOf = new Map<Object3D | null, number>(bones.map(({ object }, i) => [object, i]));
  const meshes: Arrays[] = [];
  component.traverseVisible((object) => {
    if (
      'isMesh' in object &&
      object.layers.mask !== 0 &&
      (object as Mesh).geometry.hasAttribute('position')
    )
      meshes.push(arraysOf(object as Mesh, indexOf));
  });
  return module.lend(meshes.flat(), (...at) => {
    const rows = meshes.flatMap((arrays, i) => {
      const [positions, indices, , , jointBones] = arrays;
      const addresses = at.slice(i * arrays.length, (i + 1) * arrays.length);
      return [positions.length / 3, indices?.length ?? 0, jointBones.length, ...addresses];
    });
    return module.lend([Uint32Array.from(rows)], (rowsAt) => use(rowsAt, meshes.length));
  });
}
