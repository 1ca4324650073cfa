// The one button: a whole rig from the model's skeleton, meshes and clips.
import type { Session } from '../play/session.js';
import { setComponent } from './colliders.js';

/** It takes the present rig's place, but for its component. Returns what was chosen. */
export function fitRig(session: Session): string {
  const { model, rig: old } = session;
  model.returnToRest();
  const { rig, summary } = model.figure.fitRig(model.gltf.animations);
  if (old.component) setComponent(rig, model, old.component, 1);
  session.replaceRig(rig);
  return summary;
}
