import { type BlockState, itemsOf, type Point, type Tag } from '@lodewright/minecraft';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Blocks } from '../blocks/block-states.ts';
import { entriesOf, field, longIn, numberIn, parseNbt, toTag } from '../nbt/binary-nbt.ts';
import { MAX_CHUNK_BYTES, regionFileOf, slotOf, timeOf } from './anvil.ts';
import { chunkBlocks } from './chunk-blocks.ts';
import { RegionFile, unpackIn } from './region-file.ts';
import { WorldError } from './world-error.ts';

export interface SavedChunk {
  savedAt: number;
  dataVersion: number;
  /** How long players have been near it. */
  inhabitedTicks: number;
  /** Whether the game built something there, such as a mineshaft or a village. */
  hasStructure: boolean;
  /** Of all the blocks in it. */
  ids: string[];
  blockAt(point: Point): BlockState | undefined;
  /** Each has its `id`, `x`, `y` and `z`. */
  blockEntities(): readonly Tag[];
}

export const LINEAR_FORMAT =
  "The server saves its regions in the Linear format. Only the game's own, Anvil, can be read.";

/** Undefined if the game has not finished generating it. */
export async function parseChunk(bytes: Buffer, savedAt: number, blocks: Blocks): Promise<SavedChunk | undefined> {
  const nbt = await parseNbt(bytes);
  const content = chunkBlocks(nbt, blocks);
  const blockEntities = field(nbt, 'block_entities');
  return (
    content && {
      ...content,
      savedAt,
      dataVersion: numberIn(field(nbt, 'DataVersion')) ?? 0,
      hasStructure: entriesOf(field(field(nbt, 'structures'), 'References')).length > 0,
      inhabitedTicks: Number(longIn(field(nbt, 'InhabitedTime'))),
      blockEntities: () => itemsOf(blockEntities && toTag(blockEntities)),
    }
  );
}

/** Undefined if the chunk has never been saved whole. Throws a WorldError. */
export async function readChunk(folder: string, x: number, z: number, blocks: Blocks): Promise<SavedChunk | undefined> {
  const path = join(folder, regionFileOf(x, z));
  try {
    if (existsSync(path.replace(/mca$/, 'linear'))) throw new WorldError(LINEAR_FORMAT);
    return await RegionFile.use(path, async (file) => {
      const record = await file.record(slotOf(x, z));
      const savedAt = timeOf(file.header, slotOf(x, z)) * 1000;
      return record && parseChunk(await unpackIn(folder, record, x, z), savedAt, blocks);
    });
  } catch (error) {
    const { code, syscall, path: missing } = error as NodeJS.ErrnoException;
    if (error instanceof WorldError) throw error;
    if (code === 'ENOENT' && missing === path) return undefined;
    throw new WorldError(
      syscall && code !== 'ENOENT'
        ? `A region file cannot be read (${code}). Let the user that runs Lodewright read the world's folder.`
        : `A region file is damaged, has a chunk of over ${MAX_CHUNK_BYTES / 2 ** 20} MB, or the server was writing it. Try again.`,
    );
  }
}
