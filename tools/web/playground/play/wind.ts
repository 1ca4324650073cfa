import { MathUtils, Vector3 } from 'three';

/** A wind for trying a rig in. It belongs to the scene, so no rig file holds it. */
export interface Wind {
  blows: boolean;
  /** Metres a second. */
  speed: number;
  /** Where it comes from, in degrees from the model's front towards its left. */
  heading: number;
  /** From steady (0) to lulls that are calm (1). */
  gustiness: number;
}

const UP = new Vector3(0, 1, 0);

/** A function of time alone, so that every frame rate and every replay meets the same gusts. */
export function windVelocity(wind: Wind, front: Vector3, time: number, velocity: Vector3): Vector3 {
  const gust = 0.6 * Math.sin(2.1 * time) + 0.3 * Math.sin(5.3 * time) + 0.1 * Math.sin(13 * time);
  const angle = MathUtils.degToRad(wind.heading) + 0.3 * wind.gustiness * Math.sin(3.7 * time);
  const speed = wind.blows ? wind.speed * (1 + wind.gustiness * gust) : 0;
  return velocity.copy(front).applyAxisAngle(UP, angle).multiplyScalar(-speed);
}
