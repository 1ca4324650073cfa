// The views, and the camera that they share. It draws only when something has changed.
import { PerspectiveCamera, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { byId, setText } from '../dom.js';
import { compareRates } from '../play/drift.js';
import type { Comparison } from '../play/drift.js';
import { Reading } from '../play/job.js';
import type { Session } from '../play/session.js';
import { moveCamera } from './camera-keys.js';
import { laneDetail, laneTitle } from './captions.js';
import { ColliderHandles } from './collider-handles.js';
import { CutFinder } from './cut-finder.js';
import type { Shown } from './overlay.js';
import { View } from './view.js';

export class Stage {
  readonly shown: Shown = { chains: false, radii: false, colliders: false, cuts: false };

  private readonly orbit = new PerspectiveCamera(26);
  private readonly controls: OrbitControls;
  private readonly views = [new View()];
  private readonly handles: ColliderHandles;
  private isStale = true;
  private readonly comparison: Reading<Comparison>;
  private readonly cuts: CutFinder;

  constructor(
    private readonly holder: HTMLElement,
    private readonly session: Session,
  ) {
    const [first] = this.views;
    holder.append(first.element);
    this.controls = new OrbitControls(this.orbit, holder);
    this.handles = new ColliderHandles(session, first, (drags) => (this.controls.enabled = !drags));
    first.scene.add(this.handles);

    const onMeasured = (error?: unknown): void => {
      if (error) session.messages.failure(error);
      this.invalidate();
    };
    this.comparison = new Reading(onMeasured);
    this.cuts = new CutFinder(session, onMeasured);

    const invalidate = (): void => this.invalidate();
    this.controls.addEventListener('change', invalidate);
    holder.addEventListener('pointermove', invalidate); // The arrows light up under the pointer.
    holder.addEventListener('dblclick', () => this.frame());
    holder.addEventListener('keydown', (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === 'Home') this.frame();
      if (event.key === 'Home' || moveCamera(this.controls, event)) event.preventDefault();
    });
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
    const { playback, selection } = this.session;
    const { lanes } = playback;
    const comparison = this.compare();
    const gauge = this.cuts.update(this.shown.cuts);
    if (lanes.length > this.views.length) this.addView();
    this.views.forEach((view, i) => (view.element.hidden = i >= lanes.length));
    lanes.forEach((lane, i) => {
      const view = this.views[i];
      setText(view.title, laneTitle(lane, lanes.length > 1));
      setText(view.detail, laneDetail(lane, comparison?.sides[i]));
      playback.show(lane, () => {
        view.follow(lane, this.orbit);
        view.overlay.update(lane, this.shown, selection, gauge?.find() ?? []);
        view.showWind(lane);
        if (i === 0) this.handles.update(this.shown.colliders);
        view.render();
      });
    });
  }

  private compare(): Comparison | undefined {
    const { take, playback } = this.session;
    const rates = [...playback.rates];
    byId('gap').hidden = !playback.isComparing;
    if (!playback.isComparing) return this.comparison.drop();
    const result = this.comparison.of([take, ...rates], () => compareRates(take, rates));
    setText(byId('gap-value'), result ? `${result.apart.millimeters.toFixed(1)} mm` : '…');
    return result;
  }

  private addView(): void {
    const view = new View();
    this.views.push(view);
    this.holder.append(view.element);
  }
}
