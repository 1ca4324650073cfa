// What the playground shows and says is what the tool finds.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import type { RigFile } from 'yure';
import { addRoot } from '../../../tools/web/playground/edits/chains.js';
import { setComponent } from '../../../tools/web/playground/edits/colliders.js';
import { simulateCommand } from '../../../tools/web/playground/play/command.js';
import { surveyCuts } from '../../../tools/web/playground/play/cuts.js';
import { compareRates } from '../../../tools/web/playground/play/drift.js';
import { work } from '../../../tools/web/playground/play/job.js';
import type { Session } from '../../../tools/web/playground/play/session.js';
import { laneDetail } from '../../../tools/web/playground/view/captions.js';
import { avatar1x, COLLIDERS } from '../assets/avatars.js';
import {
  bake,
  casePath,
  parseFrames,
  sharedPath,
  TOOL_FOLDER,
  withShared,
  writeTemporary,
  yure,
} from '../assets/tool.js';
import { gltfOf } from './files.js';
import { open, openWalk, play, save, shown, SKIRT, widestGap } from './headless.js';

interface Results {
  chains: { length: number }[];
  rows: { mode: string; rate: string; chains: { drift_percent: number }[] }[];
}

function assertNear(shown: number, wanted: number, what: string): void {
  assert.ok(wanted > 0 && Math.abs(shown / wanted - 1) < 0.01, `${what}: ${shown}, not ${wanted}`);
}

const ROPE: RigFile = { chains: [{ roots: ['skirt_0_0'], stiffness: 0, damping: 0.005 }] };

for (const [name, rig, flags] of [
  ['a skirt', { chains: [{ roots: SKIRT }] }, []],
  [
    'a skirt without fixed substepping',
    { chains: [{ roots: SKIRT, model: 'kawaii' }] },
    ['--legacy'],
  ],
  ['a chain of one bone', { chains: [{ roots: ['skirt_0_5'], model: 'kawaii' }] }, ['--legacy']],
  ['a rig that steps at 90 a second', { target_framerate: 90, chains: [{ roots: SKIRT }] }, []],
] as [string, RigFile, string[]][])
  test(`drift and "apart by" are the tool's, for ${name}`, async (context) => {
    const session = await openWalk({ component: 'component', ...rig });
    session.settings.fixedSubstepping = flags.length === 0;
    session.refresh();
    const { sides, apart } = (await work(compareRates(session.take, [30, 144])))!;
    const scene = [casePath('walk.glb'), '--rig', save(session)];
    const compare = (...words: string[]) =>
      JSON.parse(yure('compare', ...scene, '--json', ...words)) as Results;

    const rows = compare('--rates', '30,144').rows.filter(
      ({ mode }) => mode === (flags[0] ? 'legacy' : 'fixed'),
    );
    sides.forEach(({ percent }, i) =>
      assertNear(percent, rows[i].chains[0].drift_percent, `${rows[i].rate} fps`),
    );

    const recordings = ['144', '30'].map((fps) =>
      writeTemporary(`${fps}.csv`, yure('simulate', ...scene, '--fps', fps, ...flags)),
    );
    const {
      chains,
      rows: [between],
    } = compare('--csv', ...recordings);
    const millimeters = 10 * between.chains[0].drift_percent * chains[0].length;
    context.diagnostic(
      `${apart.millimeters.toFixed(3)} mm, and ${millimeters.toFixed(3)} in the tool`,
    );
    assertNear(apart.millimeters, millimeters, 'apart');
  });

test('a hitch lasts as long as it says, and its caption is of that hitch alone', async () => {
  const session = await openWalk();
  const { playback } = session;
  for (const isComparing of [false, true])
    for (const [cap, dropped] of [
      [4, 183],
      [4, 183],
      [8, 117],
      [16, 0],
    ]) {
      playback.isComparing = isComparing;
      if (playback.lanes.length !== (isComparing ? 2 : 1)) playback.replay();
      playback.isPlaying = true;
      if (cap !== session.settings.maxSubsteps) {
        session.settings.maxSubsteps = cap;
        session.refresh();
        assert.equal(laneDetail(playback.lanes[0]), '');
      }
      playback.hitch();
      play(session, 0.3, 0.0375);
      for (const lane of playback.lanes)
        assert.match(
          laneDetail(lane),
          new RegExp(`^hitch of 250 ms: ${Math.min(cap, 15)} steps, ${dropped} ms dropped$`),
        );
    }
});

test('scrubbing finds a loose chain exactly where it played', async () => {
  const session = await openWalk({ chains: [{ ...ROPE.chains![0], wind_flutter: 0.5 }] });
  const { playback } = session;
  session.wind.blows = true;
  session.refresh();
  const expectAgain = (seconds: number, elsewhere: number): void => {
    play(session, seconds);
    const [position, played] = [playback.position, shown(session)];
    playback.seek(elsewhere);
    assert.ok(widestGap(shown(session), played) > 0.01, 'it moves');
    playback.seek(position);
    assert.ok(widestGap(shown(session), played) < 1e-6, `at ${position} s`);
  };
  expectAgain(3.72, 0.2);
  expectAgain(2.5, 0); // In the second lap.
  playback.hitch();
  expectAgain(0.4, 3.9);

  // A change while paused shows what would have been played, and undoing it what was.
  session.setClip(session.clips[1]);
  play(session, 3.5);
  const played = shown(session);
  session.edit(({ chains }) => (chains![0].damping = 0.5));
  assert.ok(widestGap(shown(session), played) > 0.01, 'the change shows');
  session.travel('undo');
  assert.ok(widestGap(shown(session), played) < 1e-6, 'undone');
});

/** Runs the printed command, and returns how far its bones are from the page's, in metres. */
function runCommand(session: Session, seconds: number): number {
  save(session);
  const { command, unlike } = simulateCommand(session);
  const env = { PATH: TOOL_FOLDER };
  const options = { env, shell: true, encoding: 'utf8', maxBuffer: 1 << 28 } as const;
  const { stdout, stderr } = spawnSync(`${command} --seconds ${seconds}`, options);
  assert.equal(stderr, '', command);
  if (unlike.length > 0) return NaN;
  session.playback.seek(seconds);
  const last = [...parseFrames(stdout).at(-1)!].map(
    ([bone, { position }]) => [bone, position] as const,
  );
  return widestGap(shown(session), new Map(last)) / session.meter;
}

test('"Moved by" is saved, and the printed command plays what the page does', async () => {
  const session = await openWalk({ chains: [{ roots: SKIRT, model: 'kawaii' }] });
  assert.ok(runCommand(session, 2) < 1e-4, 'the whole model');
  const unmoved = shown(session);
  session.edit((rig) => setComponent(rig, session.model, 'component', session.unit));
  assert.ok(runCommand(session, 2) < 1e-4, 'a travelling root');
  assert.ok(widestGap(shown(session), unmoved) > 0.02, 'it matters');
  Object.assign(session.settings, { fixedSubstepping: false, maxSubsteps: 2 });
  session.refresh();
  assert.match(simulateCommand(session).command, /--legacy --max-substeps 2$/);
});

test('the command names the clip as the tool does, and says what it cannot play', async () => {
  const nodes = [
    { name: 'top', children: [1] },
    { name: 'a', translation: [0, -1, 0], children: [2] },
    { name: 'b', translation: [0, -0.2, 0] },
  ];
  const still = await open(writeTemporary("it's.gltf", gltfOf(nodes)), {
    chains: [{ roots: ['a'] }],
  });
  assert.deepEqual(simulateCommand(still).unlike, ['the clip "Shake"']);
  runCommand(still, 0.1);

  const avatar = JSON.parse(readFileSync(avatar1x(COLLIDERS.sphere), 'utf8')) as {
    animations: { channels: object[] }[];
  };
  const [clip] = avatar.animations;
  const part = (name: string, count: number) => ({
    ...clip,
    name,
    channels: clip.channels.slice(0, count),
  });
  avatar.animations = [part('', 3), part('Go $1', 1), part('Go $1', 2)];
  const rig = { chains: [{ roots: ['braid_1'] }] };
  const session = await open(writeTemporary('clips.gltf', JSON.stringify(avatar)), rig);
  for (const each of session.clips.slice(0, 3)) {
    session.setClip(each);
    assert.ok(runCommand(session, 1) < 1e-4, each.animation.name);
  }
});

test('so it does for the Fox, moved by a node that is turned', withShared, async () => {
  const session = await open(sharedPath('gltf/Fox.glb'), {
    units_per_meter: 100,
    chains: [{ roots: ['b_Tail01_012'], preset: 'tail' }],
  });
  session.setClip(session.clips[2]);
  for (const name of ['', 'b_Root_00', 'b_Hip_01']) {
    session.edit((rig) => setComponent(rig, session.model, name, session.unit));
    assert.ok(runCommand(session, 1) < 1e-4, name);
  }
});

test("cuts are the tool's, and their gauge leaves nothing behind", async (context) => {
  const character = bake(['--seconds', '0']);
  const roots = Array.from({ length: 10 }, (_, i) => `skirt_${i}_0`);
  const session = await open(character, { chains: [{ name: 'skirt', roots, alpha: 0 }] });
  const before = session.yure.bytesInUse;
  const gauge = session.model.figure.cutGauge(session.sway);
  const { percent, deepest } = (await work(surveyCuts(session.take, gauge)))!;
  gauge.dispose();
  assert.equal(session.yure.bytesInUse, before);
  const json = yure('compare', character, '--rig', save(session), '--rates', '60', '--json');
  const [tools] = (JSON.parse(json) as { chains: Record<string, number>[] }).chains;
  context.diagnostic(`${percent.toFixed(1)}% of frames, ${deepest?.millimeters.toFixed(1)} mm`);
  assertNear(percent, tools.cut_frames_percent, 'frames');
  assertNear(deepest!.millimeters, tools.cut_mm, 'depth');
});

test('a node that only holds a scale changes nothing by being the one that moves', async () => {
  const tail = [3, 4, undefined].map((child, i) => ({
    name: `tail_${i}`,
    translation: [0, 0, -20],
    children: child && [child],
  }));
  const nodes = [
    { name: 'Armature', scale: [0.01, 0.01, 0.01], children: [1] },
    { name: 'hips', translation: [0, 100, 0], children: [2] },
    ...tail,
  ];
  const session = await open(writeTemporary('scaled.gltf', gltfOf(nodes)));
  const { model } = session;
  session.wind.blows = true;
  session.edit((rig) => addRoot(rig, model, model.find('tail_0')!, session.unit));
  session.playback.seek(1);
  const [whole, size] = [shown(session), session.size];
  session.edit((rig) => setComponent(rig, model, 'Armature', session.unit));
  assert.ok(widestGap(shown(session), whole) < 1e-4, `${widestGap(shown(session), whole)} m`);
  assertNear(session.size, size, "the sliders' ranges");
});
