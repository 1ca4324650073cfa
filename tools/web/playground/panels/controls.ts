// Labelled controls, made of the browser's own inputs.
import type { Vector } from 'yure';
import { el } from '../dom.js';
import type { Child } from '../dom.js';

export interface Range {
  min?: number;
  max: number;
  /** By default a round number near a two-hundredth of the range. */
  step?: number;
  unit?: string;
  /** What it does to the motion. */
  hint?: string;
  /** Typed values are kept within the range, and on its steps. Otherwise they may pass it. */
  isStrict?: boolean;
}

function numberBox(
  ariaLabel: string,
  value: number,
  set: (value: number) => void,
): HTMLInputElement {
  const shown = Number(value.toFixed(6)); // The box would hide an exponent.
  const box = el('input', { type: 'number', step: 'any', ariaLabel, value: `${shown}` });
  let last = box.value;
  box.onfocus = () => (last = box.value);
  box.onchange = () => {
    if (Number.isFinite(box.valueAsNumber)) set(box.valueAsNumber);
    else box.value = last;
    last = box.value;
  };
  // While there is typing to undo, the page's own undo and redo keep out of it.
  box.onkeydown = (event) => {
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : '';
    if (box.value === last || (key !== 'z' && key !== 'y')) return;
    if (key === 'z' && !event.shiftKey) box.value = last;
    event.preventDefault();
    event.stopPropagation();
  };
  return box;
}

export function slider(
  label: string,
  value: number,
  range: Range,
  set: (value: number) => void,
  extra?: Child,
): HTMLElement {
  const { min = 0, unit, hint = '', isStrict } = range;
  const max = Math.max(range.max, value);
  const step = range.step ?? 10 ** Math.floor(Math.log10((range.max - min) / 100));
  const track = el('input', {
    type: 'range',
    ariaLabel: label,
    min: `${min}`,
    max: `${max}`,
    step: `${step}`,
  });
  const show = (shown: number): void => {
    track.value = `${shown}`;
    track.style.setProperty('--filled', `${(100 * (track.valueAsNumber - min)) / (max - min)}%`);
  };
  const box = numberBox(`${label} value`, value, (typed) => {
    show(typed);
    if (isStrict) box.value = track.value;
    set(box.valueAsNumber);
  });
  track.oninput = () => {
    show(track.valueAsNumber);
    box.value = track.value;
    set(track.valueAsNumber);
  };
  show(value);
  const name = el('span', { className: 'name' }, label, unit && el('small', {}, unit));
  return el('div', { className: 'row slider', title: hint }, name, track, box, extra);
}

export function vector(label: string, value: Vector, set: (value: Vector) => void): HTMLElement {
  const parts: Vector = [...value];
  const boxes = ['x', 'y', 'z'].map((axis, i) =>
    numberBox(`${label} ${axis}`, parts[i], (typed) => {
      parts[i] = typed;
      set([...parts]);
    }),
  );
  return row(label, el('span', { className: 'vector' }, ...boxes));
}

export function toggle(
  label: string,
  checked: boolean,
  set: (on: boolean) => void,
  hint = '',
): HTMLElement {
  const box = el('input', { type: 'checkbox', className: 'switch', ariaLabel: label, checked });
  box.onchange = () => set(box.checked);
  return el(
    'label',
    { className: 'row toggle', title: hint },
    el('span', { className: 'name' }, label),
    box,
  );
}

/** An option is its value, or its value and its text. */
export type Option = string | [value: string, text: string];

export function menu(
  ariaLabel: string,
  value: string,
  options: Option[],
  set: (value: string) => void,
): HTMLSelectElement {
  const select = el('select', { ariaLabel });
  for (const option of options) {
    const [key, text] = typeof option === 'string' ? [option, option] : option;
    select.append(el('option', { value: key, selected: key === value }, text));
  }
  select.onchange = () => set(select.value);
  return select;
}

export function choice(
  label: string,
  value: string,
  options: Option[],
  set: (value: string) => void,
  hint = '',
): HTMLElement {
  return Object.assign(row(label, menu(label, value, options, set)), { title: hint });
}

export function row(label: string, control: Child): HTMLElement {
  return el('div', { className: 'row' }, el('span', { className: 'name' }, label), control);
}

export function button(label: string, onclick: () => void, className = ''): HTMLButtonElement {
  return el('button', { onclick, className }, label);
}

/** A button that is on or off. */
export function chip(
  label: string,
  isOn: boolean,
  onclick: () => void,
  color?: string,
): HTMLElement {
  const dot = color && el('i', { className: 'dot', style: `background: ${color}` });
  const element = el(
    'button',
    { className: 'chip', title: label, onclick },
    dot,
    el('span', {}, label),
  );
  element.setAttribute('aria-pressed', `${isOn}`);
  return element;
}

export function chips(items: Child[]): HTMLElement {
  const holder = el('div', { className: 'chips' });
  for (const item of items) if (item) holder.append(item);
  return holder;
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return el('section', {}, !!title && el('h3', {}, title), ...children);
}

export function hint(text: string): HTMLElement {
  return el('p', { className: 'hint' }, text);
}
