import { decodeText } from '@lodewright/config';
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';

const MAX_TEXT_FILE_BYTES = 4 * 1024 * 1024;

/** Something in the server's folder is missing or malformed. The message says what to do, and quotes no content. */
export class FolderError extends Error {
  override readonly name = 'FolderError';
}

/** Undefined if there is no such file. */
export async function readTextFile(path: string): Promise<string | undefined> {
  const name = basename(path);
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw new FolderError(`${name} in the server's folder is not a file.`);
    if (stats.size > MAX_TEXT_FILE_BYTES) throw new FolderError(`${name} is over 4 MB, too large to be the real one.`);
    return decodeText(await readFile(path));
  } catch (error) {
    if (error instanceof FolderError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw new FolderError(
      `${name} cannot be read (${code}). Let the user that runs Lodewright read the server's folder.`,
    );
  }
}
