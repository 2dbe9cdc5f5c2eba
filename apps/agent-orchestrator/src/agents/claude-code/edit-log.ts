import { isWithin } from '@lodewright/config';
import { appendFileSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { PathGuard } from '../../door/workspace/path-guard.ts';
import { walk } from '../../tools/files/walk.ts';
import { isBinary, type Snapshot } from './snapshot.ts';

/** File systems round their times, some to two seconds. */
const SLACK_MS = 2_000;

const changedAt = async (path: string): Promise<number | undefined> => (await stat(path).catch(() => null))?.mtimeMs;

/** What it takes to record a code run's edits. It is on disk, so that another process can, should this one be killed. */
export class EditLog {
  /** The program's watchdog makes this file when agent-orchestrator dies under it. */
  readonly orphanMark: string;
  private readonly snapshotFile: string;
  /** A line for each event of the program, with the files that it named. */
  private readonly eventsFile: string;

  constructor(folder: string) {
    this.orphanMark = join(folder, 'orphaned');
    this.snapshotFile = join(folder, 'snapshot.json');
    this.eventsFile = join(folder, 'events');
  }

  async begin(snapshot: Snapshot): Promise<void> {
    this.append([]);
    await writeFileAtomic(this.snapshotFile, JSON.stringify(snapshot));
  }

  append(paths: string[]): void {
    appendFileSync(this.eventsFile, `${JSON.stringify(paths)}\n`);
  }

  /** Undefined if the program was never started. */
  async snapshot(): Promise<Snapshot | undefined> {
    if ((await changedAt(this.snapshotFile)) === undefined) return undefined;
    return JSON.parse(await readFile(this.snapshotFile, 'utf8')) as Snapshot;
  }

  /**
   * The files that the run may have changed. Plugins write in the same folder, so those are the ones that the model
   * named. If it `wasCutOff`, its last events were lost, so whatever changed after the last one that came counts too.
   */
  async candidates({ root, uncopied }: Snapshot, guard: PathGuard, wasCutOff: boolean): Promise<string[]> {
    const lines = (await readFile(this.eventsFile, 'utf8')).split('\n').slice(0, -1);
    const paths = lines.flatMap((line) => JSON.parse(line) as string[]);
    if (wasCutOff) {
      const from = ((await changedAt(this.eventsFile)) ?? 0) - SLACK_MS;
      const to = ((await changedAt(this.orphanMark)) ?? Infinity) + SLACK_MS;
      for await (const { path, kind } of walk(root, guard, { depth: Infinity, gitignore: false })) {
        const at = kind === 'file' && !isBinary(path) ? await changedAt(path) : undefined;
        if (at !== undefined && at >= from && at <= to) paths.push(path);
      }
    }
    const real = new Set(paths.filter((given) => guard.admits(given)).map((given) => guard.admit(given)));
    return [...real].filter((path) => isWithin(root, path) && !uncopied.includes(path));
  }
}
