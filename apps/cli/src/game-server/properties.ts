import { parseProperties, PropertiesError } from '@lodewright/minecraft';
import { appendFileSync, chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { newSecret } from '../data-folder/secret.ts';
import { LOOPBACK } from '../ports.ts';

/** Only for a new file. Without an account of its own, the bot can join only in offline mode. */
const FIRST_VALUES = { 'online-mode': 'false', 'enforce-secure-profile': 'false', 'spawn-protection': '0' };

/** As the server reads it, and no more kindly: to Java, a byte order mark is part of the first key. */
export function readProperties(path: string): Map<string, string> {
  const text = existsSync(path) ? readFileSync(path, 'utf8') : '';
  if (text.includes('\0'))
    throw new Error(`${path} is saved as UTF-16, which the server cannot read. Save it as UTF-8.`);
  try {
    return parseProperties(text);
  } catch (error) {
    throw error instanceof PropertiesError ? new Error(`In ${path}, ${error.message}`) : error;
  }
}

/** A server's `server.properties`, of which we change only what attaching needs. */
export class PropertiesFile {
  private readonly path: string;
  private readonly values: Map<string, string>;

  constructor(directory: string) {
    this.path = join(directory, 'server.properties');
    this.values = readProperties(this.path);
    for (const key of ['server-ip', 'rcon.ip']) {
      if ([LOOPBACK, ''].includes(this.get(key))) continue;
      throw new Error(
        `In ${this.path}, ${key} is not ${LOOPBACK}. --server runs a server for this machine only. To let others in, run it yourself and give --server-dir.`,
      );
    }
  }

  get levelName(): string {
    return this.get('level-name') || 'world';
  }

  get isOnline(): boolean {
    return (this.values.get('online-mode') ?? 'true').toLowerCase() === 'true';
  }

  get password(): string {
    return this.get('rcon.password');
  }

  port(key: 'server-port' | 'rcon.port'): number | undefined {
    const text = this.get(key);
    if (text === '' || (/^[1-9]\d{0,4}$/.test(text) && Number(text) <= 65_535)) return Number(text) || undefined;
    throw new Error(`In ${this.path}, ${key} is not a port. Write a number from 1 to 65535, and nothing after it.`);
  }

  /** The last line with a key wins, so the owner's lines stay as they are, and the server tidies the file when it starts. */
  setUp(port: number, rconPort: number): void {
    const wanted = {
      ...(existsSync(this.path) ? {} : FIRST_VALUES),
      'server-ip': LOOPBACK,
      'server-port': String(port),
      'enable-rcon': 'true',
      'rcon.port': String(rconPort),
      'rcon.password': this.password || newSecret(),
      'broadcast-rcon-to-ops': this.get('broadcast-rcon-to-ops') || 'false',
    };
    const changes = Object.entries(wanted).filter(([key, value]) => this.get(key) !== value);
    for (const [key, value] of changes) this.values.set(key, value);
    // The empty line ends a last line that has no line feed, or that a backslash continues.
    const lines = changes.map(([key, value]) => `${key}=${value}\n`).join('');
    appendFileSync(this.path, lines && `\n\n${lines}`, { mode: 0o600 });
    chmodSync(this.path, 0o600);
  }

  private get(key: string): string {
    return this.values.get(key) ?? '';
  }
}
