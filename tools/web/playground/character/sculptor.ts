// Builds one skinned, cel-shaded mesh out of smooth surfaces, in the model's rest pose.
import {
  BackSide,
  BufferGeometry,
  CatmullRomCurve3,
  Color,
  DataTexture,
  DoubleSide,
  Float32BufferAttribute,
  LinearFilter,
  MeshBasicMaterial,
  MeshToonMaterial,
  RedFormat,
  Skeleton,
  SkinnedMesh,
  Uint16BufferAttribute,
  Vector3,
} from 'three';
import type { Bone, Material, Object3D } from 'three';

export type Point = [x: number, y: number, z: number];

/** Up to four bones, by name, with shares that add up to 1. */
export type Weights = [bone: string, share: number][];

/** u runs along it and v around it, both from 0 to 1. Along, then around, must turn outwards. */
export interface Surface {
  at: (u: number, v: number) => Vector3;
  weights: (u: number, v: number) => Weights;
  /** Each colour holds from its u on, with a crisp edge. */
  colors: [from: number, color: number][];
  rows: number;
  columns: number;
  /** Small features read better without an outline. */
  isDetail?: boolean;
}

/** A cross-section of a tube. Its colour holds until the next that has one. */
export interface Station {
  at: Vector3;
  /** Across, and through. */
  radii: [number, number];
  /** Two bones share it equally, as at a knee. */
  bones: string[];
  color?: number;
}

const OUTLINE_WIDTH = 0.0032;
const STEP = 1e-3;

function normalOf({ at }: Surface, u: number, v: number): Vector3 {
  const inside = Math.min(Math.max(u, 4 * STEP), 1 - 4 * STEP); // A pole has no tangents.
  const along = at(inside + STEP, v).sub(at(inside - STEP, v));
  return along.cross(at(inside, v + STEP).sub(at(inside, v - STEP))).normalize();
}

export function mix(first: Weights, second: Weights, share: number): Weights {
  const scaled = (weights: Weights, by: number): Weights =>
    weights.map(([bone, weight]) => [bone, weight * by]);
  return [...scaled(first, 1 - share), ...scaled(second, share)];
}

export function evenly(bones: string[]): Weights {
  return bones.map((bone) => [bone, 1 / bones.length]);
}

export class Sculptor {
  private readonly vertices = {
    position: [],
    normal: [],
    color: [],
    joints: [],
    shares: [],
  } as Record<'position' | 'normal' | 'color' | 'joints' | 'shares', number[]>;
  private readonly triangles: number[] = [];
  private readonly outlined: number[] = [];
  private readonly names: string[];

  constructor(private readonly bones: Map<string, Object3D>) {
    this.names = [...bones.keys()];
  }

  /** A bone's place, or a point beside it. */
  place(bone: string, x = 0, y = 0, z = 0): Vector3 {
    const object = this.bones.get(bone);
    if (!object) throw new Error(`the example character has no bone "${bone}"`);
    return object.getWorldPosition(new Vector3()).add(new Vector3(x, y, z));
  }

  add(surface: Surface): void {
    surface.colors.forEach(([from, color], band) => {
      const to = surface.colors[band + 1]?.[0] ?? 1;
      this.addBand(surface, from, to, new Color(color));
    });
  }

  /** `across` is roughly the direction of each station's first radius. */
  tube(stations: Station[], across = new Vector3(1, 0, 0), isDetail = false): void {
    const spans = stations.length - 1;
    const path = new CatmullRomCurve3(stations.map(({ at }) => at));
    const sizes = stations.map(({ radii }) => new Vector3(...radii, 0));
    const girth = new CatmullRomCurve3(sizes, false, 'catmullrom');
    this.add({
      at(u, v) {
        const [tangent, radii] = [path.getTangent(u), girth.getPoint(u)];
        const side = across.clone().projectOnPlane(tangent).normalize();
        return path
          .getPoint(u)
          .addScaledVector(side, radii.x * Math.cos(2 * Math.PI * v))
          .addScaledVector(side.cross(tangent), radii.y * Math.sin(2 * Math.PI * v));
      },
      weights(u) {
        const span = Math.min(Math.floor(u * spans), spans - 1);
        const [from, to] = [stations[span], stations[span + 1]];
        return mix(evenly(from.bones), evenly(to.bones), u * spans - span);
      },
      colors: stations.flatMap(({ color }, i) => (color === undefined ? [] : [[i / spans, color]])),
      rows: 4 * spans,
      columns: 16,
      isDetail,
    });
  }

  /** An ellipsoid on one bone. `turn` is about the vertical. */
  ball(bone: string, center: Vector3, radii: Point, color: number, turn = 0): void {
    const isDetail = Math.min(...radii) < 0.008;
    this.add({
      at: (u, v) =>
        new Vector3()
          .setFromSphericalCoords(1, Math.PI * u, 2 * Math.PI * v)
          .multiply(new Vector3(...radii))
          .applyAxisAngle(new Vector3(0, 1, 0), turn)
          .add(center),
      weights: () => [[bone, 1]],
      colors: [[0, color]],
      rows: 10,
      columns: 16,
      isDetail,
    });
  }

  /** The mesh, and a darker copy that is a little larger and inside out, as its outline. */
  finish(): SkinnedMesh[] {
    const { position, normal, color } = this.vertices;
    const ramp = new Uint8Array([120, 120, 120, 125, 235, 255, 255, 255]);
    const gradientMap = new DataTexture(ramp, ramp.length, 1, RedFormat);
    Object.assign(gradientMap, { magFilter: LinearFilter, needsUpdate: true });
    const paint = new MeshToonMaterial({ vertexColors: true, gradientMap, side: DoubleSide });
    const ink = new MeshBasicMaterial({ vertexColors: true, color: 0x6b5560, side: BackSide });
    const swollen = position.map((part, i) => part + OUTLINE_WIDTH * normal[i]);
    const skeleton = new Skeleton([...this.bones.values()] as Bone[]);

    const build = (points: number[], indices: number[], material: Material): SkinnedMesh => {
      const geometry = new BufferGeometry()
        .setAttribute('position', new Float32BufferAttribute(points, 3))
        .setAttribute('normal', new Float32BufferAttribute(normal, 3))
        .setAttribute('color', new Float32BufferAttribute(color, 3))
        .setAttribute('skinIndex', new Uint16BufferAttribute(this.vertices.joints, 4))
        .setAttribute('skinWeight', new Float32BufferAttribute(this.vertices.shares, 4))
        .setIndex(indices);
      const mesh = new SkinnedMesh(geometry, material);
      mesh.bind(skeleton, mesh.matrixWorld);
      return mesh;
    };
    return [build(position, this.triangles, paint), build(swollen, this.outlined, ink)];
  }

  private addBand(surface: Surface, from: number, to: number, color: Color): void {
    const rows = Math.ceil(surface.rows * (to - from));
    const width = surface.columns + 1;
    for (let row = 0; row <= rows; row++)
      for (let column = 0; column < width; column++) {
        const u = Math.min(from + ((to - from) * row) / rows, 1);
        const at = this.addVertex(surface, u, column / surface.columns, color);
        if (row === 0 || column === 0) continue;
        const quad = [at - width - 1, at - 1, at, at - width - 1, at, at - width];
        this.triangles.push(...quad);
        if (!surface.isDetail) this.outlined.push(...quad);
      }
  }

  private addVertex(surface: Surface, u: number, v: number, color: Color): number {
    const { vertices } = this;
    const weights = surface.weights(u, v);
    vertices.position.push(...surface.at(u, v));
    vertices.normal.push(...normalOf(surface, u, v));
    vertices.color.push(...color);
    for (let i = 0; i < 4; i++) {
      vertices.joints.push(weights[i] ? this.names.indexOf(weights[i][0]) : 0);
      vertices.shares.push(weights[i]?.[1] ?? 0);
    }
    return vertices.position.length / 3 - 1;
  }
}
