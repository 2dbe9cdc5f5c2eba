import {
  type AuditOutcome,
  type FailureData,
  type InputOf,
  listAudit,
  type OutputOf,
  plainWording,
  type Principal,
  type ToolOutcome,
  type RunUndo,
  toPage,
  type Verdict,
} from '@lodewright/contracts';
import { currentRequestId, Handles, Postgres, storable } from '@lodewright/service';
import { runConsoleCommand } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.ts';
import { abridged, onServers } from '../../database/stored-rows.ts';
import type { Context } from '../contexts/contexts.ts';
import { irreversibleIn } from './irreversible.ts';

export interface AuditedCall {
  context: Context;
  tool: string;
  input: unknown;
  startedAt: number;
  approval?: Verdict;
}

export function outcomeOf(error: FailureData | undefined): AuditOutcome {
  if (!error) return 'ok';
  if (error.code === 'outcome_unknown') return 'unknown';
  return error.code === 'refused' ? 'refused' : 'failed';
}

const REJECTED = 'The game rejected the command.';
const MAX_REASON_LENGTH = 1_000;

/** The game's rejection of a command is a result to its caller, and a failure on the record. */
export function rejectionIn(tool: string, { result }: ToolOutcome): FailureData | undefined {
  if (tool !== runConsoleCommand.name || result?.status !== 'failed') return undefined;
  const reason = plainWording(result.feedback as string).slice(0, MAX_REASON_LENGTH);
  return { code: 'refused_by_server', message: `${REJECTED} ${reason}`.trim() };
}

// Every call pays for this insert, and through Prisma it costs twice as much.
const INSERT = `INSERT INTO lodewright_orchestrator.audit_records
    (at, server_id, context_id, request_id, principal_id, principal, tool, input, outcome, error, duration_ms, approval)
    VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12) RETURNING id`;

interface Ending {
  outcome: AuditOutcome;
  error?: FailureData;
  durationMs?: number;
}

@Injectable()
export class Audit {
  constructor(
    private readonly db: Database,
    private readonly postgres: Postgres,
  ) {}

  /** Records a write before it is sent. If the process dies next, the record says `unknown`, which is the truth. */
  begin(call: AuditedCall): Promise<bigint> {
    return this.insert(call, { outcome: 'unknown' });
  }

  async end(call: AuditedCall, id: bigint | undefined, error: FailureData | undefined): Promise<void> {
    const durationMs = Math.round((performance.now() - call.startedAt) * 10) / 10;
    const ending = { outcome: outcomeOf(error), error: storable(error), durationMs };
    if (id === undefined) await this.insert(call, ending);
    else await this.db.auditRecord.update({ where: { id }, data: ending, select: { id: true } });
  }

  /** What a context changed that no undo takes back. */
  async irreversibleOf(id: string): Promise<RunUndo['irreversible']> {
    const records = await this.db.auditRecord.findMany({
      where: {
        contextId: id,
        OR: [{ outcome: { in: ['ok', 'unknown'] } }, { error: { path: ['message'], string_starts_with: REJECTED } }],
      },
      orderBy: { id: 'asc' },
      select: { tool: true, input: true, outcome: true },
    });
    return records.flatMap(({ tool, input, outcome }) => irreversibleIn(tool, input, outcome === 'failed') ?? []);
  }

  @Handles(listAudit)
  async list(query: InputOf<typeof listAudit>): Promise<OutputOf<typeof listAudit>> {
    const rows = await this.db.auditRecord.findMany({
      where: {
        ...onServers(query),
        tool: storable(query.tool),
        principalId: storable(query.principal),
        principal: query.caller
          ? { path: ['name'], string_contains: storable(query.caller).replace(/[\\%_]/g, '\\$&'), mode: 'insensitive' }
          : undefined,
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
        approval: row.approval as Verdict | null,
      }),
    );
  }

  private async insert({ context, tool, input, startedAt, approval }: AuditedCall, ending: Ending): Promise<bigint> {
    const { rows } = await this.postgres.pool.query<{ id: string }>(INSERT, [
      new Date(Date.now() - (performance.now() - startedAt)),
      context.serverId,
      context.id,
      currentRequestId(),
      context.principal.id,
      context.principal,
      storable(tool.slice(0, 200)),
      JSON.stringify(storable(abridged(input ?? {}))),
      ending.outcome,
      ending.error,
      ending.durationMs,
      approval,
    ]);
    return BigInt(rows[0]?.id ?? 0);
  }
}
