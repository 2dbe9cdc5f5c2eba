import { homedir } from 'node:os';
import { join } from 'node:path';
import { condaForgePackage } from './conda-forge.ts';
import { debianPackage } from './debian.ts';
import { natsRelease } from './nats-release.ts';
import type { ProgramSpec } from './program.ts';

const OLDEST_POSTGRES = 14;
const PREFIXES = ['/usr/local', '/opt/homebrew', '/home/linuxbrew/.linuxbrew'];

export function natsSpec(): ProgramSpec {
  return {
    name: 'nats-server',
    title: 'nats-server (2.9 or newer)',
    companions: [],
    folders: [
      ...['/usr/sbin', '/usr/bin', '/usr/local/sbin', ...PREFIXES.map((prefix) => `${prefix}/bin`)],
      ...['go/bin', 'scoop/shims', 'AppData/Local/Microsoft/WinGet/Links'].map((folder) => join(homedir(), folder)),
    ],
    accepts: ([major = 0, minor = 0]) => major > 2 || (major === 2 && minor >= 9),
    sources: [debianPackage('nats-server', 'nats-server'), natsRelease],
    install: {
      linux: 'sudo apt install nats-server',
      darwin: 'brew install nats-server',
      win32: 'scoop install nats-server',
    },
    variable: 'NATS_URL',
  };
}

/** `existing` is a database that is already there, which only its own major version can open. */
export function postgresSpec(existing: { major: number; folder: string } | null): ProgramSpec {
  const major = existing?.major;
  return {
    name: 'postgres',
    title: major ? `Postgres ${major}` : `Postgres (${OLDEST_POSTGRES} or newer)`,
    companions: ['initdb', 'pg_ctl'],
    folders: [
      ...['/usr/lib/postgresql/*/bin', '/usr/pgsql-*/bin', '/usr/libexec/postgresql*', '/usr/local/pgsql/bin'],
      ...PREFIXES.map((prefix) => `${prefix}/opt/postgresql*/bin`),
      ...['/Applications/Postgres.app/Contents/Versions/*/bin', '/Library/PostgreSQL/*/bin'],
      'C:/Program Files/PostgreSQL/*/bin',
    ],
    accepts: ([found = 0]) => (major ? found === major : found >= OLDEST_POSTGRES),
    sources: [
      debianPackage(major ? `postgresql-${major}` : 'postgresql', 'postgres'),
      condaForgePackage(major ? `postgresql ${major}.*` : 'postgresql'),
    ],
    install: {
      linux: `sudo apt install postgresql${major ? `-${major}` : ''}`,
      darwin: `brew install postgresql@${major ?? 17}`,
      win32: `winget install PostgreSQL.PostgreSQL.${major ?? 17}`,
    },
    variable: 'DATABASE_URL',
    reason: existing
      ? `The database in ${existing.folder} was made by Postgres ${major}, and no other major version can open it. To start with an empty one, move that folder away.`
      : undefined,
  };
}
