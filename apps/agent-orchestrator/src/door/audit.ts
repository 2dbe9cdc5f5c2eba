import {
  type AuditOutcome,
  type FailureData,
  type InputOf,
  listAudit,
  type OutputOf,
  type Principal,
  toPage,
} from '@lodewright/contracts';
import { currentRequestId, Handles, storable } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../database.ts';
import type { Prisma } from '../generated/client.ts';
import { abridged, onServers } from '../stored-rows.ts';
import type { Context } from './contexts.ts';

export interface AuditedCall {
  context: Context;
  tool: string;
  input: unknown;
  startedAt: number;
}

export function outcomeOf(error: FailureData | undefined): AuditOutcome {
  if (!error) return 'ok';
  if (error.code === 'outcome_unknown') return 'unknown';
  return error.code === 'refused' ? 'refused' : 'failed';
}

function beginning({ context, tool, input, startedAt }: AuditedCall): Prisma.AuditRecordCreateManyInput {
  return {
    at: new Date(performance.timeOrigin + startedAt),
    serverId: context.serverId,
    contextId: context.id,
    requestId: currentRequestId(),
    principalId: context.principal.id,
    principal: context.principal,
    tool: storable(tool.slice(0, 200)),
    input: storable(abridged(input ?? {})) as Prisma.InputJsonValue,
    outcome: 'unknown',
  };
}

@Injectable()
export class Audit {
  constructor(private readonly db: Database) {}

  /** Records a write before it is sent. If the process dies next, the record says `unknown`, which is the truth. */
  async begin(call: AuditedCall): Promise<bigint> {
    return (await this.db.auditRecord.create({ data: beginning(call), select: { id: true } })).id;
  }

  async end(call: AuditedCall, id: bigint | undefined, error: FailureData | undefined): Promise<void> {
    const durationMs = Math.round((performance.now() - call.startedAt) * 10) / 10;
    const ending = { outcome: outcomeOf(error), error: storable(error), durationMs };
    if (id === undefined)
      await this.db.auditRecord.create({ data: { ...beginning(call), ...ending }, select: { id: true } });
    else await this.db.auditRecord.update({ where: { id }, data: ending, select: { id: true } });
  }

  @Handles(listAudit)
  async list(query: InputOf<typeof listAudit>): Promise<OutputOf<typeof listAudit>> {
    const rows = await this.db.auditRecord.findMany({
      where: {
        ...onServers(query),
        tool: storable(query.tool),
        principalId: storable(query.principal),
        contextId: query.context,
        outcome: query.outcome,
        id: query.cursor ? { lt: BigInt(query.cursor) } : undefined,
      },
      orderBy: { id: 'desc' },
      take: query.limit + 1,
    });
    return toPage(
      rows,
      query.limit,
      (row) => row.id,
      (row) => ({
        id: String(row.id),
        at: row.at.toISOString(),
        server: row.serverId,
        context: row.contextId,
        requestId: row.requestId,
        principal: row.principal as Principal,
        tool: row.tool,
        input: row.input,
        outcome: row.outcome as AuditOutcome,
        error: row.error as FailureData | null,
        durationMs: row.durationMs,
      }),
    );
  }
}
