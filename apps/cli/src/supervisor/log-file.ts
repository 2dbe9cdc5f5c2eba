import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname } from 'node:path';

/** A child's log. When it is full it becomes `NAME.log.1`, and replaces the one before. */
export class LogFile {
  private size: number;
  private failing = false;

  constructor(
    readonly path: string,
    private readonly warn: (message: string) => void,
    private readonly maxBytes = 5_000_000,
  ) {
    this.size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  }

  write(chunk: Buffer): void {
    try {
      if (this.size === 0 || this.failing) mkdirSync(dirname(this.path), { recursive: true });
      appendFileSync(this.path, chunk, { mode: 0o600 });
      this.size += chunk.length;
      this.failing = false;
      // Only at a line's end, unless a line has no end in sight.
      if (this.size < this.maxBytes * (chunk.at(-1) === 0x0a ? 1 : 2)) return;
      this.size = 0;
      renameSync(this.path, `${this.path}.1`);
    } catch (error) {
      // A full disk must not take the supervisor down.
      if (!this.failing) this.warn(`Cannot write its log: ${(error as Error).message}`);
      this.failing = true;
    }
  }
}
