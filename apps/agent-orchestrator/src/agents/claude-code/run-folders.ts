import { Failure, type Principal } from '@lodewright/contracts';
import { Identity, inBackground, log } from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { lstat, mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Database } from '../../database/database.ts';
import { Workspace } from '../../door/workspace/workspace.ts';
import type { Run } from '../../generated/client.ts';
import { FileChanges } from '../../tools/files/changes.ts';
import { readBytes } from '../../tools/files/disk.ts';
import { EditLog } from './edit-log.ts';

const PREFIX = 'lodewright-run-';
const NAME = new RegExp(String.raw`^${PREFIX}([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$`);
const RETRY_MS = 2_000;

/** Each Claude Code run has a private folder. It goes only once the run's edits are recorded, by whichever process. */
@Injectable()
export class RunFolders implements OnModuleDestroy {
  private readonly parent: string;
  private readonly timer = setInterval(() => this.retryLeftovers(), RETRY_MS);
  /** The runs whose folders were there at the start, or could not be closed. */
  private readonly leftovers: Promise<Set<string>>;
  private isRetrying = false;

  constructor(
    private readonly db: Database,
    private readonly workspace: Workspace,
    private readonly changes: FileChanges,
    { dataDir }: Identity,
  ) {
    // The data folder outlasts a reboot, which the temporary one may not.
    this.parent = dataDir ? join(dataDir, 'runs') : tmpdir();
    this.leftovers = readdir(this.parent)
      .catch(() => [])
      .then((names) => new Set(names.flatMap((name) => NAME.exec(name)?.[1] ?? [])));
  }

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  async open({ id }: Run): Promise<string> {
    await mkdir(this.parent, { recursive: true, mode: 0o700 });
    await mkdir(this.folderOf(id), { mode: 0o700 });
    return this.folderOf(id);
  }

  /** Records what the run changed, however it ended. If that fails, it is tried again until it works. */
  async close(run: Run): Promise<void> {
    try {
      await this.recordAndRemove(run, false);
    } catch (error) {
      (await this.leftovers).add(run.id);
      throw error;
    }
  }

  private folderOf(id: string): string {
    return join(this.parent, PREFIX + id);
  }

  private retryLeftovers(): void {
    if (this.isRetrying) return;
    this.isRetrying = true;
    const work = this.closeLeftovers().finally(() => (this.isRetrying = false));
    inBackground('record the edits of a run that was cut off', work);
  }

  private async closeLeftovers(): Promise<void> {
    const leftovers = await this.leftovers;
    for (const id of leftovers) {
      const run = await this.db.run.findUnique({ where: { id } });
      // Another replica on this machine may still be working in it.
      if (run && !run.finishedAt) continue;
      // The temporary folder is shared with other users and other installations.
      const stats = await lstat(this.folderOf(id)).catch(() => null);
      if (run && stats?.isDirectory() && stats.uid === (process.getuid?.() ?? stats.uid))
        await this.recordAndRemove(run, true);
      leftovers.delete(id);
    }
  }

  private async recordAndRemove({ id: contextId, serverId, principal }: Run, wasCutOff: boolean): Promise<void> {
    const folder = this.folderOf(contextId);
    const notes = new EditLog(folder);
    const snapshot = await notes.snapshot();
    const author = { serverId, contextId, principal: principal as Principal };
    for (const path of snapshot ? await notes.candidates(snapshot, this.workspace.current(), wasCutOff) : []) {
      if ((await this.db.fileChange.count({ where: { contextId, path } })) > 0) continue;
      try {
        const copy = snapshot?.copies[path];
        const [before, after] = [copy ? await readFile(copy) : null, await readBytes(path)];
        if (after && !before?.equals(after)) await this.changes.record(author, { path, before, after }, 'applied');
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        log.warn({ path }, `A change by Claude Code could not be recorded: ${error.message}`);
      }
    }
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
