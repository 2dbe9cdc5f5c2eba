import { join } from 'node:path';
import { z } from 'zod';
import { count, text } from './fields.ts';

export const adminSettings = {
  history: z
    .strictObject({
      days: count(36_500)
        .min(0)
        .default(90)
        .describe("How long the game's events and players' positions are kept. With 0, none are."),
    })
    .prefault({}),

  snapshots: z
    .strictObject({
      'every-minutes': z
        .number()
        .max(525_600)
        .refine((minutes) => minutes === 0 || minutes >= 0.05, 'expected 0, or at least 0.05')
        .nullable()
        .default(null)
        .describe('0 is never. By default 60 where the world takes at most half of `max-gigabytes`, and else never.'),
      'keep-days': count(36_500).default(30).describe('Older snapshots are deleted, but never the newest.'),
      'max-gigabytes': z
        .number()
        .positive()
        .max(1_000_000)
        .default(10)
        .describe("The disk budget of each server's snapshots. Past it, the oldest are deleted."),
      'min-free-gigabytes': z
        .number()
        .min(0)
        .max(1_000_000)
        .default(2)
        .describe('A snapshot stops rather than leave less than this free on its disk.'),
      folder: text().optional().describe('Where they are kept. By default `snapshots` in the data folder.'),
    })
    .prefault({}),
};

/** Undefined where there is no place for them. */
export function snapshotFolderOf(
  { folder }: { folder?: string },
  dataDir: string | null | undefined,
  serverId: string,
): string | undefined {
  if (folder !== undefined) return join(folder, serverId);
  return dataDir ? join(dataDir, 'snapshots', serverId) : undefined;
}
