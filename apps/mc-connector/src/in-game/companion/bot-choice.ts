import { distance } from '@lodewright/body';
import { DEFAULT_GOAL_PRINCIPAL_ID, type Player } from '@lodewright/contracts';
import { SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bot } from '../../bots/registry/bot-factory.ts';
import { BotRegistry } from '../../bots/registry/bot-registry.ts';
import { GamePoll } from '../../game/events/game-poll.ts';
import { Operators } from '../../game/players/operators.ts';
import { isListed } from '../../game/players/standing.ts';
import { TaskWatch } from './task-watch.ts';

/** A bot that takes longer to say where it is counts as away, so that it holds up nobody's line. */
const ANSWER_MS = 1_000;

export const worksFor = ({ lock }: Bot, { uuid }: Player): boolean => lock.holder?.principal.id === `player:${uuid}`;

/** Which of a server's bots a player may command, and which they get when they name none. */
@Injectable()
export class BotChoice {
  constructor(
    private readonly bots: BotRegistry,
    private readonly game: GamePoll,
    private readonly operators: Operators,
    private readonly settings: SettingsStore,
    private readonly tasks: TaskWatch,
  ) {}

  /** Whether any bot is not for everybody. */
  get hasOwners(): boolean {
    return this.bots.all.some((bot) => this.ownersOf(bot).length > 0);
  }

  /** An owner is one of the bot's `owners`, or an operator. A guest may command it because it has none. */
  async rightsOf(player: Player, bot: Bot): Promise<'owner' | 'guest' | 'none'> {
    const owners = this.ownersOf(bot);
    if (isListed(player, owners) || (await this.operators.standingOf(player)) === 'operator') return 'owner';
    return owners.length === 0 ? 'guest' : 'none';
  }

  async commandedBy(player: Player, among: readonly Bot[] = this.bots.all): Promise<Bot[]> {
    const rights = await Promise.all(among.map((bot) => this.rightsOf(player, bot)));
    return among.filter((_, index) => rights[index] !== 'none');
  }

  /** The best first: one that works for them already, then an idle one, their own before others, and the nearest. */
  async ranked(player: Player, among: Bot[]): Promise<Bot[]> {
    if (among.length < 2) return among;
    const place = await Promise.race([this.game.placeOf(player), sleep(ANSWER_MS)]);
    const rankOf = async (bot: Bot): Promise<number[]> => {
      const { connection } = bot;
      const asked = connection.player && connection.body.ask('pose', undefined).catch(() => undefined);
      const own = (await Promise.race([asked, sleep(ANSWER_MS)]))?.place;
      const gap = own && place?.dimension === own.dimension ? distance(own, place) : Number.MAX_VALUE;
      const owners = connection.settings.owners ?? [];
      const isOthers = owners.length > 0 && !isListed(player, owners);
      return [
        ...[!own, !worksFor(bot, player), !this.isIdle(bot), !isListed(player, owners), isOthers].map(Number),
        gap,
      ];
    };
    const ranks = new Map(await Promise.all(among.map(async (bot) => [bot, await rankOf(bot)] as const)));
    const order = (a: Bot, b: Bot): number =>
      ranks
        .get(a)
        ?.map((value, index) => value - (ranks.get(b)?.[index] ?? 0))
        .find(Boolean) ?? 0;
    return among.toSorted(order);
  }

  /** Those of them that can join in a task of this player's now, the best first. If none can, the best alone. */
  async crewOf(player: Player, among: Bot[]): Promise<Bot[]> {
    const ranked = await this.ranked(player, among);
    const free = ranked.filter((bot) => bot.connection.player && (this.isIdle(bot) || worksFor(bot, player)));
    return free.length > 0 ? free : ranked.slice(0, 1);
  }

  private isIdle(bot: Bot): boolean {
    const { holder } = bot.lock;
    return holder ? holder.principal.id === DEFAULT_GOAL_PRINCIPAL_ID : !this.tasks.isOnTask(bot);
  }

  private ownersOf({ connection }: Bot): string[] {
    return connection.settings.owners ?? this.settings.current.companion.owners;
  }
}
