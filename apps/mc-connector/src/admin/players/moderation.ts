import { Failure, identifyPlayer, type InputOf, type OutputOf, outside, type Player } from '@lodewright/contracts';
import { isLegalName, playerSelector, printableLine } from '@lodewright/minecraft';
import { Handles, Tool } from '@lodewright/service';
import { type Caller, moderatePlayer, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Accounts } from '../../game/players/accounts.ts';
import { Operators } from '../../game/players/operators.ts';
import { Players, withName } from '../../game/players/players.ts';
import { CommandGate } from '../../operator/gate/command-gate.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { Deeds } from '../history/deeds.ts';

type Action = ToolInput<typeof moderatePlayer>['action'];

/** The server asks Mojang about a name that it does not know. */
const LOOKUP_MS = 30_000;

/** Each command, and how the game says that it worked or had nothing to do. */
const ACTIONS: Record<Action, { command: string; done: RegExp; needless?: RegExp; takesReason?: true }> = {
  kick: { command: 'kick', done: /^Kicked /, takesReason: true },
  ban: { command: 'ban', done: /^Banned /, needless: /^Nothing changed/, takesReason: true },
  pardon: { command: 'pardon', done: /^Unbanned /, needless: /^Nothing changed/ },
  whitelist: { command: 'whitelist add', done: /^Added /, needless: /already whitelisted/ },
  unwhitelist: { command: 'whitelist remove', done: /^Removed /, needless: /not whitelisted/ },
};

/** In a reason the game would turn `@a` into everybody's names. */
const asPlainReason = (reason: string): string => printableLine(reason).replace(/@(?=[aenprs])/g, '＠');

interface Target extends Partial<Player> {
  name: string;
  isOnline: boolean;
}

@Injectable()
export class Moderation {
  constructor(
    private readonly accounts: Accounts,
    private readonly config: ServerConfig,
    private readonly deeds: Deeds,
    private readonly gate: CommandGate,
    private readonly operators: Operators,
    private readonly players: Players,
    private readonly rcon: Rcon,
  ) {}

  @Handles(identifyPlayer)
  async identify({ player, action }: InputOf<typeof identifyPlayer>): Promise<OutputOf<typeof identifyPlayer>> {
    const { name, uuid, isOnline } = await this.targetOf(player, action);
    if (!uuid) return { name, description: `${name}, whom this server has never seen` };
    const isOperator = (await this.operators.standingOf({ name, uuid })) !== 'player';
    const role = this.accounts.isBot({ name, uuid }) ? ", Lodewright's own bot" : isOperator ? ', an operator' : '';
    return { name, description: `${name} (${uuid}, ${isOnline ? 'online' : 'offline'}${role})` };
  }

  @Tool(moderatePlayer)
  async moderate(
    { player, action, reason }: ToolInput<typeof moderatePlayer>,
    { principal }: Caller,
  ): Promise<ToolOutput<typeof moderatePlayer>> {
    const { name, uuid, isOnline } = await this.targetOf(player, action);
    // The door has put in the exact name that was approved.
    if (name !== player)
      throw new Failure('conflict', 'That name now means another player, so nothing ran. Ask again.');
    const { command, done, needless, takesReason } = ACTIONS[action];
    const why = takesReason && reason ? asPlainReason(reason).trim() : '';
    const reply = await this.rcon.write(
      `${command} ${isOnline ? playerSelector(name) : name} ${why}`.trim(),
      LOOKUP_MS,
    );
    const changed = done.test(reply);
    if (!changed && !needless?.test(reply)) {
      if (/^(That player does not exist|No player was found)/.test(reply))
        throw new Failure('not_found', 'The server finds no such player, so nothing changed. Check the spelling.');
      throw new Failure('outcome_unknown', `The server did not confirm it. It said: ${outside(reply.slice(0, 500))}`);
    }
    if (changed)
      this.deeds.record({ id: randomUUID(), kind: 'moderation', player: { name, uuid }, action, by: principal.name });

    const properties = await this.config.properties().catch(() => undefined);
    const notes = [
      command.startsWith('whitelist') &&
        properties?.whiteList === false &&
        'The whitelist is off, so anybody may join.',
      action === 'unwhitelist' && isOnline && 'Unless the server enforces its whitelist, they stay until they leave.',
      action === 'ban' && properties?.onlineMode === false && 'In offline mode they can come back under another name.',
    ];
    return { player: name, action, changed, notes: notes.filter((note) => note !== false) };
  }

  private async targetOf(given: string, action: Action): Promise<Target> {
    const online = action === 'kick' ? [await this.players.named(given)] : (await this.players.list()).players;
    const known = action === 'kick' ? undefined : await this.accounts.find(given);
    const account = withName([...online, ...(known ? [known] : [])], given) ??
      known ?? { name: given, uuid: undefined };
    const isOnline = online.some(({ uuid }) => uuid === account.uuid);
    // For somebody who is offline the command takes the bare name, where `@a` would be everybody.
    if (!isOnline && (!isLegalName(account.name) || account.name.startsWith('@')))
      throw new Failure('invalid_input', "player: that is no account's name, and nobody who is online has it.");
    this.gate.requireUnblocked(`${ACTIONS[action].command} ${isOnline ? playerSelector(account.name) : account.name}`);
    return { ...account, isOnline };
  }
}
