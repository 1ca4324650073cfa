// Reads glTF, GLB, VRM and VRMA files from memory. Nothing is fetched but the Draco decoder.
import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import { DataTexture, LoadingManager } from 'three';
import type { Object3D } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { GLTF, GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { clipNames } from 'yure';
import { restoreSprings } from './baked-springs.js';

/** A file's contents, and the files that were dropped with it. */
export interface Source {
  name: string;
  bytes: ArrayBuffer;
  siblings: readonly File[];
}

export interface Gltf extends GLTF {
  /** By their index in the file. Those outside its scene are absent. */
  nodes: Map<number, Object3D>;
  /** Images that it refers to and that were not given. */
  missing: string[];
  /** Those that were, by their addresses in it. */
  parts: Map<string, File>;
  source: Source;
}

const draco = new DRACOLoader().setDecoderPath('draco/');

/** The loader would wait for ever on nodes that run in a circle. */
function refuseCircles(parser: GLTFParser): GLTFLoaderPlugin {
  const { nodes = [] } = parser.json as { nodes?: { children?: number[] }[] };
  const beforeRoot = (): null => {
    const children = nodes.flatMap((node) => node.children ?? []);
    const isChild = new Set(children);
    const reached = new Set([...nodes.keys()].filter((index) => !isChild.has(index)));
    for (const index of reached) nodes[index]?.children?.forEach((child) => reached.add(child));
    if (reached.size !== nodes.length || isChild.size !== children.length)
      throw new Error('its nodes do not form a tree');
    return null;
  };
  return { name: 'refuse circles', beforeRoot };
}

/** The loader reads only what it shows, so it may never reach the missing end of a file. */
function refuseShortBuffers(parser: GLTFParser): GLTFLoaderPlugin {
  const { buffers = [] } = parser.json as { buffers?: { uri?: string; byteLength: number }[] };
  const beforeRoot = async (): Promise<void> => {
    for (const [index, { uri, byteLength }] of buffers.entries()) {
      if (uri === undefined && index > 0) continue; // It only stands in for compressed data.
      const { byteLength: length } = (await parser.getDependency('buffer', index)) as ArrayBuffer;
      if (length < byteLength) throw new Error(`a buffer has ${length} of its ${byteLength} bytes`);
    }
  };
  return { name: 'refuse short buffers', beforeRoot };
}

/** Sway can be judged without these textures, whose decoder is large. */
function withoutBasisTextures(parser: GLTFParser): GLTFLoaderPlugin {
  const { textures = [] } = parser.json as { textures?: { extensions?: object }[] };
  const white = Object.assign(new DataTexture(new Uint8Array(4).fill(255)), { needsUpdate: true });
  const loadTexture = (index: number): Promise<DataTexture> | null =>
    'KHR_texture_basisu' in (textures[index]?.extensions ?? {}) ? Promise.resolve(white) : null;
  return { name: 'KHR_texture_basisu', loadTexture };
}

function withBakedSprings(parser: GLTFParser): GLTFLoaderPlugin {
  restoreSprings(parser.json as object);
  return { name: 'with baked springs' };
}

function lastPart(address: string): string {
  const name = address.split(/[\\/]/).at(-1) ?? '';
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** Serves a file's references from its siblings, so that no address in it is ever visited. */
function localManager(
  { source, missing, parts }: Omit<Gltf, keyof GLTF | 'nodes'>,
  urls: string[],
): LoadingManager {
  return new LoadingManager().setURLModifier((address) => {
    if (/^(data|blob):/.test(address)) return address;
    const name = lastPart(address);
    const file = source.siblings.find((each) => each.name.toLowerCase() === name.toLowerCase());
    if (file) parts.set(address, file);
    else missing.push(name);
    urls.push(URL.createObjectURL(file ?? new Blob()));
    return urls[urls.length - 1];
  });
}

function indexNodes(gltf: GLTF): Map<number, Object3D> {
  const nodes = new Map<number, Object3D>();
  gltf.scene.traverse((object) => {
    const index = gltf.parser.associations.get(object)?.nodes;
    if (index !== undefined && !nodes.has(index)) nodes.set(index, object);
  });
  return nodes;
}

function explain(source: Source, error: unknown, missing: string[]): string {
  if (missing.length > 0) return `it needs ${missing.join(', ')}; drop them in together with it`;
  const start = new TextDecoder().decode(source.bytes.slice(0, 64)).trimStart();
  if (!/^(glTF|\{)/.test(start)) return 'this is not a glTF or VRM file; export it again as GLB';
  const cause = error instanceof Error ? error.message.replace(/^THREE\.\w+: /, '') : String(error);
  return `it is damaged or cut short (${cause}); export it again`;
}

export async function readGltf(source: Source): Promise<Gltf> {
  const files = { source, missing: [] as string[], parts: new Map<string, File>() };
  const urls: string[] = [];
  const loader = new GLTFLoader(localManager(files, urls))
    .setDRACOLoader(draco)
    .setMeshoptDecoder(MeshoptDecoder)
    .register(refuseCircles)
    .register(refuseShortBuffers)
    .register(withoutBasisTextures)
    .register(withBakedSprings)
    .register((parser) => new VRMLoaderPlugin(parser, { autoUpdateHumanBones: false }));
  try {
    const gltf = await loader.parseAsync(source.bytes, '');
    if (!gltf.scene) throw new Error('it has no scene');
    const { animations = [] } = gltf.parser.json as { animations?: { name?: string }[] };
    const names = clipNames(animations.map(({ name }) => `${name ?? ''}`));
    gltf.animations.forEach((clip, index) => (clip.name = names[index]));
    return Object.assign(gltf, files, { nodes: indexNodes(gltf) });
  } catch (error) {
    throw new Error(`${source.name}: ${explain(source, error, files.missing)}`);
  } finally {
    for (const url of urls) URL.revokeObjectURL(url);
  }
}
