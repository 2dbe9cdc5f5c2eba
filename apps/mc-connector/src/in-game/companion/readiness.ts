import { checkBody, type OutputOf } from '@lodewright/contracts';
import { Handles, SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Bot } from '../../bots/connection/bot-connection.ts';
import { Jobs } from '../../bots/jobs/job-manager.ts';

/** Where the body reports `low_health` and `creeper_near`. */
const LOW_HEALTH = 8;
const CREEPER_NEAR = 8;

/** Tells the game brain when to wait, so that waiting costs no model call. */
@Injectable()
export class Readiness {
  constructor(
    private readonly bot: Bot,
    private readonly jobs: Jobs,
    private readonly settings: SettingsStore,
  ) {}

  @Handles(checkBody)
  async check(): Promise<OutputOf<typeof checkBody>> {
    if (!this.bot.player) return { state: 'absent' };
    const { health, reflex, entities, gameMode } = await this.bot.body.ask('self', undefined);
    const { owner } = this.jobs;
    const isMortal = gameMode === 'survival' || gameMode === 'adventure';
    if (health <= 0) return { state: 'absent' };
    if (reflex !== null) return { state: 'threatened' };
    if (isMortal && health <= this.settings.current.jobs['min-health']) return { state: 'hurt' };
    if (owner !== undefined) return { state: 'busy', owner };
    const creeper = entities.some(({ type, distance }) => type === 'minecraft:creeper' && distance <= CREEPER_NEAR);
    return { state: isMortal && (creeper || health <= LOW_HEALTH) ? 'wary' : 'ready' };
  }
}
