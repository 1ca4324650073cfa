// The plain values that the package takes and gives.
import type { Object3D, Vector3 } from 'three';
import type { Reference, RigChain, RigCollider } from './rig-file.js';

/** Read in every update, so a change takes effect at once. */
export interface Settings {
  /** Default true. False takes one step in each frame, whose sway depends on the frame rate. */
  fixedSubstepping: boolean;
  /** The most steps in a frame, 1 to 16. Default 4. Time beyond them is discarded. */
  maxSubsteps: number;
  /** "smooth", the default, looks ahead to the frame's own time. "hold" shows the last step. */
  presentation: 'smooth' | 'hold';
}

export interface RigOptions {
  /** What messages call the rig file. */
  name?: string;
  /** Hears of things that work, but probably not as meant. By default `console.warn`. */
  onWarning?: (message: string) => void;
}

export interface AttachOptions extends RigOptions {
  /**
   * The object that carries the character through the world, above all its bones. World damping
   * applies to its motion. By default the rig file's `component`, or else the model's top.
   */
  component?: Object3D;
}

export interface Chain {
  readonly name: string;
  readonly model: NonNullable<RigChain['model']>;
  /** Roots included, parents first. */
  readonly bones: readonly Object3D[];
  readonly ends: readonly ChainEnd[];
}

/** Where a strand ends: at its last joint, or at a tip beyond that. */
export interface ChainEnd {
  readonly bone: Object3D;
  /** In the bone's space. */
  readonly offset: Vector3;
  /** Of the longest strand from its root, in the component's units. */
  readonly length: number;
}

/** With the keys of a rig file's collider. */
export type Shape = Omit<RigCollider, 'name' | 'bone'>;

export interface OutsideCollider extends Shape {
  /** The shape is in this object's space, and follows it. By default it is in the world's. */
  object?: Object3D;
  /** Those that meet it. By default all do. */
  chains?: readonly Reference[];
}

/** What the last update did, and totals since the rig was set. */
export interface Counters {
  steps: number;
  /** Seconds lost to `maxSubsteps`. */
  discardedTime: number;
  teleported: boolean;
  particles: number;
  /** Asleep, or at alpha 0. */
  restingParticles: number;
  contacts: number;
  totalSteps: number;
  totalDiscardedTime: number;
}

/** In the order of yure_line_kind. */
export const LINE_KINDS = ['bone', 'particle', 'limit', 'link', 'collider', 'force'] as const;

export type LineKind = (typeof LINE_KINDS)[number];

/** The points are in the component's space, and are reused for the next line. */
export type LineDrawer = (kind: LineKind, from: Vector3, to: Vector3) => void;
