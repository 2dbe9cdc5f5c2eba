import { Tool } from '@lodewright/service';
import { findItems, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Failure } from '@lodewright/contracts';
import { Injectable } from '@nestjs/common';
import { NO_FOLDER, secondsSince, WorldFolders } from '../../game/data/world-folders.ts';
import { Registries } from '../../game/registries/registries.ts';
import { vouchForHolder } from '../world/holder-type.ts';
import { SavedWorld } from '../world/saved-world.ts';
import { PlayerRecords } from './player-records.ts';

type Found = ToolOutput<typeof findItems>;

/** A mod's items may be in no list that we have, so only the game's own are checked. */
export async function requireItem(registries: Registries, item: string): Promise<void> {
  const nearest = item.startsWith('minecraft:') ? await registries.suggestItems(item) : undefined;
  if (!nearest) return;
  const advice = nearest.length > 0 ? `Did you mean ${nearest.join(' or ')}?` : 'get_registry_values lists them.';
  throw new Failure('invalid_input', `The game has no such item. ${advice}`);
}

@Injectable()
export class ItemSearch {
  constructor(
    private readonly folders: WorldFolders,
    private readonly records: PlayerRecords,
    private readonly registries: Registries,
    private readonly world: SavedWorld,
  ) {}

  @Tool(findItems)
  async find({ item, limit, waitSeconds }: ToolInput<typeof findItems>): Promise<Found> {
    await requireItem(this.registries, item);
    const files = await this.folders.playerFiles();
    const notes = files
      ? await this.world.save({ flush: true })
      : [`${NO_FOLDER}, so containers and players who are offline are missing.`];
    const online = await this.records.online(notes);
    const [holdings, contents] = await Promise.all([
      this.records.holdings(files, online, item, notes),
      this.world.contents(waitSeconds),
    ]);

    const all: Found['holders'] = holdings
      .filter(({ value }) => value.count > 0)
      .map(({ uuid, value, ageSeconds }) => ({ uuid, ...value, ageSeconds }));
    for (const { holders, dimension, savedAt } of contents?.chunks ?? [])
      for (const { x, y, z, type, items } of holders) {
        const count = items.get(item);
        if (count) all.push({ position: { x, y, z, dimension }, type, count, ageSeconds: secondsSince(savedAt) });
      }

    const shown = all.sort((a, b) => b.count - a.count).slice(0, limit);
    const names = await this.records.namesOf(
      shown.flatMap(({ uuid }) => uuid ?? []),
      online,
    );
    for (const holder of shown) {
      const { uuid, type, position } = holder;
      if (uuid) holder.player = names.get(uuid);
      if (type !== undefined) holder.type = await vouchForHolder(this.registries, type);
      if (position) position.dimension = await this.registries.vouchFor('dimension', position.dimension);
    }
    return {
      holders: shown,
      total: all.reduce((sum, { count }) => sum + count, 0),
      holderCount: all.length,
      complete: contents?.isComplete ?? true,
      notes: [...new Set([...notes, ...(contents?.notes ?? [])])],
    };
  }
}
