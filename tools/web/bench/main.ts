// Prints "NAME NS_PER_BONE_FRAME" for each case. tools/web/bench.sh runs it.
import { loadYure } from 'yure';
import { peerOnAvatar, peerOnWorkload } from './peer.js';
import { nanosecondsPerBoneFrame } from './timing.js';
import type { Contender } from './timing.js';
import { SHAPES } from './workloads.js';
import { yureOnAvatar, yureOnWorkload } from './yure.js';

function report(contender: Contender): void {
  console.log(contender.name, nanosecondsPerBoneFrame(contender).toFixed(1));
}

const yure = await loadYure();
report(yureOnWorkload(yure, 'hero', SHAPES.hero));
for (const [name, shape] of Object.entries(SHAPES)) report(peerOnWorkload(name, shape));

// Last, since its many kinds of object would slow the code that the JIT made for the others.
const avatar = process.argv[2];
if (avatar) {
  try {
    const peer = await peerOnAvatar(avatar);
    report(peer);
    report(yureOnAvatar(yure, peer));
  } catch (error) {
    console.error(`error: ${avatar}: ${error instanceof Error ? error.message : String(error)}`);
    process.exitCode = 2;
  }
}
