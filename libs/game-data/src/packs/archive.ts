import { readFile, stat } from 'node:fs/promises';
import { type Entry, fromBufferPromise, openPromise, type ZipFile } from 'yauzl';

const MB = 1024 * 1024;
// yauzl makes two reads for each entry, which is many times quicker from memory.
const READ_WHOLE_BYTES = 64 * MB;

export const LIMITS = {
  entriesPerPack: 200_000,
  fileBytes: 16 * MB,
  nestedJarBytes: 128 * MB,
  /** Unpacked, over one whole reading of a server's files. */
  totalBytes: 1024 * MB,
};

export class PackError extends Error {
  override readonly name = 'PackError';
}

/** Which files to take, by their path inside a pack. */
export interface Selection {
  /** Only their paths. */
  list?(path: string): boolean;
  read(path: string): boolean;
}

export interface PackContents {
  /** All that were listed or read. */
  paths: string[];
  files: Map<string, Buffer>;
}

/** What may still be unpacked. Several packs share one, so that many small bombs cannot add up. */
export class ByteBudget {
  constructor(private left = LIMITS.totalBytes) {}

  spend(path: string, bytes: number): void {
    const limit = path.endsWith('.jar') ? LIMITS.nestedJarBytes : LIMITS.fileBytes;
    if (bytes > limit) throw new PackError(`it holds a file of over ${limit / MB} MB`);
    if (bytes > this.left) throw new PackError(`the server's files unpack to over ${LIMITS.totalBytes / MB} MB`);
    this.left -= bytes;
  }
}

/** Reads part of a zip or jar into memory. Nothing is written to disk. Throws a PackError. */
export async function readArchive(
  source: string | Buffer,
  selection: Selection,
  budget = new ByteBudget(),
): Promise<PackContents> {
  let zip: ZipFile | undefined;
  try {
    zip = await open(source);
    if (zip.entryCount > LIMITS.entriesPerPack) throw new PackError(`it has over ${LIMITS.entriesPerPack} entries`);
    const contents: PackContents = { paths: [], files: new Map() };
    for await (const entry of zip.eachEntry()) {
      // Windows PowerShell writes its zips with backslashes.
      const path = entry.fileNameRaw.toString('utf8').replaceAll('\\', '/');
      if (path.endsWith('/')) continue;
      if (selection.read(path)) {
        budget.spend(path, entry.uncompressedSize);
        contents.files.set(path, await unpack(zip, entry));
      }
      if (contents.files.has(path) || selection.list?.(path)) contents.paths.push(path);
    }
    return contents;
  } catch (error) {
    if (error instanceof PackError) throw error;
    const { code, syscall } = error as NodeJS.ErrnoException;
    throw new PackError(syscall ? `it cannot be read (${code})` : 'it is damaged, encrypted or not a zip file');
  } finally {
    zip?.close();
  }
}

async function open(source: string | Buffer): Promise<ZipFile> {
  // `validateEntrySizes` stops an entry that unpacks to more than it declares. Names are never used as file paths.
  const options = { lazyEntries: true, autoClose: false, decodeStrings: false, validateEntrySizes: true };
  if (typeof source !== 'string') return fromBufferPromise(source, options);
  const stats = await stat(source);
  if (!stats.isFile()) throw new PackError('it is not a file');
  return stats.size > READ_WHOLE_BYTES
    ? openPromise(source, options)
    : fromBufferPromise(await readFile(source), options);
}

async function unpack(zip: ZipFile, entry: Entry): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of await zip.openReadStreamPromise(entry)) chunks.push(chunk as Buffer);
  return Buffer.concat(chunks);
}
