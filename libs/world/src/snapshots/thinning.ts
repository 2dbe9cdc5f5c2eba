import type { SnapshotSummary } from './manifest.ts';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

type Dated = Pick<SnapshotSummary, 'at' | 'isScheduled'>;

/**
 * Those that have had their time, of snapshots that come oldest first. Of the scheduled ones, all of the last day
 * stay, then one in six hours for a week, and then one a day. The newest always stays.
 */
export function expiredAmong<Each extends Dated>(snapshots: Each[], now: number, keepDays: number): Each[] {
  const taken = new Set<string>();
  return snapshots.slice(0, -1).filter(({ at, isScheduled }) => {
    const time = Date.parse(at);
    if (now - time > keepDays * DAY_MS) return true;
    if (!isScheduled || now - time < DAY_MS) return false;
    const span = now - time < 7 * DAY_MS ? 6 * HOUR_MS : DAY_MS;
    const period = `${span} ${Math.floor(time / span)}`;
    return taken.has(period) || !taken.add(period);
  });
}

/** The next to go when they are over the budget: the oldest that nobody asked for, and never the newest. */
export function firstToGo<Each extends Dated>(snapshots: Each[]): Each | undefined {
  const older = snapshots.slice(0, -1);
  return older.find(({ isScheduled }) => isScheduled) ?? older[0];
}
