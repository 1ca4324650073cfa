// One canvas: a lane's model on a floor, under studio lights, with a caption.
import {
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  PerspectiveCamera,
  PlaneGeometry,
  Scene,
  ShaderMaterial,
  ShadowMaterial,
  Vector2,
  Vector3,
  WebGLRenderer,
} from 'three';
import { el } from '../dom.js';
import type { Model } from '../files/model.js';
import type { Lane } from '../play/lane.js';
import { windVelocity } from '../play/wind.js';
import { Lines } from './lines.js';
import { Overlay } from './overlay.js';

const STREAKS = 70;

/** Lines that fade with distance from the character, and show that she travels. */
function gridMaterial(): ShaderMaterial {
  return new ShaderMaterial({
    transparent: true,
    depthWrite: false,
    uniforms: { travel: { value: new Vector2() } },
    vertexShader: `
      varying vec2 place;
      void main() {
        place = position.xz;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: `
      uniform vec2 travel;
      varying vec2 place;
      void main() {
        vec2 cell = 5.0 * (place + travel);
        vec2 pixels = abs(fract(cell - 0.5) - 0.5) / fwidth(cell);
        float line = 1.0 - min(min(pixels.x, pixels.y), 1.0);
        float fade = 1.0 - smoothstep(0.1, 1.2, length(place));
        gl_FragColor = vec4(mix(vec3(1.0), vec3(0.5, 0.52, 0.64), line), fade * (0.4 + 0.1 * line));
      }`,
  });
}

export class View {
  readonly canvas = el('canvas');
  readonly title = el('strong');
  readonly detail = el('span');
  readonly element = el('figure', {}, this.canvas, el('figcaption', {}, this.title, this.detail));
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera();
  readonly overlay = new Overlay();

  private readonly renderer = new WebGLRenderer({
    canvas: this.canvas,
    antialias: true,
    alpha: true,
  });
  /** Measured in the model's size, and carried along with it. */
  private readonly studio = new Group();
  private readonly sun = new DirectionalLight(0xfff4e6, 1.75);
  private readonly grid = gridMaterial();
  private readonly streaks = new Lines('#7c8db5', 0.55, false);
  private model: Model | undefined;

  constructor() {
    const floor = new PlaneGeometry(2.4, 2.4).rotateX(-Math.PI / 2);
    const shade = new ShadowMaterial({ color: 0x3a3560, opacity: 0.2, depthWrite: false });
    const shadow = Object.assign(new Mesh(floor, shade), { receiveShadow: true, renderOrder: -1 });
    const grid = Object.assign(new Mesh(floor, this.grid), { renderOrder: -2 });
    this.renderer.shadowMap.enabled = this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(1024);
    this.sun.shadow.radius = 3;
    this.studio.add(grid, shadow, this.sun, this.sun.target, this.streaks);
    this.scene.add(this.studio, this.overlay, new HemisphereLight(0xffffff, 0xd8c8dc, 1.5));
  }

  /** `orbit` looks at the model where it stands at rest. */
  follow(lane: Lane, orbit: PerspectiveCamera): void {
    const [{ model }, { travel }] = [lane.take, lane.follower];
    if (model !== this.model) this.present(model);
    this.scene.add(model.scene); // Every view draws the same objects, in its turn.
    model.bounds.getCenter(this.studio.position).add(travel).setY(model.bounds.min.y);
    (this.grid.uniforms.travel.value as Vector2).set(travel.x, travel.z).divideScalar(model.size);
    this.camera.copy(orbit, false).position.add(travel);
    this.camera.aspect = this.canvas.clientWidth / this.canvas.clientHeight;
    // In a narrow view, the field of view holds across instead of up and down.
    this.camera.zoom = Math.min(1, this.camera.aspect / 0.7);
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
    model.scene.updateMatrixWorld();
  }

  /** Streaks that drift through the studio, so that the wind's direction can be seen. */
  showWind({ take: { wind, model }, clock: { time } }: Lane): void {
    this.streaks.begin();
    if (!wind.blows) return;
    const length = windVelocity(wind, model.front, time, new Vector3()).multiplyScalar(0.035);
    const { x, z } = windVelocity(
      { ...wind, speed: 1, gustiness: 0 },
      model.front,
      0,
      new Vector3(),
    );
    const heading = Math.atan2(-z, x);
    for (let i = 0; i < STREAKS; i++) {
      const spread = (step: number, shift = 0): number => (i * step + shift) % 1;
      const along = spread(0.8192, 0.25 * wind.speed * time);
      const at = new Vector3(2 * along - 1, spread(0.671), 1.4 * spread(0.5497) - 0.7);
      at.applyAxisAngle(new Vector3(0, 1, 0), heading);
      this.streaks.line(at, at.clone().addScaledVector(length, Math.sin(Math.PI * along)));
    }
  }

  render(): void {
    const { canvas, renderer } = this;
    const ratio = Math.min(devicePixelRatio, 2);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.round(side * ratio),
    );
    if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
    renderer.render(this.scene, this.camera);
  }

  private present(model: Model): void {
    this.model?.scene.removeFromParent();
    this.model = model;
    const { size, front } = model;
    this.studio.scale.setScalar(size);
    this.sun.position
      .copy(front)
      .applyAxisAngle(new Vector3(0, 1, 0), 0.25)
      .setY(1.3)
      .setLength(3);
    const frustum = {
      left: -size,
      right: size,
      top: size,
      bottom: -size,
      near: size,
      far: 6 * size,
    };
    Object.assign(this.sun.shadow.camera, frustum).updateProjectionMatrix();
  }
}
