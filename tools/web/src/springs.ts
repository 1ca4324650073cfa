// three-vrm's springs as a rig file. Only the shapes of its objects are known here, so that the
// package does not depend on it.
import { Vector3 } from 'three';
import type { Matrix4, Object3D } from 'three';
import type { BoneList } from './bones.js';
import { YureError } from './error.js';
import type { RigChain, RigCollider, RigFile, RigJoint, Vector } from './rig-file.js';

export interface SpringCollider {
  parent: Object3D | null;
  matrix: Matrix4;
  shape: { type: string };
}

interface SpringShape {
  offset?: Vector3;
  tail?: Vector3;
  normal?: Vector3;
  radius?: number;
  inside?: boolean;
}

export interface SpringJoint {
  bone: Object3D;
  child: Object3D | null;
  center: Object3D | null;
  colliderGroups: { colliders: SpringCollider[] }[];
  settings: {
    dragForce: number;
    stiffness: number;
    hitRadius: number;
    gravityPower: number;
    gravityDir: Vector3;
  };
}

/** A VRMSpringBoneManager. */
export interface SpringManager {
  readonly joints: ReadonlySet<SpringJoint>;
  update(delta: number): void;
  reset(): void;
  setInitState(): void;
}

/** VRM 0.x gives a last bone a tail of this many metres. */
const TAIL_LENGTH = 0.07;

const FACTORS = ['damping', 'stiffness', 'radius'] as const;

type Values = Required<Omit<RigJoint, 'bone'>>;

function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function valuesOf({ settings }: SpringJoint): Values {
  const { gravityDir, gravityPower } = settings;
  return {
    damping: Math.min(Math.max(settings.dragForce, 0), 1),
    stiffness: Math.max(settings.stiffness, 0),
    radius: Math.max(settings.hitRadius, 0),
    gravity: gravityDir.toArray().map((part) => part * gravityPower) as Vector,
  };
}

/** The chain takes the largest of each value, and each joint its share, as `yure rig` writes. */
function shareOut(values: Values[]): { whole: Values; shares: Partial<Values>[] } {
  const whole = { ...values[0] };
  for (const key of FACTORS) whole[key] = values.reduce((most, own) => Math.max(most, own[key]), 0);
  if (values.some(({ gravity }) => !same(gravity, whole.gravity))) whole.gravity = [0, 0, 0];
  const shares = values.map((own) => {
    const share: Partial<Values> = {};
    for (const key of FACTORS) if (own[key] !== whole[key]) share[key] = own[key] / whole[key];
    if (!same(own.gravity, whole.gravity)) share.gravity = own.gravity;
    return share;
  });
  return { whole, shares };
}

function shapeOf({ shape, matrix }: SpringCollider): RigCollider {
  const { offset, tail, normal, radius, inside } = shape as SpringShape;
  const place = (point = new Vector3()): Vector => point.clone().applyMatrix4(matrix).toArray();
  const size = { radius: Math.max(radius ?? 0, 0), ...(inside && { inside }) };
  if (shape.type === 'sphere') return { shape: 'sphere', center: place(offset), ...size };
  if (shape.type === 'capsule')
    return { shape: 'capsule', from: place(offset), to: place(tail), ...size };
  if (shape.type !== 'plane' || !normal)
    throw new YureError(`a spring collider is a "${shape.type}"; use a sphere, capsule or plane`);
  const facing = normal.clone().transformDirection(matrix).toArray();
  return { shape: 'plane', center: place(offset), normal: facing };
}

function unusedName(stem: string, used: Set<string>): string {
  let name = stem;
  for (let attempt = 2; used.has(name); attempt++) name = `${stem}_${attempt}`;
  used.add(name);
  return name;
}

class Converter {
  readonly chains: RigChain[] = [];
  readonly colliders: RigCollider[] = [];

  private readonly names: Map<Object3D | null, string>;
  private readonly joints = new Map<Object3D | null, SpringJoint>();
  private readonly listings = new Map<SpringCollider, number[]>();
  private readonly chainsBySettings = new Map<string, RigChain>();
  private readonly colliderNames = new Set<string>();

  constructor(
    manager: SpringManager,
    private readonly skeleton: BoneList,
  ) {
    this.names = new Map(skeleton.bones.map(({ object, name }) => [object, name]));
    for (const joint of manager.joints)
      if (this.names.has(joint.bone) && !this.joints.has(joint.bone))
        this.joints.set(joint.bone, joint);
    const continued = new Set([...this.joints.values()].map((joint) => this.next(joint)));
    for (const joint of this.joints.values()) if (!continued.has(joint)) this.addLine(joint);
  }

  /** The joint that carries on the same spring. */
  private next(joint: SpringJoint): SpringJoint | undefined {
    const next = this.joints.get(joint.child);
    const isAlike = next?.center === joint.center && next.colliderGroups === joint.colliderGroups;
    return isAlike ? next : undefined;
  }

  private addLine(first: SpringJoint): void {
    const line = [first];
    for (let next = this.next(first); next; next = this.next(next)) line.push(next);
    const { whole, shares } = shareOut(line.map(valuesOf));
    const joints = line.map(({ bone }, i): RigJoint => ({ bone: this.nameOf(bone), ...shares[i] }));
    const chain = this.describe(first, whole);
    const last = line[line.length - 1];
    if (this.names.has(last.child)) joints.push({ bone: this.nameOf(last.child) });
    else chain.tip_length = this.tailLength(last.bone);

    const name = this.nameOf(first.bone);
    const isPlain = shares.every((share) => same(share, {})) && this.isWholeStrand(line);
    if (isPlain) this.addRoot(name, chain);
    else this.chains.push({ name, ...chain, joints });
  }

  /** Whether the line is all that hangs from its first bone, so that naming that bone says it all. */
  private isWholeStrand(line: SpringJoint[]): boolean {
    return (
      line.every(({ bone }, index) => {
        const below = bone.children.filter((child) => this.names.has(child));
        return below.length <= 1 && below[0] === line[index + 1]?.bone;
      }) && !this.names.has(line[line.length - 1].child)
    );
  }

  /** Strands that are set alike share a chain, and so are tuned together. */
  private addRoot(root: string, settings: RigChain): void {
    const key = JSON.stringify(settings);
    const shared = this.chainsBySettings.get(key);
    shared?.roots?.push(root);
    if (shared) return;
    const chain = { name: root, roots: [root], ...settings };
    this.chainsBySettings.set(key, chain);
    this.chains.push(chain);
  }

  private tailLength(bone: Object3D): number {
    const size = (object: Object3D): number => object.getWorldScale(new Vector3()).length();
    return Number(((TAIL_LENGTH * size(bone)) / size(this.skeleton.component)).toPrecision(6));
  }

  private describe(joint: SpringJoint, values: Values): RigChain {
    const chain: RigChain = { model: 'vrm', ...values, colliders: this.collidersOf(joint) };
    if (!joint.center) return { ...chain, space: 'world' };
    const carried = { ...chain, world_damping_location: 1, world_damping_rotation: 1 };
    const base = this.names.get(joint.center);
    return base === undefined ? carried : { ...carried, space: 'bone', base_bone: base };
  }

  /**
   * A rig meets colliders in the order of its own list, and a spring in the order of its groups.
   * Where those disagree, the collider is listed again further down.
   */
  private collidersOf(joint: SpringJoint): string[] {
    let previous = -1;
    const met = new Set(joint.colliderGroups.flatMap((group) => group.colliders));
    return [...met].map((collider) => {
      const listings = this.listings.get(collider) ?? [];
      this.listings.set(collider, listings);
      if (!listings.some((index) => index > previous)) listings.push(this.addCollider(collider));
      previous = Math.min(...listings.filter((index) => index > previous));
      return this.colliders[previous].name ?? '';
    });
  }

  private addCollider(collider: SpringCollider): number {
    const isFixed = collider.parent === this.skeleton.component;
    const bone = isFixed ? undefined : this.nameOf(collider.parent);
    const name = unusedName(bone ?? 'collider', this.colliderNames);
    return this.colliders.push({ name, ...(bone && { bone }), ...shapeOf(collider) }) - 1;
  }

  private nameOf(object: Object3D | null): string {
    const name = this.names.get(object);
    if (name !== undefined) return name;
    throw new YureError(
      `a spring uses "${object?.name ?? ''}", which is outside the avatar; put it on one of its bones`,
    );
  }
}

/** The springs and colliders of a three-vrm spring manager, as they are set now. */
export function rigFromSprings(manager: SpringManager, skeleton: BoneList): RigFile {
  const { chains, colliders } = new Converter(manager, skeleton);
  // A VRM spring feels every turn, however fast.
  const rig = { version: 1, teleport_angle: 0, chains, colliders };
  // Sums and quotients have more digits than the runtime keeps, or than people want to read.
  const round = (_key: string, value: unknown): unknown =>
    typeof value === 'number' ? Number(value.toPrecision(7)) : value;
  return JSON.parse(JSON.stringify(rig, round)) as RigFile;
}
