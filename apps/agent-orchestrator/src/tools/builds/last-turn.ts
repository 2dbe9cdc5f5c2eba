import { type EditSummary, Failure, listEdits } from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import type { Caller } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { earlierTurns } from '../../database/conversations.ts';
import { Database } from '../../database/database.ts';
import { Audit } from '../../door/audit/audit.ts';

const stands = ({ undoes, undoState }: EditSummary): boolean => !undoes && ['ready', 'expired'].includes(undoState);

/** What "undo that" means. */
@Injectable()
export class LastTurn {
  constructor(
    private readonly db: Database,
    private readonly bus: Bus,
    private readonly audit: Audit,
  ) {}

  /** The caller's own context, unless that has made no edit and an earlier turn of its conversation has. */
  async toUndo({ contextId, contextKind, serverId }: Caller): Promise<string> {
    const run = contextKind === 'run' ? await this.db.run.findUnique({ where: { id: contextId } }) : null;
    if (!run?.conversationId) return contextId;
    const turns = (await this.db.run.findMany({ ...earlierTurns(run), select: { id: true } })).map(({ id }) => id);
    const editsOf = async (context: string): Promise<EditSummary[]> =>
      (await this.bus.request(listEdits, serverId, { context, limit: 200 })).items;
    const own = await editsOf(contextId);
    if (own.some(({ undoes, undoState }) => !undoes && undoState !== 'not_saved')) return contextId;
    // A second call waits for the first, and must not go a turn further back.
    const begun = own.findLast(({ undoes }) => undoes)?.undoes;
    for (const turn of turns) {
      const edits = await editsOf(turn);
      if (begun ? edits.some(({ id }) => id === begun) : edits.some(stands)) return turn;
      const isUndo = begun !== undefined || edits.some(({ undoState }) => undoState !== 'not_saved');
      if (!isUndo && (await this.audit.irreversibleOf(turn)).length > 0)
        throw new Failure(
          'not_found',
          'Nothing was undone: the last turn changed no block, and undo takes back nothing else. Reverse it with commands, or give the runId of an earlier turn.',
        );
    }
    return contextId;
  }
}
