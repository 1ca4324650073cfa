// A rig file as an object.

export type Vector = [x: number, y: number, z: number];

export type Quaternion = [x: number, y: number, z: number, w: number];

/** A name, or an index where a name will not do. */
export type Reference = string | number;

export type CurvedSetting = (typeof CURVED_SETTINGS)[number];

export type FullCurveKey = RigCurveKey;

/** A factor on a setting, from the root (0) to the farthest tip (1). */
export type Curve = ([at: number, value: number] | FullCurveKey)[];

/** A rig file's text, its bytes in any encoding that `yure` reads, or the object that it holds. */
export type RigSource = string | ArrayBuffer | Uint8Array | RigFile | object;

// generated: types, by tools/reference/write.sh

/** The settings that take a curve along the chain, in the order of yure_setting. */
export const CURVED_SETTINGS = [
  'damping',
  'stiffness',
  'world_damping_location',
  'world_damping_rotation',
  'radius',
  'limit_angle',
] as const;

// prettier-ignore
export interface RigFile {
  /** The schema's path or address, for editors. Yure ignores it. */
  $schema?: string;
  /** The format's version. */
  version?: number;
  /** The node that carries the character through the world, such as a travelling root. World damping applies to its motion. By default the whole model. */
  component?: string;
  /** 100 for centimetres. It scales every default that is a length. */
  units_per_meter?: number;
  /** Steps a second. Damping is per step, so this changes the look. */
  target_framerate?: number;
  /** The speed of simulated time: 0.15 is bullet time, 0 a pause. */
  time_scale?: number;
  /** Blends all chains from the animation (0) to the sway (1). */
  alpha?: number;
  /** Varies all noise. */
  seed?: number;
  /** Steps run on the first pose, and after a reset. */
  warm_up_steps?: number;
  /** Past this LOD the sway fades out, and is not simulated. -1 is never. */
  lod_threshold?: number;
  /** -1 finds jumps by the motion so far. Above 0, any longer move of the component in one frame is a jump. 0 finds none. */
  teleport_distance?: number;
  /** The same for snap turns, in one step's time. */
  teleport_angle?: number;
  /** Swept contact collides whole bones and links along their paths. Point contact is KawaiiPhysics's. */
  contact?: 'point' | 'swept';
  /** Explicit links are damped springs, for soft materials. */
  link_mode?: 'position' | 'explicit';
  /** Sweeps over the links. */
  link_iterations?: RigLinkIterations;
  /** Ends the sweeps once no correction is longer. 0 never does. */
  link_tolerance?: number;
  /** The damping ratio of explicit links: 0 rings, and 1 settles at once. */
  link_damping?: number;
  /** Also links the tips and subdivisions of linked bones. */
  link_tips?: boolean;
  /** How hard bridges push their link's ends. */
  bridge_feedback?: number;
  /** Divides contact work when things move fast. true or {} turns it on. */
  auto_substeps?: boolean | RigAutoSubsteps;
  /** Stops simulating chains at rest. true or {} turns it on. */
  sleep?: boolean | RigSleep;
  /** Copies each collider to its bone's partner, across this axis of the character. */
  mirror_axis?: 'none' | 'x' | 'y' | 'z';
  /** Partner bones. By default they are found by name. */
  mirror_pairs?: [Reference, Reference][];
  /** Spares a partner that has a collider of that shape. */
  mirror_skips_existing?: boolean;
  /** Gravity, wind and forces follow the character's scale. */
  scale_forces?: boolean;
  /** Last and branching bones turn too. */
  turn_all_bones?: boolean;
  /** The character's rotation in the world when it stands as modelled. */
  upright_rotation?: Quaternion;
  /** What sways. */
  chains?: RigChain[];
  /** Shapes that chains stay out of, met in this order. */
  colliders?: RigCollider[];
  /** Ties between chains, solved in this order. */
  links?: RigLink[];
  /** Sync bones, applied in this order. */
  syncs?: RigSync[];
  /** Forces that start with the node. */
  forces?: RigForce[];
  /** Named tunings to apply in play. */
  presets?: RigPreset[];
  /** Bones that vanish at a LOD. */
  bones?: RigBone[];
}

// prettier-ignore
export interface Tuning {
  /** The share of speed lost in each step. Higher settles sooner. */
  damping: number;
  /** The share of the way back to the animated shape in each step. In a VRM chain, a speed in metres a second, which may pass 1. */
  stiffness: number;
  /** The share of the character's travel that is ignored. Lower trails more. */
  world_damping_location: number;
  /** The share of the character's turning that is ignored. Lower swings wider. */
  world_damping_rotation: number;
  /** The chain's thickness for collision. Raise it if hair sinks into the shoulders. */
  radius: number;
  /** How far a bone may swing from its animated direction. 0 is no limit. */
  limit_angle: number;
  /** The Earth's is 9.8 m/s each second, downwards. In a VRM chain, a speed. */
  gravity: Vector;
  /** Whether gravity turns with the character (component) or not (world). */
  gravity_space: 'component' | 'world';
  /** KawaiiPhysics's old gravity, which is half as strong. */
  legacy_gravity: boolean;
  /** At 1 the chain keeps its modelled shape while the character is upright, and sags only as it leans. */
  gravity_compensation: number;
  /** A steady push: a velocity added in every step. */
  constant_force: Vector;
  /** Whether that push turns with the character (component) or not (world). */
  constant_force_space: 'component' | 'world';
  /** Keeps each bone in the plane across this axis of its parent. */
  planar: 'none' | 'x' | 'y' | 'z';
  /** Bones turn only about this axis, in their parent's space. Zero is no hinge. */
  hinge_axis: Vector;
  /** The hinge's least angle from the animated direction. */
  hinge_min: number;
  /** The hinge's greatest angle from the animated direction. */
  hinge_max: number;
  /** For jiggle: the share of its length by which a bone may grow. */
  stretch: number;
  /** For jiggle: the share of its length by which a bone may shrink. */
  squash: number;
  /** Grip on colliders, under swept contact. About 0.5 holds cloth. */
  friction: number;
  /** Whose motion carries the chain along. In the world nothing does, and world damping is unused. */
  space: 'component' | 'world' | 'bone';
  /** With velocity a steady run lifts a skirt. With acceleration only starts, stops and turns do. */
  inertia: 'velocity' | 'acceleration';
  /** With acceleration inertia, how much the chain still trails a steady speed. */
  air_drag: number;
  /** The most of the character's speed that the chain feels. 0 is no cap. */
  max_speed: number;
  /** The most of the character's turning that the chain feels. 0 is no cap. */
  max_turn_speed: number;
  /** Scales the felt travel along each of the character's axes. */
  move_scale: Vector;
  /** The share of the scene wind's velocity added in each step. 0 ignores wind. */
  wind_response: number;
  /** Varies the wind's strength. At 1 it runs from none to double. */
  wind_flutter: number;
  /** Varies the wind's direction, up to this angle. */
  wind_noise_angle: number;
  /** Blends this chain from the animation (0, not simulated) to the sway (1). */
  alpha: number;
  /** How far a skirt's roots give way to a thigh that rises to them, as a share of its radius. At 0 they stay with the animation. */
  ride_up: number;
}

// prettier-ignore
export interface RigCurveKey {
  /** Where it lies. */
  at: number;
  /** The curve's value there. */
  value: number;
  /** Of the span that starts here. */
  interpolation?: 'linear' | 'constant' | 'cubic';
  /** The slope on arriving from a cubic span. */
  arrive?: number;
  /** The slope on leaving by a cubic span. */
  leave?: number;
}

// prettier-ignore
export interface RigLinkIterations {
  /** Sweeps over the links before collision. */
  before?: number;
  /** Sweeps over the links after collision. */
  after?: number;
}

// prettier-ignore
export interface RigAutoSubsteps {
  /** Whether contact work is divided. Either way, min and max bound explicit links. */
  enabled?: boolean;
  /** The most travel in one micro-step, in summed radii. */
  cfl?: number;
  /** The fewest micro-steps. */
  min?: number;
  /** The most micro-steps. */
  max?: number;
}

// prettier-ignore
export interface RigSleep {
  /** Whether chains at rest fall asleep. */
  enabled?: boolean;
  /** Slower chains fall asleep. */
  speed?: number;
  /** For how long they must be that slow. */
  time?: number;
  /** A faster pose, character or near collider wakes them. */
  wake_speed?: number;
}

// prettier-ignore
export interface RigChain extends Partial<Tuning> {
  /** For rings, presets and messages. By default the first root's. */
  name?: string;
  /** A strand has weight, and looks the same with any count of bones. The others are KawaiiPhysics's step and the VRM spring formula. */
  model?: 'kawaii' | 'vrm' | 'strand';
  /** Each follows the animation, and everything below it sways. */
  roots?: Reference[];
  /** Bones left out, with their descendants. */
  excluded?: Reference[];
  /** A built-in tuning to start from. Other keys override it. */
  preset?: string;
  /** Factors from the root (0) to the farthest tip (1), under the names of the six settings from damping to limit_angle. */
  curves?: RigChainCurves;
  /** Carries a chain in the space bone. By default the component. */
  base_bone?: Reference;
  /** Holds a strand's far end. By default the end is free. */
  pin_to?: Reference;
  /** Gives each last bone a point this far out to aim at. At 0, a root with no child gets one of 7 cm, and a strand's last bones get weightless ones. */
  tip_length?: number;
  /** The tip's direction in its bone's space. Zero is on from the parent. */
  tip_axis?: Vector;
  /** Particles added along each bone. */
  subdivisions?: number;
  /** Subdivisions collide but do not sway. Swept contact then needs none, and adds none. */
  subdivision_collision_only?: boolean;
  /** Adds more subdivisions, until their spheres touch. */
  subdivision_by_radius?: boolean;
  /** Holds each bone within a cone, a hinge or a spherical range, which may be off centre. */
  limit?: RigLimit;
  /** The colliders that it meets, by default all. An empty list is none. */
  colliders?: Reference[];
  /** The chains that it stays outside of: their surface where links join their strands, and otherwise the strands. */
  over?: Reference[];
  /** A VRM 1.0 spring's joints, in place of roots. */
  joints?: RigJoint[];
}

// prettier-ignore
export interface RigCollider {
  /** Colliders may share a name, which then stands for them all. */
  name?: string;
  /** What it moves and sways with, by default the component. Points and directions are in this bone's space. Under swept contact, a plane on no bone that faces up is the ground. */
  bone?: Reference;
  /** Each shape takes only its own settings. */
  shape: 'sphere' | 'capsule' | 'box' | 'plane';
  /** The centre, or a point of the plane. */
  center?: Vector;
  /** The centre of one cap. */
  from?: Vector;
  /** The centre of the other cap. */
  to?: Vector;
  /** In the component's units at rest. */
  radius?: number;
  /** The radius at the second cap. By default the same as at the first. */
  radius_to?: number;
  /** Keeps chains in, not out. */
  inside?: boolean;
  /** Turns it about its centre. */
  rotation?: Quaternion;
  /** Half its sides, in the component's units at rest. */
  half_extents?: Vector;
  /** Towards the free side. */
  normal?: Vector;
}

// prettier-ignore
export interface RigLink {
  /** Links two bones that sway. */
  bones?: [Reference, Reference];
  /** Links the bones that match one pattern to those that match the other, in skeleton order. */
  patterns?: [string, string];
  /** Links neighbouring strands at every depth: a chain's name, or roots in order around the body. */
  ring?: Reference[] | Reference;
  /** Leaves the last strand unlinked from the first, as in a cape. */
  open?: boolean;
  /** The distance to hold. 0 is that of the rest pose. */
  length?: number;
  /** The inverse of stiffness: 0 is rigid. Materials are listed from the stiffest. */
  compliance?: number | string;
  /** Particles along the link that collide. Swept contact needs none. */
  bridges?: number;
}

// prettier-ignore
export interface RigSync {
  /** The source, whose travel from its rest position counts. */
  bone: Reference;
  /** A factor on that travel, along each of the character's axes. */
  scale?: Vector;
  /** Which way counts, along each axis. By default both. */
  directions?: ('both' | 'positive' | 'negative' | 'neither')[];
  /** A factor, by the length of the travel. */
  distance_curve?: Curve;
  /** The share of the shift that is lost far from the source. */
  attenuation?: number;
  /** Where that loss starts. */
  inner_radius?: number;
  /** Where that loss is complete. */
  outer_radius?: number;
  /** The bones that are shifted. */
  targets?: RigSyncTarget[];
}

// prettier-ignore
export interface RigForce {
  /** For messages. */
  name?: string;
  /** Makes it a built-in procedural wind. Other keys override it. */
  preset?: string;
  /** What it adds in each step. */
  kind?: 'basic' | 'gravity' | 'curve' | 'wind' | 'procedural_wind' | 'impulse';
  /** A disabled force's clock runs on. */
  enabled?: boolean;
  /** The axes of its vector and curves. */
  space?: 'component' | 'world' | 'bone';
  /** A velocity. For gravity an acceleration, and for procedural wind a direction, +X if zero. */
  vector?: Vector;
  /** The least of a factor drawn in each step. Procedural wind ignores it. */
  scale_min?: number;
  /** The greatest of that factor. */
  scale_max?: number;
  /** Varies its noise. */
  seed?: number;
  /** The speed of a curve's or a procedural wind's clock. */
  time_scale?: number;
  /** The time between a basic force's one-step pulses. 0 is steady. */
  interval?: number;
  /** How far either wind's direction wanders. */
  noise_angle?: number;
  /** A curve force's velocities by time, under x, y and z. They loop. */
  curves?: RigForceCurves;
  /** How a step reads the curves. */
  sampling?: 'single' | 'average' | 'max' | 'min';
  /** Samples of the curves in a step, unless sampling is single. */
  sample_count?: number;
  /** A procedural wind's strength. */
  wind?: RigWind;
  /** Only these bones feel it. By default all do. */
  bones?: Reference[];
  /** These bones never feel it. */
  ignored_bones?: Reference[];
  /** A factor, from the root (0) to the farthest tip (1). */
  length_curve?: Curve;
  /** Its life, ramps included. 0 is for ever. */
  duration?: number;
  /** The time in which it rises. */
  blend_in?: number;
  /** The time in which it fades. */
  blend_out?: number;
}

// prettier-ignore
export interface RigPreset extends Partial<Tuning> {
  /** Entries of one name are applied together. */
  name: string;
  /** The chain whose tuning it changes. By default every chain. */
  chain?: Reference;
  /** A built-in tuning to start from. Other keys override it. */
  preset?: string;
}

// prettier-ignore
export interface RigBone {
  /** A bone of the skeleton. */
  bone: Reference;
  /** Beyond this LOD the bone and its descendants are neither read nor written. -1 keeps them at every LOD. */
  max_lod: number;
}

// prettier-ignore
export interface RigChainCurves {
  /** A factor on damping. */
  damping?: Curve;
  /** A factor on stiffness. */
  stiffness?: Curve;
  /** A factor on world_damping_location. */
  world_damping_location?: Curve;
  /** A factor on world_damping_rotation. */
  world_damping_rotation?: Curve;
  /** A factor on radius. */
  radius?: Curve;
  /** A factor on limit_angle. */
  limit_angle?: Curve;
}

// prettier-ignore
export interface RigLimit {
  /** The directions that a bone may take, around the limit's Y. A hinge turns only about its X. */
  shape?: 'none' | 'cone' | 'hinge' | 'spherical';
  /** How far a bone may lean in a cone, or turn either way about X. */
  angle?: number;
  /** How far a spherical limit lets it leave that plane, to either side. */
  yaw?: number;
  /** Puts the limit off centre. Unturned, its axes are the bone's own, with Y brought the shortest way to the bone's direction. */
  rotation?: Quaternion;
}

// prettier-ignore
export interface RigJoint {
  /** A descendant of the joint before. The last is only a tail, unless the chain has a tip. */
  bone: Reference;
  /** A factor on the chain's damping, from here to the next joint. */
  damping?: number;
  /** A factor on the chain's stiffness. */
  stiffness?: number;
  /** A factor on the chain's radius. */
  radius?: number;
  /** Added to the chain's gravity, in the world. */
  gravity?: Vector;
  /** Replaces the chain's limit, from here to the next joint. */
  limit?: RigJointLimit;
}

// prettier-ignore
export interface RigSyncTarget {
  /** A bone that sways. */
  bone: Reference;
  /** Shifts its descendants too. */
  include_children?: boolean;
  /** A factor, from this bone (0) to the farthest tip (1). */
  length_curve?: Curve;
}

// prettier-ignore
export interface RigForceCurves {
  /** The velocity along x. */
  x?: Curve;
  /** The velocity along y. */
  y?: Curve;
  /** The velocity along z. */
  z?: Curve;
}

// prettier-ignore
export interface RigWind {
  /** The steady speed. */
  constant?: number;
  /** A wave of the whole chain. */
  sway?: number;
  /** The sway's period. */
  sway_period?: number;
  /** The sway's phase. */
  sway_phase?: number;
  /** A wave that runs to the tip. */
  ripple?: number;
  /** The ripple's period. */
  ripple_period?: number;
  /** The ripple's phase. */
  ripple_phase?: number;
  /** The tip's lag in phase. */
  ripple_tip_delay?: number;
  /** The least factor of a slow swell. */
  cycle_min?: number;
  /** The swell's greatest factor. */
  cycle_max?: number;
  /** The swell's period. */
  cycle_period?: number;
  /** The swell's phase. */
  cycle_phase?: number;
  /** Smooth noise. */
  random?: number;
  /** The noise's period. */
  random_period?: number;
  /** The period in which the direction wanders. */
  direction_period?: number;
}

// prettier-ignore
export interface RigJointLimit {
  /** The directions that a bone may take, around the limit's Y. A hinge turns only about its X. */
  shape?: 'none' | 'cone' | 'hinge' | 'spherical';
  /** How far a bone may lean in a cone, or turn either way about X. */
  angle?: number;
  /** How far a spherical limit lets it leave that plane, to either side. */
  yaw?: number;
  /** Puts the limit off centre. Unturned, its axes are the bone's own, with Y brought the shortest way to the bone's direction. */
  rotation?: Quaternion;
}

// end of generated
