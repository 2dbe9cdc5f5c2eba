import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { gunzipSync, gzipSync } from 'node:zlib';
import nbt, { type NBT } from 'prismarine-nbt';
import type { Version } from '../game/version.ts';
import { type Compound, compound, int, long, string } from '../nbt/tag.ts';
import { toWire } from '../nbt/wire-nbt.ts';
import type { Options } from '../options.ts';
import type { SavedWorld } from '../saved-world/saved-world.ts';
import { RegionFiles } from './region-files.ts';
import { replaceFile } from './replace-file.ts';

/**
 * The `world` folder. Block state ids and item formats change between versions and nothing here upgrades them,
 * so each version, kind of world and seed has a save of its own.
 */
export class WorldFolder {
  readonly regions: RegionFiles;
  private readonly world: string;
  private readonly save: string;

  constructor(options: Options, version: Version, saved?: SavedWorld) {
    this.world = join(options.directory, 'world');
    const name = saved ? `${saved.name}/${version.name}` : `${version.name}-${options.world}-${options.seed}`;
    this.save = join(this.world, 'practice', name);
    this.regions = new RegionFiles(this.world, name, saved?.copy);
  }

  read<T>(name: string): T | undefined {
    const path = join(this.save, `${name}.bin`);
    return existsSync(path) ? (deserialize(gunzipSync(readFileSync(path))) as T) : undefined;
  }

  write(name: string, value: unknown): void {
    replaceFile(join(this.save, `${name}.bin`), gzipSync(serialize(value), { level: 1 }));
  }

  /** The files that the game keeps for a player. Only the statistics are ever read back. */
  writePlayer(uuid: string, data: Compound, stats: object): void {
    const DataVersion = data.value.get('DataVersion')?.value;
    replaceFile(join(this.world, 'playerdata', `${uuid}.dat`), gzipSync(nbt.writeUncompressed(toWire(data) as NBT)));
    replaceFile(join(this.world, 'stats', `${uuid}.json`), JSON.stringify({ stats, DataVersion }));
  }

  /** As in the game, a file that cannot be read counts as empty. */
  readStatistics(uuid: string): Record<string, Record<string, number>> {
    try {
      const text = readFileSync(join(this.world, 'stats', `${uuid}.json`), 'utf8');
      return { ...(JSON.parse(text) as { stats: Record<string, Record<string, number>> }).stats };
    } catch {
      return {};
    }
  }

  /** The part of `level.dat` by which other programs recognise a world. */
  writeLevelDat(version: Version, seed: bigint): void {
    const dataVersion = int(version.data.version.dataVersion ?? 0);
    const level = compound({
      DataVersion: dataVersion,
      LevelName: string('world'),
      Version: compound({ Id: dataVersion, Name: string(version.name) }),
      WorldGenSettings: compound({ seed: long(seed) }),
    });
    replaceFile(
      join(this.world, 'level.dat'),
      gzipSync(nbt.writeUncompressed(toWire(compound({ Data: level })) as NBT)),
    );
  }
}
