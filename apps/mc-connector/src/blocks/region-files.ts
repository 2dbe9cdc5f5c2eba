import { AIR, type BlockState, type Point } from '@lodewright/minecraft';
import { existsSync } from 'node:fs';
import { type FileHandle, open, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { unzip } from 'node:zlib';
import { FolderError } from '../folder/text-file.ts';
import { elementsOf, entriesOf, field, longsIn, numberIn, parseNbt, type RawTag, textIn } from './binary-nbt.ts';

const SECTOR = 4096;
const UNCOMPRESSED = 3;
const LZ4 = 4;
const EXTERNAL = 128;
const MAX_CHUNK_BYTES = 64 * 1024 * 1024;

/** Where vanilla keeps a dimension until 1.21.11, and the suffix of the world that Bukkit splits it off into. */
const OLD_FOLDERS = new Map([
  ['minecraft:overworld', ['', '']],
  ['minecraft:the_nether', ['DIM-1', '_nether']],
  ['minecraft:the_end', ['DIM1', '_the_end']],
]);

export interface SavedChunk {
  savedAt: number;
  blockAt(point: Point): BlockState | undefined;
}

export function regionFolderOf(directory: string, levelName: string, dimension: string): string | undefined {
  const [inner, suffix] = OLD_FOLDERS.get(dimension) ?? [];
  const parts = dimension.split(/[:/]/);
  if (parts.some((part) => /^\.*$/.test(part))) return undefined;
  const old =
    inner === undefined ? [] : [resolve(directory, levelName + suffix, inner), resolve(directory, levelName, inner)];
  return [resolve(directory, levelName, 'dimensions', ...parts), ...old]
    .map((path) => join(path, 'region'))
    .find((path) => existsSync(path));
}

/** Undefined if the chunk has never been saved whole. Throws a FolderError. */
export async function readChunk(folder: string, x: number, z: number): Promise<SavedChunk | undefined> {
  let file: FileHandle | undefined;
  try {
    const handle = (file = await open(join(folder, `r.${x >> 5}.${z >> 5}.mca`)));
    const read = async (position: number, length: number): Promise<Buffer> =>
      (await handle.read(Buffer.alloc(length), 0, length, position)).buffer;
    const slot = 4 * ((x & 31) + 32 * (z & 31));
    const entry = await read(slot, 4);
    if (entry.readUInt32BE() === 0) return undefined;
    const record = await read(entry.readUIntBE(0, 3) * SECTOR, entry.readUInt8(3) * SECTOR);
    const kind = record.readUInt8(4);
    if (kind % EXTERNAL === LZ4)
      throw new FolderError(
        'The region files are compressed with LZ4, which cannot be read. Set region-file-compression=deflate in server.properties.',
      );
    const packed =
      kind >= EXTERNAL
        ? await readFile(join(folder, `c.${x}.${z}.mcc`))
        : record.subarray(5, 4 + record.readUInt32BE());
    const chunk = await parseNbt(
      kind % EXTERNAL === UNCOMPRESSED ? packed : await promisify(unzip)(packed, { maxOutputLength: MAX_CHUNK_BYTES }),
    );
    if (!/^(?:minecraft:)?full$/.test(textIn(field(chunk, 'Status')) ?? '')) return undefined;
    return { savedAt: (await read(SECTOR + slot, 4)).readUInt32BE() * 1000, blockAt: blockReader(chunk) };
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (error instanceof FolderError) throw error;
    if (code === 'ENOENT') return undefined;
    throw new FolderError(
      syscall
        ? `A region file cannot be read (${code}). Let the user that runs Lodewright read the world's folder.`
        : 'A region file is damaged, or the server was writing it. Try again.',
    );
  } finally {
    await file?.close();
  }
}

function blockReader(chunk: RawTag): SavedChunk['blockAt'] {
  const sections = new Map(
    elementsOf(field(chunk, 'sections')).map((section) => [
      numberIn(field(section, 'Y')),
      sectionReader(field(section, 'block_states')),
    ]),
  );
  return ({ x, y, z }) => (sections.get(y >> 4) ?? (() => AIR))(((y & 15) << 8) | ((z & 15) << 4) | (x & 15));
}

/** An index into the palette has at least 4 bits, and never spans two longs. */
function sectionReader(states: RawTag | undefined): (index: number) => BlockState | undefined {
  const palette = elementsOf(field(states, 'palette')).map((entry): BlockState | undefined => {
    const id = textIn(field(entry, 'Name'));
    const properties = entriesOf(field(entry, 'Properties')).map(
      ([name, value]) => [name, textIn(value) ?? ''] as const,
    );
    return id === undefined ? undefined : { id, properties: Object.fromEntries(properties) };
  });
  if (palette.length <= 1) return () => (palette.length === 0 ? AIR : palette[0]);
  const longs = longsIn(field(states, 'data'));
  const bits = Math.max(4, Math.ceil(Math.log2(palette.length)));
  const perLong = Math.floor(64 / bits);
  return (index) => {
    const long = longs[Math.floor(index / perLong)];
    return long === undefined
      ? undefined
      : palette[Number(BigInt.asUintN(bits, long >> BigInt((index % perLong) * bits)))];
  };
}
