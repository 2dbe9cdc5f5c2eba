import {
  castVote,
  closeBallot,
  confirmPrompt,
  openBallot,
  promptWon,
  removeBossBar,
  say,
  showBallot,
  tellOperators,
} from '@lodewright/contracts';
import { Bus, log, Postgres, toFailure } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../database.ts';
import { BAR_ID } from './countdown.ts';
import type { Effect } from '../rounds/state.ts';
import { Leases } from './leases.ts';

const BATCH = 100;
/** After this long a notice would only confuse, and a failure that is no outage will not pass. */
const STALE_MS = 60_000;
const NOTICES: Effect['type'][] = ['say', 'tell-operators', 'confirm'];
const OUTAGES = ['unavailable', 'outcome_unknown', 'busy'];
const MISHAPS = ['unexpected_reply', 'internal'];

/** Carries out what the steps have decided, in order and at least once. Only a notice is the worse for a repeat. */
@Injectable()
export class Effects {
  constructor(
    private readonly db: Database,
    private readonly postgres: Postgres,
    private readonly bus: Bus,
    private readonly leases: Leases,
  ) {}

  /** Asked while the vote is off too, so it leaves Prisma unloaded. */
  async areOwed(serverId: string): Promise<boolean> {
    const query = 'SELECT 1 FROM lodewright_vote.owed_effects WHERE server_id = $1 LIMIT 1';
    return (await this.postgres.pool.query(query, [serverId])).rows.length > 0;
  }

  /** False when some are left for a later try. */
  async settle(serverId: string): Promise<boolean> {
    const owed = await this.db.owedEffect.findMany({ where: { serverId }, orderBy: { id: 'asc' }, take: BATCH });
    for (const { id, effect, createdAt } of owed) {
      if (!(await this.leases.hold(serverId))) return false;
      if (!(await this.attempt(serverId, effect as unknown as Effect, createdAt))) return false;
      await this.db.owedEffect.deleteMany({ where: { id } });
    }
    return owed.length < BATCH;
  }

  /** True when it need not be tried again. */
  private async attempt(serverId: string, effect: Effect, createdAt: Date): Promise<boolean> {
    const isNotice = NOTICES.includes(effect.type);
    const isStale = Date.now() - createdAt.getTime() > STALE_MS;
    if (isNotice && isStale) return true;
    try {
      await this.carryOut(serverId, effect);
    } catch (error) {
      const { code, message } = toFailure(error);
      if (OUTAGES.includes(code)) return isNotice && code === 'outcome_unknown';
      if (MISHAPS.includes(code) && !isStale) return false;
      log.warn({ server: serverId, effect: effect.type, code }, `Gave up a step of the round: ${message}`);
    }
    return true;
  }

  private carryOut(serverId: string, effect: Effect): Promise<unknown> {
    switch (effect.type) {
      case 'say':
        return this.bus.request(say, serverId, effect);
      case 'tell-operators':
        return this.bus.request(tellOperators, serverId, effect);
      case 'confirm':
        return this.bus.request(confirmPrompt, serverId, effect);
      case 'open-ballot':
        return this.bus.request(openBallot, serverId, effect);
      case 'show-ballot':
        return this.bus.request(showBallot, serverId, { ...effect.ballot, player: effect.player });
      case 'cast':
        return this.bus.request(castVote, serverId, effect);
      case 'close-ballot':
        return this.bus.request(closeBallot, serverId, {});
      case 'remove-bar':
        return this.bus.request(removeBossBar, serverId, { id: BAR_ID });
      case 'run':
        return this.bus.record(promptWon, serverId, effect.request.id, effect.request);
    }
  }
}
