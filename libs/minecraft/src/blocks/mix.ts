import { BlueprintError } from './block-state.ts';
import type { Point } from './box.ts';

const MAX_PARTS = 32;
const WEIGHT = /(?:^|,)\s*(\d+(?:\.\d+)?)\s*%\s*/;

/** `70%stone,30%andesite`, as WorldEdit writes it. The weights need not add up to 100. A lone block is a mix of one. */
export function parseMix(text: string): { weight: number; block: string }[] {
  if (!/^\s*\d+(?:\.\d+)?\s*%/.test(text)) return [{ weight: 1, block: text }];
  const [, ...pieces] = text.split(WEIGHT);
  const parts = pieces.flatMap((piece, index) =>
    index % 2 ? [] : [{ weight: Number(piece), block: pieces[index + 1] ?? '' }],
  );
  if (parts.length > MAX_PARTS) throw new BlueprintError(`a mix has at most ${MAX_PARTS} blocks`);
  if (!parts.some(({ weight }) => weight > 0)) throw new BlueprintError('a mix needs a weight over 0');
  return parts;
}

/** The same for the same cell every time, so that a dry run and its build agree. */
export function pickAt<Part extends { weight: number }>(parts: readonly Part[], { x, y, z }: Point): Part {
  if (parts.length === 1) return parts[0] as Part;
  let hash = Math.imul(x, 0x9e3779b1) ^ Math.imul(y + 1, 0x85ebca77) ^ Math.imul(z + 2, 0xc2b2ae3d);
  for (const factor of [0x7feb352d, 0x846ca68b]) hash = Math.imul(hash ^ (hash >>> 15), factor);
  let left = (((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32) * parts.reduce((sum, { weight }) => sum + weight, 0);
  return (parts.find(({ weight }) => (left -= weight) < 0) ?? parts[0]) as Part;
}
