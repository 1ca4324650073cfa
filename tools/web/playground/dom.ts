// Elements are built from values and text nodes, so no name in a file can become markup.

export type Child = Node | string | false | undefined;

type Properties<Element> = Partial<Omit<Element, 'style'>> & { style?: string };

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  const { style, ariaLabel, ...others } = properties;
  Object.assign(element, others);
  if (style) element.style.cssText = style;
  if (ariaLabel) element.setAttribute('aria-label', ariaLabel);
  element.append(...present(children));
  return element;
}

export function svg(tag: string, attributes: Record<string, string | number>): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

export function byId<Kind extends HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

function present(children: Child[]): (Node | string)[] {
  return children.filter((child) => child !== false && child !== undefined);
}

/** Replaces the contents, and keeps the keyboard on the control of the same name. */
export function refill(parent: HTMLElement, children: Child[]): void {
  const nameOf = (control: Element): string | null =>
    control.getAttribute('aria-label') ?? control.textContent;
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const contents = document.createDocumentFragment();
  for (const child of present(children)) contents.append(child);
  parent.replaceChildren(contents);
  if (!focused) return;
  const alike = [...parent.querySelectorAll<HTMLElement>(focused.tagName)];
  alike.find((control) => nameOf(control) === nameOf(focused))?.focus({ preventScroll: true });
}

/** Touches the page only if the text differs, since readouts are set in every frame. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

const ICONS = {
  play: 'M5 3l8 5-8 5z',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  curve: 'M2 12.5C8 12.5 7 3.5 14 3.5',
  close: 'M4 4l8 8M12 4l-8 8',
  twisty: 'M6 4l4 4-4 4',
};

export function icon(name: keyof typeof ICONS): SVGElement {
  const picture = svg('svg', { viewBox: '0 0 16 16', class: 'icon', 'aria-hidden': 'true' });
  picture.append(svg('path', { d: ICONS[name] }));
  return picture;
}
