import { contextClosed, Failure, type Principal } from '@lodewright/contracts';
import { Bus, SettingsStore } from '@lodewright/service';
import { needsRcon, type ToolDefinition, toolsFor } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { createHash, randomUUID } from 'node:crypto';
import { conversationOf, earlierTurns } from '../../database/conversations.ts';
import { Database } from '../../database/database.ts';
import { type Context as Row, Prisma, type Run } from '../../generated/client.ts';

const SESSION_IDLE_DAYS = 30;

/** What never changes in a context. Whether it is tainted or closed is read afresh before each write. */
export interface Context {
  id: string;
  kind: 'run' | 'mcp' | 'rest' | 'rule';
  serverId: string;
  principal: Principal;
  player: string | null;
  tools: ToolDefinition[];
  /** Its server has no RCON, so `tools` lacks those that need it. */
  isBotAlone?: boolean;
  /** A run's model never sees players' text, whichever token started it. */
  plainText: boolean;
  /** Of a vote winner's rule: the run whose allowance it spends. */
  runId?: string;
}

type Opening = Pick<Context, 'kind' | 'serverId' | 'principal'> & {
  id?: string;
  player?: string | null;
  toolsets?: string[] | null;
};

function fromRow(row: Row, { current }: SettingsStore): Context {
  const isBotAlone = current.servers[row.serverId]?.rcon.enabled === false;
  const principal = row.principal as Principal;
  return {
    id: row.id,
    kind: row.kind as Context['kind'],
    serverId: row.serverId,
    principal,
    player: row.player,
    tools: toolsFor(principal, row.toolsets as string[] | null).filter((tool) => !(isBotAlone && needsRcon(tool))),
    isBotAlone,
    plainText: row.kind !== 'run' && row.kind !== 'rule' && principal.plainText === true,
  };
}

const unknownSession = (): Failure =>
  new Failure('unknown_session', 'This session has ended, or never began. Start a new one with initialize.');

@Injectable()
export class Contexts {
  // Spares a busy session one query a call. So for a second, another replica may still serve reads of a closed one.
  private readonly recent = new LRUCache<string, Context>({ max: 10_000, ttl: 1_000 });

  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly settings: SettingsStore,
  ) {}

  async open({ id = randomUUID(), toolsets, ...fields }: Opening): Promise<Context> {
    // Triage begins with a stack trace, which players can shape.
    const tainted = fields.principal.role === 'triage';
    return fromRow(
      await this.db.context.create({ data: { id, toolsets: toolsets ?? undefined, tainted, ...fields } }),
      this.settings,
    );
  }

  /** The one context that a principal keeps on a server. Its id follows from the two, so replicas agree on it. */
  async resume({ toolsets, ...fields }: Opening): Promise<Context> {
    const hash = createHash('sha256').update(`${fields.principal.id} ${fields.serverId}`).digest('hex');
    const id = hash.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
    const update = { toolsets: toolsets ?? Prisma.DbNull, lastUsedAt: new Date() };
    const row = await this.db.context.upsert({ where: { id }, create: { id, ...fields, ...update }, update });
    this.recent.delete(id);
    return fromRow(row, this.settings);
  }

  /** A run's context has the run's own id. It takes over the tags and the taint of its conversation. */
  async openFor(run: Run): Promise<Context> {
    const { id, serverId, player, conversationId } = run;
    const opening = { id, kind: 'run', serverId, player, principal: run.principal as Principal } as const;
    if (!conversationId) return this.open(opening);
    // A run that was cancelled in the queue has no context.
    const turns = await this.db.run.findMany({ ...earlierTurns(run), select: { id: true } });
    const earlier = await this.db.context.findFirst({
      where: { id: { in: turns.map((turn) => turn.id) } },
      orderBy: { createdAt: 'desc' },
    });
    if (!earlier) return this.open(opening);
    const { tainted, worldShown, tagCount } = earlier;
    const [row] = await this.db.$transaction([
      this.db.context.create({ data: { ...opening, tainted, worldShown, tagCount } }),
      this.db.$executeRaw`INSERT INTO lodewright_orchestrator.hidden_texts (context_id, number, hash, text)
        SELECT ${id}::uuid, number, hash, text FROM lodewright_orchestrator.hidden_texts WHERE context_id = ${earlier.id}::uuid`,
      this.db.$executeRaw`INSERT INTO lodewright_orchestrator.own_texts (context_id, hash)
        SELECT ${id}::uuid, hash FROM lodewright_orchestrator.own_texts WHERE context_id = ${earlier.id}::uuid`,
    ]);
    return fromRow(row, this.settings);
  }

  async load(id: string): Promise<Context> {
    const cached = this.recent.get(id);
    if (cached) return cached;
    const [row] = await this.db.context.updateManyAndReturn({
      where: { id, closedAt: null, lastUsedAt: { gt: new Date(Date.now() - SESSION_IDLE_DAYS * 86_400_000) } },
      data: { lastUsedAt: new Date() },
    });
    if (!row) throw unknownSession();
    const context = fromRow(row, this.settings);
    this.recent.set(id, context);
    return context;
  }

  /** A session serves only the token and the server that it was opened for. */
  async session(id: string, principal: Principal, serverId: string): Promise<Context> {
    const context = await this.load(id);
    const isOwn = context.kind === 'mcp' && context.principal.id === principal.id && context.serverId === serverId;
    if (!isOwn) throw unknownSession();
    return context;
  }

  async taintOf(id: string): Promise<Pick<Row, 'tainted' | 'worldShown'>> {
    const row = await this.db.context.findUnique({
      where: { id },
      select: { tainted: true, worldShown: true, closedAt: true },
    });
    if (!row || row.closedAt) throw new Failure('refused', 'The run or session that made this call has ended.');
    return row;
  }

  async taint(id: string): Promise<void> {
    await this.db.context.update({ where: { id }, data: { tainted: true } });
  }

  async noteWorldShown(id: string): Promise<void> {
    await this.db.context.update({ where: { id }, data: { worldShown: true } });
  }

  /** From now on viewers see nothing of this run's words, nor of those that go on with its conversation. */
  async noteConfidential(runId: string): Promise<void> {
    const run = await this.db.run.findUnique({ where: { id: runId } });
    if (!run || run.confidential) return;
    const later = { conversationId: conversationOf(run), sequence: { gt: run.sequence } };
    await this.db.run.updateMany({ where: { OR: [{ id: runId }, later] }, data: { confidential: true } });
  }

  async close(id: string): Promise<void> {
    const [row] = await this.db.context.updateManyAndReturn({ where: { id }, data: { closedAt: new Date() } });
    this.recent.delete(id);
    if (row) await this.bus.record(contextClosed, row.serverId, id, { id });
  }
}
