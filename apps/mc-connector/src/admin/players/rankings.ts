import { Failure, type Player, tallyPlayers } from '@lodewright/contracts';
import { Bus, SettingsStore, Tool } from '@lodewright/service';
import { parseTime, rankPlayers, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { PlayerFiles } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { GameData } from '../../game/data/game-data.ts';
import { failAsUnreadable, NO_FOLDER, WorldFolders } from '../../game/data/world-folders.ts';
import { Accounts } from '../../game/players/accounts.ts';
import { Registries } from '../../game/registries/registries.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import { SnapshotLibrary } from '../snapshots/snapshot-library.ts';
import { SavedWorld } from '../world/saved-world.ts';
import { type Measure, parseMeasure, unitOf, valueOf } from './measure.ts';
import { measureAll, type Measured, PlayerRecords } from './player-records.ts';

type Ranking = ToolOutput<typeof rankPlayers>;

/** Room for the bots, which are taken out once they have their names. */
const SPARE_ROWS = 20;
const REGISTRIES: Record<string, string> = { mined: 'block', killed: 'entity_type', killed_by: 'entity_type' };

@Injectable()
export class Rankings {
  constructor(
    private readonly accounts: Accounts,
    private readonly bus: Bus,
    private readonly config: ServerConfig,
    private readonly data: GameData,
    private readonly folders: WorldFolders,
    private readonly library: SnapshotLibrary,
    private readonly records: PlayerRecords,
    private readonly registries: Registries,
    private readonly settings: SettingsStore,
    private readonly world: SavedWorld,
  ) {}

  @Tool(rankPlayers)
  async rank({ by, since, limit }: ToolInput<typeof rankPlayers>): Promise<Ranking> {
    const [measure, files, notes] = [await this.measureOf(by), await this.folders.playerFiles(), new Array<string>()];
    const online = await this.records.online(notes);
    const unit = unitOf(measure);

    const name = 'group' in measure && measure.group === 'custom' ? measure.name : undefined;
    if ((name === 'play_time' || name === 'deaths') && (since || !files) && this.settings.current.history.days > 0) {
      if (!files) notes.push(`${NO_FOLDER}, so this is from history and not from the game's statistics.`);
      const players = await this.fromHistory(name, since ? parseTime(since) : 0, online, notes);
      return { players: players.slice(0, limit), unit, source: 'history', notes };
    }
    if (!files && !('item' in measure))
      throw new Failure(
        'no_folder',
        `${NO_FOLDER}, which has the statistics. play_time, deaths and items work without.`,
      );
    if (!files) notes.push(`${NO_FOLDER}, so players who are offline are missing.`);
    if ('item' in measure) notes.push('Chests have no owner, and are not counted. find_items lists them too.');
    // The game writes a player's statistics only when it saves them.
    else if (online.length > 0) notes.push(...(await this.world.save({ flush: false })));

    const before = since ? await this.valuesAt(parseTime(since), measure, notes) : new Map<string, number>();
    const ranked = (await this.values(measure, files, online, notes))
      .map((each) => ({ ...each, value: Math.round(each.value - (before.get(each.uuid) ?? 0)) }))
      .filter(({ value }) => value > 0)
      .sort((a, b) => b.value - a.value)
      .slice(0, limit + SPARE_ROWS);
    const names = await this.records.namesOf(
      ranked.map(({ uuid }) => uuid),
      online,
    );
    const players = ranked
      .filter(({ uuid }) => !this.accounts.isBot({ uuid, name: names.get(uuid) }))
      .map((each) => ({
        player: names.get(each.uuid),
        ...each,
        online: online.some(({ uuid }) => uuid === each.uuid),
      }));
    return { players: players.slice(0, limit), unit, source: 'item' in measure ? 'inventories' : 'statistics', notes };
  }

  private async measureOf(by: string): Promise<Measure> {
    const language = await this.data.language();
    const isCustom = (name: string): boolean => language.has(`stat.minecraft.${name}`);
    const measure = parseMeasure(by, isCustom);
    const isListed = async (registry: string, id: string): Promise<boolean> =>
      // A mod's ids may be in no list that we have.
      !id.startsWith('minecraft:') || (await this.registries.vouchFor(registry, id)) === id;
    if ('item' in measure) {
      for (const item of [measure.item, measure.item.replace(/s$/, '')])
        if (await isListed('item', item)) return { item };
    } else {
      const { group, name = '' } = measure;
      if (group === 'custom' ? name === 'distance' || name.includes(':') || isCustom(name) : name === '')
        return measure;
      const id = name.includes(':') ? name : `minecraft:${name}`;
      if (group !== 'custom' && (await isListed(REGISTRIES[group] ?? 'item', id))) return measure;
    }
    throw new Failure(
      'invalid_input',
      'by: the game has no such statistic or item. Give play_time, deaths, mob_kills, player_kills, distance or another of its general statistics; or item, mined, crafted, used, broken, picked_up, dropped, killed or killed_by with an id, as in "mined:stone".',
    );
  }

  private async values(
    measure: Measure,
    files: PlayerFiles | undefined,
    online: Player[],
    notes: string[],
  ): Promise<Measured<number>[]> {
    if ('item' in measure) {
      const holdings = await this.records.holdings(files, online, measure.item, notes);
      return holdings.map((each) => ({ ...each, value: each.value.count }));
    }
    return measureAll((await files?.uuids('stats').catch(failAsUnreadable)) ?? [], notes, async (uuid) => {
      const saved = await files?.statistics(uuid);
      return saved && { ...saved, value: valueOf(saved.value, measure) };
    });
  }

  /** The game keeps only totals, so an earlier one must come from a snapshot. */
  private async valuesAt(time: number, measure: Measure, notes: string[]): Promise<Map<string, number>> {
    const snapshot = await this.library.at(time, notes);
    notes.push(`It counts from the snapshot of ${snapshot.summary.at}.`);
    const values = await this.values(measure, new PlayerFiles(snapshot.worldFiles), [], notes);
    return new Map(values.map(({ uuid, value }) => [uuid, value]));
  }

  private async fromHistory(
    of: 'play_time' | 'deaths',
    since: number,
    online: Player[],
    notes: string[],
  ): Promise<Ranking['players']> {
    const names = online.map(({ name }) => name);
    const query = { of, since: new Date(since).toISOString(), online: names };
    const { players, from } = await this.bus.request(tallyPlayers, this.config.serverId, query);
    if (from) notes.push(`History begins at ${from}.`);
    return players.map(({ name, value }) => ({ player: name, value, online: names.includes(name), ageSeconds: 0 }));
  }
}
