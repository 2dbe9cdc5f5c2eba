import { commandTaken, confirmPrompt, Failure, type InputOf, NEEDS_RCON, type Player } from '@lodewright/contracts';
import type { Span } from '@lodewright/minecraft';
import { Bus, Handles, inBackground, log, toFailure } from '@lodewright/service';
import { RateLimit } from '@lodewright/service/rate-limit';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Counter } from 'prom-client';
import { Chat, problem } from '../../game/chat/chat.ts';
import { Operators } from '../../game/players/operators.ts';
import { Players } from '../../game/players/players.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import { FollowUps } from '../follow-ups/follow-ups.ts';
import { RuleWords } from './rule-words.ts';
import { BotCommands } from './bot-commands.ts';
import { ADMIN, AGENT, BOT, type CommandDefinition, PROMPT, VOTE } from './command-table.ts';
import { Confirmations } from './confirmations.ts';
import { help, refusal, serviceDown } from './notices.ts';
import type { Source, TypedCommand } from './typed-command.ts';

/** Chat holds 256 characters. An alias can take more, but all of it must be readable before it is confirmed. */
const MAX_TEXT_LENGTH = 2000;
const TAKEN_WITHIN_MS = 4000;

const commandsHeard = new Counter({
  name: 'lodewright_player_commands_total',
  help: "Players' commands, by what became of them",
  labelNames: ['command', 'source', 'outcome'],
});

/** Rules' words are too many for a metric's label. */
const labelOf = ({ definition }: TypedCommand): string => (definition.isOfRule ? 'rule' : definition.name);

type Handler = NonNullable<CommandDefinition['handler']>;

interface HeardCommand {
  id: string;
  source: Source | 'button';
  player: Player;
  command: TypedCommand;
}

/** Decides whether a player may use a command, and passes it to the service that carries it out. */
@Injectable()
export class CommandDispatcher {
  private readonly rateLimit = new RateLimit();
  private readonly notTaken = new Map<string, NodeJS.Timeout>();

  constructor(
    private readonly config: ServerConfig,
    private readonly botCommands: BotCommands,
    private readonly bus: Bus,
    private readonly chat: Chat,
    private readonly confirmations: Confirmations,
    private readonly operators: Operators,
    private readonly players: Players,
    private readonly followUps: FollowUps,
    private readonly words: RuleWords,
  ) {
    followUps.onClick = ({ player, run, answer }) => {
      const command = answer === undefined ? { definition: ADMIN, text: 'undo' } : { definition: AGENT, text: answer };
      return this.accept({ id: randomUUID(), source: 'button', player, command: { ...command, slash: false, run } });
    };
  }

  /** Resolves once the command is passed on, refused, or waiting for its confirmation. */
  accept(heard: HeardCommand): Promise<void> {
    return this.tellingFailures(heard, async () => {
      const { player, source, command } = heard;
      const perMinute = this.config.settings['commands-per-minute'];
      // By source too, so that lines forged in a player's name do not use up that player's own allowance.
      const { verdict } = await this.rateLimit.admit(`${source} ${player.uuid}`, perMinute);
      if (verdict === 'drop') return commandsHeard.inc({ command: labelOf(command), source, outcome: 'rate_limited' });
      if (verdict === 'warn')
        throw new Failure('rate_limited', `You may send ${perMinute} commands a minute. Wait a little.`);
      if (command.text.length > MAX_TEXT_LENGTH) {
        throw new Failure('too_large', `A command may be ${MAX_TEXT_LENGTH} characters long. Shorten it.`);
      }

      const { handler, privileged, needsRcon } = command.definition;
      if (needsRcon && this.config.isBotAlone) throw new Failure('needs_rcon', NEEDS_RCON);
      if (command.definition === BOT) return this.commandBot(heard);
      if (command.definition.isOfRule) return this.fireRule(heard);
      if (!handler) {
        const [standing, commandsBot] = await Promise.all([
          this.operators.standingOf(player),
          this.botCommands.isOpenTo(player),
        ]);
        return this.finish(
          heard,
          'answered',
          help(standing, commandsBot, this.words.definitions, this.config.isBotAlone),
        );
      }
      if (privileged && !(await this.checkOperator(heard))) return;
      if (!privileged || source !== 'log') return this.passOn(heard, handler, source !== 'log');
      inBackground(
        'confirm a command',
        this.tellingFailures(heard, () => this.confirmAndPassOn(heard, handler)),
      );
    });
  }

  /** prompt-vote asks for this once it knows that it would take the entry, so nobody confirms only to be refused. */
  @Handles(confirmPrompt)
  confirmPrompt({ player, text, command: name }: InputOf<typeof confirmPrompt>): Record<string, never> {
    const definition = name === 'vote' ? VOTE : PROMPT;
    const command = { definition, text, slash: false };
    const heard: HeardCommand = { id: randomUUID(), source: 'log', player, command };
    inBackground(
      `confirm a ${name}`,
      this.tellingFailures(heard, () => this.confirmAndPassOn(heard, definition.handler)),
    );
    return {};
  }

  @Handles(commandTaken)
  taken({ id }: InputOf<typeof commandTaken>): void {
    clearTimeout(this.notTaken.get(id));
    this.notTaken.delete(id);
  }

  private async checkOperator(heard: HeardCommand): Promise<boolean> {
    const standing = await this.operators.standingOf(heard.player);
    if (standing === 'operator') return true;
    const minLevel = this.config.settings['min-op-level'];
    await this.finish(heard, 'refused', refusal(heard.command.definition.name, standing, minLevel));
    return false;
  }

  private async commandBot(heard: HeardCommand): Promise<void> {
    const { player, source, command } = heard;
    if (!(await this.botCommands.isOpenTo(player))) {
      return this.finish(heard, 'refused', problem("Only the bot's owners and operators may command it."));
    }
    const carryOut = async (): Promise<void> => {
      if (source === 'log' && this.botCommands.needsProof(command.text) && !(await this.confirm(heard))) return;
      await this.botCommands.carryOut(player, command.text);
      await this.finish(heard, 'answered');
    };
    inBackground('command the bot', this.tellingFailures(heard, carryOut));
  }

  private async fireRule(heard: HeardCommand): Promise<void> {
    const { player, source, command } = heard;
    const fire = async (proved: boolean): Promise<void> => {
      await this.words.fire(player, command, proved);
      await this.finish(heard, 'passed_on');
    };
    if (source !== 'log' || this.words.takesClaims(command)) return fire(source !== 'log');
    const confirmed = async (): Promise<void> => ((await this.confirm(heard)) ? fire(true) : undefined);
    inBackground("confirm a rule's command", this.tellingFailures(heard, confirmed));
  }

  private async confirmAndPassOn(heard: HeardCommand, handler: Handler): Promise<void> {
    if (!(await this.confirm(heard))) return;
    if (heard.command.definition.privileged && !(await this.checkOperator(heard))) return;
    await this.passOn(heard, handler, true);
  }

  private async confirm(heard: HeardCommand): Promise<boolean> {
    const answer = await this.confirmations.ask(heard.player, heard.command);
    if (answer === 'expired') {
      await this.finish(
        heard,
        'unconfirmed',
        problem(`Not confirmed in time: !${heard.command.definition.name} did not run.`),
      );
    }
    if (answer === 'expired' || answer === 'withdrawn') return false;
    // A score belongs to a name, and up to a minute has passed: the account is checked again.
    return (await this.players.named(heard.player.name)).uuid === heard.player.uuid;
  }

  private async passOn(heard: HeardCommand, { event, service }: Handler, proven: boolean): Promise<void> {
    const { id, player, command } = heard;
    // First, since the run may ask its own question at once.
    if (command.definition === AGENT) await this.followUps.closeQuestionTo(player);
    const warn = (): void => {
      this.notTaken.delete(id);
      inBackground('tell a player', this.chat.show(serviceDown(service), player.name));
    };
    // Set first, since the answer can overtake NATS's own acknowledgement.
    const timer = setTimeout(() => void stored.then(warn, () => undefined), TAKEN_WITHIN_MS);
    this.notTaken.set(id, timer);
    const data = {
      id,
      player,
      name: command.definition.name,
      text: command.text,
      proven,
      run: command.run,
      heardAt: new Date().toISOString(),
    };
    const stored = this.bus.record(event, this.config.serverId, id, data);
    await stored.catch((error: unknown) => {
      this.taken({ id });
      throw error;
    });
    await this.finish(heard, 'passed_on');
  }

  private async tellingFailures(heard: HeardCommand, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      const { code, message } = toFailure(error);
      await this.finish(heard, code, problem(message));
    }
  }

  private async finish({ player, source, command }: HeardCommand, outcome: string, reply?: Span[]): Promise<void> {
    const facts = { command: labelOf(command), source, outcome };
    commandsHeard.inc(facts);
    log.info({ ...facts, player: player.uuid }, 'Heard a command');
    if (reply) await this.chat.show(reply, player.name);
  }
}
