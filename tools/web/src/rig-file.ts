// A rig file as an object. Keys that are not spelt out here are listed in docs/rig-files.md.

export type Vector = [x: number, y: number, z: number];

/** A name, or an index where a name will not do. */
export type Reference = string | number;

/** The settings that take a curve along the chain, in the order of yure_setting. */
export const CURVED_SETTINGS = [
  'damping',
  'stiffness',
  'world_damping_location',
  'world_damping_rotation',
  'radius',
  'limit_angle',
] as const;

export type CurvedSetting = (typeof CURVED_SETTINGS)[number];

export interface FullCurveKey {
  at: number;
  value: number;
  interpolation?: 'linear' | 'constant' | 'cubic';
  arrive?: number;
  leave?: number;
}

/** A factor on a setting, from the root (0) to the farthest tip (1). */
export type Curve = ([at: number, value: number] | FullCurveKey)[];

/** How a chain moves, under the keys of a rig file. */
export interface Tuning extends Record<CurvedSetting, number> {
  gravity: Vector;
  gravity_space: 'component' | 'world';
  legacy_gravity: boolean;
  gravity_compensation: number;
  constant_force: Vector;
  constant_force_space: 'component' | 'world';
  planar: 'none' | 'x' | 'y' | 'z';
  hinge_axis: Vector;
  hinge_min: number;
  hinge_max: number;
  stretch: number;
  squash: number;
  friction: number;
  space: 'component' | 'world' | 'bone';
  inertia: 'velocity' | 'acceleration';
  air_drag: number;
  max_speed: number;
  max_turn_speed: number;
  move_scale: Vector;
  wind_response: number;
  wind_flutter: number;
  wind_noise_angle: number;
  alpha: number;
}

export interface RigJoint {
  bone: Reference;
  damping?: number;
  stiffness?: number;
  radius?: number;
  gravity?: Vector;
}

export interface RigChain extends Partial<Tuning> {
  name?: string;
  model?: 'kawaii' | 'vrm';
  preset?: string;
  roots?: Reference[];
  joints?: RigJoint[];
  curves?: Partial<Record<CurvedSetting, Curve>>;
  base_bone?: Reference;
  tip_length?: number;
  colliders?: Reference[];
  [key: string]: unknown;
}

export interface RigCollider {
  name?: string;
  bone?: Reference;
  shape: 'sphere' | 'capsule' | 'box' | 'plane';
  center?: Vector;
  from?: Vector;
  to?: Vector;
  radius?: number;
  radius_to?: number;
  inside?: boolean;
  rotation?: [x: number, y: number, z: number, w: number];
  half_extents?: Vector;
  normal?: Vector;
}

export interface RigLink {
  bones?: [Reference, Reference];
  patterns?: [string, string];
  /** Root bones in order around the body, or a chain that lists them so. */
  ring?: Reference[] | Reference;
  open?: boolean;
  compliance?: number | string;
  [key: string]: unknown;
}

export interface RigFile {
  version: number;
  units_per_meter?: number;
  target_framerate?: number;
  contact?: 'point' | 'swept';
  chains?: RigChain[];
  colliders?: RigCollider[];
  links?: RigLink[];
  presets?: { name: string; chain?: Reference; [key: string]: unknown }[];
  [key: string]: unknown;
}

/** A rig file's text, its bytes in any encoding that `yure` reads, or the object that it holds. */
export type RigSource = string | ArrayBuffer | Uint8Array | RigFile | object;
