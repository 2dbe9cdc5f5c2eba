import { freeMegabytes, loadSettings, snapshotFolderOf } from '@lodewright/config';
import { plainWording } from '@lodewright/contracts';
import { exportSnapshot, SnapshotStore, verifySnapshot } from '@lodewright/world';
import { resolve } from 'node:path';
import { printJson, printLine } from '../client/terminal.ts';
import { resolveDataDir } from '../data-folder/connection.ts';
import { EXIT } from '../exit-codes.ts';

export interface SnapshotFlags {
  server?: string;
  config?: string;
  dataDir?: string;
  json?: boolean;
}

const MAX_FILES_NAMED = 20;

const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;

function storeOf({ server, config, dataDir: given }: SnapshotFlags): SnapshotStore {
  const dataDir = resolveDataDir(given);
  const LODEWRIGHT_CONFIG = config ?? process.env.LODEWRIGHT_CONFIG;
  const settings = loadSettings({ ...process.env, LODEWRIGHT_CONFIG, LODEWRIGHT_DATA_DIR: dataDir });
  const [first = 'default', ...others] = Object.keys(settings.servers);
  return new SnapshotStore(
    snapshotFolderOf(settings.snapshots, dataDir, server ?? (others.length === 0 ? first : 'default')) ?? '',
  );
}

async function requireAny(store: SnapshotStore): Promise<string[]> {
  const ids = await store.ids();
  if (ids.length > 0) return ids;
  throw new Error(
    `${store.folder} has no snapshots. Give the --data-dir, --config and --server that Lodewright runs with.`,
  );
}

async function idOf(store: SnapshotStore, name: string): Promise<string> {
  const [ids, all, wanted] = [await requireAny(store), await store.list(), name.trim().toLowerCase()];
  const labelled = all.findLast(({ label }) => label !== undefined && plainWording(label).toLowerCase() === wanted);
  const named = wanted === 'latest' ? all.at(-1) : labelled;
  const [id, another] = named ? [named.id] : ids.filter((each) => wanted !== '' && each.startsWith(wanted));
  if (id !== undefined && another === undefined) return id;
  const fault = id ? "Several snapshots' ids begin with" : 'No snapshot has the id or label';
  throw new Error(`${fault} "${name}". "lodewright snapshot list" shows them.`);
}

export async function list(flags: SnapshotFlags): Promise<void> {
  const store = storeOf(flags);
  const snapshots = (await store.list()).reverse().map(({ id, at, label, isScheduled, worldBytes, addedBytes }) => {
    return { id, at, label: label && plainWording(label), scheduled: isScheduled, worldBytes, addedBytes };
  });
  const usedBytes = await store.usedBytes();
  if (flags.json) return printJson({ folder: store.folder, usedBytes, snapshots });
  for (const { id, at, label, scheduled, worldBytes, addedBytes } of snapshots) {
    const sizes = `world ${megabytes(worldBytes)}, added ${megabytes(addedBytes)}`;
    printLine(`${id}  ${at.slice(0, 19)}Z  ${sizes}  ${label ?? (scheduled ? '(scheduled)' : '')}`.trimEnd());
  }
  printLine(`${snapshots.length} in ${store.folder}, which takes ${megabytes(usedBytes)}.`);
}

export async function verify(name: string | undefined, flags: SnapshotFlags): Promise<void> {
  const store = storeOf(flags);
  for (const id of name === undefined ? await requireAny(store) : [await idOf(store, name)]) {
    const snapshot = await store.open(id).catch((error: Error) => error);
    const damaged = snapshot instanceof Error ? [] : await verifySnapshot(snapshot);
    if (!(snapshot instanceof Error) && damaged.length === 0) {
      printLine(`${id}  is whole: ${snapshot.files.length} files of ${snapshot.summary.at.slice(0, 19)}Z.`);
      continue;
    }
    // A running Lodewright may have thinned it out meanwhile.
    if (name === undefined && !(await store.ids()).includes(id)) continue;
    process.exitCode = EXIT.failed;
    printLine(
      `${id}  is DAMAGED: ${snapshot instanceof Error ? 'its list of files cannot be read' : `${damaged.length} files`}.`,
    );
    for (const path of damaged.slice(0, MAX_FILES_NAMED)) printLine(`  ${path}`);
  }
  if (process.exitCode)
    printLine(`New snapshots share the damaged parts. Move ${store.folder} away, and the next one starts afresh.`);
}

export async function writeOut(name: string, folder: string, flags: SnapshotFlags): Promise<void> {
  const [store, target] = [storeOf(flags), resolve(folder)];
  const snapshot = await store.open(await idOf(store, name));
  const { worldBytes, at } = snapshot.summary;
  if (freeMegabytes(target) * 2 ** 20 < worldBytes)
    throw new Error(
      `The world takes ${megabytes(worldBytes)}, and ${target} has no room for it. Name a folder on another disk.`,
    );
  const folders = await exportSnapshot(snapshot, target);
  printLine(`Wrote the world of ${at.slice(0, 19)}Z to ${folders.join(', ')}`);
  printLine("To play it, stop the server and put it in the place of the world's folder, or set level-name to it.");
}
