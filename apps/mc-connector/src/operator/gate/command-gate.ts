import { Failure, type InputOf, matchCommand, type OutputOf } from '@lodewright/contracts';
import {
  type BlockState,
  checkData,
  CommandLists,
  explainRefusal,
  judgeCommand,
  type Link,
  type Namespacing,
  NO_SERVER_COMMANDS,
  parseCommand,
  parseOrRefuse,
  printBlockState,
  type Refusal,
  type SentCommand,
  type ServerCommands,
  spellCommand,
} from '@lodewright/minecraft';
import { Handles, log, SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { GameData } from '../../game/data/game-data.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import { FolderError } from '../../server/folder/text-file.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { readServerCommands } from './bukkit-files.ts';

/** Plugins can be loaded into a running server. */
const PLUGINS_FRESH_MS = 60_000;

/** Every command that a model or a token supplies passes here before it is sent. */
@Injectable()
export class CommandGate {
  private lists: CommandLists;
  private readonly serverCommands: () => Promise<ServerCommands>;
  private readonly takesInnerNamespaces: () => Promise<boolean>;

  constructor(
    private readonly config: ServerConfig,
    private readonly rcon: Rcon,
    data: GameData,
    private readonly settings: SettingsStore,
  ) {
    this.lists = new CommandLists(settings.current['run-console-command']);
    settings.onChange((next) => (this.lists = new CommandLists(next['run-console-command'])));
    this.serverCommands = data.cached(() => this.readServerCommands(), PLUGINS_FRESH_MS);
    // Where `execute run` leads to the game's own dispatcher, it knows no namespaces, and no plugins either.
    this.takesInnerNamespaces = data.cached(
      async () => !(await rcon.read('execute run minecraft:list')).includes('<--[HERE]'),
    );
  }

  /** The command as it must be sent. Throws `refused`. */
  async admit(command: string): Promise<SentCommand> {
    const links = parseOrRefuse(command);
    if (!Array.isArray(links)) throw refused(links);
    const refusal = judgeCommand(links, this.lists, await this.commandsFor(links));
    if (refusal) throw refused(refusal);
    return this.spell(links);
  }

  @Handles(matchCommand)
  async match({ command, names }: InputOf<typeof matchCommand>): Promise<OutputOf<typeof matchCommand>> {
    await this.admit(command);
    const links = parseCommand(command);
    const lists = new CommandLists({ 'allowed-commands': ['*'], 'blocked-commands': names, 'blocked-permissions': [] });
    return { matches: judgeCommand(links, lists, await this.commandsFor(links)) !== undefined };
  }

  /** For one of the game's commands that a tool sends with a person's yes: it need not be allowed, but may be blocked. */
  requireUnblocked(command: string): void {
    const lists = new CommandLists({ ...this.settings.current['run-console-command'], 'allowed-commands': ['*'] });
    const refusal = judgeCommand(parseCommand(command), lists, NO_SERVER_COMMANDS);
    if (refusal) throw refused(refusal);
  }

  /** The build tools are a way to `fill`, so the rules and lists that govern that command govern their blocks. */
  async admitBlock({ data, ...state }: BlockState): Promise<void> {
    await this.admit(`fill 0 0 0 0 0 0 ${printBlockState(state)}`);
    const refusal = data && checkData(data);
    if (refusal) throw refused(refusal);
  }

  /** With no check: for a command that we have rewritten from one that was admitted. */
  async spell(links: Link[]): Promise<SentCommand> {
    return spellCommand(links, await this.namespacing(links));
  }

  /** What goes before the name of a command of our own after `execute ... run`. */
  async innerNamespace(): Promise<string> {
    return (await this.rcon.hasNamespaces()) && (await this.takesInnerNamespaces()) ? 'minecraft:' : '';
  }

  private async commandsFor(links: Link[]): Promise<ServerCommands> {
    return links.every(({ vanilla }) => vanilla) ? NO_SERVER_COMMANDS : this.serverCommands();
  }

  private async namespacing(links: Link[]): Promise<Namespacing> {
    if (!(await this.rcon.hasNamespaces())) return 'none';
    return links.length > 1 && (await this.takesInnerNamespaces()) ? 'all' : 'outermost';
  }

  private async readServerCommands(): Promise<ServerCommands> {
    const { directory } = this.config.settings;
    if (directory === undefined) return NO_SERVER_COMMANDS;
    try {
      const found = await readServerCommands(directory);
      for (const warning of found.warnings.slice(0, 20)) log.warn(warning);
      return found;
    } catch (error) {
      if (!(error instanceof FolderError)) throw error;
      throw new Failure('refused', `Only the game's own commands can be checked, so nothing ran. ${error.message}`);
    }
  }
}

function refused(refusal: Refusal): Failure {
  return new Failure('refused', explainRefusal(refusal));
}
