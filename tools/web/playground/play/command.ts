// The command that has the tool play what the page does.
import type { Session } from './session.js';
import { endsAsItBegins } from './take.js';

/** For a shell. */
export function quoted(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A name that the tool cannot take for an option. */
export function asPath(name: string): string {
  return name.startsWith('-') ? `./${name}` : name;
}

/** `unlike` lists what the page plays and the tool cannot. */
export function simulateCommand(session: Session): { command: string; unlike: string[] } {
  const { isExample, modelName, rigName, rig, clips, settings, wind } = session;
  const clip = session.clip.options ? session.clip : clips.find(({ options }) => options);
  const words = ['yure', 'simulate', ...(isExample ? [] : [asPath(modelName)])];
  words.push('--rig', asPath(rigName), ...(clip?.options ?? ['--animation', 'test motion']));
  // Or the tool would choose the example's root, or hint at one that travels.
  if (!rig.component && (isExample || (clip && !endsAsItBegins(clip.animation))))
    words.push('--component', 'scene');
  if (!settings.fixedSubstepping) words.push('--legacy');
  if (settings.maxSubsteps !== session.yure.settings.maxSubsteps)
    words.push('--max-substeps', `${settings.maxSubsteps}`);
  const unlike = [
    ...(clip === session.clip ? [] : [`the clip "${session.clip.animation.name}"`]),
    ...(wind.blows ? ['the wind'] : []),
  ];
  return { command: words.map(quoted).join(' '), unlike };
}
