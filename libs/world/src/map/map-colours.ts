import { type Look, lookOf, MAX_WATER_DEPTH } from '@lodewright/minecraft';
import { type Colour, colourOf, darker, mix } from '../pictures/colours.ts';

/** A hostile or modded world can have any number of ids. */
const MAX_REMEMBERED = 20_000;

export interface Paint {
  look: Look;
  colour: Colour;
  /** The game colours it by its biome. */
  isTinted: boolean;
}

export interface Tint {
  plants: Colour | undefined;
  water: Colour;
}

// By words in a biome's name, the first that fits. Like the blocks' colours, they are our own.
const PLANTS: [RegExp, Colour][] = [
  [/swamp/, 0x55602f],
  [/badlands|desert|savanna/, 0xb5a84c],
  [/snow|frozen|ice|peaks|^grove|pale/, 0x86a890],
  [/taiga|windswept|stony/, 0x6c9a6c],
  [/jungle|mushroom/, 0x3fae24],
  [/dark_forest/, 0x3c6a24],
];
const WATERS: [RegExp, Colour][] = [
  [/swamp/, 0x4c7462],
  [/warm/, 0x2f9bd0],
  [/frozen|cold/, 0x3650b4],
];

function remembered<Value>(make: (name: string) => Value): (id: string) => Value {
  const known = new Map<string, Value>();
  return (id) => {
    let value = known.get(id);
    if (value === undefined) {
      if (known.size >= MAX_REMEMBERED) known.clear();
      known.set(id, (value = make(id.slice(id.indexOf(':') + 1))));
    }
    return value;
  };
}

function topColourOf(name: string): Colour {
  if (/^warped_(wart_block|nylium)$/.test(name)) return 0x22827a;
  // Seen from above, a tree must stand out from the grass.
  return darker(colourOf(name, true), name.endsWith('_leaves') ? 0.82 : 1);
}

export const paintOf = remembered((name): Paint => ({
  look: lookOf(name),
  colour: topColourOf(name),
  isTinted: /^(grass_block|(oak|jungle|acacia|dark_oak|mangrove)_leaves)$/.test(name),
}));

export const tintOf = remembered((biome): Tint => ({
  plants: PLANTS.find(([words]) => words.test(biome))?.[1],
  water: WATERS.find(([words]) => words.test(biome))?.[1] ?? 0x3a6ed0,
}));

/** Of a block under `depth` blocks of water. */
export function columnColour({ colour, isTinted }: Paint, tint: Tint, depth: number): Colour {
  if (depth === 0) return isTinted && tint.plants !== undefined ? mix(colour, tint.plants, 0.55) : colour;
  const share = depth / MAX_WATER_DEPTH;
  return darker(mix(colour, tint.water, Math.min(1, 0.58 + 0.6 * share)), 1 - 0.3 * share);
}
