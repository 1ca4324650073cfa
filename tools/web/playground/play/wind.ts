import { MathUtils } from 'three';
import type { Vector3 } from 'three';

/** A wind for trying a rig in. It belongs to the scene, so no rig file holds it. */
export class Wind {
  blows = false;
  /** Metres a second. */
  speed = 3;
  /** Degrees about the vertical. At 0 it blows along +X. */
  heading = 30;
  /** From steady (0) to lulls that are calm (1). */
  gustiness = 0.6;

  /** A function of time alone, so that every frame rate and every replay meets the same gusts. */
  velocityAt(time: number, velocity: Vector3): Vector3 {
    const gust =
      0.6 * Math.sin(2.1 * time) + 0.3 * Math.sin(5.3 * time) + 0.1 * Math.sin(13 * time);
    const angle = MathUtils.degToRad(this.heading) + 0.3 * this.gustiness * Math.sin(3.7 * time);
    const speed = this.blows ? this.speed * (1 + this.gustiness * gust) : 0;
    return velocity.set(Math.cos(angle), 0, -Math.sin(angle)).multiplyScalar(speed);
  }
}
