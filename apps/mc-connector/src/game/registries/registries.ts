import { outside } from '@lodewright/contracts';
import { nearestItems, shortId } from '@lodewright/crafting';
import { equivalentDataVersion, nearestDataVersion } from '@lodewright/game-data';
import { compareVersions } from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { GameVersion } from '../../server/version/game-version.ts';
import { GameData } from '../data/game-data.ts';
import type { IdLists } from './id-lists.ts';
import { addPackIds, ID_FILES } from './pack-ids.ts';
import { translationKeys, vanillaIds } from './vanilla-ids.ts';

/** Datapacks can be added to a running server. */
const PACKS_FRESH_MS = 5 * 60_000;

export interface KnownIds {
  ids: IdLists;
  sourceVersion: string;
  /** Why ids may be missing. */
  note?: string;
}

/** The ids that really exist on this server. */
@Injectable()
export class Registries {
  /** The game's, with those of the server's jar, mods and datapacks. */
  readonly all: () => Promise<KnownIds>;
  private readonly vanilla: () => Promise<IdLists>;

  constructor(
    private readonly data: GameData,
    private readonly version: GameVersion,
  ) {
    this.vanilla = data.cached(async () => vanillaIds(await data.dataVersion()));
    this.all = data.cached(() => this.load(), PACKS_FRESH_MS);
  }

  /** The id if it is a real one, else marked as outside text. The server's files are read only if they must be. */
  async vouchFor(registry: string, id: string): Promise<string> {
    return (await this.vanilla()).has(registry, id) || (await this.all()).ids.has(registry, id) ? id : outside(id);
  }

  /** The nearest real names, or undefined if the item is real. */
  async suggestItems(id: string): Promise<string[] | undefined> {
    if ((await this.vouchFor('item', id)) === id) return undefined;
    return nearestItems({ items: (await this.all()).ids.get('item').map(shortId) }, id);
  }

  private async load(): Promise<KnownIds> {
    const { packs, jarVersion, warnings } = await this.data.packs(ID_FILES);
    const serverVersion = await this.version.get();
    const dataVersion = nearestDataVersion(serverVersion ?? jarVersion);
    const ids = vanillaIds(dataVersion);
    const jarIsNewer = jarVersion !== undefined && compareVersions(jarVersion, dataVersion) > 0;
    const knownKeys = new Set(jarIsNewer ? translationKeys(dataVersion) : []);
    for (const pack of packs) {
      const isNewKey = (key: string): boolean =>
        pack.kind === 'server' ? jarIsNewer && !knownKeys.has(key) : !key.includes('.minecraft.');
      addPackIds(ids, pack, isNewKey);
    }

    const notes = [
      versionNote(serverVersion, dataVersion, jarIsNewer ? jarVersion : undefined),
      warnings.length > 0 && `${warnings.length} of the server's jars or packs could not be read; the log names them.`,
    ];
    return {
      ids,
      sourceVersion: jarIsNewer ? jarVersion : dataVersion,
      note: notes.filter(Boolean).join(' ') || undefined,
    };
  }
}

function versionNote(server: string | undefined, data: string, newerJar: string | undefined): string | undefined {
  if (server === undefined) return "The server's version is unknown, so its ids may differ. Set version.";
  if (equivalentDataVersion(server) === data) return undefined;
  if (newerJar === server) {
    return `These are the ids of ${data} with those found in the server's jar. Newer sounds and particles are missing.`;
  }
  return `These ids are from ${newerJar ?? data}, which is older than the server's ${server}, so newer ones are missing.`;
}
