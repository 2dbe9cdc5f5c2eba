import { outside, plainWording } from '@lodewright/contracts';
import { inBackground, log, SettingsStore, toFailure } from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { OperatorNotices } from '../../game/chat/operator-notices.ts';
import { WorldFolders } from '../../game/data/world-folders.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { scheduleOf, USUAL_MINUTES } from './schedule.ts';
import { SnapshotLibrary } from './snapshot-library.ts';
import { SnapshotTaker } from './snapshot-taker.ts';

const LOOK_MS = 3_000;
/** A server that has just started has enough to do. */
const FIRST_WAIT_MS = 10 * 60_000;

/** Takes the scheduled snapshots, and tells the operators when it cannot. */
@Injectable()
export class SnapshotTimer implements OnModuleDestroy {
  private readonly timer = setInterval(() => void this.look(), LOOK_MS);
  private readonly startedAt = Date.now();
  /** Of the last attempt. Before the first, of the newest snapshot. */
  private lastAt?: number;
  private lastProblem?: string;
  private isBusy = false;

  constructor(
    private readonly folders: WorldFolders,
    private readonly library: SnapshotLibrary,
    private readonly notices: OperatorNotices,
    private readonly rcon: Rcon,
    private readonly settings: SettingsStore,
    private readonly taker: SnapshotTaker,
  ) {}

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  private async look(): Promise<void> {
    const everyMs = (this.settings.current.snapshots['every-minutes'] ?? USUAL_MINUTES) * 60_000;
    if (this.isBusy || everyMs === 0 || this.rcon.link.status.state !== 'connected') return;
    if (Date.now() < Math.max(this.startedAt + Math.min(everyMs, FIRST_WAIT_MS), (this.lastAt ?? 0) + everyMs)) return;
    this.isBusy = true;
    this.report(await this.takeIfDue(everyMs).catch((error: unknown) => toFailure(error).message));
    this.isBusy = false;
  }

  /** Returns what went wrong. */
  private async takeIfDue(everyMs: number): Promise<string | undefined> {
    const isFirstLook = this.lastAt === undefined;
    this.lastAt = Date.now();
    const [layout, { store }] = [await this.folders.layout(), this.library];
    if (!layout || !store) return undefined;
    const newest = (await store.list()).at(-1);
    if (isFirstLook && newest && Date.parse(newest.at) + everyMs > Date.now())
      return void (this.lastAt = Date.parse(newest.at));

    const { minutes, text } = await scheduleOf(this.settings.current.snapshots, layout, store);
    // Those who have had snapshots must learn that the world has outgrown them.
    if (minutes === 0) return newest && text;
    const { view, ended } = await this.taker.start(true);
    await ended;
    // A slow one must not keep saving off for good.
    this.lastAt = Math.max(this.lastAt, Date.now() - everyMs / 2);
    return view.error?.message;
  }

  private report(problem: string | undefined): void {
    if (problem !== undefined && problem !== this.lastProblem) log.warn(`No snapshot was taken. ${problem}`);
    this.lastProblem = problem;
    if (problem === undefined) return;
    const message = `<red>No snapshot was taken. ${outside(plainWording(problem))}`;
    inBackground('tell the operators', this.notices.tell({ message }));
  }
}
