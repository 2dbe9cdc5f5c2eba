import { freeMegabytes, type Settings } from '@lodewright/config';
import { listWorlds, type SnapshotStore, type WorldLayout } from '@lodewright/world';

export const GIGABYTE = 1e9;
export const USUAL_MINUTES = 60;
export const NO_PLACE =
  'There is no place to keep snapshots. Set snapshots.folder or LODEWRIGHT_DATA_DIR for mc-connector.';

export const freeBytes = (folder: string): number => freeMegabytes(folder) * 2 ** 20;

export function sizeText(bytes: number): string {
  return bytes >= GIGABYTE ? `${Number((bytes / GIGABYTE).toFixed(1))} GB` : `${Number((bytes / 1e6).toFixed(1))} MB`;
}

export interface Schedule {
  /** 0 is never. */
  minutes: number;
  /** Whether the world fits the budget and the disk. */
  fits: boolean;
  /** In a sentence or two, with the fix. */
  text: string;
}

/** Left to itself, the schedule is on only where the world leaves half of the budget for what changes. */
export async function scheduleOf(
  settings: Settings['snapshots'],
  layout: WorldLayout,
  store: SnapshotStore,
): Promise<Schedule> {
  const chosen = settings['every-minutes'];
  if (chosen === 0)
    return { minutes: 0, fits: true, text: 'The schedule is off, because snapshots.every-minutes is 0.' };
  const world = (await listWorlds(layout.roots)).reduce((sum, { size }) => sum + size, 0);
  const budget = settings['max-gigabytes'] * GIGABYTE;
  const room = freeBytes(store.folder) + (await store.usedBytes()) - settings['min-free-gigabytes'] * GIGABYTE;
  const lack =
    world > (chosen === null ? budget / 2 : budget)
      ? `the world takes ${sizeText(world)}, over ${chosen === null ? 'half of ' : ''}the budget of ${sizeText(budget)}. Raise snapshots.max-gigabytes.`
      : world > room &&
        `the world takes ${sizeText(world)}, and the disk can spare ${sizeText(Math.max(0, room))}. Free some space, or set snapshots.folder.`;
  if (lack && chosen === null) return { minutes: 0, fits: false, text: `The schedule is off: ${lack}` };
  const minutes = chosen ?? USUAL_MINUTES;
  const facts = lack
    ? `, but may fail: ${lack}`
    : `. The world takes ${sizeText(world)}, and the budget is ${sizeText(budget)}.`;
  return { minutes, fits: !lack, text: `The schedule is on, every ${minutes} minutes${facts}` };
}
