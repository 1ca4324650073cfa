// What Yure sees, drawn over the model: bones, radii, cones, links and colliders.
import {
  Color,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
} from 'three';
import type { Object3D } from 'three';
import type { Cut, LineKind } from 'yure';
import type { Lane } from '../play/lane.js';
import type { Selection } from '../play/session.js';
import { chainColor, COLLIDER_COLOR } from './colors.js';
import { Lines } from './lines.js';

export interface Shown {
  chains: boolean;
  radii: boolean;
  colliders: boolean;
  cuts: boolean;
}

const MOST_DOTS = 8192;
const RIM = new Color('#27304a');
const ALARM = new Color('#e11d48');

/** Pales the model, so that thin lines read over any colour. */
function createVeil(): Mesh {
  const material = new ShaderMaterial({
    transparent: true,
    depthTest: false,
    vertexShader: 'void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }',
    fragmentShader: 'void main() { gl_FragColor = vec4(0.96, 0.95, 0.97, 0.45); }',
  });
  const veil = new Mesh(new PlaneGeometry(2, 2), material);
  return Object.assign(veil, { frustumCulled: false, renderOrder: 1 });
}

export class Overlay extends Group {
  private readonly inComponent = new Group();
  private readonly veil = createVeil();
  private readonly skeleton = new Lines('#64748b', 0.8);
  private readonly lines: Partial<Record<LineKind, Lines>> = {
    bone: new Lines('#27304a', 0.75),
    link: new Lines('#c026d3', 0.9),
    particle: new Lines('#16a34a', 0.45),
    limit: new Lines('#d97706', 0.6),
    collider: new Lines(COLLIDER_COLOR, 0.55),
  };
  private readonly dots = new InstancedMesh(
    new SphereGeometry(1, 10, 6),
    new MeshBasicMaterial({ depthTest: false, transparent: true }),
    MOST_DOTS,
  );

  constructor() {
    super();
    this.inComponent.matrixAutoUpdate = false;
    this.inComponent.add(...Object.values(this.lines));
    this.dots.setColorAt(0, new Color());
    Object.assign(this.dots, { frustumCulled: false, renderOrder: 3 });
    this.add(this.inComponent, this.skeleton, this.dots, this.veil);
  }

  /** The lane's world matrices must be up to date. */
  update(lane: Lane, shown: Shown, selection: Selection, cuts: Cut[]): void {
    const chains = shown.chains || selection.tab === 'Links' || !lane.take.model.hasMeshes;
    this.drawRig(lane, {
      bone: chains,
      link: chains,
      particle: shown.radii,
      limit: shown.radii,
      collider: shown.colliders || selection.tab === 'Colliders',
    });
    this.drawSkeleton(lane);
    this.drawDots(lane, chains, selection, cuts);
  }

  private drawRig({ sway }: Lane, wanted: Partial<Record<LineKind, boolean>>): void {
    for (const lines of Object.values(this.lines)) lines.begin();
    this.veil.visible = Object.values(wanted).includes(true);
    if (!this.veil.visible) return;
    this.inComponent.matrix.copy(sway.component.matrixWorld);
    sway.drawLine = (kind, from, to) => wanted[kind] && this.lines[kind]?.line(from, to);
    sway.update(0);
    sway.drawLine = undefined;
  }

  /** For a model that has nothing else to show. */
  private drawSkeleton({ take: { model } }: Lane): void {
    this.skeleton.begin();
    if (model.hasMeshes) return;
    for (const bone of model.names.keys())
      if (bone.parent && model.names.has(bone.parent))
        this.skeleton.line(placeOf(bone.parent), placeOf(bone));
  }

  private drawDots(
    { sway, take: { model } }: Lane,
    chains: boolean,
    selection: Selection,
    cuts: Cut[],
  ): void {
    const { dots } = this;
    const matrix = new Matrix4();
    const addDot = (at: Vector3, share: number, color: Color): void => {
      if (dots.count === MOST_DOTS) return;
      const radius = share * model.size;
      dots.setMatrixAt(dots.count, matrix.makeScale(radius, radius, radius).setPosition(at));
      dots.setColorAt(dots.count++, color);
    };
    dots.count = 0;
    (chains ? sway.chains : []).forEach(({ bones }, index) => {
      const color = new Color(chainColor(index));
      const share = index === selection.chain ? 0.005 : 0.0028;
      for (const bone of bones) {
        addDot(placeOf(bone), share + 0.0013, RIM);
        addDot(placeOf(bone), share, color);
      }
    });
    const hovered = selection.hovered && model.find(selection.hovered);
    if (hovered) addDot(placeOf(hovered), 0.014, ALARM);
    for (const { position } of cuts) addDot(position, 0.004, ALARM);
    dots.instanceMatrix.needsUpdate = true;
    if (dots.instanceColor) dots.instanceColor.needsUpdate = true;
  }
}

function placeOf(bone: Object3D): Vector3 {
  return new Vector3().setFromMatrixPosition(bone.matrixWorld);
}
