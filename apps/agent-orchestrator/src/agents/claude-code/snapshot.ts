import { Failure } from '@lodewright/contracts';
import { constants, copyFile, mkdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { PathGuard } from '../../door/workspace/path-guard.ts';
import { MAX_FILE_BYTES } from '../../tools/files/text-file.ts';
import { walk } from '../../tools/files/walk.ts';

const MAX_ENTRIES = 20_000;
const MAX_BYTES = 200_000_000;
const BINARY = /\.(jar|zip|gz|class|db|sqlite|mca|dat|nbt|png|jpg|ogg)$/i;

export const isBinary = (path: string): boolean => BINARY.test(path);

export interface Snapshot {
  root: string;
  /** What may be neither read nor written. */
  closed: string[];
  /** What was not copied, and so may not be changed. */
  uncopied: string[];
  /** Where each file's bytes are, as they were when the snapshot was taken. */
  copies: Record<string, string>;
}

/** Claude Code writes files itself, and tells of an edit too late to read the file first. So a copy is made ahead. */
export async function takeSnapshot(
  root: string,
  guard: PathGuard,
  store: string,
  signal: AbortSignal,
): Promise<Snapshot> {
  if (!(await stat(root).catch(() => null))?.isDirectory())
    throw new Failure('not_found', 'That directory does not exist. Create it, or correct the setting directories.');
  await mkdir(store);
  const copies: Snapshot['copies'] = {};
  const closed: string[] = [];
  const uncopied: string[] = [];
  let [entries, bytes] = [0, 0];
  for await (const { path, kind } of walk(root, guard, { depth: Infinity, gitignore: false })) {
    signal.throwIfAborted();
    if (++entries > MAX_ENTRIES || bytes > MAX_BYTES) {
      throw new Failure(
        'too_large',
        'A code run takes up to 20,000 files and 200 MB of text. Add a narrower folder to directories.',
      );
    }
    if (kind === 'closed') closed.push(path);
    if (kind !== 'file') continue;
    const size = (await stat(path).catch(() => null))?.size ?? Infinity;
    const copy = join(store, String(entries));
    const isCopied =
      size <= MAX_FILE_BYTES &&
      !isBinary(path) &&
      (await copyFile(path, copy, constants.COPYFILE_FICLONE).then(
        () => true,
        () => false,
      ));
    if (isCopied) {
      copies[path] = copy;
      bytes += size;
    } else uncopied.push(path);
  }
  return { root, closed, uncopied, copies };
}
