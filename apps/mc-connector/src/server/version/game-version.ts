import { findVersion, isAtLeast, OLDEST_SUPPORTED_VERSION, parseLogEvent, parseLogLine } from '@lodewright/minecraft';
import { log } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { ServerConfig } from '../config/server-config.ts';
import { LOG_PATH } from '../log/server-log.ts';
import { Rcon } from '../rcon/rcon.ts';
import { versionOfStatus } from './status-version.ts';

const LOG_HEAD_BYTES = 512 * 1024;

/** The game's version, found afresh whenever RCON logs in. */
@Injectable()
export class GameVersion {
  /** What is known so far. */
  current: string | undefined;
  private readonly listeners: (() => void)[] = [];
  private finding?: Promise<string | undefined>;

  constructor(
    private readonly config: ServerConfig,
    private readonly rcon: Rcon,
  ) {
    const refresh = (): void => void (this.finding = this.find());
    rcon.onConnect(refresh);
    config.onChange(({ version, port }) => [version, port], refresh);
  }

  /** Undefined if the server does not tell: callers then use what works on every version. */
  get(): Promise<string | undefined> {
    return (this.finding ??= this.find());
  }

  /** For a bot alone, whose joining is the only sign that the game may have restarted. */
  async findAgain(): Promise<void> {
    const before = this.current;
    if ((await (this.finding = this.find())) !== before) for (const listener of this.listeners) listener();
  }

  /** Called when `findAgain` has found another. */
  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  private async find(): Promise<string | undefined> {
    let version = this.config.settings.version ?? undefined;
    for (const source of [() => this.fromPing(), () => this.fromLog(), () => this.fromCommand()]) {
      version ??= await source().catch(() => undefined);
    }
    if (version && version !== this.current) {
      if (isAtLeast(version, OLDEST_SUPPORTED_VERSION)) log.info({ version }, "Found the game's version");
      else log.warn({ version }, `Lodewright needs Minecraft ${OLDEST_SUPPORTED_VERSION} or newer. Update the server.`);
    }
    this.current = version;
    return version;
  }

  private async fromPing(): Promise<string | undefined> {
    const { status } = await this.config.ping();
    return status && versionOfStatus(status);
  }

  private async fromLog(): Promise<string | undefined> {
    const { directory } = this.config.settings;
    if (directory === undefined) return undefined;
    for (const raw of (await text(createReadStream(join(directory, LOG_PATH), { end: LOG_HEAD_BYTES }))).split(
      /\r?\n/,
    )) {
      const line = parseLogLine(raw);
      const event = line && parseLogEvent(line);
      if (event?.type === 'starting') return event.version;
    }
    return undefined;
  }

  /** Vanilla has this command from 1.21.6. */
  private async fromCommand(): Promise<string | undefined> {
    const id = /^Server version info:\s*id = ([\d.]+)/.exec(await this.rcon.read('version'))?.[1];
    return id && findVersion(id);
  }
}
