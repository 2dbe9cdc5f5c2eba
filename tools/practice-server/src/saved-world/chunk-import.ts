import type { Log } from '../folder/log.ts';
import { shortId, Version } from '../game/version.ts';
import { child, type Compound, numberOf, stringOf } from '../nbt/tag.ts';
import { fromWire, type WireTag } from '../nbt/wire-nbt.ts';
import { createBlockEntity } from '../world/block-entities.ts';
import { AIR, type Chunk, emptyChunk, type Section, type SectionBiomes } from '../world/chunk.ts';
import { positionKey } from '../world/position.ts';
import type { Terrain } from '../world/terrain.ts';
import { upgradedState } from './block-upgrades.ts';
import { DataUpgrade } from './data-upgrades.ts';
import { dataVersionOf, part, parts, type RegionReader } from './region-reader.ts';

/** Turns the game's chunks into ours, at the server's version. What cannot be shown is logged, once. */
export class ChunkImport {
  private readonly states = new Map<string, number>();
  private readonly warned = new Set<string>();
  private jsonVersion: Version | undefined;

  constructor(
    private readonly version: Version,
    private readonly log: Log,
  ) {}

  /** Undefined if the game never finished the chunk, or it cannot be read. */
  read(reader: RegionReader, x: number, z: number, terrain: Pick<Terrain, 'minY' | 'height'>): Chunk | undefined {
    try {
      const saved = reader.read(x, z);
      if (part(saved, 'Level')) throw new Error('it has not been saved since before 1.18');
      if (!saved || shortId(String(part(saved, 'Status')?.value)) !== 'full') return undefined;
      if (dataVersionOf(saved) > (this.version.data.version.dataVersion ?? 0))
        throw new Error(`it is newer than Minecraft ${this.version.name}`);
      return this.chunk(saved, emptyChunk(terrain.minY, terrain.height));
    } catch (error) {
      this.warn(`Chunk ${x}, ${z} of the saved world is replaced by flat land: ${(error as Error).message}`);
      return undefined;
    }
  }

  /** The block entities or entities under a key of a chunk. */
  data(saved: WireTag | undefined, key: string): Compound[] {
    const upgrade = new DataUpgrade(
      dataVersionOf(saved),
      this.version,
      () => (this.jsonVersion ??= new Version('1.21.4')),
    );
    return parts(part(saved, key)).flatMap((tag) => {
      const data = fromWire(tag);
      return data.type === 'compound' ? [upgrade.apply(data)] : [];
    });
  }

  warn(message: string): void {
    if (!this.warned.has(message)) this.log.warn(message.replace(/\p{Cc}/gu, ' '));
    this.warned.add(message);
  }

  private chunk(saved: WireTag, chunk: Chunk): Chunk {
    chunk.sectionBiomes = [];
    for (const section of parts(part(saved, 'sections'))) {
      const level = Number(part(section, 'Y')?.value) - (chunk.minY >> 4);
      const blocks = this.blocks(part(section, 'block_states'));
      if (level >= 0 && level < chunk.sections.length) {
        chunk.sections[level] = blocks;
        chunk.sectionBiomes[level] = biomesOf(part(section, 'biomes'));
      } else if (blocks !== AIR)
        this.warn("The saved world has blocks beyond the game's usual heights, which are left out");
    }
    for (const data of this.data(saved, 'block_entities')) {
      const [x = 0, y = 0, z = 0] = ['x', 'y', 'z'].map((axis) => numberOf(child(data, axis)));
      const type = shortId(stringOf(child(data, 'id')) ?? '');
      data.value.delete('keepPacked');
      if (!type.includes(':'))
        chunk.blockEntities.set(positionKey({ x, y, z }), createBlockEntity(type, { x, y, z }, data, this.version));
    }
    return chunk;
  }

  private blocks(container: WireTag | undefined): Section {
    const palette = parts(part(container, 'palette')).map((entry) => this.state(entry));
    if (palette.length <= 1) return palette[0] ?? AIR;
    return unpack(container, 4096, palette.length, 4).map((index) => palette[index] ?? AIR);
  }

  private state(entry: WireTag): number {
    const id = String(part(entry, 'Name')?.value);
    const tags = Object.entries((part(entry, 'Properties')?.value ?? {}) as Record<string, WireTag>);
    const properties = Object.fromEntries(tags.map(([name, { value }]) => [name, String(value)]));
    const key = id + JSON.stringify(properties);
    const state = this.states.get(key) ?? upgradedState(id, properties, this.version);
    if (state === undefined) this.warn(`Minecraft ${this.version.name} has no block ${id}, which is shown as air`);
    else this.states.set(key, state);
    return state ?? AIR;
  }
}

function biomesOf(container: WireTag | undefined): SectionBiomes | undefined {
  const palette = parts(part(container, 'palette')).map(({ value }) => String(value));
  if (palette.length === 0) return undefined;
  return { palette, cells: palette.length > 1 ? unpack(container, 64, palette.length, 1) : undefined };
}

/** Indexes into a palette, from longs that each hold a whole number of them, lowest bits first. */
function unpack(container: WireTag | undefined, count: number, paletteSize: number, leastBits: number): Uint16Array {
  const longs = (part(container, 'data')?.value ?? []) as [high: number, low: number][];
  const bits = Math.max(leastBits, Math.ceil(Math.log2(paletteSize)));
  const perLong = Math.floor(64 / bits);
  if (longs.length !== Math.ceil(count / perLong)) throw new Error("a section's data does not fit its palette");
  const indexes = new Uint16Array(count);
  for (let i = 0; i < count; i++) {
    const long = longs[Math.floor(i / perLong)] ?? [0, 0];
    const shift = (i % perLong) * bits;
    const lowPart = shift < 32 ? long[1] >>> shift : 0;
    const highPart = shift >= 32 ? long[0] >>> (shift - 32) : shift + bits > 32 ? long[0] << (32 - shift) : 0;
    indexes[i] = (lowPart | highPart) & ((1 << bits) - 1);
  }
  return indexes;
}
