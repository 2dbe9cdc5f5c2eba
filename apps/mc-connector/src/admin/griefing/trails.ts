import { listVisitors } from '@lodewright/contracts';
import { boxHolds, itemsOf, type Region, stringOf, type Tag, tagAt } from '@lodewright/minecraft';
import { Bus, toFailure } from '@lodewright/service';
import {
  addCount,
  countStacks,
  type ItemCounts,
  itemsHeldBy,
  PlayerFiles,
  positionOfData,
  type Snapshot,
  surplusOf,
} from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { WorldFolders } from '../../game/data/world-folders.ts';
import { PlayerWatch } from '../../game/events/player-watch.ts';
import { grow } from '../../operator/commands/pieces.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import { measureAll, PlayerRecords } from '../players/player-records.ts';
import type { Trail } from './suspects.ts';

/** An arm's reach, and a few steps between two sightings. */
const REACH = 10;

type Moves = Omit<Trail, 'player' | 'visit'>;

function possessionsOf(data: Tag | undefined): ItemCounts {
  const counts = itemsHeldBy(data);
  for (const [id, count] of countStacks(itemsOf(tagAt(data, 'EnderItems')))) addCount(counts, id, count);
  return counts;
}

/** Gathers what each player has done since a snapshot: from history, and from their files then and now. */
@Injectable()
export class Trails {
  constructor(
    private readonly bus: Bus,
    private readonly config: ServerConfig,
    private readonly folders: WorldFolders,
    private readonly records: PlayerRecords,
    private readonly watch: PlayerWatch,
  ) {}

  async since(snapshot: Snapshot, { dimension, box }: Region, notes: string[]): Promise<Trail[]> {
    const near = { dimension, box: grow(box, REACH) };
    const online = await this.records.online(notes);
    await this.watch.look(online).catch(() => undefined);
    const query = { dimension, ...near.box, since: snapshot.summary.at };
    const { visitors } = await this.bus.request(listVisitors, this.config.serverId, query).catch((error: unknown) => {
      notes.push(`Who was there is not known. ${toFailure(error).message}`);
      return { visitors: [] };
    });

    const moves = await this.movesSince(snapshot, near, notes);
    const uuids = [...new Set([...visitors.map(({ player }) => player.uuid), ...moves.keys()])];
    const names = await this.records.namesOf(uuids, online);
    return uuids.map((uuid): Trail => {
      const visit = visitors.find(({ player }) => player.uuid === uuid);
      const {
        risen = new Map<string, number>(),
        gained = new Map<string, number>(),
        loggedOutThere,
      } = moves.get(uuid) ?? {};
      const player = { uuid, name: names.get(uuid) ?? visit?.player.name ?? uuid };
      return {
        player,
        visit,
        risen,
        gained,
        loggedOutThere: loggedOutThere && !online.some((each) => each.uuid === uuid),
      };
    });
  }

  /** Of those who have played since. */
  private async movesSince(snapshot: Snapshot, near: Region, notes: string[]): Promise<Map<string, Moves>> {
    const [then, now] = [new PlayerFiles(snapshot.worldFiles), await this.folders.playerFiles()];
    if (!now) return new Map();
    const moved = await measureAll(await now.uuids('stats'), notes, async (uuid) => {
      const statistics = await now.statistics(uuid);
      if (!statistics || statistics.savedAt < Date.parse(snapshot.summary.at) - 60_000) return undefined;
      const risen = surplusOf(statistics.value, (await then.statistics(uuid))?.value ?? new Map());
      if (risen.size === 0) return undefined;
      const [old, data] = [(await then.data(uuid))?.value, (await now.data(uuid))?.value];
      const isThere =
        data && stringOf(tagAt(data, 'Dimension')) === near.dimension && boxHolds(near.box, positionOfData(data));
      const gained = surplusOf(possessionsOf(data), possessionsOf(old));
      return { savedAt: statistics.savedAt, value: { risen, gained, loggedOutThere: isThere } };
    });
    return new Map(moved.map(({ uuid, value }) => [uuid, value]));
  }
}
