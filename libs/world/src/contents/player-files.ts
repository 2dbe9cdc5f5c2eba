import { type CompoundTag, isUuid } from '@lodewright/minecraft';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { pickFields } from '../nbt/pick-fields.ts';
import { WorldError } from '../regions/world-error.ts';

const MAX_PLAYER_FILE_BYTES = 32 * 1024 * 1024;

/** Each has its place from 26.1 first. */
const PLACES = {
  data: { folders: ['players/data', 'playerdata'], ending: '.dat' },
  stats: { folders: ['players/stats', 'stats'], ending: '.json' },
};

/** Not the recipe book, which is most of the file. */
const FIELDS = [
  ...['Pos', 'Rotation', 'Dimension', 'playerGameType', 'Health', 'foodLevel', 'XpLevel', 'LastDeathLocation'],
  ...['Inventory', 'EnderItems', 'equipment', 'SelectedItemSlot', 'bukkit', 'DataVersion'],
];

/** The files of a world's folder, or of a snapshot of it. Paths have `/` and are relative to that folder. */
export interface WorldFiles {
  list(folder: string): Promise<string[]>;
  /** Undefined if there is no such file. */
  read(path: string): Promise<{ bytes: Buffer; savedAt: number } | undefined>;
}

export interface Saved<Value> {
  value: Value;
  savedAt: number;
}

/** By group and name, without the game's namespace: `custom:play_time`, `mined:stone`. */
export type Statistics = Map<string, number>;

export const statisticKey = (group: string, name: string): string =>
  `${group.replace(/^minecraft:/, '')}:${name.replace(/^minecraft:/, '')}`;

export function filesIn(world: string): WorldFiles {
  const unlessMissing = (error: NodeJS.ErrnoException): undefined => {
    if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return undefined;
    throw new WorldError(
      `The players' files cannot be read (${error.code}). Let the user that runs Lodewright read the world's folder.`,
    );
  };
  return {
    list: async (folder) => (await readdir(join(world, folder)).catch(unlessMissing)) ?? [],
    async read(path) {
      const stats = await stat(join(world, path)).catch(unlessMissing);
      if (stats && stats.size > MAX_PLAYER_FILE_BYTES) throw new WorldError("A player's file is over 32 MB.");
      const bytes = stats && (await readFile(join(world, path)).catch(unlessMissing));
      return bytes && { bytes, savedAt: stats.mtimeMs };
    },
  };
}

/** What the game has saved of its players. The methods throw a WorldError. */
export class PlayerFiles {
  constructor(private readonly files: WorldFiles) {}

  async uuids(kind: keyof typeof PLACES): Promise<string[]> {
    const { folders, ending } = PLACES[kind];
    const names = (await Promise.all(folders.map((folder) => this.files.list(folder)))).flat();
    return [...new Set(names.flatMap((name) => (name.endsWith(ending) ? name.slice(0, -ending.length) : [])))].filter(
      isUuid,
    );
  }

  data(uuid: string): Promise<Saved<CompoundTag> | undefined> {
    return this.read('data', uuid, (bytes) =>
      pickFields(gunzipSync(bytes, { maxOutputLength: MAX_PLAYER_FILE_BYTES }), FIELDS),
    );
  }

  statistics(uuid: string): Promise<Saved<Statistics> | undefined> {
    return this.read('stats', uuid, (bytes) => {
      const { stats = {} } = JSON.parse(bytes.toString().trim()) as { stats?: Record<string, Record<string, unknown>> };
      const statistics: Statistics = new Map();
      for (const [group, counters] of Object.entries(stats))
        for (const [name, value] of Object.entries(counters))
          // A player who was last on before 1.17 has their ticks under the old name.
          if (typeof value === 'number')
            statistics.set(statisticKey(group, name.replace('_one_minute', '_time')), value);
      return statistics;
    });
  }

  private async read<Value>(
    kind: keyof typeof PLACES,
    uuid: string,
    parse: (bytes: Buffer) => Value | Promise<Value>,
  ): Promise<Saved<Value> | undefined> {
    for (const folder of isUuid(uuid) ? PLACES[kind].folders : []) {
      const file = await this.files.read(`${folder}/${uuid}${PLACES[kind].ending}`);
      if (!file) continue;
      try {
        return { value: await parse(file.bytes), savedAt: file.savedAt };
      } catch {
        throw new WorldError(`The file of the player ${uuid} is damaged, or the server was writing it. Try again.`);
      }
    }
    return undefined;
  }
}
