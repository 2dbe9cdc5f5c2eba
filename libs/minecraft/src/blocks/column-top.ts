/** How a block counts for somebody who looks down on it from the sky. */
export type Look = 'clear' | 'water' | 'solid' | 'bedrock';

/** Deeper water looks the same. */
export const MAX_WATER_DEPTH = 16;
const NETHER_ROOF = 127;

// What is invisible, or so small that it would only speckle a map.
const CLEAR =
  /^((cave_|void_)?air|barrier|light|structure_void|(short_|tall_)?(dry_)?grass|(large_)?fern|(dead_)?bush|vine|glow_lichen|tripwire|(red|brown)_mushroom)$/;
const WATER = /^(water|bubble_column|kelp(_plant)?|(tall_)?seagrass)$/;

/** `name` has no namespace. */
export function lookOf(name: string): Look {
  return CLEAR.test(name) ? 'clear' : WATER.test(name) ? 'water' : name === 'bedrock' ? 'bedrock' : 'solid';
}

/**
 * The block that a map shows for a column, and how much water lies on it. In the Nether that is the first floor under
 * the roof. Undefined over the void.
 */
export function columnTop(
  lookAt: (y: number) => Look,
  highest: number,
  lowest: number,
): { y: number; depth: number } | undefined {
  let y = highest + 1;
  let look: Look = 'clear';
  while (look === 'clear') {
    if (--y < lowest) return undefined;
    look = lookAt(y);
  }
  if (y === NETHER_ROOF && look === 'bedrock') return underRoof(lookAt, lowest);
  let depth = 0;
  while (look === 'water' && depth < MAX_WATER_DEPTH && y - depth > lowest) look = lookAt(y - ++depth);
  return { y: y - depth, depth };
}

function underRoof(lookAt: (y: number) => Look, lowest: number): { y: number; depth: number } {
  let y = NETHER_ROOF;
  while (y >= lowest && lookAt(y) !== 'clear') y--;
  // A column with no cave shows the rock under the bedrock.
  return columnTop(lookAt, y, lowest) ?? { y: NETHER_ROOF - 5, depth: 0 };
}
