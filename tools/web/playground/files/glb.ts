// Writes a model's own file again as one GLB, with room for more data. All else in it stays.
import type { Gltf } from './gltf.js';

interface Range {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
  extensions?: Record<string, Partial<Range>>;
}

export interface Animation {
  name?: string;
  samplers: object[];
  channels: { sampler: number; target: { node?: number; path: string } }[];
}

/** The parts of a glTF that a bake changes. */
export interface Document {
  buffers?: { uri?: string; byteLength: number }[];
  bufferViews?: Range[];
  accessors?: object[];
  images?: { uri?: string; mimeType?: string; bufferView?: number }[];
  nodes: Record<string, unknown>[];
  animations?: Animation[];
  extensions?: Record<string, unknown>;
}

const [GLB, JSON_CHUNK, BINARY_CHUNK, FLOAT] = [0x46546c67, 0x4e4f534a, 0x004e4942, 5126];

/** The loader writes in its own copy. */
function readDocument(bytes: ArrayBuffer): Document {
  const header = new DataView(bytes);
  const isGlb = header.getUint32(0, true) === GLB;
  const text = isGlb ? bytes.slice(20, 20 + header.getUint32(12, true)) : bytes;
  return JSON.parse(new TextDecoder().decode(text)) as Document;
}

function paddingAfter(length: number): number {
  return -length & 3;
}

export class Glb {
  private readonly parts: BlobPart[] = [];
  private length = 0;

  private constructor(readonly json: Document) {}

  static async of(gltf: Gltf): Promise<Glb> {
    const glb = new Glb(readDocument(gltf.source.bytes));
    await glb.mergeBuffers(gltf);
    for (const image of glb.json.images ?? []) {
      const file = gltf.parts.get(image.uri ?? '');
      if (!file) continue;
      const type = file.name.replace(/.*\./, '').toLowerCase().replace('jpg', 'jpeg');
      delete image.uri;
      Object.assign(image, { mimeType: `image/${type}`, bufferView: glb.addView(file, file.size) });
    }
    return glb;
  }

  /** Returns the accessor's index. */
  addFloats(floats: Float32Array<ArrayBuffer>, width: number, bounds?: object): number {
    const bufferView = this.addView(floats, floats.byteLength);
    const [type, count] = [width === 1 ? 'SCALAR' : `VEC${width}`, floats.length / width];
    const accessor = { bufferView, componentType: FLOAT, type, count, ...bounds };
    return (this.json.accessors ??= []).push(accessor) - 1;
  }

  finish(): Blob {
    Object.assign(this.json.buffers?.[0] ?? {}, { byteLength: this.length });
    const text = new TextEncoder().encode(JSON.stringify(this.json));
    const spaces = ' '.repeat(paddingAfter(text.length));
    const size = text.length + spaces.length;
    const header = Uint32Array.of(GLB, 2, 28 + size + this.length, size, JSON_CHUNK);
    const binary = [Uint32Array.of(this.length, BINARY_CHUNK), ...this.parts];
    return new Blob([header, text, spaces, ...binary], { type: 'model/gltf-binary' });
  }

  /** Returns where it begins. */
  private append(part: BlobPart, size: number): number {
    const start = this.length;
    this.parts.push(part, new Uint8Array(paddingAfter(size)));
    this.length += size + paddingAfter(size);
    return start;
  }

  private addView(part: BlobPart, byteLength: number): number {
    const view = { buffer: 0, byteOffset: this.append(part, byteLength), byteLength };
    return (this.json.bufferViews ??= []).push(view) - 1;
  }

  /** All data goes into buffer 0. Those that only stand in for compressed data follow it. */
  private async mergeBuffers({ parser }: Gltf): Promise<void> {
    const { buffers = [], bufferViews = [] } = this.json;
    const merged = [{ byteLength: 0 }];
    const moves: { buffer: number; shift: number }[] = [];
    for (const [index, buffer] of buffers.entries()) {
      const isStandIn = buffer.uri === undefined && index > 0;
      const data = !isStandIn && ((await parser.getDependency('buffer', index)) as ArrayBuffer);
      if (data) moves.push({ buffer: 0, shift: this.append(data, data.byteLength) });
      else moves.push({ buffer: merged.push(buffer) - 1, shift: 0 });
    }
    for (const range of bufferViews.flatMap((view) => [
      view,
      ...Object.values(view.extensions ?? {}),
    ])) {
      if (range.buffer === undefined) continue;
      const { buffer, shift } = moves[range.buffer];
      Object.assign(range, { buffer, byteOffset: (range.byteOffset ?? 0) + shift });
    }
    this.json.buffers = merged;
  }
}
