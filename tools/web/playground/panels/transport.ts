// Playing, pausing, scrubbing and choosing a clip, and the readings over the view.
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

const USES_SPACE = 'button, select, summary, input:not([type=range])';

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
    addEventListener('keydown', (event) => {
      if (event.key !== ' ' || (event.target as Element).matches(USES_SPACE)) return;
      event.preventDefault();
      this.toggle();
    });
    session.onChange((change) => change !== 'values' && this.renderMenus());
  }

  private toggle(): void {
    this.session.playback.isPlaying = !this.session.playback.isPlaying;
  }

  /** In every frame. */
  update(): void {
    const { playback, meter } = this.session;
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
    byId('gap').hidden = !playback.isComparing;
    setText(byId('gap-value'), `${((1000 * playback.gap.widest) / meter).toFixed(1)} mm`);
  }

  private renderMenus(): void {
    const { playback, lanes } = this.session;
    const clips = lanes[0].clips.map(({ name }, index): Option => [`${index}`, name]);
    refill(byId('menus'), [
      menu('Clip', `${playback.clip}`, clips, (index) => playback.setClip(lanes, Number(index))),
      menu(
        'Playback speed',
        `${playback.speed}`,
        SPEEDS,
        (speed) => (playback.speed = Number(speed)),
      ),
    ]);
  }
}
