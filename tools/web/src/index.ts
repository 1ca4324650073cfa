// Yure for three.js. The manual is docs/web.md.
export { listBones } from './bones.js';
export type { BoneList, ListedBone, LoadedGltf, Target } from './bones.js';
export type { Cut, CutGauge } from './cuts.js';
export { YureError } from './error.js';
export { clipNames, Figure, unusedName } from './figure.js';
export { CURVED_SETTINGS } from './rig-file.js';
export type * from './rig-file.js';
export { listSettings } from './settings.js';
export type { Setting } from './settings.js';
export { rigFromSprings } from './springs.js';
export type { SpringManager } from './springs.js';
export type { Sway } from './sway.js';
export type * from './types.js';
export { loadYure } from './yure.js';
export type { Avatar, AvatarOptions, Yure } from './yure.js';
