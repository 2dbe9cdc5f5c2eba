import { checkBeforeFiring, type InputOf, outside, playerOf, type Principal, tokenEnded } from '@lodewright/contracts';
import { Bus, Handles, SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.ts';
import type { Rule } from '../../generated/client.ts';
import { RuleSwitch } from './rule-switch.ts';

const TAKE_OVER = 'To go on with it, an operator saves its code again.';
const REVOKED = `The token that saved it has been revoked. ${TAKE_OVER}`;

/** A rule has its author's rights as they stand, and none once they are gone. */
@Injectable()
export class RuleAuthors {
  constructor(
    private readonly bus: Bus,
    private readonly db: Database,
    private readonly settings: SettingsStore,
    private readonly rules: RuleSwitch,
  ) {}

  /** Whom a firing acts as. With no principal, the author has lost their rights, and their rules have been stopped. */
  async check({ id, name, serverId, runId, ...rule }: Rule): Promise<{ principal?: Principal; isGameUp: boolean }> {
    const author = rule.author as Principal;
    const player = author.role === 'operator' ? playerOf(author) : undefined;
    const [{ isGameUp, isOperator }, isRevoked] = await Promise.all([
      this.bus.request(checkBeforeFiring, serverId, { author: player }),
      this.isRevoked(author),
    ]);
    const allowed: string[] = this.settings.current['prompt-vote'].toolsets;
    const toolsets = author.toolsets?.filter((toolset) => allowed.includes(toolset));
    const because =
      (isRevoked && REVOKED) ||
      (player && !isOperator && `Its author, ${outside(author.name)}, is no longer an operator. ${TAKE_OVER}`) ||
      (runId && !toolsets?.includes('rules') && 'Vote winners may no longer have rules, by prompt-vote.toolsets.');
    if (!because) return { principal: { ...author, toolsets, rule: { id, name } }, isGameUp };
    await this.rules.switchOff({ serverId, authorId: author.id, runId, enabled: true }, { for: 'author', because });
    return { isGameUp };
  }

  async isRevoked({ id }: Principal): Promise<boolean> {
    return id.startsWith('token:') && (await this.db.endedToken.count({ where: { id } })) > 0;
  }

  @Handles(tokenEnded)
  async stopOfToken({ id }: InputOf<typeof tokenEnded>): Promise<void> {
    const authorId = `token:${id}`;
    await this.db.endedToken.createMany({ data: { id: authorId }, skipDuplicates: true });
    await this.rules.switchOff(
      { authorId, OR: [{ stoppedFor: null }, { stoppedFor: { not: 'author' } }] },
      { for: 'author', because: REVOKED },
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
