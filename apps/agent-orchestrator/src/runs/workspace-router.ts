import { PLATFORM, takeRuns } from '@lodewright/contracts';
import { Bus, Identity, inBackground } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.ts';

import { type Ending, RunEndings } from './run-endings.ts';
import { RunKinds } from './run-kinds.ts';

const WAIT_MINUTES = 2;

const NO_WORKSPACE: Ending = {
  status: 'failed',
  error: {
    code: 'unavailable',
    message: `This run needs an agent-orchestrator with the workspace, and none answered for ${WAIT_MINUTES} minutes. Start one, then ask again.`,
  },
};

/**
 * Looks after the queued runs that this replica cannot take. While no replica can, each has a deadline in
 * `lease_until`, and gives up its place in its server's line.
 */
@Injectable()
export class WorkspaceRouter {
  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly endings: RunEndings,
    private readonly kinds: RunKinds,
    private readonly identity: Identity,
  ) {}

  forward(): void {
    if (!this.identity.hasWorkspace) inBackground('hand runs to a replica with the workspace', this.offer());
  }

  private async offer(): Promise<void> {
    const runs = await this.db.$queryRaw<{ id: string; overdue: boolean | null }[]>`
      SELECT id, lease_until < now() AS overdue FROM lodewright_orchestrator.runs
      WHERE status = 'queued' AND ${this.kinds.needsWorkspace} ORDER BY sequence LIMIT 1000`;
    if (runs.length === 0) return;
    const answered = await this.bus.request(takeRuns, PLATFORM, {}).then(
      () => true,
      () => false,
    );
    if (answered) {
      const where = { status: 'queued', leaseUntil: { not: null } };
      return void (await this.db.run.updateMany({ where, data: { leaseUntil: null } }));
    }
    if (!this.bus.connected) return;
    await this.db.$executeRaw`
      UPDATE lodewright_orchestrator.runs SET lease_until = now() + ${WAIT_MINUTES} * interval '1 minute'
      WHERE status = 'queued' AND lease_until IS NULL AND ${this.kinds.needsWorkspace}`;
    const overdue = runs.filter((run) => run.overdue).map(({ id }) => id);
    if (overdue.length > 0) await this.endings.end({ id: { in: overdue }, status: 'queued' }, NO_WORKSPACE);
  }
}
