import { accessSync, constants, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isRunning } from '../data-folder/orphans.ts';
import { keptSecret } from '../data-folder/secret.ts';
import { LOOPBACK } from '../ports.ts';
import { executableIn, expand } from '../programs/find.ts';
import { obtain } from '../programs/obtain.ts';
import type { Program, SearchContext } from '../programs/program.ts';
import { postgresSpec } from '../programs/specs.ts';
import { runToEnd } from '../supervisor/run-to-end.ts';
import type { Backing } from './backing.ts';
import { type PostgresAccount, postgresAccount } from './postgres-account.ts';

const USER = 'lodewright';
// Search needs a UTF-8 locale to fold the case of letters beyond ASCII. Which of these exist depends on the system.
const LOCALES = ['C.UTF-8', 'en_US.UTF-8', 'C'];
// A fetched Postgres comes without the libraries of its JIT compiler.
const SETTINGS = [`listen_addresses=${LOOPBACK}`, 'unix_socket_directories=', 'jit=off', 'lc_messages=C'];

/** Makes the cluster under another name, so that a start which is cut short leaves no half-made one. */
async function createCluster(
  folder: string,
  program: Program,
  account: PostgresAccount,
  signal: AbortSignal,
): Promise<void> {
  for (const abandoned of expand(join(folder, 'draft-*'))) rmSync(abandoned, { recursive: true, force: true });
  const draft = `draft-${process.pid}`;
  const command = executableIn(dirname(program.path), 'initdb');
  const args = ['--pgdata', join(account.folder, draft), '--pwfile', join(account.folder, 'password')];
  args.push('--username', USER, '--auth', 'scram-sha-256', '--encoding', 'UTF8');
  // initdb takes the database's time zone from TZ.
  const env = { ...program.env, TZ: 'UTC', LC_ALL: 'C' };
  for (const locale of LOCALES) {
    try {
      await runToEnd({ command, args: [...args, '--locale', locale], env, ...account.launch }, signal);
      break;
    } catch (error) {
      if (/could not look up effective user ID/.test((error as Error).message)) {
        throw new Error(
          `${(error as Error).message}\nPostgres needs its user to have an entry in /etc/passwd. Add one, or set DATABASE_URL to a server that is already running.`,
          { cause: error },
        );
      }
      if (locale === LOCALES.at(-1) || !/locale/i.test((error as Error).message)) throw error;
    }
  }
  renameSync(join(folder, draft), join(folder, 'cluster'));
}

/** Postgres keeps its pid in the first line of this file, its port in the fourth, and its state in the eighth. */
function readPidFile(path: string): { pid: number; port: number; ready: boolean } | null {
  try {
    const lines = readFileSync(path, 'utf8').split('\n');
    return { pid: Number(lines[0]), port: Number(lines[3]), ready: lines[7]?.trim() === 'ready' };
  } catch {
    return null;
  }
}

function requireAccess(folder: string): void {
  try {
    accessSync(folder, constants.R_OK | constants.W_OK);
  } catch (error) {
    throw new Error(
      `${folder} belongs to another user. Take it over with: sudo chown -R "$USER" "${dirname(folder)}"`,
      {
        cause: error,
      },
    );
  }
}

const urlOf = (password: string, port: number): string => `postgres://${USER}:${password}@${LOOPBACK}:${port}/postgres`;

export function hasDatabase(dataDir: string): boolean {
  const folder = join(dataDir, 'postgres');
  if (existsSync(folder)) requireAccess(folder);
  return existsSync(join(folder, 'cluster/PG_VERSION'));
}

export function existingCluster(dataDir: string): { major: number; folder: string } | null {
  const folder = join(dataDir, 'postgres');
  const versionFile = join(folder, 'cluster/PG_VERSION');
  return existsSync(versionFile) ? { major: parseInt(readFileSync(versionFile, 'utf8')), folder } : null;
}

/** The address of the data folder's Postgres, if it is running. */
export function runningPostgresUrl(dataDir: string): string | null {
  const holder = readPidFile(join(dataDir, 'postgres/cluster/postmaster.pid'));
  if (!holder?.ready || !isRunning(holder.pid)) return null;
  return urlOf(keptSecret(join(dataDir, 'postgres/password')), holder.port);
}

export async function preparePostgres(dataDir: string, port: number, context: SearchContext): Promise<Backing> {
  const folder = join(dataDir, 'postgres');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  requireAccess(folder);
  const [existing, pidFile] = [existingCluster(dataDir), join(folder, 'cluster/postmaster.pid')];
  if (existing && !existsSync(join(folder, 'password'))) {
    throw new Error(
      `${join(folder, 'password')} is missing. Restore it, or move ${folder} away to start with an empty database.`,
    );
  }
  const program = await obtain(postgresSpec(existing), context);
  const password = keptSecret(join(folder, 'password'));
  const account = postgresAccount(folder, program.path);
  if (!existing) {
    context.say('Creating the database (once)...');
    await createCluster(folder, program, account, context.signal);
  }

  const cluster = join(account.folder, 'cluster');
  const options = ['-p', String(port), ...SETTINGS.flatMap((setting) => ['-c', setting])];
  const env = { ...program.env, LC_ALL: 'C' };
  const isWindows = process.platform === 'win32';
  return {
    url: urlOf(password, port),
    spec: {
      name: 'postgres',
      launch() {
        // Postgres takes a dead process that nobody has reaped for a live one, and would refuse to start.
        const holder = readPidFile(pidFile);
        if (holder && !isRunning(holder.pid)) rmSync(pidFile, { force: true });
        if (isWindows) {
          const pgCtl = [join(import.meta.dirname, 'pg-ctl.js'), executableIn(dirname(program.path), 'pg_ctl')];
          return { command: process.execPath, args: [...pgCtl, cluster, options.join(' ')], env, ipc: true };
        }
        // SIGINT is its fast shutdown. On SIGTERM it waits for every client to leave.
        return {
          command: program.path,
          args: ['-D', cluster, ...options],
          env,
          stopSignal: 'SIGINT',
          ...account.launch,
        };
      },
      isReady(pid) {
        const holder = readPidFile(pidFile);
        return (
          holder !== null &&
          holder.ready &&
          (isWindows ? holder.port === port && isRunning(holder.pid) : holder.pid === pid)
        );
      },
    },
  };
}
