import { BufferAttribute, Color, LineBasicMaterial, LineSegments } from 'three';
import type { Vector3 } from 'three';

/** Lines that are drawn afresh in each frame, into a buffer that grows as needed. */
export class Lines extends LineSegments {
  private points = new BufferAttribute(new Float32Array(6 * 256), 3);
  private used = 0;

  constructor(color: string, opacity: number, showsThrough = true) {
    const depthTest = !showsThrough;
    super(undefined, new LineBasicMaterial({ color: new Color(color), opacity, depthTest }));
    Object.assign(this.material, { transparent: true, depthWrite: false });
    this.geometry.setAttribute('position', this.points);
    this.frustumCulled = false;
    this.renderOrder = 2;
  }

  begin(): void {
    this.used = 0;
    this.geometry.setDrawRange(0, 0);
  }

  line(from: Vector3, to: Vector3): void {
    if (this.used === this.points.count) this.grow();
    this.points.setXYZ(this.used++, from.x, from.y, from.z);
    this.points.setXYZ(this.used++, to.x, to.y, to.z);
    this.points.needsUpdate = true;
    this.geometry.setDrawRange(0, this.used);
  }

  private grow(): void {
    const larger = new Float32Array(2 * this.points.array.length);
    larger.set(this.points.array);
    this.geometry.dispose();
    this.geometry.setAttribute('position', (this.points = new BufferAttribute(larger, 3)));
  }
}
