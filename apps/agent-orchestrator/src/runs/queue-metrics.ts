import { BRAIN_MODES } from '@lodewright/contracts';
import { SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { Gauge } from 'prom-client';
import { Database } from '../database/database.ts';

/** Well within a scraper's time limit, so that a Postgres that hangs costs only these gauges. */
const MAX_WAIT_MS = 2_000;

interface Line {
  queued: number;
  running: number;
  waited: number;
}

/** Each server's line of runs, read from Postgres at each scrape. Every replica reports the same, so take the `max`. */
@Injectable()
export class QueueMetrics {
  private reading: Promise<Map<string, Line> | null> | undefined;

  constructor(
    private readonly db: Database,
    private readonly settings: SettingsStore,
  ) {
    this.export('lodewright_runs_queued', 'Runs that wait their turn', 'queued');
    this.export('lodewright_runs_running', 'Runs under way', 'running');
    this.export('lodewright_run_queue_wait_seconds', 'How long the oldest queued run has waited', 'waited');
  }

  private export(name: string, help: string, field: keyof Line): void {
    const collect = async (): Promise<void> => {
      this.reading ??= this.read().finally(() => (this.reading = undefined));
      const lines = await Promise.race([this.reading, sleep(MAX_WAIT_MS, null, { ref: false })]);
      gauge.reset();
      if (!lines) return;
      for (const server of Object.keys(this.settings.current.servers))
        gauge.set({ server }, lines.get(server)?.[field] ?? 0);
    };
    const gauge = new Gauge({ name, help, labelNames: ['server'], collect });
  }

  private read(): Promise<Map<string, Line> | null> {
    return this.db.$queryRaw<(Line & { server: string })[]>`
      SELECT server_id AS server,
        count(*) FILTER (WHERE status = 'queued')::int AS queued,
        count(*) FILTER (WHERE status = 'running')::int AS running,
        coalesce(extract(epoch FROM now() - min(created_at) FILTER (WHERE status = 'queued')), 0)::float8 AS waited
      FROM lodewright_orchestrator.runs
      WHERE status IN ('queued', 'running') AND mode <> ALL(${[...BRAIN_MODES]}::text[]) GROUP BY server_id`.then(
      (rows) => new Map(rows.map((row) => [row.server, row])),
      () => null,
    );
  }
}
