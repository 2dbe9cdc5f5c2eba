import { Failure, type InputOf, type Player, playerOf, type Principal, type startRun } from '@lodewright/contracts';
import { SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { conversationOf } from '../../database/conversations.ts';
import { Database } from '../../database/database.ts';
import { Prisma, type Run } from '../../generated/client.ts';

const MODES = ['api', 'mcp'];

/** Only operators' runs with the game's tools. So what a vote winner or a player wrote is in no conversation. */
export const canConverse = ({ mode, principal }: { mode: string; principal: unknown }): boolean =>
  MODES.includes(mode) &&
  ['operator', 'admin'].includes((principal as Principal).role) &&
  !(principal as Principal).rule;

/** The operator in the game whose run this is, who gets buttons after it. */
export const speakerOf = (run: Run): Player | undefined =>
  canConverse(run) ? playerOf(run.principal as Principal) : undefined;

@Injectable()
export class Conversations {
  constructor(
    private readonly db: Database,
    private readonly settings: SettingsStore,
  ) {}

  /** The run that an operator's next prompt in the game goes on from. */
  async lastOf({ id, role, name }: Principal, serverId: string, except: string): Promise<Run | undefined> {
    const minutes = this.settings.current.agent['conversation-minutes'];
    if (minutes === 0) return undefined;
    const since = new Date(Date.now() - minutes * 60_000);
    const last = await this.db.run.findFirst({
      where: {
        serverId,
        player: name,
        id: { not: except },
        mode: { in: MODES },
        AND: [
          { principal: { path: ['id'], equals: id } },
          { principal: { path: ['role'], equals: role } },
          { principal: { path: ['rule'], equals: Prisma.AnyNull } },
        ],
        OR: [{ finishedAt: null }, { finishedAt: { gt: since } }],
      },
      orderBy: { sequence: 'desc' },
    });
    return last ?? undefined;
  }

  /** The id of the conversation that a request goes on with, if it names one. */
  async joinedBy(request: InputOf<typeof startRun>, serverId: string): Promise<string | undefined> {
    if (request.follows === undefined) return undefined;
    const followed = await this.db.run.findFirst({ where: { id: request.follows, serverId } });
    if (!followed) throw new Failure('not_found', 'follows: this server has no such run. GET /v1/runs lists them.');
    if (!canConverse(request) || !canConverse(followed))
      throw new Failure(
        'invalid_input',
        "follows: only operators' runs of the modes api and mcp form conversations. Leave it out.",
      );
    if ((followed.principal as Principal).id !== request.principal.id)
      throw new Failure(
        'refused',
        "follows: that conversation is another token's or player's. Leave it out, to start your own.",
      );
    return conversationOf(followed);
  }
}
