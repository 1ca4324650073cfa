// Joins the page's parts, and runs its frames.
import { loadYure } from 'yure';
import { openExample } from './character/example.js';
import { byId, el, refill } from './dom.js';
import { Opener } from './files/open.js';
import { Messages } from './messages.js';
import { chip } from './panels/controls.js';
import { startInspector } from './panels/inspector.js';
import { listenForFiles, startToolbar } from './panels/toolbar.js';
import { Transport } from './panels/transport.js';
import { Tree } from './panels/tree.js';
import { Session } from './play/session.js';
import { Stage } from './view/stage.js';

const messages = new Messages(byId('messages'));

function renderOverlaySwitches(stage: Stage): void {
  const labels = { chains: 'Chains', colliders: 'Colliders', radii: 'Limits', cuts: 'Cuts' };
  const switches = (Object.keys(labels) as (keyof typeof labels)[]).map((key) =>
    chip(labels[key], stage.shown[key], () => {
      stage.shown[key] = !stage.shown[key];
      stage.invalidate();
      renderOverlaySwitches(stage);
    }),
  );
  refill(byId('overlays'), [el('span', {}, 'Show'), ...switches]);
}

function runFrames(session: Session, stage: Stage, transport: Transport): void {
  let last: number | undefined;
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    try {
      if (session.playback.tick((now - (last ?? now)) / 1000)) stage.invalidate();
      stage.draw();
    } catch (error) {
      session.playback.isPlaying = false;
      messages.failure(error, session.modelName);
    }
    transport.update();
    last = now;
  });
}

async function start(): Promise<void> {
  const session = new Session(await loadYure(), messages);
  session.playback.isPlaying = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  const opener = new Opener(session, messages, openExample(session));
  listenForFiles(opener);
  await opener.idle;

  const stage = new Stage(byId('views'), session);
  const transport = new Transport(session);
  new Tree(session, () => stage.invalidate());
  startInspector(session);
  startToolbar(session, messages);
  renderOverlaySwitches(stage);
  session.notify('model');
  runFrames(session, stage, transport);
}

await start().catch((error: unknown) => messages.failure(error, 'The playground cannot start'));
document.body.removeAttribute('aria-busy');
