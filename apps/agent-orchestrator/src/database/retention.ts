import type { Settings } from '@lodewright/config';
import { inBackground, log, Postgres, SettingsStore } from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';

const FIRST_AFTER_MS = 60_000;
const EVERY_MS = 3_600_000;
const SCHEMA = 'lodewright_orchestrator';
const CUTOFF = "now() - $1 * interval '1 day'";
/** Each statement stays short, and replicas that sweep at once take different rows. */
const BATCH = 'LIMIT 1000 FOR UPDATE SKIP LOCKED';

const deleteBatch = (table: string, condition: string): string =>
  `DELETE FROM ${SCHEMA}.${table} WHERE id IN (SELECT id FROM ${SCHEMA}.${table} WHERE ${condition} ${BATCH})`;

const SWEEPS: { what: string; setting: keyof Settings['retention']; sql: string }[] = [
  {
    what: 'audit records',
    setting: 'audit-days',
    // Ids rise with time, so the oldest are found with no index on `at`, for which every call would pay.
    sql: deleteBatch(
      'audit_records',
      `at < ${CUTOFF} AND id IN (SELECT id FROM ${SCHEMA}.audit_records ORDER BY id LIMIT 5000)`,
    ),
  },
  { what: 'approvals', setting: 'audit-days', sql: deleteBatch('approvals', `expires_at < ${CUTOFF}`) },
  {
    what: 'runs',
    setting: 'run-days',
    sql: `WITH gone AS (${deleteBatch(
      'runs',
      `finished_at < ${CUTOFF} AND NOT event_owed AND NOT EXISTS
        (SELECT FROM ${SCHEMA}.companion_tasks WHERE run_id = runs.id AND status = 'open')`,
    )} RETURNING id), with_them AS (DELETE FROM ${SCHEMA}.contexts WHERE id IN (SELECT id FROM gone))
    SELECT FROM gone`,
  },
  {
    what: 'contexts',
    setting: 'context-days',
    sql: deleteBatch('contexts', `kind <> 'run' AND last_used_at < ${CUTOFF}`),
  },
];

/** Deletes what is older than `retention` allows: each hour, and when the settings are reloaded. */
@Injectable()
export class Retention implements OnModuleDestroy {
  private timer = setTimeout(() => this.start(), FIRST_AFTER_MS);
  private sweeping: Promise<void> = Promise.resolve();
  private stopping = false;

  constructor(
    private readonly postgres: Postgres,
    private readonly settings: SettingsStore,
  ) {
    settings.onChange(() => this.start());
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping = true;
    clearTimeout(this.timer);
    await this.sweeping;
  }

  private start(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.start(), EVERY_MS);
    const sweep = this.sweeping.then(() => this.sweep());
    this.sweeping = sweep.catch(() => undefined);
    inBackground('delete old records', sweep);
  }

  private async sweep(): Promise<void> {
    for (const { what, setting, sql } of SWEEPS) {
      let deleted = 0;
      for (let last = 1; last > 0 && !this.stopping; deleted += last) {
        const days = this.settings.current.retention[setting];
        last = (await this.postgres.pool.query(sql, [days])).rowCount ?? 0;
      }
      if (deleted > 0) log.info({ deleted }, `Deleted old ${what}`);
    }
  }
}
