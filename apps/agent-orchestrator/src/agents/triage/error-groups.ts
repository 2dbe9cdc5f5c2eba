import { errorCaught, type InputOf, listErrors, type OutputOf, type RunStatus, toPage } from '@lodewright/contracts';
import { Handles, type Origin, storable } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Database } from '../../database/database.ts';
import { Triage } from './triage.ts';

const MAX_GROUPS_PER_SERVER = 2_000;
/** Enough to know a report that JetStream delivers again. */
const REPORTS_REMEMBERED = 100;

type Listed = OutputOf<typeof listErrors>;

@Injectable()
export class ErrorGroups {
  constructor(
    private readonly db: Database,
    private readonly triage: Triage,
  ) {}

  @Handles(errorCaught)
  async count({ reportId, count, at, ...trace }: InputOf<typeof errorCaught>, { serverId }: Origin): Promise<void> {
    const triage = this.triage.isOn ? 'waiting' : 'off';
    const created = await this.db.errorGroup.createMany({
      data: { id: randomUUID(), serverId, ...storable(trace), triage, firstSeenAt: at, lastSeenAt: at, reports: [] },
      skipDuplicates: true,
    });
    await this.db.$executeRaw`
      UPDATE lodewright_orchestrator.error_groups
      SET count = count + ${count}, last_seen_at = greatest(last_seen_at, ${at}::timestamptz),
        reports = (${reportId}::text || reports)[1:${REPORTS_REMEMBERED}::int]
      WHERE server_id = ${serverId} AND fingerprint = ${trace.fingerprint} AND NOT ${reportId}::text = ANY(reports)`;
    if (created.count === 0) return;
    this.triage.wake();
    await this.db.$executeRaw`
      DELETE FROM lodewright_orchestrator.error_groups WHERE id IN (
        SELECT id FROM lodewright_orchestrator.error_groups WHERE server_id = ${serverId}
        ORDER BY triage = 'waiting' DESC, last_seen_at DESC OFFSET ${MAX_GROUPS_PER_SERVER})`;
  }

  @Handles(listErrors)
  async list({ cursor, limit }: InputOf<typeof listErrors>, { serverId }: Origin): Promise<Listed> {
    const rows = await this.db.errorGroup.findMany({
      where: { serverId, sequence: cursor ? { lt: BigInt(cursor) } : undefined },
      orderBy: { sequence: 'desc' },
      take: limit + 1,
    });
    const runs = await this.db.run.findMany({
      where: { id: { in: rows.map(({ id }) => id) } },
      select: { id: true, status: true },
    });
    return toPage(
      rows,
      limit,
      (row) => row.sequence,
      ({ id, fingerprint, exception, message, source, trace, ...row }) => ({
        ...{ id, fingerprint, exception, message, source, trace },
        count: Number(row.count),
        firstSeenAt: row.firstSeenAt.toISOString(),
        lastSeenAt: row.lastSeenAt.toISOString(),
        triage: row.triage as Listed['items'][number]['triage'],
        run: row.triage === 'started' ? id : null,
        runStatus: (runs.find((run) => run.id === id)?.status ?? null) as RunStatus | null,
      }),
    );
  }
}
