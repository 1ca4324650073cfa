// The camera by keyboard, while the view has the focus.
import { MathUtils, Spherical, Vector3 } from 'three';
import type { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const ARROWS: Record<string, [x: number, y: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const ZOOMS: Record<string, number | undefined> = { '+': 0.9, '=': 0.9, '-': 1 / 0.9 };
const TURN = MathUtils.degToRad(7.5);
/** A share of the distance to what it looks at. */
const PAN = 0.02;

/** Returns whether the key was one of its own. */
export function moveCamera(controls: OrbitControls, { key, shiftKey }: KeyboardEvent): boolean {
  const { target, object: camera } = controls;
  const [[x, y] = [0, 0], zoom = 1] = [ARROWS[key], ZOOMS[key]];
  const away = new Spherical().setFromVector3(camera.position.clone().sub(target));
  if (shiftKey)
    target.addScaledVector(
      new Vector3(x, y, 0).applyQuaternion(camera.quaternion),
      PAN * away.radius,
    );
  else away.set(away.radius, away.phi - TURN * y, away.theta + TURN * x).makeSafe();
  camera.position.setFromSpherical(away).multiplyScalar(zoom).add(target);
  controls.update();
  return key in ARROWS || key in ZOOMS;
}
