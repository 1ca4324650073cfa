// A baked VRM keeps the springs of its baked bones aside, as the tool's bake does, so that a viewer
// does not sway them twice.
import type { Object3D } from 'three';
import type { Document } from './glb.js';

const ASIDE = 'yure_baked_springs';

interface Spring {
  joints?: { node: number }[];
  bones?: number[];
}

interface Section {
  springs?: Spring[];
  boneGroups?: Spring[];
  extras?: { [ASIDE]?: Spring[] };
}

function sectionsOf({ extensions }: Pick<Document, 'extensions'>): (Section | undefined)[] {
  const old = extensions?.VRM as { secondaryAnimation?: Section } | undefined;
  return [old?.secondaryAnimation, extensions?.VRMC_springBone as Section | undefined];
}

function putAside(section: Section, springs: Spring[]): void {
  const aside = [...(section.extras?.[ASIDE] ?? []), ...springs];
  if (aside.length > 0) section.extras = { ...section.extras, [ASIDE]: aside };
}

export function setSpringsAside(
  json: Document,
  nodes: ReadonlyMap<number, Object3D>,
  baked: ReadonlySet<Object3D | undefined>,
): void {
  const [old, present] = sectionsOf(json);
  if (old?.boneGroups) {
    const isBaked = (root: number): boolean => {
      let found = false;
      nodes.get(root)?.traverse((bone) => (found ||= baked.has(bone)));
      return found;
    };
    const part = (groups: Spring[], wanted: boolean): Spring[] =>
      groups
        .map((group) => ({ ...group, bones: group.bones?.filter((at) => isBaked(at) === wanted) }))
        .filter(({ bones }) => bones?.length);
    putAside(old, part(old.boneGroups, true));
    old.boneGroups = part(old.boneGroups, false);
  }
  if (present?.springs) {
    // The last joint is only a tail, and is not turned.
    const isBaked = ({ joints = [] }: Spring): boolean =>
      joints.slice(0, -1).some(({ node }) => baked.has(nodes.get(node)));
    putAside(present, present.springs.filter(isBaked));
    present.springs = present.springs.filter((spring) => !isBaked(spring));
    if (present.springs.length === 0) delete present.springs; // Its schema forbids an empty list.
  }
}

/** For tuning a baked avatar again. */
export function restoreSprings(json: Pick<Document, 'extensions'>): void {
  sectionsOf(json).forEach((section, isPresent) => {
    const list = isPresent ? 'springs' : 'boneGroups';
    if (section?.extras?.[ASIDE])
      section[list] = [...(section[list] ?? []), ...section.extras[ASIDE]];
  });
}
