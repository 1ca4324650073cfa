// The tabs beside the view, and Yure's advice below them.
import { byId, el, refill } from '../dom.js';
import type { Child } from '../dom.js';
import type { Selection, Session } from '../play/session.js';
import { ChainsPanel } from './chains.js';
import { CollidersPanel } from './colliders.js';
import { LinksPanel } from './links.js';
import { frameRatePanel, windPanel } from './scene.js';

type Tab = Selection['tab'];

function renderAdvice({ advice }: Session): void {
  byId('advice').hidden = advice.length === 0;
  byId('advice-count').textContent =
    `${advice.length} ${advice.length === 1 ? 'warning' : 'warnings'}`;
  refill(
    byId('advice-list'),
    advice.map((text) => el('li', {}, text)),
  );
}

export function startInspector(session: Session): void {
  const chains = new ChainsPanel(session);
  const colliders = new CollidersPanel(session);
  const links = new LinksPanel(session);
  const panels: Record<Tab, () => Child[]> = {
    Chains: () => chains.render(),
    Colliders: () => colliders.render(),
    Links: () => links.render(),
    Wind: () => windPanel(session),
    'Frame rate': () => frameRatePanel(session),
  };

  const tabs = Object.keys(panels) as Tab[];

  function tabButton(tab: Tab): HTMLElement {
    const isSelected = tab === session.selection.tab;
    const onclick = (): void => session.select({ tab });
    const button = el('button', { onclick, tabIndex: isSelected ? 0 : -1 }, tab);
    button.setAttribute('role', 'tab');
    button.setAttribute('aria-selected', `${isSelected}`);
    return button;
  }

  byId('tabs').onkeydown = (event) => {
    const now = tabs.indexOf(session.selection.tab);
    const next = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined || event.altKey) return;
    event.preventDefault();
    session.select({ tab: tabs.at(next % tabs.length) });
    byId('tabs').querySelector<HTMLElement>('[aria-selected=true]')?.focus();
  };
  byId('panel').addEventListener('refusal', (event) =>
    session.messages.error((event as CustomEvent<string>).detail),
  );

  session.onChange((change) => {
    renderAdvice(session);
    if (change === 'values') return;
    refill(byId('tabs'), tabs.map(tabButton));
    refill(byId('panel'), panels[session.selection.tab]());
  });
}
