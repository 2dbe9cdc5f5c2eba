import { AIR, type BlockState, normaliseId, type Point } from '@lodewright/minecraft';
import type { Blocks } from '../blocks/block-states.ts';
import { elementsOf, entriesOf, field, longsIn, numberIn, type RawTag, textIn } from '../nbt/binary-nbt.ts';
import { WorldError } from './world-error.ts';

const SECTION_BLOCKS = 4096;

/** The blocks of a chunk's NBT. Undefined if the game has not finished generating it. Throws a WorldError. */
export function chunkBlocks(
  chunk: RawTag,
  blocks: Blocks,
): { ids: string[]; blockAt: (point: Point) => BlockState | undefined } | undefined {
  if (field(chunk, 'Level'))
    throw new WorldError('That land has not been saved since before 1.18. Go there once, and the server upgrades it.');
  const unknown = (): never => {
    const version = numberIn(field(chunk, 'DataVersion')) ?? 'none';
    throw new WorldError(
      `The region files are in a format that this Lodewright does not know (data version ${version}). Update Lodewright.`,
    );
  };
  if (!/^(?:minecraft:)?full$/.test(textIn(field(chunk, 'Status')) ?? unknown())) return undefined;

  // The sections just above and below the world hold only light.
  const filled = elementsOf(field(chunk, 'sections')).filter((section) => field(section, 'block_states'));
  if (filled.length === 0) unknown();
  const sections = new Map(
    filled.map((section) => [
      numberIn(field(section, 'Y')) ?? unknown(),
      sectionReader(field(section, 'block_states'), blocks) ?? unknown(),
    ]),
  );
  return {
    ids: [...new Set([...sections.values()].flatMap(({ palette }) => palette.flatMap((state) => state?.id ?? [])))],
    blockAt: ({ x, y, z }) => {
      const section = sections.get(y >> 4);
      return section ? section.at(((y & 15) << 8) | ((z & 15) << 4) | (x & 15)) : AIR;
    },
  };
}

/** An index into the palette has at least 4 bits, and never spans two longs. Undefined for any other layout. */
function sectionReader(
  states: RawTag | undefined,
  blocks: Blocks,
): { palette: (BlockState | undefined)[]; at: (index: number) => BlockState | undefined } | undefined {
  const palette = elementsOf(field(states, 'palette')).map((entry) => paletteEntry(entry, blocks));
  if (palette.length === 0 || palette.includes(undefined)) return undefined;
  if (palette.length === 1) return { palette, at: () => palette[0] };
  const longs = longsIn(field(states, 'data'));
  const bits = Math.max(4, Math.ceil(Math.log2(palette.length)));
  const perLong = Math.floor(64 / bits);
  if (longs.length !== Math.ceil(SECTION_BLOCKS / perLong)) return undefined;
  const at = (index: number): BlockState | undefined => {
    const long = longs[Math.floor(index / perLong)] ?? 0n;
    return palette[Number(BigInt.asUintN(bits, long >> BigInt((index % perLong) * bits)))];
  };
  return { palette, at };
}

/**
 * `{Name, Properties}` until 26.2. Then `{id, properties}`, or a bare id for the block's default state, which stands
 * under an empty key in a list that has both.
 */
function paletteEntry(entry: RawTag, blocks: Blocks): BlockState | undefined {
  const [idKey, propertiesKey] = field(entry, 'Name') ? ['Name', 'Properties'] : ['id', 'properties'];
  const id = normaliseId(textIn(entry) ?? textIn(field(entry, '') ?? field(entry, idKey)) ?? '');
  const given = field(entry, propertiesKey);
  const isKnown =
    entriesOf(entry).every(([key]) => ['', idKey, propertiesKey].includes(key)) &&
    (!given || (given.type === 'compound' && entriesOf(given).every(([, { type }]) => type === 'string')));
  const properties = Object.fromEntries(entriesOf(given).map(([name, value]) => [name, textIn(value) ?? '']));
  return id && isKnown ? blocks.asLoaded({ id, properties }) : undefined;
}
