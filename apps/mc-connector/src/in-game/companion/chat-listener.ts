import { companionLine, Failure, type Player, withoutMarks } from '@lodewright/contracts';
import { printableLine } from '@lodewright/minecraft';
import { Bus, inBackground, SettingsStore, withRequestId } from '@lodewright/service';
import { RateLimit } from '@lodewright/service/rate-limit';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Counter } from 'prom-client';
import type { Bot } from '../../bots/registry/bot-factory.ts';
import { BotRegistry } from '../../bots/registry/bot-registry.ts';
import { Chat, problem } from '../../game/chat/chat.ts';
import { BotClients } from '../../game/clients/bot-clients.ts';
import { Players } from '../../game/players/players.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import { FollowUps } from '../follow-ups/follow-ups.ts';
import { CREW_NAMES, readLine } from './addressing.ts';
import { BotChat } from './bot-chat.ts';
import { BotChoice } from './bot-choice.ts';
import { StopHandler } from './stop-handler.ts';

const MAX_WAITING = 500;
/** A line of chat holds 256 characters, unless a mod has changed that. */
const MAX_LENGTH = 1_000;

const linesHeard = new Counter({
  name: 'lodewright_companion_lines_total',
  help: "Players' lines to the bot, by what became of them",
  labelNames: ['server', 'outcome'],
});

interface Line {
  id: string;
  bot: string;
  uuid: string;
  text: string;
  whisper: boolean;
}

/** Picks the lines of chat that are for the bot, and passes them on in order and within the limits. */
@Injectable()
export class ChatListener {
  private readonly limits = new RateLimit();
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;

  constructor(
    private readonly config: ServerConfig,
    bots: BotClients,
    private readonly bus: Bus,
    private readonly chat: Chat,
    private readonly choice: BotChoice,
    private readonly registry: BotRegistry,
    private readonly players: Players,
    private readonly settings: SettingsStore,
    private readonly stopHandler: StopHandler,
    private readonly botChat: BotChat,
    followUps: FollowUps,
  ) {
    bots.onChat(({ bot, uuid, text: said, whisper }) => {
      const text = withoutMarks(printableLine(said.slice(0, MAX_LENGTH))).trim();
      // What starts with `!` is a command, ours or a plugin's.
      if (!settings.current.companion.enabled || text === '' || text.startsWith('!')) return;
      if (followUps.questions.has(uuid) && !readLine(text, this.allNames()).isStop) return;
      if (this.waiting >= MAX_WAITING) return this.count('rate_limited');
      this.waiting++;
      const id = randomUUID();
      const turn = this.queue.then(() => withRequestId(id, () => this.take({ id, bot, uuid, text, whisper })));
      inBackground('pass a line to the companion', turn);
      this.queue = turn.catch(() => undefined).then(() => this.waiting--);
    });
  }

  private async take({ id, bot: hearer, uuid, text, whisper }: Line): Promise<void> {
    const { companion } = this.settings.current;
    const { all } = this.registry;
    const { isStop } = readLine(text, this.allNames());
    const named = whisper
      ? [this.registry.get(hearer)]
      : all.filter((bot) => readLine(text, this.namesOf(bot)).mentions);
    const isForAll = all.length > 1 && named.length === 0 && readLine(text, CREW_NAMES).mentions;
    // "All of you" may be meant for other players, which the chat brain can tell.
    const addressed = named.length > 0 || (isForAll && isStop);
    const talking = this.botChat.talkingWith(uuid);
    if (!addressed && !isForAll && !talking && companion.listen !== 'all' && !isStop) return;
    // Stops are counted apart, so that a player who has talked too much can still stop the bot.
    const perMinute = isStop ? this.config.settings['commands-per-minute'] : companion['lines-per-player-per-minute'];
    const { verdict } = await this.limits.admit(`${isStop} ${uuid}`, perMinute);
    if (verdict === 'drop') return this.count('rate_limited');
    const player = (await this.players.list()).players.find((online) => online.uuid === uuid);
    if (!player) return;
    if (verdict === 'warn')
      return this.refuse(player, addressed, `The bot takes ${perMinute} lines a minute from you. Wait a little.`);

    const meant = isForAll || named.length === 0 ? all : named;
    const allowed = await this.choice.commandedBy(player, meant);
    if (isStop) return this.stop(allowed, player, addressed, whisper);
    const isCrew = isForAll || named.length > 1;
    const offered = allowed.length > 0 ? allowed : [...meant];
    const [bot = all[0], ...helpers] = isCrew
      ? await this.choice.crewOf(player, offered)
      : [named[0] ?? talking ?? (await this.choice.ranked(player, offered))[0]].flatMap((one) => one ?? []);
    const standing = await this.choice.rightsOf(player, bot);
    const crowd =
      standing === 'owner' ? 'allow' : (await this.limits.admit('all', companion['lines-per-minute'])).verdict;
    if (crowd !== 'allow')
      return this.refuse(player, addressed, 'Too many are talking to the bot. Try again in a minute.');
    const heardAt = new Date().toISOString();
    const { name, settings } = bot.connection;
    const line = {
      ...{ id, kind: 'talk' as const, player, standing, text, whisper, addressed, heardAt },
      ...{ bot: this.registry.addressOf(bot), botName: this.botChat.nameOf(name), persona: settings.persona },
      crew: helpers.length > 0 ? [bot, ...helpers].map(({ connection }) => connection.name) : undefined,
    };
    await this.bus.record(companionLine, this.config.serverId, id, line);
    this.count('passed_on');
  }

  /** A bare "stop" may be meant for another player, so it ends only what its sender asked for. */
  private async stop(bots: Bot[], player: Player, addressed: boolean, whisper: boolean): Promise<void> {
    if (bots.length === 0) {
      if (addressed) await this.chat.show(problem("Only the bot's owners and operators may stop it."), player.name);
      return this.count('refused');
    }
    try {
      await Promise.all(bots.map((bot) => this.stopHandler.stop(bot, player, addressed ? 'stop' : 'stop-own')));
    } catch (error) {
      if (!(error instanceof Failure) || error.code !== 'refused') throw error;
      await this.chat.show(problem(error.message), player.name);
      return this.count('refused');
    }
    this.count('stopped');
    if (addressed) await this.botChat.speak({ bot: bots[0]?.connection.name, text: 'Stopped.', player, whisper });
  }

  private namesOf({ connection: { name } }: Bot): string[] {
    return [this.botChat.nameOf(name), name];
  }

  private allNames(): string[] {
    const { all } = this.registry;
    return [...all.flatMap((bot) => this.namesOf(bot)), ...(all.length > 1 ? CREW_NAMES : [])];
  }

  private async refuse(player: Player, tell: boolean, message: string): Promise<void> {
    this.count('rate_limited');
    if (tell) await this.chat.show(problem(message), player.name);
  }

  private count(outcome: string): void {
    linesHeard.inc({ server: this.config.serverId, outcome });
  }
}
