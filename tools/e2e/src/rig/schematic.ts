import { parseSnbt, type Tag } from '@lodewright/minecraft';
import { gzipSync } from 'node:zlib';
import nbt, { type NBT } from 'prismarine-nbt';

function plain(tag: Tag): { type: string; value: unknown } {
  if (tag.type === 'compound')
    return { type: tag.type, value: Object.fromEntries([...tag.entries].map(([key, value]) => [key, plain(value)])) };
  if ('value' in tag) return tag;
  const value = tag.items.map((item) => plain(item).value);
  return { type: tag.type, value: tag.type === 'list' ? { type: tag.items[0]?.type ?? 'end', value } : value };
}

/** A Sponge 2 file of up to 127 different blocks, written by prismarine-nbt. `more` is SNBT fields of its root. */
export function schematicOf(
  blocks: string[],
  { width = blocks.length, length = 1, dataVersion = 3465, more = '' } = {},
): Buffer {
  const kinds = [...new Set(blocks)];
  const root = parseSnbt(`{Version:2,DataVersion:${dataVersion},${more}
    Width:${width}s,Length:${length}s,Height:${blocks.length / width / length}s,
    Palette:{${kinds.map((block, index) => `"minecraft:${block}":${index}`).join()}},
    BlockData:[B;${blocks.map((block) => `${kinds.indexOf(block)}b`).join()}]}`);
  return gzipSync(nbt.writeUncompressed({ ...plain(root), name: 'Schematic' } as NBT));
}
