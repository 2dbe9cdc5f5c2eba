import { isWithin, realPathOf } from '@lodewright/config';
import { Failure } from '@lodewright/contracts';
import { log, SettingsStore, toFailure } from '@lodewright/service';
import type { snapshotWorld, ToolOutput } from '@lodewright/tools';
import {
  type SnapshotStore,
  type SnapshotSummary,
  takeSnapshot,
  WorldError,
  type WorldLayout,
} from '@lodewright/world';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { NO_FOLDER, WorldFolders } from '../../game/data/world-folders.ts';
import { waitAtMost } from '../../operator/edits/edit-runner.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { SavingPause } from '../world/saving-pause.ts';
import { freeBytes, GIGABYTE } from './schedule.ts';
import { SnapshotLibrary } from './snapshot-library.ts';

export type SnapshotView = ToolOutput<typeof snapshotWorld>;

const MAX_WAITING = 3;
const MAX_REMEMBERED = 20;
/** Those that somebody asked for are not thinned out, so a loop could take them without end. */
const MAX_ASKED_FOR = 500;

export interface Taking {
  view: SnapshotView;
  /** Never rejects: a failure is in the view. */
  ended: Promise<void>;
}

export function viewOf({ id, at, label, isScheduled, worldBytes, addedBytes }: SnapshotSummary): SnapshotView {
  return { id, status: 'done', at, label, scheduled: isScheduled, worldBytes, addedBytes };
}

function asFailure(error: unknown): Failure {
  if (error instanceof WorldError) return new Failure('snapshot_failed', error.message);
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (!syscall) return toFailure(error);
  const fix =
    code === 'ENOSPC' ? 'Free some space' : "Let Lodewright's user read the world, and write to the snapshots' folder";
  return new Failure('snapshot_failed', `A file could not be read or written (${code}). ${fix}.`);
}

/** Takes snapshots, one at a time, and deletes those that have had their time. */
@Injectable()
export class SnapshotTaker implements OnModuleDestroy {
  /** Those of this connector, oldest first. */
  readonly recent: Taking[] = [];
  private readonly stopping = new AbortController();

  constructor(
    private readonly config: ServerConfig,
    private readonly folders: WorldFolders,
    private readonly library: SnapshotLibrary,
    private readonly pause: SavingPause,
    private readonly rcon: Rcon,
    private readonly settings: SettingsStore,
  ) {}

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort(new Failure('cancelled', 'mc-connector was stopped.'));
    await waitAtMost(2, this.recent.at(-1)?.ended ?? Promise.resolve());
  }

  async start(scheduled: boolean, label?: string): Promise<Taking> {
    const layout = await this.folders.layout();
    if (!layout)
      throw new Failure('no_folder', `${NO_FOLDER}, so it cannot read the world. RCON alone cannot copy one.`);
    const store = this.library.requireStore();
    if (layout.roots.some((root) => isWithin(realPathOf(store.folder), realPathOf(root))))
      throw new Failure(
        'refused',
        "The snapshots' folder is inside the world. Set snapshots.folder to one outside it.",
      );
    if (!scheduled && (await store.list()).filter(({ isScheduled }) => !isScheduled).length >= MAX_ASKED_FOR)
      throw new Failure(
        'too_large',
        `${MAX_ASKED_FOR} snapshots that were asked for are kept, the most. Lower snapshots.keep-days.`,
      );
    if (this.recent.filter(({ view }) => view.status === 'running').length >= MAX_WAITING)
      throw new Failure('busy', `${MAX_WAITING} snapshots are under way, the most. Wait for them with list_snapshots.`);

    const progress = { step: 'waiting for another snapshot', done: 0, total: 0 };
    const view: SnapshotView = {
      id: randomUUID(),
      status: 'running',
      at: new Date().toISOString(),
      label,
      scheduled,
      progress,
    };
    const earlier = this.recent.at(-1)?.ended ?? Promise.resolve();
    const taking = { view, ended: earlier.then(() => this.take(view, progress, layout, store)) };
    if (this.recent.push(taking) > MAX_REMEMBERED) this.recent.shift();
    return taking;
  }

  private async take(
    view: SnapshotView,
    progress: NonNullable<SnapshotView['progress']>,
    layout: WorldLayout,
    store: SnapshotStore,
  ): Promise<void> {
    const { id, label, scheduled } = view;
    const settings = this.settings.current.snapshots;
    const limits = { keepDays: settings['keep-days'], maxBytes: settings['max-gigabytes'] * GIGABYTE };
    const requireRoom = (bytes: number): void => {
      if (freeBytes(store.folder) - bytes >= settings['min-free-gigabytes'] * GIGABYTE) return;
      throw new WorldError(
        `It would leave under ${settings['min-free-gigabytes']} GB free on the disk, so it was not kept. Free some space, or set snapshots.folder.`,
      );
    };
    const notes: string[] = [];
    const copy = async (): Promise<SnapshotSummary> => {
      progress.step = 'storing what has changed';
      const order = { id, label, isScheduled: scheduled, layout, progress, requireRoom, signal: this.stopping.signal };
      const { summary, unsteady } = await takeSnapshot(store, { ...order, maxBytes: limits.maxBytes });
      if (unsteady > 0) notes.push(`${unsteady} files were being written all the while, and may not be whole.`);
      return summary;
    };

    let ending: Partial<SnapshotView>;
    try {
      this.stopping.signal.throwIfAborted();
      requireRoom(0);
      progress.step = 'saving the world';
      ending = viewOf((await this.isServerDown()) ? await copy() : await this.pause.hold(notes, copy));
    } catch (error) {
      ending = { status: 'failed', error: asFailure(error).toJSON() };
      log.warn(`A snapshot failed: ${ending.error?.message}`);
    }
    try {
      progress.step = 'deleting old snapshots';
      // A failed one deletes no other, or a week of failures would leave one snapshot.
      const evicted = ending.error ? await store.tidy() : await store.prune(limits);
      if (evicted) notes.push(`${evicted} older snapshots were deleted early, to stay within snapshots.max-gigabytes.`);
    } catch (error) {
      notes.push(`Old data could not be deleted. ${asFailure(error).message}`);
    }
    Object.assign(view, ending, { notes, progress: undefined });
  }

  /** Its files are then still. With only RCON closed, they are not. */
  private async isServerDown(): Promise<boolean> {
    return this.rcon.link.status.state !== 'connected' && !(await this.config.ping()).reachable;
  }
}
