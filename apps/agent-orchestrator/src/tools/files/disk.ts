import { Failure } from '@lodewright/contracts';
import { randomUUID } from 'node:crypto';
import { access, constants, mkdir, open, readFile, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { MAX_FILE_BYTES, tooLarge } from './text-file.ts';

/** The system's own message holds the path, which a player may have chosen, so only its code goes on. */
function explain(error: unknown, doing: string): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (!syscall) return error;
  return new Failure(
    'file_error',
    `The file cannot be ${doing} (${code}). Check its path, its permissions and the disk.`,
  );
}

/** Null when there is no such file. */
export async function readBytes(path: string): Promise<Buffer | null> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw new Failure('not_a_file', 'That is a folder or a device. Name a file.');
    if (stats.size > MAX_FILE_BYTES) throw tooLarge();
    return await readFile(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return null;
    throw explain(error, 'read');
  }
}

/** Replaces a file in one step, with its mode and owner, so that a plugin never reads half of it. Null deletes it. */
export async function writeBytes(path: string, bytes: Uint8Array | null): Promise<void> {
  const draft = join(dirname(path), `.lodewright-${randomUUID()}`);
  try {
    if (bytes === null) return await rm(path);
    const old = await stat(path).catch(() => null);
    // A rename would go through a read-only file.
    if (old) await access(path, constants.W_OK);
    await mkdir(dirname(path), { recursive: true });
    const { uid, gid } = old ?? (await stat(dirname(path)));
    const file = await open(draft, 'wx', old ? 0o600 : 0o666);
    try {
      await file.writeFile(bytes);
      // Only root may give a file away.
      await file.chown(uid, gid).catch(() => undefined);
      if (old) await file.chmod(old.mode & 0o7777);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw explain(error, 'written');
  }
}
