import { existsSync, mkdirSync, openSync, readFileSync, rmSync, statSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

/** `logs/latest.log`, and the same lines on stdout. As in the game, a newline in a message is written as it is. */
export class Log {
  private readonly file: number;

  constructor(directory: string) {
    const folder = join(directory, 'logs');
    const latest = join(folder, 'latest.log');
    mkdirSync(folder, { recursive: true });
    if (existsSync(latest)) archive(folder, latest);
    this.file = openSync(latest, 'a');
  }

  info(message: string, thread = 'Server thread'): void {
    this.write(`${thread}/INFO`, message);
  }

  warn(message: string): void {
    this.write('Server thread/WARN', message);
  }

  error(message: string, cause: unknown): void {
    this.write('Server thread/ERROR', `${message}\n${cause instanceof Error ? cause.stack : String(cause)}`);
  }

  private write(origin: string, message: string): void {
    const line = `[${new Date().toTimeString().slice(0, 8)}] [${origin}]: ${message}\n`;
    writeSync(this.file, line);
    process.stdout.write(line);
  }
}

function archive(folder: string, latest: string): void {
  const { mtime } = statSync(latest);
  const day = new Date(mtime.getTime() - mtime.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  let index = 1;
  while (existsSync(join(folder, `${day}-${index}.log.gz`))) index++;
  writeFileSync(join(folder, `${day}-${index}.log.gz`), gzipSync(readFileSync(latest)));
  rmSync(latest);
}
