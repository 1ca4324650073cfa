// Where the camera goes as the character travels.
import { Vector3 } from 'three';
import type { Object3D } from 'three';
import type { Model } from '../files/model.js';

/** Seconds in which the camera catches up with the character. */
const FOLLOW_TIME = 0.22;

export class Follower {
  private readonly followed: Object3D;
  /** Its last place, and that smoothed once and twice. */
  private places: Vector3[] = [];

  constructor(private readonly model: Model) {
    const forks = (bone: Object3D): boolean => model.childrenOf(bone).length > 1;
    const bones = [...model.names.keys()];
    const joints = bones.filter((bone) => 'isBone' in bone);
    this.followed =
      model.roles.get('hips') ?? joints.find(forks) ?? joints[0] ?? bones[0] ?? model.scene;
  }

  /** Each smoothing lags as much again, so their difference undoes the lag. */
  get travel(): Vector3 {
    const [, once, twice] = this.places;
    return once.clone().add(once).sub(twice).setY(once.y);
  }

  follow(delta: number, jumps: boolean): void {
    const place = this.followed.getWorldPosition(new Vector3());
    place.sub(this.model.restPosition(this.followed)).y *= 0.4; // Enough to keep a jump in view.
    const [last = place, ...smoothed] = this.places;
    const shift = jumps ? place.clone().sub(last) : new Vector3();
    const [once = place.clone(), twice = place.clone()] = smoothed.map((at) =>
      at.clone().add(shift),
    );
    const share = 1 - Math.exp(-delta / FOLLOW_TIME);
    this.places = [place, once.lerp(place, share), twice.lerp(once, share)];
  }

  save(): () => void {
    const { places } = this;
    return () => (this.places = places);
  }
}
