import { createHash } from 'node:crypto';
import { existsSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { replaceFile } from '../folder/replace-file.ts';
import { Version } from '../game/version.ts';
import type { Tag } from '../nbt/tag.ts';
import { copyWorld, DIMENSION_FOLDERS, examine, fingerprintOf, readLevelDat, UnusableWorld } from './original.ts';
import { RegionReader } from './region-reader.ts';
import { releaseFor } from './releases.ts';
import { type StructureStart, structureStarts } from './structures.ts';

/** Written last, so a copy that lacks it was cut short. */
interface About {
  dataVersion: number;
  fingerprint: string;
}

/** Our copy of a world that the game saved. It stays as it was copied: changes go into the server's own save. */
export class SavedWorld {
  /** Tells it from other worlds in the same server folder. */
  readonly name: string;
  /** Holds the copy, and its save for each version. */
  readonly home: string;
  readonly copy: string;
  /** The `Data` of its level.dat. */
  readonly level: Tag | undefined;
  readonly version: Version;
  /** Whether the game has saved the original since it was copied. */
  readonly isOutdated: boolean;
  private readonly starts = new Map<string, StructureStart[]>();

  constructor(
    readonly original: string,
    directory: string,
    wantedVersion: string | undefined,
  ) {
    const source = realPath(original);
    if (isWithin(source, realPath(directory)) || isWithin(realPath(directory), source))
      throw new UnusableWorld(`${original} and the practice server's folder, ${directory}, overlap. Keep them apart.`);
    this.name = `saved-${createHash('sha256').update(source).digest('hex').slice(0, 12)}`;
    this.home = join(directory, 'world', 'practice', this.name);
    this.copy = join(this.home, 'copy');

    const label = join(this.home, 'about.json');
    const kept = existsSync(label) ? (JSON.parse(readFileSync(label, 'utf8')) as About) : undefined;
    const dataVersion = kept?.dataVersion ?? examine(source);
    const fitting = releaseFor(dataVersion) ?? '';
    this.version = new Version(wantedVersion ?? fitting);
    if ((this.version.data.version.dataVersion ?? 0) < dataVersion)
      throw new UnusableWorld(
        `${original} is newer than Minecraft ${wantedVersion}. Name no version, or ${fitting} or a later one.`,
      );

    const fingerprint = fingerprintOf(source);
    this.isOutdated = kept !== undefined && kept.fingerprint !== fingerprint;
    if (!kept) {
      rmSync(this.home, { recursive: true, force: true });
      copyWorld(source, this.copy);
      replaceFile(label, JSON.stringify({ dataVersion, fingerprint } satisfies About));
    }
    this.level = readLevelDat(this.copy);
  }

  structures(dimension: string): StructureStart[] {
    const starts = this.starts.get(dimension) ?? structureStarts(this.reader(dimension, 'region'));
    this.starts.set(dimension, starts);
    return starts;
  }

  reader(dimension: string, kind: 'region' | 'entities'): RegionReader {
    return new RegionReader(join(this.copy, DIMENSION_FOLDERS[dimension]?.[0] ?? '', kind));
  }
}

/** Follows links as far as the path exists. */
function realPath(path: string): string {
  return existsSync(path) || dirname(path) === path
    ? realpathSync(path)
    : join(realPath(dirname(path)), basename(path));
}

function isWithin(path: string, folder: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== '..' && join(folder, steps) === path;
}
