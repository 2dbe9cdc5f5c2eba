// Usage: node pg-ctl.js PG_CTL CLUSTER OPTIONS
// Stands for Postgres among the launcher's children, on Windows. There `postgres` refuses an administrator's rights, and
// only pg_ctl can shed them, but pg_ctl does not stay. This does, until Postgres ends or its own channel closes.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isRunning } from '../data-folder/orphans.ts';

const [pgCtl = '', cluster = '', options = ''] = process.argv.slice(2);

const control = (...args: string[]): number =>
  spawnSync(pgCtl, [...args, '--pgdata', cluster, '--wait', '--silent'], { stdio: 'inherit', windowsHide: true })
    .status ?? 1;
const stop = (): number => control('stop', '--mode', 'fast');

// One that outlived a launcher which was killed.
if (spawnSync(pgCtl, ['status', '--pgdata', cluster], { windowsHide: true }).status === 0) stop();
if (control('start', '--options', options) !== 0) process.exit(1);

const pid = parseInt(readFileSync(join(cluster, 'postmaster.pid'), 'utf8'));
setInterval(() => isRunning(pid) || process.exit(1), 500);
for (const cause of ['disconnect', 'SIGINT', 'SIGTERM']) process.on(cause, () => process.exit(stop()));
