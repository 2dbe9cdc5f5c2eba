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
  releases: { version: string; protocol: number }[];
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
    releases: readJson<{ minecraftVersion: string; version: number }[]>('pc/common/protocolVersions.json')
      .filter(({ minecraftVersion }) => isSupported(minecraftVersion))
      .map(({ minecraftVersion, version }) => ({ version: minecraftVersion, protocol: version }))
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

/** One file, such as `items` or `language`, of a version that `nearestDataVersion` gave. */
export function readGameData<Content>(dataVersion: string, file: string): Content | undefined {
  const folder = index().folders.get(dataVersion)?.[file];
  return folder === undefined ? undefined : readJson<Content>(`${folder}/${file}.json`);
}
