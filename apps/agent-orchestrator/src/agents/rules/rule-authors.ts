import { checkBeforeFiring, type InputOf, outside, playerOf, type Principal, tokenEnded } from '@lodewright/contracts';
import { Bus, Handles, SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.ts';
import type { Rule } from '../../generated/client.ts';
import { RuleSwitch } from './rule-switch.ts';

const TAKE_OVER = 'To go on with it, an operator saves its code again.';

/** A rule has its author's rights as they stand, and none once they are gone. */
@Injectable()
export class RuleAuthors {
  constructor(
    private readonly bus: Bus,
    private readonly db: Database,
    private readonly settings: SettingsStore,
    private readonly rules: RuleSwitch,
  ) {}

  /** Whom a firing acts as. With no principal, the author is no longer an operator, and their rules have been stopped. */
  async check({ id, name, serverId, ...rule }: Rule): Promise<{ principal?: Principal; isGameUp: boolean }> {
    const author = rule.author as Principal;
    const player = author.role === 'operator' ? playerOf(author) : undefined;
    const { isGameUp, isOperator } = await this.bus.request(checkBeforeFiring, serverId, { author: player });
    if (player && !isOperator) {
      const because = `Its author, ${outside(author.name)}, is no longer an operator. ${TAKE_OVER}`;
      await this.rules.switchOff(
        { serverId, authorId: author.id, runId: null, enabled: true },
        { for: 'author', because },
      );
      return { isGameUp };
    }
    const allowed: string[] = this.settings.current['prompt-vote'].toolsets;
    const toolsets = author.toolsets?.filter((toolset) => allowed.includes(toolset));
    return { principal: { ...author, toolsets, rule: { id, name } }, isGameUp };
  }

  @Handles(tokenEnded)
  async stopOfToken({ id }: InputOf<typeof tokenEnded>): Promise<void> {
    await this.rules.switchOff(
      { authorId: `token:${id}`, OR: [{ stoppedFor: null }, { stoppedFor: { not: 'author' } }] },
      { for: 'author', because: `The token that saved it has been revoked. ${TAKE_OVER}` },
    );
  }

  /** The run of the newest winner of the vote. */
  async lastWinner(serverId: string): Promise<string | undefined> {
    const where = { serverId, principal: { path: ['role'], equals: 'vote-winner' } };
    return (await this.db.run.findFirst({ where, orderBy: { sequence: 'desc' }, select: { id: true } }))?.id;
  }

  async removeEarlierWinners(serverId: string): Promise<void> {
    const runId = await this.lastWinner(serverId);
    await this.rules.remove({ serverId, AND: [{ runId: { not: null } }, { runId: { not: runId } }] });
  }
}
