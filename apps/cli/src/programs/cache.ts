import { chmodSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { expand } from './find.ts';
import type { Unpacked } from './program.ts';

/** Written last, so a folder without it is a fetch that was cut short, or is still under way. */
const MARKER = 'unpacked.json';

export function defaultCacheDir(env: NodeJS.ProcessEnv): string {
  if (env.LODEWRIGHT_CACHE_DIR) return resolve(env.LODEWRIGHT_CACHE_DIR);
  if (process.platform === 'win32') return join(env.LOCALAPPDATA || homedir(), 'lodewright', 'cache');
  // Postgres refuses to run as root, and no other user can enter root's home.
  if (process.getuid?.() === 0)
    return process.platform === 'darwin' ? '/Library/Caches/lodewright' : '/var/cache/lodewright';
  if (process.platform === 'darwin') return join(homedir(), 'Library/Caches/lodewright');
  return join(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'lodewright');
}

export const locate = (folder: string, { bin, libraries }: Unpacked): Unpacked => ({
  bin: join(folder, bin),
  libraries: libraries.map((library) => join(folder, library)),
});

export function cachedCopies(cacheDir: string, name: string): Unpacked[] {
  return expand(join(cacheDir, `${name}-*`)).flatMap((folder) => {
    try {
      return [locate(folder, JSON.parse(readFileSync(join(folder, MARKER), 'utf8')) as Unpacked)];
    } catch {
      return [];
    }
  });
}

/** Each fetch has its own folder and stays in it: two launchers never collide, and a conda prefix cannot be moved. */
export async function fillCache(
  cacheDir: string,
  name: string,
  fill: (folder: string) => Promise<Unpacked>,
): Promise<void> {
  let folder: string;
  try {
    mkdirSync(cacheDir, { recursive: true });
    folder = mkdtempSync(join(cacheDir, `${name}-`));
    chmodSync(folder, 0o755);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Error(`cannot write to ${cacheDir} (${code}); set LODEWRIGHT_CACHE_DIR to another folder`, {
      cause: error,
    });
  }
  try {
    writeFileSync(join(folder, MARKER), JSON.stringify(await fill(folder)));
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
}
