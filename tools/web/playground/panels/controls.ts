// Labelled controls, made of the browser's own inputs.
import type { Vector } from 'yure';
import { el } from '../dom.js';
import type { Child } from '../dom.js';
import { parseNumber, showNumber } from './numbers.js';

export interface Range {
  min?: number;
  max: number;
  /** By default a round number near a two-hundredth of the range. */
  step?: number;
  /** Above 1, more of the track goes to small values. */
  power?: number;
  unit?: string;
  /** What it does to the motion. */
  hint?: string;
  /** Typed values are kept within the range, and on its steps. Otherwise they may pass it. */
  isStrict?: boolean;
}

/** `take` returns what is wrong with the text, if anything, and then the old text comes back. */
function textBox(
  ariaLabel: string,
  value: string,
  take: (text: string) => string | void,
): HTMLInputElement {
  const box = el('input', {
    type: 'text',
    ariaLabel,
    value,
    spellcheck: false,
    autocomplete: 'off',
  });
  let last = value;
  box.onfocus = () => (last = box.value);
  box.onchange = () => {
    const fault = take(box.value);
    if (fault) {
      box.dispatchEvent(
        new CustomEvent('refusal', { bubbles: true, detail: `${ariaLabel}: ${fault}` }),
      );
      box.value = last;
    }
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

/** Not the browser's own, which drops a decimal comma and reads "2,5" as 25. */
function numberBox(label: string, value: number, set: (value: number) => void): HTMLInputElement {
  const box = textBox(label, showNumber(value), (text) => {
    const typed = parseNumber(text);
    if (typeof typed === 'string') return typed;
    box.value = showNumber(typed);
    return set(Number(box.value));
  });
  return Object.assign(box, { className: 'number' });
}

export function number(label: string, value: number, set: (value: number) => void): HTMLElement {
  return row(label, numberBox(label, value, set));
}

export function text(label: string, value: string, set: (value: string) => void): HTMLElement {
  return row(
    label,
    textBox(label, value, (typed) => set(typed.trim())),
  );
}

export function slider(
  label: string,
  value: number,
  range: Range,
  set: (value: number) => void,
  extra?: Child,
): HTMLElement {
  const { min = 0, power = 1, unit, hint = '', isStrict } = range;
  const max = Math.max(range.max, value);
  const step = range.step ?? 10 ** Math.floor(Math.log10((range.max - min) / 100));
  const track = el('input', {
    type: 'range',
    ariaLabel: label,
    min: `${min}`,
    max: `${max}`,
    step: `${step}`,
  });
  const bent = (amount: number, exponent: number): number =>
    min + (max - min) * Math.max((amount - min) / (max - min), 0) ** exponent;
  const fill = (): void => {
    track.style.setProperty('--filled', `${(100 * (track.valueAsNumber - min)) / (max - min)}%`);
    track.setAttribute('aria-valuetext', box.value);
  };
  const show = (shown: number): void => {
    track.value = `${bent(shown, 1 / power)}`;
    fill();
  };
  const box = numberBox(`${label} value`, value, (typed) => {
    show(typed);
    if (isStrict) box.value = track.value;
    set(Number(box.value));
  });
  track.oninput = () => {
    const amount = bent(track.valueAsNumber, power);
    box.value = power === 1 ? track.value : showNumber(Number(amount.toPrecision(2)));
    fill();
    set(Number(box.value));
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
