// Elements, canvases and colours. Text only ever enters the page as text nodes.

/** @typedef {[number, number, number]} Rgb */

/** As page.css has them. @type {Record<'good' | 'fair' | 'bad' | 'quiet' | 'rule' | 'text', Rgb>} */
export const PALETTE = {
  good: [62, 214, 176],
  fair: [247, 192, 74],
  bad: [255, 106, 99],
  quiet: [154, 165, 184],
  rule: [42, 50, 67],
  text: [233, 237, 244],
};

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page lacks #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(string | Node)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * Clears a canvas, and fits it to its box at the screen's density.
 * @param {HTMLCanvasElement} canvas
 * @returns {{pen: CanvasRenderingContext2D, width: number, height: number}}
 */
export function freshCanvas(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext('2d');
  if (!pen) throw new Error('This browser cannot draw on a canvas');
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineCap = pen.lineJoin = 'round';
  pen.font = '12px system-ui, sans-serif';
  return { pen, width, height };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[][]} points Each starts with x and y.
 * @param {string} color
 * @param {number} width
 */
export function strokeLine(pen, points, color, width) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.stroke();
}

/**
 * @param {number[]} rgb
 * @param {number} [opacity]
 * @param {number} [brightness]
 * @returns {string}
 */
export function paint(rgb, opacity = 1, brightness = 1) {
  return `rgb(${rgb.map((part) => Math.round(part * brightness)).join(' ')} / ${opacity})`;
}

/**
 * @param {number | null} value
 * @param {string} unit
 * @param {number} [decimals] For values under 10.
 * @returns {string}
 */
export function amount(value, unit, decimals = 1) {
  return value === null ? '–' : value.toFixed(value < 10 ? decimals : 0) + unit;
}

/**
 * @param {HTMLElement} surface
 * @param {(event: PointerEvent) => void} answer Called on the press, and on each move.
 */
export function onDrag(surface, answer) {
  surface.addEventListener('pointerdown', (event) => {
    surface.setPointerCapture(event.pointerId);
    answer(event);
  });
  surface.addEventListener('pointermove', (event) => {
    if (surface.hasPointerCapture(event.pointerId)) answer(event);
  });
}
