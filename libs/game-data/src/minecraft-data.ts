import { compareVersions, OLDEST_SUPPORTED_VERSION } from '@lodewright/minecraft';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

// The package's own loader keeps every file of a version in memory for good. These read one file, and keep nothing.

const { resolve } = createRequire(import.meta.url);

function readJson<Content>(path: string): Content {
  return JSON.parse(readFileSync(resolve(`minecraft-data/minecraft-data/data/${path}`), 'utf8')) as Content;
}

interface Index {
  /** For each release with data, the folder of each of its files. */
  folders: Map<string, Record<string, string>>;
  /** Newest first. It goes on past the releases that have data. */
  releases: { version: string; protocol: number; savedAs: number }[];
}

let cachedIndex: Index | undefined;

function index(): Index {
  const isSupported = (version: string): boolean =>
    /^\d+(\.\d+)+$/.test(version) && compareVersions(version, OLDEST_SUPPORTED_VERSION) >= 0;
  cachedIndex ??= {
    folders: new Map(
      Object.entries(readJson<{ pc: Record<string, Record<string, string>> }>('dataPaths.json').pc).filter(
        ([version]) => isSupported(version),
      ),
    ),
    releases: readJson<{ minecraftVersion: string; version: number; dataVersion: number }[]>(
      'pc/common/protocolVersions.json',
    )
      .filter(({ minecraftVersion }) => isSupported(minecraftVersion))
      .map(({ minecraftVersion, version, dataVersion }) => ({
        version: minecraftVersion,
        protocol: version,
        savedAs: dataVersion,
      }))
      .sort((a, b) => compareVersions(b.version, a.version)),
  };
  return cachedIndex;
}

/** The releases that speak a protocol, newest first. */
export function releasesOfProtocol(protocol: number): string[] {
  return index().releases.flatMap((release) => (release.protocol === protocol ? [release.version] : []));
}

/** The release with data that speaks the same protocol, and so has the same ids: 1.21.3 for 1.21.2. */
export function equivalentDataVersion(version: string): string | undefined {
  const { folders, releases } = index();
  if (folders.has(version)) return version;
  const protocol = releases.find((release) => release.version === version)?.protocol;
  return protocol === undefined ? undefined : releasesOfProtocol(protocol).find((release) => folders.has(release));
}

/** The best data for a server: its own version's, else the newest before it. The newest of all if it is unknown. */
export function nearestDataVersion(version: string | undefined): string {
  const newestFirst = [...index().folders.keys()].sort((a, b) => compareVersions(b, a));
  return (
    (version && equivalentDataVersion(version)) ??
    newestFirst.find((candidate) => !version || compareVersions(candidate, version) <= 0) ??
    OLDEST_SUPPORTED_VERSION
  );
}

/** The number by which saved data names a release. For one that is not known, that of the newest before it. */
export function savedDataVersionOf(version: string | undefined): number {
  const { releases } = index();
  const release = releases.find((each) => !version || compareVersions(each.version, version) <= 0) ?? releases.at(-1);
  return release?.savedAs ?? 0;
}

/** How the game named things until 1.12, and what 1.13 made of them. */
export interface LegacyIds {
  /** By `id:metadata`. */
  blocks: Record<string, string>;
  items: Record<string, string>;
  itemNumbers: Map<string, number>;
  enchantments: Map<number, string>;
  /** The names of the blocks that 1.13 had. */
  flattened: Set<string>;
}

export function readLegacyIds(): LegacyIds {
  const paths = readJson<{ pc: Record<string, Record<string, string>> }>('dataPaths.json').pc;
  const rows = (version: string, file: string): { id: number; name: string }[] =>
    readJson(`${paths[version]?.[file]}/${file}.json`);
  return {
    ...readJson<Pick<LegacyIds, 'blocks' | 'items'>>('pc/common/legacy.json'),
    itemNumbers: new Map([...rows('1.12.2', 'blocks'), ...rows('1.12.2', 'items')].map(({ id, name }) => [name, id])),
    enchantments: new Map(rows('1.12.2', 'enchantments').map(({ id, name }) => [id, name])),
    flattened: new Set(rows('1.13.2', 'blocks').map(({ name }) => name)),
  };
}

/** One file, such as `items` or `language`, of a version that `nearestDataVersion` gave. */
export function readGameData<Content>(dataVersion: string, file: string): Content | undefined {
  const folder = index().folders.get(dataVersion)?.[file];
  return folder === undefined ? undefined : readJson<Content>(`${folder}/${file}.json`);
}
