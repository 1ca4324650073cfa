// The rig's colliders as solids that can be clicked, and arrows that move the selected one.
import {
  BoxGeometry,
  CircleGeometry,
  CylinderGeometry,
  DoubleSide,
  Group,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  Object3D,
  Quaternion,
  Raycaster,
  SphereGeometry,
  Vector2,
  Vector3,
} from 'three';
import type { BufferGeometry } from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import type { RigCollider, RigFile } from 'yure';
import { roundedVector } from '../edits/references.js';
import type { Session } from '../play/session.js';
import { COLLIDER_COLOR, SELECTED_COLOR } from './colors.js';
import type { View } from './view.js';

type PointKey = 'center' | 'from' | 'to';

const UP = new Vector3(0, 1, 0);

function glass(color: string, opacity: number): MeshLambertMaterial {
  return new MeshLambertMaterial({ color, opacity, transparent: true, depthTest: false });
}

const PLAIN = glass(COLLIDER_COLOR, 0.2);
const SELECTED = Object.assign(glass(SELECTED_COLOR, 0.3), { side: DoubleSide });

function pointOf(collider: RigCollider, key: PointKey): Vector3 {
  return new Vector3().fromArray(collider[key] ?? [0, 0, 0]);
}

/** About its bone, unscaled: `scale` applies to points, but not to radii and extents. */
function shapesOf(collider: RigCollider, scale: Vector3, planeSize: number): BufferGeometry[] {
  const { shape, radius = 0, radius_to: radiusTo = radius } = collider;
  const at = (key: PointKey): Vector3 => pointOf(collider, key).multiply(scale);
  const ball = (size: number, key: PointKey): BufferGeometry =>
    new SphereGeometry(size, 24, 16).translate(...at(key).toArray());
  if (shape === 'sphere') return [ball(radius, 'center')];

  const turn = new Quaternion();
  let center = at('center');
  let body: BufferGeometry;
  if (shape === 'capsule') {
    const axis = at('to').sub(at('from'));
    center = at('from').addScaledVector(axis, 0.5);
    body = new CylinderGeometry(radiusTo, radius, axis.length(), 24, 1, true);
    turn.setFromUnitVectors(UP, axis.normalize());
  } else if (shape === 'box') {
    body = new BoxGeometry(...(collider.half_extents ?? []).map((half) => 2 * half));
    turn.fromArray(collider.rotation ?? [0, 0, 0, 1]);
  } else {
    body = new CircleGeometry(planeSize, 48).rotateX(-Math.PI / 2);
    turn.setFromUnitVectors(UP, new Vector3(...(collider.normal ?? [0, 1, 0])).normalize());
  }
  body.applyQuaternion(turn.normalize()).translate(...center.toArray());
  return shape === 'capsule' ? [body, ball(radius, 'from'), ball(radiusTo, 'to')] : [body];
}

export class ColliderHandles extends Group {
  private readonly solids = new Group();
  private readonly grip = new Object3D();
  private readonly arrows: TransformControls;
  /** Into the selected collider's space, as it was last drawn. */
  private readonly toBone = new Matrix4();
  private builtFor: RigFile | undefined;

  constructor(
    private readonly session: Session,
    private readonly view: View,
    onDrag: (isDragging: boolean) => void,
  ) {
    super();
    this.arrows = new TransformControls(view.camera, view.canvas);
    this.arrows.setSize(0.7);
    this.arrows.setSpace('local');
    this.add(this.solids, this.grip, this.arrows.getHelper());
    this.arrows.addEventListener('objectChange', () => this.moveCollider());
    this.arrows.addEventListener('dragging-changed', ({ value }) => {
      onDrag(value === true);
      session.playback.isPlaying = false; // The bone would walk away from the pointer.
      session.notify();
    });
    this.listenForClicks();
  }

  update(isShown: boolean): void {
    const { rig, selection } = this.session;
    const isEditing = selection.tab === 'Colliders';
    this.solids.visible = isShown || isEditing;
    if (this.solids.visible && this.builtFor !== rig) this.build(rig);
    (this.solids.visible ? this.solids.children : []).forEach((solid, index) => {
      const bone = this.boneOf(rig.colliders?.[index]);
      bone.matrixWorld.decompose(solid.position, solid.quaternion, new Vector3());
      const material = isEditing && index === selection.collider ? SELECTED : PLAIN;
      for (const mesh of solid.children) Object.assign(mesh, { material });
    });

    const collider = isEditing ? rig.colliders?.[selection.collider] : undefined;
    if (collider && !this.arrows.object) this.arrows.attach(this.grip);
    if (!collider) this.arrows.detach();
    if (!collider || this.arrows.dragging) return;
    this.toBone.copy(this.boneOf(collider).matrixWorld).invert();
    this.boneOf(collider).localToWorld(
      this.grip.position.copy(this.middleOf(collider)).multiplyScalar(this.pointFactor(collider)),
    );
    this.boneOf(collider).getWorldQuaternion(this.grip.quaternion);
  }

  private boneOf(collider: RigCollider | undefined): Object3D {
    const { model, sway } = this.session;
    const still = model.atRest(sway.component);
    const isGround =
      new Vector3(...(collider?.normal ?? [])).applyQuaternion(still.quaternion).y > 0;
    return model.find(collider?.bone) ?? (isGround ? still : sway.component);
  }

  /** Points are in their bone's units, and without a bone in the rig file's. */
  private pointFactor({ bone }: RigCollider): number {
    return bone === undefined ? this.session.sway.lengthFactor : 1;
  }

  private movedKeys({ shape }: RigCollider): PointKey[] {
    const { end } = this.session.selection;
    if (shape !== 'capsule') return ['center'];
    return end === 'both' ? ['from', 'to'] : [end];
  }

  private middleOf(collider: RigCollider): Vector3 {
    const points = this.movedKeys(collider).map((key) => pointOf(collider, key));
    return points.reduce((sum, point) => sum.add(point)).divideScalar(points.length);
  }

  private moveCollider(): void {
    const index = this.session.selection.collider;
    this.session.edit(({ colliders = [] }) => {
      const collider = colliders[index];
      const wanted = this.grip.position.clone().applyMatrix4(this.toBone);
      const shift = wanted.divideScalar(this.pointFactor(collider)).sub(this.middleOf(collider));
      for (const key of this.movedKeys(collider))
        collider[key] = roundedVector(pointOf(collider, key).add(shift));
    }, `drag collider ${index}`);
  }

  private build(rig: RigFile): void {
    this.builtFor = rig;
    this.solids.traverse((each) => each instanceof Mesh && (each as Mesh).geometry.dispose());
    this.solids.clear();
    for (const collider of rig.colliders ?? []) {
      const { unit } = this.session;
      const scale = this.boneOf(collider).getWorldScale(new Vector3());
      scale.multiplyScalar(this.pointFactor(collider) / unit);
      const shapes = shapesOf(collider, scale, 0.25 * this.session.size);
      for (const shape of shapes) shape.scale(unit, unit, unit);
      const meshes = shapes.map((shape) => Object.assign(new Mesh(shape), { renderOrder: 2 }));
      this.solids.add(new Group().add(...meshes));
    }
  }

  private listenForClicks(): void {
    const { canvas, camera } = this.view;
    const pressed = new Vector2();
    canvas.addEventListener('pointerdown', (event) => pressed.set(event.clientX, event.clientY));
    canvas.addEventListener('pointerup', ({ clientX, clientY, offsetX, offsetY }) => {
      const hasMoved = pressed.distanceTo(new Vector2(clientX, clientY)) > 4;
      if (hasMoved || !this.solids.visible || this.arrows.axis) return;
      const ray = new Raycaster();
      const [x, y] = [offsetX / canvas.clientWidth, offsetY / canvas.clientHeight];
      ray.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), camera);
      const solid = ray.intersectObject(this.solids)[0]?.object.parent;
      if (solid)
        this.session.select({ tab: 'Colliders', collider: this.solids.children.indexOf(solid) });
    });
  }
}
