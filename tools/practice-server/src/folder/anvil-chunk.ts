import nbt, { type NBT } from 'prismarine-nbt';
import type { Version } from '../game/version.ts';
import { byte, compound, int, list, long, string, type Tag } from '../nbt/tag.ts';
import { toWire } from '../nbt/wire-nbt.ts';
import { blockOf, propertiesOf } from '../world/block-states.ts';
import type { Chunk, Section } from '../world/chunk.ts';

/** A chunk's blocks and block entities as the game stores them. It has no light, height maps or biomes. */
export function anvilChunk(chunk: Chunk, x: number, z: number, version: Version, gameTime: number): Buffer {
  const sections = chunk.sections.map((section, index) =>
    compound({ Y: byte((chunk.minY >> 4) + index), block_states: blockStates(section, version) }),
  );
  const data = compound({
    DataVersion: int(version.data.version.dataVersion ?? 0),
    xPos: int(x),
    yPos: int(chunk.minY >> 4),
    zPos: int(z),
    Status: string('minecraft:full'),
    LastUpdate: long(BigInt(gameTime)),
    sections: list(sections),
    block_entities: list([...chunk.blockEntities.values()]),
  });
  return nbt.writeUncompressed(toWire(data) as NBT);
}

function blockStates(section: Section, version: Version): Tag {
  const states = typeof section === 'number' ? [section] : [...new Set(section)];
  const palette = list(states.map((state) => paletteEntry(state, version)));
  if (typeof section === 'number' || states.length === 1) return compound({ palette });

  // An index has at least 4 bits, and never spans two longs.
  const bits = Math.max(4, Math.ceil(Math.log2(states.length)));
  const perLong = Math.floor(64 / bits);
  const indexes = new Map(states.map((state, index) => [state, BigInt(index)]));
  const longs: Tag[] = [];
  for (let start = 0; start < section.length; start += perLong) {
    const packed = section
      .subarray(start, start + perLong)
      .reduceRight((sum, state) => (sum << BigInt(bits)) | (indexes.get(state) ?? 0n), 0n);
    longs.push(long(packed));
  }
  return compound({ palette, data: { type: 'longArray', value: longs } });
}

function paletteEntry(state: number, version: Version): Tag {
  const block = blockOf(state, version);
  const properties = [...propertiesOf(block, state)].map(([name, value]) => [name, string(value)] as const);
  return compound({
    Name: string(`minecraft:${block.name}`),
    Properties: properties.length > 0 ? compound(Object.fromEntries(properties)) : undefined,
  });
}
