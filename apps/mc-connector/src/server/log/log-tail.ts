import { type FSWatcher, watch } from 'node:fs';
import { type FileHandle, open, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { LineSplitter } from './line-splitter.ts';

// File events make it prompt; polling is for network and container mounts, which send none.
const POLL_MS = 500;
const CHUNK_BYTES = 64 * 1024;
const MARK_BYTES = 256;

export interface LogTailOptions {
  path: string;
  fallbackEncoding(): string;
  onLine(line: string): void;
  /** The system's error code when the file cannot be read, and undefined when it can again. */
  onProblem?(code: string | undefined): void;
}

/** Follows a log by its path, from its present end, so that old commands never run again. */
export class LogTail {
  private readonly lines: LineSplitter;
  private readonly buffer = Buffer.alloc(CHUNK_BYTES);
  private file?: { handle: FileHandle; inode: bigint; modified: bigint };
  private offset = 0;
  /** The bytes before `offset`. If they change, the file was truncated and has grown again. */
  private mark = Buffer.alloc(0);
  private skipExisting = true;
  private problem?: string;
  private watcher?: FSWatcher;
  private timer?: NodeJS.Timeout;
  private reading?: Promise<void>;
  private changed = false;
  private stopped = false;

  constructor(private readonly options: LogTailOptions) {
    this.lines = new LineSplitter(() => options.fallbackEncoding());
  }

  async start(): Promise<void> {
    this.timer = setInterval(() => void this.poll(), POLL_MS);
    await this.poll();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearInterval(this.timer);
    await this.reading;
    this.watcher?.close();
    await this.file?.handle.close();
  }

  private poll(): Promise<void> {
    this.changed = true;
    this.reading ??= this.readWhileChanged().finally(() => (this.reading = undefined));
    return this.reading;
  }

  private async readWhileChanged(): Promise<void> {
    while (this.changed && !this.stopped) {
      this.changed = false;
      let problem: string | undefined;
      try {
        await this.readNews();
      } catch (error) {
        problem = (error as NodeJS.ErrnoException).code ?? 'unreadable';
        // A log that appears later is new from its first line.
        if (problem === 'ENOENT') this.skipExisting = false;
      }
      if (problem !== this.problem) this.options.onProblem?.(problem);
      this.problem = problem;
    }
  }

  private async readNews(): Promise<void> {
    const { ino, size, mtimeNs } = await stat(this.options.path, { bigint: true });
    if (this.file?.inode !== ino) await this.switchFile();
    else if (Number(size) === this.offset && mtimeNs === this.file.modified) return;
    if (!this.file) return;
    this.file.modified = mtimeNs;
    if (!this.mark.equals(await this.bytesBeforeOffset(this.file.handle))) this.rewind();
    await this.drain(this.file.handle);
  }

  private async switchFile(): Promise<void> {
    const old = this.file?.handle;
    this.file = undefined;
    // The last lines before a rotation are still in the old file.
    if (old) await this.drain(old).finally(() => old.close());

    const handle = await open(this.options.path);
    const { ino, size } = await handle.stat({ bigint: true });
    this.file = { handle, inode: ino, modified: 0n };
    this.rewind();
    if (this.skipExisting) {
      this.offset = Number(size);
      this.mark = await this.bytesBeforeOffset(handle);
      this.lines.reset(this.offset > 0 && this.mark.at(-1) !== 0x0a);
      this.skipExisting = false;
    }
    this.watchFolder();
  }

  private async drain(handle: FileHandle): Promise<void> {
    while (!this.stopped) {
      const { bytesRead } = await handle.read(this.buffer, 0, CHUNK_BYTES, this.offset);
      if (bytesRead === 0) return;
      const chunk = this.buffer.subarray(0, bytesRead);
      this.offset += bytesRead;
      this.mark = Buffer.concat([this.mark, chunk.subarray(-MARK_BYTES)]).subarray(-MARK_BYTES);
      for (const line of this.lines.push(chunk)) this.options.onLine(line);
    }
  }

  private async bytesBeforeOffset(handle: FileHandle): Promise<Buffer<ArrayBuffer>> {
    const bytes = Buffer.alloc(Math.min(MARK_BYTES, this.offset));
    const { bytesRead } = await handle.read(bytes, 0, bytes.length, this.offset - bytes.length);
    return bytes.subarray(0, bytesRead);
  }

  private rewind(): void {
    this.offset = 0;
    this.mark = Buffer.alloc(0);
    this.lines.reset();
  }

  private watchFolder(): void {
    this.watcher?.close();
    try {
      this.watcher = watch(dirname(this.options.path), () => void this.poll());
      this.watcher.on('error', () => this.watcher?.close());
    } catch {
      // The system is out of watches, or has none for this mount. Polling still works.
      this.watcher = undefined;
    }
  }
}
