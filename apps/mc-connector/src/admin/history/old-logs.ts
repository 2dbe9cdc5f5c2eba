import type { LogLine } from '@lodewright/minecraft';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { readLogClock } from '../../server/log/log-clock.ts';
import { linesOf } from '../../server/log/log-file.ts';

const ROTATED = /^(\d{4}-\d\d-\d\d)-(\d{1,6})\.log(?:\.gz)?$/;

/**
 * The lines of the rotated logs and the latest, in order, from the file that has the time `from`. The game begins a new
 * file each day, so a file's date is that of all its lines.
 */
export async function* readOldLogs(
  directory: string,
  from: number,
  encoding: string,
): AsyncGenerator<{ at: number; line: LogLine }> {
  const folder = join(directory, 'logs');
  const clock = await readLogClock(directory, encoding);

  const files = (await readdir(folder).catch(() => []))
    .map((name) => ({ name, day: ROTATED.exec(name)?.[1] ?? '', number: Number(ROTATED.exec(name)?.[2]) }))
    .filter(({ day }) => day >= clock.dayOf(from))
    .sort((a, b) => a.day.localeCompare(b.day) || a.number - b.number);
  if (clock.writtenAt !== undefined) files.push({ name: 'latest.log', day: clock.dayOf(clock.writtenAt), number: 0 });
  for (const { name, day } of files)
    for await (const line of linesOf(join(folder, name), encoding)) yield { at: clock.timeOf(day, line.time), line };
}
