// A factor along a chain, edited by dragging its keys. Tangents and interpolation are kept.
import { MathUtils } from 'three';
import type { Curve, FullCurveKey } from 'yure';
import { el, svg } from '../dom.js';
import { button, chips, hint } from './controls.js';

const [WIDTH, HEIGHT, MARGIN] = [300, 128, 14];

const SHAPES: Record<string, Curve> = {
  Flat: [],
  Fade: [
    [0, 1],
    [1, 0.2],
  ],
  Rise: [
    [0, 0.2],
    [1, 1],
  ],
};

const NUDGES: Record<string, [at: number, value: number] | undefined> = {
  ArrowLeft: [-0.02, 0],
  ArrowRight: [0.02, 0],
  ArrowUp: [0, 0.05],
  ArrowDown: [0, -0.05],
};

function expand(curve: Curve): FullCurveKey[] {
  const keys =
    curve.length > 0
      ? curve
      : ([
          [0, 1],
          [1, 1],
        ] as Curve);
  return keys.map((key) => (Array.isArray(key) ? { at: key[0], value: key[1] } : { ...key }));
}

function compact(keys: FullCurveKey[]): Curve {
  return keys.map((key) => (Object.keys(key).length === 2 ? [key.at, key.value] : { ...key }));
}

class CurveEditor {
  readonly picture = svg('svg', { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, class: 'curve' });

  private readonly area = svg('path', { class: 'area' });
  private readonly line = svg('path', { class: 'line' });
  private readonly knobs = svg('g', {});
  private readonly top: number;
  private keys: FullCurveKey[];
  private dragged: FullCurveKey | undefined;

  constructor(
    private readonly label: string,
    curve: Curve,
    private readonly set: (curve: Curve) => void,
  ) {
    this.keys = expand(curve);
    this.top = Math.max(2, ...this.keys.map(({ value }) => Math.ceil(value)));
    const { picture } = this;
    picture.setAttribute('aria-label', label);
    picture.append(...this.axes(), this.area, this.line, this.knobs);
    picture.onpointerdown = (event) => this.press(event);
    picture.onpointermove = (event) =>
      this.dragged && this.move(this.dragged, ...this.under(event));
    picture.onpointerup = picture.onpointercancel = () => (this.dragged = undefined);
    picture.ondblclick = (event) => this.remove(this.nearest(event));
    this.addKnobs();
  }

  replace(curve: Curve): void {
    this.keys = expand(curve);
    this.addKnobs();
    this.set(curve);
  }

  private x(at: number): number {
    return MathUtils.lerp(MARGIN, WIDTH - MARGIN, at);
  }

  private y(value: number): number {
    return MathUtils.lerp(HEIGHT - 1.5 * MARGIN, MARGIN / 1.5, value / this.top);
  }

  private under({ clientX, clientY }: MouseEvent): [at: number, value: number] {
    const box = this.picture.getBoundingClientRect();
    const [x, y] = [clientX - box.left, clientY - box.top].map(
      (part) => (part * WIDTH) / box.width,
    );
    const { inverseLerp } = MathUtils;
    return [inverseLerp(this.x(0), this.x(1), x), inverseLerp(this.y(0), this.y(1), y)];
  }

  private nearest(event: MouseEvent): FullCurveKey | undefined {
    const [at, value] = this.under(event);
    const distance = (key: FullCurveKey): number =>
      Math.hypot(this.x(key.at) - this.x(at), this.y(key.value) - this.y(value));
    return this.keys
      .filter((key) => distance(key) < 12)
      .sort((a, b) => distance(a) - distance(b))[0];
  }

  private press(event: PointerEvent): void {
    this.picture.setPointerCapture(event.pointerId);
    this.dragged = this.nearest(event);
    if (this.dragged) return;
    const [at, value] = this.under(event);
    this.dragged = { at, value };
    this.keys.splice(this.keys.filter((key) => key.at <= at).length, 0, this.dragged);
    this.addKnobs();
    this.move(this.dragged, at, value);
  }

  private move(key: FullCurveKey, at: number, value: number): void {
    const index = this.keys.indexOf(key);
    const [before, after] = [this.keys[index - 1]?.at ?? 0, this.keys[index + 1]?.at ?? 1];
    key.at = MathUtils.clamp(Number(at.toFixed(2)), Math.min(before, after), after);
    key.at = Math.max(key.at, this.keys[index - 1]?.at ?? key.at);
    key.value = MathUtils.clamp(Number(value.toFixed(2)), 0, this.top);
    this.draw();
    this.set(compact(this.keys));
  }

  private remove(key: FullCurveKey | undefined): void {
    if (key) this.replace(compact(this.keys.filter((other) => other !== key)));
  }

  private addKnobs(): void {
    const knobs = this.keys.map((key, index) => {
      const knob = svg('circle', {
        r: 5,
        tabindex: 0,
        'aria-label': `${this.label} key ${index + 1}`,
      });
      knob.onkeydown = (event) => {
        const nudge = NUDGES[event.key];
        if (nudge) this.move(key, key.at + nudge[0], key.value + nudge[1]);
        else if (event.key === 'Delete' || event.key === 'Backspace') this.remove(key);
        else return;
        event.preventDefault();
      };
      return knob;
    });
    this.knobs.replaceChildren(...knobs);
    this.draw();
  }

  private spanTo(from: FullCurveKey, to: FullCurveKey): string {
    const point = (at: number, value: number): string => `${this.x(at)} ${this.y(value)}`;
    const end = point(to.at, to.value);
    if (from.interpolation === 'constant') return `H${this.x(to.at)} L${end}`;
    if (from.interpolation !== 'cubic') return `L${end}`;
    const third = (to.at - from.at) / 3;
    const leaving = point(from.at + third, from.value + third * (from.leave ?? 0));
    return `C${leaving} ${point(to.at - third, to.value - third * (to.arrive ?? 0))} ${end}`;
  }

  private draw(): void {
    const { keys } = this;
    const spans = keys.slice(1).map((key, i) => this.spanTo(keys[i], key));
    const path = `M${this.x(0)} ${this.y(keys[0].value)} H${this.x(keys[0].at)} ${spans.join(' ')} H${this.x(1)}`;
    this.line.setAttribute('d', path);
    this.area.setAttribute('d', `${path} V${this.y(0)} H${this.x(0)} Z`);
    keys.forEach(({ at, value }, i) => {
      this.knobs.children[i].setAttribute('cx', `${this.x(at)}`);
      this.knobs.children[i].setAttribute('cy', `${this.y(value)}`);
    });
  }

  private axes(): SVGElement[] {
    const rule = (value: number): SVGElement =>
      svg('path', { class: 'rule', d: `M${this.x(0)} ${this.y(value)} H${this.x(1)}` });
    const text = (textContent: string, x: number, y: number, anchor = 'start'): SVGElement =>
      Object.assign(svg('text', { x, y, 'text-anchor': anchor }), { textContent });
    return [
      ...[0, 1, this.top].map(rule),
      ...[1, this.top].map((value) => text(`×${value}`, this.x(0) + 8, this.y(value) + 13)),
      text('root', this.x(0), HEIGHT - 6),
      text('tip', this.x(1), HEIGHT - 6, 'end'),
    ];
  }
}

/** An empty curve stands for none. */
export function curveEditor(label: string, curve: Curve, set: (curve: Curve) => void): HTMLElement {
  const editor = new CurveEditor(label, curve, set);
  const shapes = Object.entries(SHAPES).map(([name, shape]) =>
    button(name, () => editor.replace(shape), 'chip'),
  );
  const help = hint('Click to add a key. Double-click to remove it.');
  return el('div', { className: 'curve-editor' }, editor.picture, chips([...shapes, help]));
}
