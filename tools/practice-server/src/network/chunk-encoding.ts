import type { Version } from '../game/version.ts';
import { AIR, type Chunk, type Section, type SectionBiomes } from '../world/chunk.ts';
import { registryId } from './registries.ts';

/** The sections of a chunk as the `map_chunk` packet carries them. `palette` has the ids of the terrain's biomes. */
export function encodeSections(chunk: Chunk, palette: number[], version: Version): Buffer {
  // Until 1.21.4 each array of longs starts with its length.
  const length = (longs: number): number[] => (version.atLeast('1.21.5') ? [] : varint(longs));
  const cells = Uint16Array.from({ length: 64 }, (_, i) => chunk.biomes?.[i & 15] ?? 0);
  const biomes = cells.every((cell) => cell === cells[0])
    ? Buffer.from([0, ...varint(palette[cells[0] ?? 0] ?? 0), ...length(0)])
    : Buffer.from([2, palette.length, ...palette.flatMap(varint), ...length(2), ...pack(cells, 2)]);
  return Buffer.concat(
    chunk.sections.flatMap((section, level) => {
      const saved = chunk.sectionBiomes?.[level];
      return [...encodeBlocks(section, length), saved ? encodeBiomes(saved, length, version) : biomes];
    }),
  );
}

/** A palette holds eight biomes at most. Further ones, which are very rare, are shown as the first. */
function encodeBiomes(
  { palette, cells }: SectionBiomes,
  length: (longs: number) => number[],
  version: Version,
): Buffer {
  const idOf = (name: string): number | undefined => registryId(version, 'worldgen/biome', name);
  const ids = palette.slice(0, 8).map((name) => idOf(name) ?? idOf('plains') ?? 0);
  if (!cells) return Buffer.from([0, ...varint(ids[0] ?? 0), ...length(0)]);
  const bits = Math.ceil(Math.log2(ids.length));
  const longs = pack(
    cells.map((cell) => (cell < ids.length ? cell : 0)),
    bits,
  );
  return Buffer.from([bits, ids.length, ...ids.flatMap(varint), ...length(longs.length / 8), ...longs]);
}

function encodeBlocks(section: Section, length: (longs: number) => number[]): Buffer[] {
  if (typeof section === 'number')
    return [Buffer.from([section === AIR ? 0 : 16, 0, 0, ...varint(section), ...length(0)])];

  const palette = new Map<number, number>();
  const indices = new Uint16Array(4096);
  let [solid, previous, index] = [0, -1, 0];
  for (let i = 0; i < 4096; i++) {
    const state = section[i] ?? AIR;
    if (state !== previous) {
      index = palette.get(state) ?? palette.size;
      palette.set(state, index);
      previous = state;
    }
    indices[i] = index;
    if (state !== AIR) solid++;
  }

  // More than 256 kinds of block are sent as their state ids, with no palette.
  const direct = palette.size > 256;
  const bits = direct ? 15 : palette.size > 16 ? 8 : 4;
  const entries = direct ? [] : [palette.size, ...palette.keys()].flatMap(varint);
  const longs = pack(direct ? section : indices, bits);
  return [Buffer.from([solid >> 8, solid & 255, bits, ...entries, ...length(longs.length / 8)]), longs];
}

/** Packs values into big-endian longs, lowest bits first. A value never spans two longs. */
function pack(values: Uint16Array, bits: number): Buffer {
  const perLong = Math.floor(64 / bits);
  const longs = Buffer.alloc(Math.ceil(values.length / perLong) * 8);
  for (let start = 0; start < values.length; start += perLong) {
    let low = 0;
    let high = 0;
    for (let i = 0; i < perLong; i++) {
      const value = values[start + i] ?? 0;
      const shift = i * bits;
      if (shift < 32) low |= value << shift;
      if (shift + bits > 32) high |= shift < 32 ? value >>> (32 - shift) : value << (shift - 32);
    }
    longs.writeInt32BE(high, (start / perLong) * 8);
    longs.writeInt32BE(low, (start / perLong) * 8 + 4);
  }
  return longs;
}

function varint(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...varint(value >>> 7)];
}
