import { Failure, type Player } from '@lodewright/contracts';
import { Injectable } from '@nestjs/common';
import { GamePoll } from '../../game/events/game-poll.ts';
import { type CommandDefinition, COMMANDS } from './command-table.ts';
import type { TypedCommand } from './typed-command.ts';
import { WatchedRules } from '../rules/watched-rules.ts';

const MAX_ARGUMENTS = 32;

/** The `!words` that rules add. */
@Injectable()
export class RuleWords {
  constructor(
    private readonly game: GamePoll,
    private readonly rules: WatchedRules,
  ) {}

  get definitions(): CommandDefinition[] {
    return this.rules.listeningFor('command').map(({ on: { command, help = '' } }) => ({
      name: command,
      privileged: false,
      slash: false,
      isOfRule: true,
      help: [{ usage: command, does: help }],
    }));
  }

  check(word: string): void {
    if (COMMANDS.some(({ name }) => name === word))
      throw new Failure('conflict', `!${word} is one of Lodewright's own commands. Choose another word.`);
  }

  takesClaims({ definition }: TypedCommand): boolean {
    return this.rules.listeningFor('command').some(({ on }) => on.command === definition.name && on.unproved);
  }

  async fire(player: Player, { definition: { name: command }, text }: TypedCommand, proved: boolean): Promise<void> {
    const at = new Date().toISOString();
    const position = await this.game.placeOf(player);
    const args = text.split(/\s+/).filter(Boolean).slice(0, MAX_ARGUMENTS);
    const numbers = args.map((word) => (/^-?\d{1,9}(\.\d{1,6})?$/.test(word) ? Number(word) : null));
    const targets = this.rules.listeningFor('command').filter(({ on }) => on.command === command);
    const happening = { kind: 'command', at, proved, player, position, command, text, args, numbers };
    if (position) this.rules.fire(targets, happening);
  }
}
