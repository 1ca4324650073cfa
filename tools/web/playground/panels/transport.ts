// Playing, pausing, scrubbing and choosing a clip.
import { byId, icon, refill, setText } from '../dom.js';
import type { Session } from '../play/session.js';
import { menu } from './controls.js';
import type { Option } from './controls.js';

const SPEEDS: Option[] = [
  ['1', '1×'],
  ['0.5', '½×'],
  ['0.25', '¼×'],
  ['0.1', '⅒×'],
];

const TEXT = '[type=text], [type=search]';
const PRESSABLE = 'button, select, summary, [type=checkbox]';

/** Space presses a control that the keyboard has reached, but not one that was only clicked. */
function onSpace(act: () => void): void {
  let wasClicked = false;
  addEventListener('pointerdown', () => (wasClicked = true), true);
  const listen = (event: KeyboardEvent): void => {
    const target = event.target as Element;
    if (event.key === 'Tab') wasClicked = false;
    if (event.key !== ' ' || target.matches(wasClicked ? TEXT : `${TEXT}, ${PRESSABLE}`)) return;
    event.preventDefault();
    if (event.type === 'keydown' && !event.repeat) act();
  };
  addEventListener('keydown', listen);
  addEventListener('keyup', listen); // Firefox presses a button then.
}

export class Transport {
  private readonly play = byId('play');
  private readonly scrubber = byId<HTMLInputElement>('scrubber');
  private shownAsPlaying: boolean | undefined;

  constructor(private readonly session: Session) {
    const { playback } = session;
    this.play.onclick = () => this.toggle();
    this.scrubber.onpointerdown = () => (playback.isPlaying = false);
    this.scrubber.oninput = () => {
      playback.isPlaying = false;
      playback.seek(this.scrubber.valueAsNumber);
    };
    onSpace(() => this.toggle());
    session.onChange((change) => change !== 'values' && this.renderMenus());
  }

  private toggle(): void {
    this.session.playback.isPlaying = !this.session.playback.isPlaying;
  }

  /** In every frame. */
  update(): void {
    const { playback } = this.session;
    const { isPlaying, position, duration } = playback;
    if (isPlaying !== this.shownAsPlaying) {
      this.shownAsPlaying = isPlaying;
      this.play.replaceChildren(icon(isPlaying ? 'pause' : 'play'));
      this.play.setAttribute('aria-label', isPlaying ? 'Pause' : 'Play');
    }
    const time = `${position.toFixed(2)} / ${duration.toFixed(2)} s`;
    if (byId('time').textContent !== time) {
      setText(byId('time'), time);
      this.scrubber.max = `${duration}`;
      this.scrubber.value = `${position}`;
      this.scrubber.style.setProperty('--filled', `${(100 * position) / (duration || 1)}%`);
    }
    byId('views').setAttribute('aria-busy', `${playback.isBehind}`);
  }

  private renderMenus(): void {
    const { session } = this;
    const { playback, clips, clip } = session;
    const names = clips.map(({ animation }, index): Option => [`${index}`, animation.name]);
    refill(byId('menus'), [
      menu('Clip', `${clips.indexOf(clip)}`, names, (index) =>
        session.setClip(clips[Number(index)]),
      ),
      menu(
        'Playback speed',
        `${playback.speed}`,
        SPEEDS,
        (speed) => (playback.speed = Number(speed)),
      ),
    ]);
  }
}
