import type { BlockState, Point } from '@lodewright/minecraft';
import { existsSync } from 'node:fs';
import { type FileHandle, open, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { unzip } from 'node:zlib';
import type { Blocks } from '../blocks/block-states.ts';
import { entriesOf, field, longIn, parseNbt } from '../nbt/binary-nbt.ts';
import { chunkBlocks } from './chunk-blocks.ts';
import { decompressLz4 } from './lz4.ts';
import { WorldError } from './world-error.ts';

const SECTOR = 4096;
const [GZIP, ZLIB, UNCOMPRESSED, LZ4] = [1, 2, 3, 4];
const EXTERNAL = 128;
const MAX_CHUNK_BYTES = 64 * 1024 * 1024;

export interface SavedChunk {
  savedAt: number;
  /** How long players have been near it. */
  inhabitedTicks: number;
  /** Whether the game built something there, such as a mineshaft or a village. */
  hasStructure: boolean;
  /** Of all the blocks in it. */
  ids: string[];
  blockAt(point: Point): BlockState | undefined;
}

/** Undefined if the chunk has never been saved whole. Throws a WorldError. */
export async function readChunk(folder: string, x: number, z: number, blocks: Blocks): Promise<SavedChunk | undefined> {
  const region = join(folder, `r.${x >> 5}.${z >> 5}`);
  let file: FileHandle | undefined;
  try {
    if (existsSync(`${region}.linear`))
      throw new WorldError(
        "The server saves its regions in the Linear format. Only the game's own, Anvil, can be read.",
      );
    const handle = (file = await open(`${region}.mca`));
    const read = async (position: number, length: number): Promise<Buffer> =>
      (await handle.read(Buffer.alloc(length), 0, length, position)).buffer;
    const slot = 4 * ((x & 31) + 32 * (z & 31));
    const start = (await read(slot, 4)).readUIntBE(0, 3) * SECTOR;
    if (start === 0) return undefined;
    // The header counts up to 255 sectors. Spigot lets a chunk run past them, where vanilla gives it a file of its own.
    const head = await read(start, 5);
    const [length, kind] = [head.readUInt32BE(), head.readUInt8(4)];
    const external = kind >= EXTERNAL ? join(folder, `c.${x}.${z}.mcc`) : undefined;
    if (length === 0 || (external ? (await stat(external)).size : length) > MAX_CHUNK_BYTES) throw new RangeError();
    const packed = await (external ? readFile(external) : read(start + 5, length - 1));
    const nbt = await parseNbt(await decompress(packed, kind % EXTERNAL));
    const content = chunkBlocks(nbt, blocks);
    const savedAt = (await read(SECTOR + slot, 4)).readUInt32BE() * 1000;
    const hasStructure = entriesOf(field(field(nbt, 'structures'), 'References')).length > 0;
    return (
      content && { ...content, savedAt, hasStructure, inhabitedTicks: Number(longIn(field(nbt, 'InhabitedTime'))) }
    );
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (error instanceof WorldError) throw error;
    if (code === 'ENOENT' && !file) return undefined;
    throw new WorldError(
      syscall && code !== 'ENOENT'
        ? `A region file cannot be read (${code}). Let the user that runs Lodewright read the world's folder.`
        : `A region file is damaged, has a chunk of over ${MAX_CHUNK_BYTES / 2 ** 20} MB, or the server was writing it. Try again.`,
    );
  } finally {
    await file?.close();
  }
}

async function decompress(packed: Buffer, kind: number): Promise<Buffer> {
  if (kind === GZIP || kind === ZLIB) return promisify(unzip)(packed, { maxOutputLength: MAX_CHUNK_BYTES });
  if (kind === LZ4) return decompressLz4(packed, MAX_CHUNK_BYTES);
  if (kind === UNCOMPRESSED) return packed;
  throw new WorldError(
    `A chunk is compressed in a way that cannot be read (type ${kind}). Set region-file-compression to deflate, lz4 or none in server.properties.`,
  );
}
