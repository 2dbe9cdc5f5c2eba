import type { Player } from '@lodewright/contracts';
import { accountInDisplayName, type LogEvent } from '@lodewright/minecraft';
import { inBackground, log, withRequestId } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { BotClients } from '../../game/clients/bot-clients.ts';
import { Deduplicator } from '../../game/events/deduplicator.ts';
import { Players } from '../../game/players/players.ts';
import { ServerLog } from '../../server/log/server-log.ts';
import { FollowUps, type Questions } from '../follow-ups/follow-ups.ts';
import { RuleWords } from './rule-words.ts';
import { CommandDispatcher } from './command-dispatcher.ts';
import { Confirmations } from './confirmations.ts';
import {
  answerInChat,
  commandInChat,
  commandInSlashCommand,
  commandKey,
  type Source,
  type TypedCommand,
} from './typed-command.ts';

/** The log's copy of a command waits this long for the bot's, which needs no confirmation. */
const WAIT_FOR_BOT_MS = 1500;
/** For each source, so that a flood of forged lines cannot crowd out what the bot hears. */
const MAX_WAITING = 500;

type FindSender = (online: Player[]) => Player | undefined;

/** Listens to the bot and the log, and hands on each command once, in order, with its sender. */
@Injectable()
export class CommandListener {
  private readonly deduplicator = new Deduplicator<Source>();
  private readonly waiting = { bot: 0, log: 0 };
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly bots: BotClients,
    private readonly players: Players,
    private readonly dispatcher: CommandDispatcher,
    private readonly confirmations: Confirmations,
    private readonly followUps: FollowUps,
    private readonly words: RuleWords,
    serverLog: ServerLog,
  ) {
    bots.onChat(({ uuid, text }) => this.hearChat('bot', text, (online) => online.find((p) => p.uuid === uuid)));
    serverLog.onEvent((event) => this.read(event));
  }

  private read(event: LogEvent): void {
    if (event.type === 'chat') {
      if (this.bots.accounts.some(({ name }) => name === event.displayName)) return;
      this.hearChat('log', event.text, (online) => accountInDisplayName(event.displayName, online));
    } else if (event.type === 'command') {
      const command = commandInSlashCommand(event.command, this.bots.accounts[0]?.name, this.words.definitions);
      this.hear('log', command, (online) => online.find(({ name }) => name === event.name));
    }
  }

  private hearChat(source: Source, text: string, findSender: FindSender): void {
    const command = commandInChat(text, this.words.definitions);
    if (command) return this.hear(source, command, findSender);
    // As they are now: a line that was typed before a question does not answer it.
    const questions = this.followUps.questions;
    if (questions.size > 0) this.hear(source, answerInChat(text), findSender, questions);
  }

  /** With `questions`, the line counts only if it answers one of them. */
  private hear(source: Source, command: TypedCommand | undefined, findSender: FindSender, questions?: Questions): void {
    if (!command || this.waiting[source] >= MAX_WAITING) return;
    if (++this.waiting[source] === MAX_WAITING) log.warn({ source }, 'Commands come too fast, and some are dropped');
    const enqueue = (): void => {
      const id = randomUUID();
      const turn = this.queue.then(() =>
        withRequestId(id, () => this.take(id, source, command, findSender, questions)),
      );
      inBackground("take a player's command", turn);
      this.queue = turn.catch(() => undefined).then(() => this.waiting[source]--);
    };
    if (source === 'log' && !command.slash && this.bots.accounts.length > 0) setTimeout(enqueue, WAIT_FOR_BOT_MS);
    else enqueue();
  }

  private async take(
    id: string,
    source: Source,
    command: TypedCommand,
    findSender: FindSender,
    questions?: Questions,
  ): Promise<void> {
    const player = findSender((await this.players.list()).players);
    const run = player && questions?.get(player.uuid);
    if (questions && !run) return;
    if (!player) return log.info({ command: command.definition.name, source }, 'Ignored a command of no online player');
    const key = commandKey(player.uuid, command);
    if (!command.slash && this.deduplicator.isEcho(key, source, performance.now())) {
      // When the bot is the late one, its text and its proof replace the claim that still waits.
      if (source === 'log' || !this.confirmations.withdraw(key)) return;
    }
    if (run && this.followUps.questions.get(player.uuid) !== run) return;
    await this.dispatcher.accept({ id, source, player, command: { ...command, run } });
  }
}
