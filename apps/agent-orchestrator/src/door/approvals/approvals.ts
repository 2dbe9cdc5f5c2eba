import {
  type Approval,
  approvalChanged,
  type assessForce,
  decideApproval,
  Failure,
  type InputOf,
  listApprovals,
  type OutputOf,
  type Page,
  type Principal,
  toPage,
  type Verdict,
} from '@lodewright/contracts';
import { Bus, Handles, storable } from '@lodewright/service';
import type { ApprovalPolicy } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Database } from '../../database/database.ts';
import { onServers } from '../../database/stored-rows.ts';
import type { Approval as Row, Prisma } from '../../generated/client.ts';
import type { Context } from '../contexts/contexts.ts';

/** A call as the rules see it, with the arguments that tools of the policies `edit` and `undo` share. */
export interface CheckedCall {
  context: Context;
  tool: string;
  input: { command?: string; file?: string; force?: boolean; dryRun?: boolean };
  policy: Exclude<ApprovalPolicy, 'harmless'> | undefined;
}

export type Place = OutputOf<typeof assessForce>['places'][number];

/** Why a call must wait. */
export type HoldReason = Pick<Approval, 'rule' | 'reason'> & { places?: Place[] };

/** With what the approver is shown. */
export type ApprovalRequest = HoldReason & Pick<Approval, 'tool' | 'what'> & { forViewers?: string };

const LEASE_MS = 5_000;
/** An MCP session can last for months, and people build anew in a place. */
const FORCE_HOLDS_MS = 60 * 60_000;
const MAX_PENDING_PER_SERVER = 20;
const MAX_SHOWN_BYTES = 350_000;

const newLease = (): Date => new Date(Date.now() + LEASE_MS);

export const verdictOf = ({ id, status, decidedBy }: Row): Verdict => ({
  id,
  status: status as Verdict['status'],
  decidedBy: decidedBy as Principal | null,
});

function view(row: Row, reader: Principal): Approval {
  return {
    ...verdictOf(row),
    server: row.serverId,
    context: row.contextId,
    principal: row.principal as Principal,
    tool: row.tool,
    rule: row.rule as Approval['rule'],
    reason: row.reason,
    what: reader.role === 'viewer' ? (row.forViewers ?? row.what) : row.what,
    createdAt: row.createdAt.toISOString(),
    expiresAt: row.expiresAt.toISOString(),
  };
}

/** The record of held calls. It is in Postgres, so one replica can take the answer to a call that another holds. */
@Injectable()
export class Approvals {
  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
  ) {}

  /** Where `force` has been approved for a run or session. */
  async forcedPlaces(contextId: string): Promise<Place[]> {
    const createdAt = { gt: new Date(Date.now() - FORCE_HOLDS_MS) };
    const rows = await this.db.approval.findMany({
      where: { contextId, rule: 'force', status: 'approved', createdAt },
    });
    return rows.flatMap(({ places }) => (places ?? []) as Place[]);
  }

  async open({ id: contextId, serverId, principal }: Context, request: ApprovalRequest, expiresAt: Date): Promise<Row> {
    if (Buffer.byteLength(request.what) > MAX_SHOWN_BYTES)
      throw new Failure('too_large', 'This call needs an approval, and is too long to show to anybody. Split it.');
    await this.withdrawOrphans();
    if ((await this.db.approval.count({ where: { serverId, status: 'pending' } })) >= MAX_PENDING_PER_SERVER)
      throw new Failure('busy', `${MAX_PENDING_PER_SERVER} calls already wait for an approval. Try again in a minute.`);
    const state = { status: 'pending', expiresAt, leaseUntil: newLease() };
    const row = await this.db.approval.create({
      data: { id: randomUUID(), contextId, serverId, principal, ...storable(request), ...state },
    });
    this.announce(row);
    return row;
  }

  renew(id: string): Promise<Row> {
    return this.db.approval.update({ where: { id }, data: { leaseUntil: newLease() } });
  }

  /** The first ending stands. Undefined if this one was not the first, or is an answer that came too late. */
  async end(id: string, status: Verdict['status'], decidedBy?: Principal): Promise<Row | undefined> {
    const row = await this.db.$transaction(async (db) => {
      const [ended] = await db.approval.updateManyAndReturn({
        where: { id, status: 'pending', expiresAt: decidedBy && { gt: new Date() } },
        data: { status, decidedBy },
      });
      // With the answer, so that text which is read meanwhile either withdraws the question or taints anew.
      if (ended?.rule === 'taint' && status === 'approved')
        await db.context.update({ where: { id: ended.contextId }, data: { tainted: false } });
      return ended;
    });
    if (row) this.announce(row);
    return row;
  }

  /** Whether a question of this rule still waits, or has been denied within its time. */
  async standing(contextId: string, rule: Approval['rule']): Promise<string | undefined> {
    await this.withdrawOrphans();
    const where = { contextId, rule, status: { in: ['pending', 'denied'] }, expiresAt: { gt: new Date() } };
    return (await this.db.approval.findFirst({ where }))?.status;
  }

  withdraw(contextId: string, rule: Approval['rule']): Promise<void> {
    return this.withdrawAll({ contextId, rule });
  }

  @Handles(listApprovals)
  async list(query: InputOf<typeof listApprovals>): Promise<Page<Approval>> {
    await this.withdrawOrphans();
    const rows = await this.db.approval.findMany({
      where: {
        ...onServers(query),
        status: query.status,
        contextId: query.context,
        sequence: query.cursor ? { lt: BigInt(query.cursor) } : undefined,
      },
      orderBy: { sequence: 'desc' },
      take: query.limit + 1,
    });
    return toPage(
      rows,
      query.limit,
      (row) => row.sequence,
      (row) => view(row, query.principal),
    );
  }

  @Handles(decideApproval)
  async decide({ id, approved, principal, servers }: InputOf<typeof decideApproval>): Promise<Approval> {
    await this.withdrawOrphans();
    const found = await this.db.approval.findFirst({ where: { id, ...onServers({ servers }) } });
    if (!found) throw new Failure('not_found', 'There is no such approval. GET /v1/approvals lists them.');
    const row = await this.end(id, approved ? 'approved' : 'denied', principal);
    if (row) return view(row, principal);
    const ended = verdictOf(await this.db.approval.findUniqueOrThrow({ where: { id } }));
    if (ended.status === 'approved')
      throw new Failure(
        'conflict',
        `That call no longer waits: it is approved, by ${ended.decidedBy?.name}. Its run or the audit log shows what it did.`,
      );
    const status = ended.status === 'pending' ? 'over' : ended.status;
    throw new Failure('conflict', `That call no longer waits: it is ${status}. Its caller can make it again.`);
  }

  /** Those whose replica has died. */
  private withdrawOrphans(): Promise<void> {
    return this.withdrawAll({ leaseUntil: { lt: new Date() } });
  }

  private async withdrawAll(which: Prisma.ApprovalWhereInput): Promise<void> {
    const rows = await this.db.approval.updateManyAndReturn({
      where: { status: 'pending', ...which },
      data: { status: 'withdrawn' },
    });
    for (const row of rows) this.announce(row);
  }

  private announce(row: Row): void {
    this.bus.announce(approvalChanged, row.serverId, { ...verdictOf(row), context: row.contextId });
  }
}
