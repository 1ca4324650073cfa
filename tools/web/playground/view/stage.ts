// The views, and the camera that they share. It draws only when something has changed.
import { PerspectiveCamera, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { setText } from '../dom.js';
import type { Lane } from '../play/lane.js';
import type { Session } from '../play/session.js';
import { ColliderHandles } from './collider-handles.js';
import type { Shown } from './overlay.js';
import { View } from './view.js';

export class Stage {
  readonly shown: Shown = { chains: false, radii: false, colliders: false };

  private readonly orbit = new PerspectiveCamera(26);
  private readonly controls: OrbitControls;
  private readonly views = [new View()];
  private readonly handles: ColliderHandles;
  private isStale = true;

  constructor(
    private readonly holder: HTMLElement,
    private readonly session: Session,
  ) {
    const [first] = this.views;
    holder.append(first.element);
    this.controls = new OrbitControls(this.orbit, holder);
    this.handles = new ColliderHandles(session, first, (drags) => (this.controls.enabled = !drags));
    first.scene.add(this.handles);

    const invalidate = (): void => this.invalidate();
    this.controls.addEventListener('change', invalidate);
    holder.addEventListener('pointermove', invalidate); // The arrows light up under the pointer.
    holder.addEventListener('dblclick', () => this.frame());
    holder.addEventListener('webglcontextrestored', invalidate, true);
    new ResizeObserver(invalidate).observe(holder);
    session.onChange((change) => (change === 'model' ? this.frame() : invalidate()));
  }

  invalidate(): void {
    this.isStale = true;
  }

  /** The whole model, from the front and a little to one side. */
  frame(): void {
    const { model } = this.session;
    const { bounds, size, front } = model;
    const { target } = this.controls;
    bounds.getCenter(target).y += 0.03 * size;
    // A tail should not push the body aside.
    const hips = model.roles.get('hips');
    if (hips) target.copy(model.restPosition(hips).setY(target.y));
    const away = front
      .clone()
      .applyAxisAngle(new Vector3(0, 1, 0), 0.75)
      .setY(0.17);
    this.orbit.position.copy(target).add(away.setLength(2.9 * size));
    Object.assign(this.orbit, { near: 0.02 * size, far: 60 * size });
    Object.assign(this.controls, { minDistance: 0.1 * size, maxDistance: 20 * size });
    this.controls.update();
    this.invalidate();
  }

  draw(): void {
    if (!this.isStale) return;
    this.isStale = false;
    const { playback, wind, selection } = this.session;
    if (playback.running.length > this.views.length) this.addView();
    this.views.forEach((view, i) => (view.element.hidden = i >= playback.running.length));
    playback.running.forEach((lane, i) => {
      const view = this.views[i];
      view.follow(lane, this.orbit);
      view.overlay.update(lane, this.shown, selection);
      view.showWind(wind, lane.time);
      if (i === 0) this.handles.update(this.shown.colliders);
      this.caption(view, lane);
      view.render();
    });
  }

  private addView(): void {
    const view = new View();
    this.views.push(view);
    this.holder.append(view.element);
  }

  private caption({ title, detail }: View, { fps, time, stalledUntil, tally }: Lane): void {
    const parts = [`most steps in a frame: ${tally.mostSteps}`];
    if (tally.lostTime > 0) parts.push(`${Math.round(1000 * tally.lostTime)} ms dropped`);
    const isStalled = time < stalledUntil;
    setText(title, [fps ? `${fps} fps` : '', isStalled ? 'hitch' : ''].filter(Boolean).join(' · '));
    setText(detail, this.session.selection.tab === 'Frame rate' || fps ? parts.join(' · ') : '');
  }
}
