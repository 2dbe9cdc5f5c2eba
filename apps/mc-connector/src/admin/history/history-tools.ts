import { erasePlayer, type HistoryEntry, listHistory, outside } from '@lodewright/contracts';
import { Bus, SettingsStore, Tool } from '@lodewright/service';
import { eraseHistory, getHistory, OVERWORLD, parseTime, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { GameData } from '../../game/data/game-data.ts';
import { NO_FOLDER } from '../../game/data/world-folders.ts';
import { Registries } from '../../game/registries/registries.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import { LogImport } from './log-import.ts';
import { Visits } from './visits.ts';

type Shown = ToolOutput<typeof getHistory>['events'][number];

const inIso = (time: string | undefined): string | undefined => time && new Date(parseTime(time)).toISOString();

@Injectable()
export class HistoryTools {
  /** The game's own keys of deaths, and titles of advancements. A command can announce any other. */
  private readonly gameWords: () => Promise<Set<string>>;

  constructor(
    private readonly bus: Bus,
    private readonly config: ServerConfig,
    private readonly logImport: LogImport,
    private readonly registries: Registries,
    private readonly settings: SettingsStore,
    private readonly visits: Visits,
    data: GameData,
  ) {
    this.gameWords = data.cached(async () => {
      const wordOf = ([key, wording]: [string, string]): string[] =>
        key.startsWith('death.') ? [key] : /^advancements\..*\.title$/.test(key) ? [wording] : [];
      return new Set([...(await data.language())].flatMap(wordOf));
    });
  }

  @Tool(getHistory)
  async get({ since, until, near, ...query }: ToolInput<typeof getHistory>): Promise<ToolOutput<typeof getHistory>> {
    // Asked first, since an import that ends meanwhile is not in the answer.
    const notes = this.gaps();
    const { events, next } = await this.bus.request(listHistory, this.config.serverId, {
      ...query,
      since: inIso(since),
      until: inIso(until),
      near: near && { ...near, dimension: near.dimension ?? OVERWORLD },
    });
    return { events: await Promise.all(events.map((event) => this.show(event))), next, notes };
  }

  @Tool(eraseHistory)
  async erase({ player }: ToolInput<typeof eraseHistory>): Promise<ToolOutput<typeof eraseHistory>> {
    const erased = await this.bus.request(erasePlayer, this.config.serverId, { player });
    this.visits.beginAnew();
    return erased;
  }

  private gaps(): string[] {
    if (this.settings.current.history.days === 0) return ['No history is kept, because history.days is 0.'];
    if (this.config.settings.directory === undefined)
      return [
        `${NO_FOLDER}, so there is no log: starts, stops, lag and the time before Lodewright are missing. So are deaths, chat and advancements while the bot is away.`,
      ];
    return this.logImport.isDone ? [] : ['The old logs are still being read, so earlier events may be missing.'];
  }

  private async show({ player, position, inventory, cause, title, from, ...rest }: HistoryEntry): Promise<Shown> {
    const words = await this.gameWords();
    const vouched = (text: string | undefined): string | undefined => text && (words.has(text) ? text : outside(text));
    const { registries } = this;
    return {
      ...rest,
      player: player?.name,
      position: position && { ...position, dimension: await registries.vouchFor('dimension', position.dimension) },
      cause: vouched(cause),
      title: vouched(title),
      from: from && (await registries.vouchFor('dimension', from)),
      inventory:
        inventory &&
        (await Promise.all(
          inventory.map(async ({ id, count }) => ({ id: await registries.vouchFor('item', id), count })),
        )),
    };
  }
}
