import type { BlockState } from '@lodewright/minecraft';
import { nameOf } from '../shapes/parts.ts';
import { type Colour, colourOf, darker } from './colours.ts';

/** A point on a block's face: the axis that the face is across, and sixteenths along it and up it. */
export interface Spot {
  axis: 'x' | 'y' | 'z';
  u: number;
  v: number;
}

export interface Paint {
  colour: Colour;
  /** From 0 to 1. */
  opacity: number;
}

const speckled =
  (size: number) =>
  ({ u, v }: Spot): boolean =>
    (Math.floor(u / size) * 5 + Math.floor(v / size) ** 2 * 3) % 7 < 2;

/** Where a material is darker. With no such marks, planks, bricks and rubble would all look like wool. */
const PATTERNS: [RegExp, (spot: Spot) => boolean][] = [
  [/brick|tile/, ({ u, v }) => v % 8 < 1.2 || (u + (v < 8 ? 4 : 0)) % 8 < 1.2],
  [/cobble|gravel|leaves|_ore$|rack$/, speckled(4)],
  [/_(log|wood|stem)$|^(hay_block|barrel|cactus|pumpkin|melon)$/, ({ u, axis }) => axis !== 'y' && u % 5.3 < 1.3],
  [/planks|table$|(oak|spruce|birch|jungle|acacia|mangrove|cherry)_(stairs|slab)/, ({ v }) => v % 4 < 0.9],
  [/bookshelf/, ({ u, v, axis }) => axis !== 'y' && v % 8 > 2 && u % 4 < 2],
];

export const opacityOf = (name: string): number =>
  /glass/.test(name) ? 0.4 : /^(water|bubble_column|ice|nether_portal)$/.test(name) ? 0.7 : 1;

export const glows = (name: string): boolean => /torch$|lantern$|fire$|^(lava|glowstone|shroomlight)$/.test(name);

/** How one material of a block is painted. `line` is a pixel's width in sixteenths. */
export function surfaceOf(state: BlockState, material: string | undefined, line: number): (spot: Spot) => Paint {
  const name = material ?? nameOf(state);
  const [side, end] = [colourOf(name), colourOf(name, true)];
  const endAxis = state.properties.axis ?? 'y';
  const isMarked = line <= 1.4 ? PATTERNS.find(([names]) => names.test(name))?.[1] : undefined;
  const opacity = opacityOf(name);
  return (spot) => {
    const isTurf = name === 'grass_block' && spot.v > 12;
    const colour = spot.axis === endAxis || isTurf ? end : side;
    const isEdge = line <= 2.7 && (spot.u < line || spot.v < line);
    if (opacity < 1) return { colour, opacity: isEdge && name.includes('glass') ? 1 : opacity };
    return { colour: isEdge || isMarked?.(spot) ? darker(colour, 0.87) : colour, opacity };
  };
}
