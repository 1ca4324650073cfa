/** A chain has one colour in the tree, in its list and in the view. */
const CHAIN_COLORS = ['#ff7a45', '#f5c242', '#4cc9f0', '#f272b6', '#9bdc4e', '#a78bfa'];

export function chainColor(index: number): string {
  return CHAIN_COLORS[index % CHAIN_COLORS.length];
}

export const COLLIDER_COLOR = '#3d8bfd';
export const SELECTED_COLOR = '#f43f5e';
