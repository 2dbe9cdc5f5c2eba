import { existsSync, lchownSync, openSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { FOLDER_FD, type Launch } from '../supervisor/watchdog.ts';

/** Postgres refuses to run as root, so root runs it as this user. */
const NOBODY = { uid: 65_534, gid: 65_534 };

export interface PostgresAccount {
  /** The Postgres folder, by the path that Postgres itself can use. */
  folder: string;
  launch: Pick<Launch, 'user' | 'cwd' | 'folderFd'>;
}

/** The outermost folder on a path that `NOBODY` cannot enter. */
function closedFolder(path: string): string | null {
  const outer = dirname(path) === path ? null : closedFolder(dirname(path));
  const { mode, uid, gid } = statSync(path);
  const mayEnter = uid === NOBODY.uid ? 0o100 : gid === NOBODY.gid ? 0o010 : 0o001;
  return outer ?? (mode & mayEnter ? null : path);
}

function handOver(path: string, isFolder: boolean): void {
  lchownSync(path, NOBODY.uid, NOBODY.gid);
  if (!isFolder) return;
  for (const entry of readdirSync(path, { withFileTypes: true })) handOver(join(path, entry.name), entry.isDirectory());
}

/** Decides who runs Postgres, and makes sure that they can reach its program and its folder. */
export function postgresAccount(folder: string, program: string): PostgresAccount {
  if (process.getuid?.() !== 0) return { folder, launch: {} };
  const refuse = (what: string, closed: string, fix: string): Error =>
    new Error(
      `Postgres cannot run as root, and the user that runs it (${NOBODY.uid}) cannot reach ${what}, because ${closed} is closed to others. ${fix}, or start Lodewright as an ordinary user.`,
    );
  const beforeProgram = closedFolder(dirname(program));
  if (beforeProgram) {
    throw refuse(program, beforeProgram, 'Install Postgres or set LODEWRIGHT_CACHE_DIR outside that folder');
  }
  const owned = ['.', ...readdirSync(folder)].every((entry) => statSync(join(folder, entry)).uid === NOBODY.uid);
  if (!owned) handOver(realpathSync(folder), true);

  const launch = { user: NOBODY, cwd: '/' };
  const beforeData = closedFolder(realpathSync(folder));
  if (!beforeData) return { folder: realpathSync(folder), launch };
  if (!existsSync('/proc/self/fd')) throw refuse(folder, beforeData, 'Give a --data-dir outside that folder');
  // Under /root, say. Postgres is given its own folder already open, so no permission above it has to be loosened.
  return { folder: `/proc/self/fd/${FOLDER_FD}`, launch: { ...launch, folderFd: openSync(folder, 'r') } };
}
