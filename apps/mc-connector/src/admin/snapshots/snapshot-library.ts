import { snapshotFolderOf } from '@lodewright/config';
import { Failure, plainWording } from '@lodewright/contracts';
import { Identity, SettingsStore } from '@lodewright/service';
import { parseTime } from '@lodewright/tools';
import { type Snapshot, SnapshotStore, type SnapshotSummary } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { failAsUnreadable } from '../../game/data/world-folders.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import { NO_PLACE } from './schedule.ts';

/** Finds the snapshots that have been taken. */
@Injectable()
export class SnapshotLibrary {
  constructor(
    private readonly config: ServerConfig,
    private readonly identity: Identity,
    private readonly settings: SettingsStore,
  ) {}

  get store(): SnapshotStore | undefined {
    const folder = snapshotFolderOf(this.settings.current.snapshots, this.identity.dataDir, this.config.serverId);
    return folder === undefined ? undefined : new SnapshotStore(folder);
  }

  requireStore(): SnapshotStore {
    const { store } = this;
    if (!store) throw new Failure('no_room', NO_PLACE);
    return store;
  }

  /** The last one by that time. If all are later, the oldest, with a note. */
  async at(time: number, notes: string[]): Promise<Snapshot> {
    const all = await this.all();
    const earlier = all.findLast(({ at }) => Date.parse(at) <= time);
    if (!earlier) notes.push('No snapshot is that old, so the oldest is used.');
    return this.open(earlier ?? all[0]);
  }

  /** By its id, its label, or a time. Unlike `at`, it never settles for another. */
  async named(reference: string): Promise<Snapshot> {
    const [all, text] = [await this.all(), plainWording(reference)];
    const found =
      all.find(({ id }) => id === text.toLowerCase()) ??
      all.findLast(({ label = '' }) => plainWording(label).toLowerCase() === text.toLowerCase()) ??
      all.findLast(({ at }) => Date.parse(at) <= parseTime(text));
    if (found) return this.open(found);
    throw new Failure(
      'not_found',
      'No snapshot has that id or label, or is from before that time. list_snapshots lists them.',
    );
  }

  private async all(): Promise<[SnapshotSummary, ...SnapshotSummary[]]> {
    const [first, ...rest] = await this.requireStore().list();
    if (first) return [first, ...rest];
    throw new Failure(
      'no_snapshot',
      'There is no snapshot to go back to. snapshot_world takes one for next time, and get_history with near shows what happened there.',
    );
  }

  private open({ id }: SnapshotSummary): Promise<Snapshot> {
    return this.requireStore().open(id).catch(failAsUnreadable);
  }
}
