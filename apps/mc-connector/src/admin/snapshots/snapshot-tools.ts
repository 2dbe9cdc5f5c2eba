import { Failure, outside, plainWording } from '@lodewright/contracts';
import { SettingsStore, Tool } from '@lodewright/service';
import { type Caller, listSnapshots, snapshotWorld, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { failAsUnreadable, NO_FOLDER, WorldFolders } from '../../game/data/world-folders.ts';
import { waitAtMost } from '../../operator/edits/edit-runner.ts';
import { scheduleOf } from './schedule.ts';
import { SnapshotLibrary } from './snapshot-library.ts';
import { SnapshotTaker, type SnapshotView, viewOf } from './snapshot-taker.ts';

@Injectable()
export class SnapshotTools {
  constructor(
    private readonly folders: WorldFolders,
    private readonly library: SnapshotLibrary,
    private readonly settings: SettingsStore,
    private readonly taker: SnapshotTaker,
  ) {}

  @Tool(snapshotWorld)
  async take({ label, waitSeconds }: ToolInput<typeof snapshotWorld>, caller: Caller): Promise<SnapshotView> {
    // What a caller writes after reading a player's text is that player's text too.
    const isOutside = label !== undefined && (caller.tainted || caller.principal.plainText);
    const { view, ended } = await this.taker.start(false, isOutside ? outside(plainWording(label)) : label);
    await waitAtMost(waitSeconds, ended);
    if (view.error) throw new Failure(view.error.code, view.error.message);
    return view;
  }

  @Tool(listSnapshots)
  async list({ id, limit, waitSeconds }: ToolInput<typeof listSnapshots>): Promise<ToolOutput<typeof listSnapshots>> {
    const [store, layout] = [this.library.requireStore(), await this.folders.layout()];
    const isWanted = (view: SnapshotView): boolean => (id?.toLowerCase() ?? view.id) === view.id;
    await waitAtMost(
      waitSeconds,
      Promise.all(this.taker.recent.flatMap(({ view, ended }) => (isWanted(view) ? ended : []))),
    );

    const recent = this.taker.recent.map(({ view }) => ({ ...view }));
    const stored = (await store.list()).map(viewOf);
    const views = new Map(stored.map((view) => [view.id, view]));
    for (const view of recent) if (view.status !== 'done' || views.has(view.id)) views.set(view.id, view);
    const snapshots = [...views.values()].filter(isWanted).sort((a, b) => b.at.localeCompare(a.at));
    if (id && snapshots.length === 0)
      throw new Failure('not_found', 'There is no such snapshot. It has been deleted, or a restart cut it off.');
    const schedule =
      layout && (await scheduleOf(this.settings.current.snapshots, layout, store).catch(failAsUnreadable));
    return {
      snapshots: snapshots.slice(0, limit),
      total: stored.length,
      usedBytes: await store.usedBytes(),
      schedule: schedule?.text ?? `The schedule is off: ${NO_FOLDER}.`,
    };
  }
}
