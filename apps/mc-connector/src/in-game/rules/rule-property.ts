import { Failure } from '@lodewright/contracts';
import { parseOrRefuse, splitArguments } from '@lodewright/minecraft';
import { Tool } from '@lodewright/service';
import { type Caller, showSidebar, type ToolInput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Rcon } from '../../server/rcon/rcon.ts';
import { KeyValueStore } from '../../server/store/key-value-store.ts';
import { GameVersion } from '../../server/version/game-version.ts';
import { sidebarOf } from './objectives.ts';
import { ruleOf } from './rule-of.ts';
import { type Sidebar, sidebarCommands } from './sidebar-commands.ts';
import { WatchedRules } from './watched-rules.ts';

const KEY = 'rule-property';
const MAX_THINGS = 5_000;

/** Something in the world that a rule has made. It is stored as JSON. */
interface Thing {
  kind: 'objective' | 'bossbar' | 'sidebar';
  name: string;
  /** The rule that made it, and those whose commands have used it since. */
  rules: string[];
}

/** The objective or boss bar that a command adds or removes. */
function changeBy(command: string): (Pick<Thing, 'kind' | 'name'> & { isAdded: boolean }) | undefined {
  const links = parseOrRefuse(command);
  const { vanilla, arguments: text = '' } = (Array.isArray(links) && links.at(-1)) || {};
  const words = splitArguments(text);
  const kind =
    vanilla === 'bossbar' ? vanilla : vanilla === 'scoreboard' && words.shift() === 'objectives' && 'objective';
  const [verb, name] = words;
  return kind && name && (verb === 'add' || verb === 'remove') ? { kind, name, isAdded: verb === 'add' } : undefined;
}

/** Rules' sidebars, and the objectives and bars that their commands add. Each goes with the last rule that uses it. */
@Injectable()
export class RuleProperty {
  private things?: Thing[];
  /** Absent when we cannot be sure what the server has. */
  private readonly sidebars = new Map<string, Sidebar>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly rcon: Rcon,
    private readonly rules: WatchedRules,
    private readonly store: KeyValueStore,
    private readonly version: GameVersion,
  ) {
    rcon.onConnect(() => this.sidebars.clear());
    rules.onChange(() => this.change((things) => this.removeUnused(things)));
  }

  @Tool(showSidebar)
  async sidebar(sidebar: ToolInput<typeof showSidebar>, caller: Caller): Promise<Record<string, never>> {
    const rule = ruleOf(caller);
    const name = sidebarOf(rule);
    await this.change((things) =>
      things.some((thing) => thing.name === name) ? things : [...things, { kind: 'sidebar', name, rules: [rule] }],
    );
    const shown = this.sidebars.get(name);
    this.sidebars.delete(name);
    if (sidebar.lines.length === 0) return this.rcon.write(`scoreboard objectives remove ${name}`).then(() => ({}));
    const commands = sidebarCommands(name, sidebar, shown, await this.version.get());
    const replies = await Promise.all(commands.map((command) => this.rcon.write(command)));
    if (replies.some((reply) => reply.includes('<--[HERE]')))
      throw new Failure(
        'message_rejected',
        'The server rejected a command for the sidebar. Check the setting version.',
      );
    // Somebody has removed it by hand.
    if (shown && replies.at(-1)?.startsWith('Unknown scoreboard objective')) return this.sidebar(sidebar, caller);
    this.sidebars.set(name, sidebar);
    return {};
  }

  /** Call it after a rule's command. */
  note(rule: string, command: string, succeeded: boolean): Promise<void> {
    const [change, words] = [succeeded ? changeBy(command) : undefined, command.split(/[ {}=,]/)];
    return this.change((things) => {
      const others = things.filter(({ kind, name }) => kind !== change?.kind || name !== change.name);
      const shared = others.map((thing) =>
        words.includes(thing.name) && !thing.rules.includes(rule) ? { ...thing, rules: [...thing.rules, rule] } : thing,
      );
      const isKept = change?.isAdded && shared.length < MAX_THINGS;
      return isKept ? [...shared, { kind: change.kind, name: change.name, rules: [rule] }] : shared;
    });
  }

  private async removeUnused(things: Thing[]): Promise<Thing[]> {
    const all = this.rules.all ?? [];
    const isUsed = ({ kind, name, rules }: Thing): boolean =>
      all.some(({ id, enabled, on }) =>
        kind === 'sidebar'
          ? enabled && rules.includes(id)
          : rules.includes(id) || on.some((each) => 'score' in each && each.score === name),
      );
    for (const { kind, name } of things.filter((thing) => !isUsed(thing))) {
      this.sidebars.delete(name);
      await this.rcon.write(kind === 'bossbar' ? `bossbar remove ${name}` : `scoreboard objectives remove ${name}`);
    }
    return things.filter(isUsed);
  }

  private change(edit: (things: Thing[]) => Thing[] | Promise<Thing[]>): Promise<void> {
    const turn = this.queue.then(async () => {
      const before = (this.things ??= (await this.store.get<Thing[]>(KEY)) ?? []);
      const after = await edit(before);
      if (JSON.stringify(after) !== JSON.stringify(before)) await this.store.put(KEY, after);
      this.things = after;
    });
    this.queue = turn.catch(() => undefined);
    return turn;
  }
}
