import {
  type Change,
  decideChange,
  Failure,
  getChange,
  type InputOf,
  listChanges,
  type OutputOf,
  type Principal,
  toPage,
} from '@lodewright/contracts';
import { Handles, log, storable } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Database } from '../../database/database.ts';
import { onServers } from '../../database/stored-rows.ts';
import { Workspace } from '../../door/workspace/workspace.ts';
import type { FileChange } from '../../generated/client.ts';
import { diffOf } from './diff.ts';
import { readBytes, writeBytes } from './disk.ts';

export interface Author {
  serverId: string;
  contextId: string;
  principal: Principal;
}

interface Edit {
  path: string;
  before: Buffer | null;
  after: Buffer;
}

type Decision = InputOf<typeof decideChange>['decision'];

const MOVES: Record<Decision, { from: Change['status'][]; to: Change['status'] }> = {
  apply: { from: ['proposed', 'reverted', 'rejected'], to: 'applied' },
  revert: { from: ['applied'], to: 'reverted' },
  reject: { from: ['proposed'], to: 'rejected' },
};

const omit = { before: true, after: true } as const;
const noSuchChange = (): Failure => new Failure('not_found', 'There is no such change. GET /v1/changes lists them.');

const view = (row: Omit<FileChange, 'before' | 'after'>): Change => ({
  id: row.id,
  server: row.serverId,
  context: row.contextId,
  principal: row.principal as Principal,
  path: row.path,
  creates: row.creates,
  diff: row.diff,
  status: row.status as Change['status'],
  createdAt: row.createdAt.toISOString(),
  updatedAt: row.updatedAt.toISOString(),
});

/** Every change to a file, with the bytes from before and after it. */
@Injectable()
export class FileChanges {
  constructor(
    private readonly db: Database,
    private readonly workspace: Workspace,
  ) {}

  /** Stores the change before it touches the file, so that no crash leaves an edit without a record. */
  async make(author: Author, edit: Edit): Promise<string> {
    const id = await this.record(author, edit, 'proposed');
    try {
      await this.move(id, 'apply');
    } catch (error) {
      if (error instanceof Failure) await this.db.fileChange.deleteMany({ where: { id, status: 'proposed' } });
      throw error;
    }
    return id;
  }

  /** A context's edits to one file add up to one proposal, which takes the place of the last. */
  async propose(author: Author, edit: Edit): Promise<string> {
    const earlier = await this.proposal(author.contextId, edit.path);
    const before = earlier ? earlier.before && Buffer.from(earlier.before) : edit.before;
    const id = await this.record(author, { ...edit, before }, 'proposed');
    if (earlier) await this.db.fileChange.deleteMany({ where: { id: earlier.id, status: 'proposed' } });
    return id;
  }

  proposal(contextId: string, path: string): Promise<FileChange | null> {
    return this.db.fileChange.findFirst({
      where: { contextId, path, status: 'proposed' },
      orderBy: { sequence: 'desc' },
    });
  }

  async record(
    { serverId, contextId, principal }: Author,
    { path, before, after }: Edit,
    status: Change['status'],
  ): Promise<string> {
    const id = randomUUID();
    const diff = storable(await diffOf(path, before, after));
    const bytes = { before: before && new Uint8Array(before), after: new Uint8Array(after), creates: before === null };
    await this.db.fileChange.createMany({ data: { id, serverId, contextId, principal, path, diff, status, ...bytes } });
    return id;
  }

  @Handles(listChanges)
  async list(query: InputOf<typeof listChanges>): Promise<OutputOf<typeof listChanges>> {
    const sequence = query.cursor ? { lt: BigInt(query.cursor) } : undefined;
    const rows = await this.db.fileChange.findMany({
      where: { ...onServers(query), status: query.status, contextId: query.context, sequence },
      omit,
      orderBy: { sequence: 'desc' },
      take: query.limit + 1,
    });
    return toPage(rows, query.limit, (row) => row.sequence, view);
  }

  @Handles(getChange)
  async get({ id, servers }: InputOf<typeof getChange>): Promise<Change> {
    const row = await this.db.fileChange.findFirst({ where: { id, ...onServers({ servers }) }, omit });
    if (!row) throw noSuchChange();
    return view(row);
  }

  @Handles(decideChange)
  async decide({ id, decision, by }: InputOf<typeof decideChange>): Promise<Change> {
    const change = await this.move(id, decision);
    log.info({ change: id, by }, `A file change was ${change.status}`);
    return change;
  }

  private move(id: string, decision: Decision): Promise<Change> {
    const { from, to } = MOVES[decision];
    return this.db.$transaction(async (db) => {
      // One at a time across replicas, so that nothing of ours comes between the comparison and the write.
      await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('lodewright.file-changes'))`;
      const row = await db.fileChange.findUnique({ where: { id } });
      if (!row) throw noSuchChange();
      if (!from.includes(row.status as Change['status']))
        throw new Failure(
          'conflict',
          `This change is ${row.status}. Only one that is ${from.join(' or ')} can be ${to}.`,
        );
      if (decision !== 'reject') {
        const [expected, next] = decision === 'apply' ? [row.before, row.after] : [row.after, row.before];
        const path = this.workspace.current().admit(row.path);
        const found = await readBytes(path);
        if (path !== row.path || !(found && expected ? found.equals(expected) : found === expected)) {
          throw new Failure(
            'conflict',
            'The file has changed since, so it was left alone. Revert later changes first, or edit it anew.',
          );
        }
        await writeBytes(path, next);
      }
      return view(await db.fileChange.update({ where: { id }, data: { status: to }, omit }));
    });
  }
}
