import type { Player } from '@lodewright/contracts';
import { accountInDisplayName, type LogEvent } from '@lodewright/minecraft';
import { inBackground, log, withRequestId } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Bot } from '../../bots/connection/bot-connection.ts';
import { ServerLog } from '../../server/log/server-log.ts';
import { Players } from '../../game/players/players.ts';
import { Confirmations } from './confirmations.ts';
import { Dispatch } from './command-dispatcher.ts';
import { commandKey, Echoes, type Source } from './deduplicator.ts';
import { commandInChat, commandInSlashCommand, type TypedCommand } from './typed-command.ts';

/** The log's copy of a command waits this long for the bot's, which needs no confirmation. */
const WAIT_FOR_BOT_MS = 1500;
/** For each source, so that a flood of forged lines cannot crowd out what the bot hears. */
const MAX_WAITING = 500;

type FindSender = (online: Player[]) => Player | undefined;

/** Listens to the bot and the log, and hands on each command once, in order, with its sender. */
@Injectable()
export class Hearing {
  private readonly echoes = new Echoes();
  private readonly waiting = { bot: 0, log: 0 };
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly bot: Bot,
    private readonly players: Players,
    private readonly dispatch: Dispatch,
    private readonly confirmations: Confirmations,
    serverLog: ServerLog,
  ) {
    bot.onChat((uuid, text) => this.hear('bot', commandInChat(text), (online) => online.find((p) => p.uuid === uuid)));
    serverLog.onEvent((event) => this.read(event));
  }

  private read(event: LogEvent): void {
    if (event.type === 'chat') {
      if (event.displayName === this.bot.player?.name) return;
      this.hear('log', commandInChat(event.text), (online) => accountInDisplayName(event.displayName, online));
    } else if (event.type === 'command') {
      const command = commandInSlashCommand(event.command, this.bot.player?.name);
      this.hear('log', command, (online) => online.find(({ name }) => name === event.name));
    }
  }

  private hear(source: Source, command: TypedCommand | undefined, findSender: FindSender): void {
    if (!command || this.waiting[source] >= MAX_WAITING) return;
    if (++this.waiting[source] === MAX_WAITING) log.warn({ source }, 'Commands come too fast, and some are dropped');
    const enqueue = (): void => {
      const id = randomUUID();
      const turn = this.queue.then(() => withRequestId(id, () => this.take(id, source, command, findSender)));
      inBackground("take a player's command", turn);
      this.queue = turn.catch(() => undefined).then(() => this.waiting[source]--);
    };
    if (source === 'log' && !command.slash && this.bot.player) setTimeout(enqueue, WAIT_FOR_BOT_MS);
    else enqueue();
  }

  private async take(id: string, source: Source, command: TypedCommand, findSender: FindSender): Promise<void> {
    const player = findSender((await this.players.list()).players);
    if (!player) return log.info({ command: command.definition.name, source }, 'Ignored a command of no online player');
    const key = commandKey(player.uuid, command);
    if (!command.slash && this.echoes.isEcho(key, source, performance.now())) {
      // When the bot is the late one, its text and its proof replace the claim that still waits.
      if (source === 'log' || !this.confirmations.withdraw(key)) return;
    }
    await this.dispatch.accept({ id, source, player, command });
  }
}
