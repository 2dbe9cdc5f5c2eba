import { type HistoryEntry, importHistory, listHistory, MAX_IMPORTED_AT_ONCE } from '@lodewright/contracts';
import { AnnouncementReader } from '@lodewright/minecraft';
import { Bus, log, SettingsStore } from '@lodewright/service';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { GameData } from '../../game/data/game-data.ts';
import { Accounts } from '../../game/players/accounts.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import { KeyValueStore } from '../../server/store/key-value-store.ts';
import { readOldLogs } from './old-logs.ts';
import { PastEvents } from './past-events.ts';

const KEY = 'history.logs';
const DAY_MS = 86_400_000;
const MAX_RETRY_MS = 60_000;
/** Keeps a batch within a message, whatever a plugin has logged. */
const MAX_BATCH_LENGTH = 200_000;

/** Reads into history what the logs have from before this connector started: at first all, and later what it missed. */
@Injectable()
export class LogImport implements OnApplicationBootstrap {
  isDone = false;
  private until = 0;

  constructor(
    private readonly accounts: Accounts,
    private readonly bus: Bus,
    private readonly config: ServerConfig,
    private readonly data: GameData,
    private readonly settings: SettingsStore,
    private readonly store: KeyValueStore,
  ) {}

  onApplicationBootstrap(): void {
    this.until = Date.now();
    void this.keepTrying();
  }

  /** The memory service may start later than we. */
  private async keepTrying(): Promise<void> {
    for (let waitMs = 1_000; !this.isDone; waitMs = Math.min(2 * waitMs, MAX_RETRY_MS)) {
      await sleep(waitMs, undefined, { ref: false });
      try {
        await this.import();
        this.isDone = true;
      } catch (error) {
        log[waitMs === 32_000 ? 'warn' : 'debug'](`The old logs are not in history yet: ${(error as Error).message}`);
      }
    }
  }

  private async import(): Promise<void> {
    const { directory, 'log-encoding': encoding } = this.config.settings;
    if (directory === undefined || this.settings.current.history.days === 0) return;
    const from = Math.max(await this.knownUntil(), this.until - this.settings.current.history.days * DAY_MS);
    // So that an import which is cut off does not count its own events as the end of what is known.
    await this.store.put(KEY, { from, isDone: false });
    const announcements = new AnnouncementReader(await this.data.language());
    const past = new PastEvents(this.config.serverId, announcements, await this.accounts.listed());

    const events: HistoryEntry[] = [];
    let length = 0;
    const send = async (): Promise<void> => {
      length = 0;
      if (events.length > 0) await this.bus.request(importHistory, this.config.serverId, { events: events.splice(0) });
    };
    for await (const { at, line } of readOldLogs(directory, from, encoding))
      for (const event of Number.isNaN(at) ? [] : past.of(line, at)) {
        if (at <= from || at > this.until || this.accounts.isBot(event.player ?? {})) continue;
        length += line.message.length;
        if (events.push(event) >= MAX_IMPORTED_AT_ONCE || length > MAX_BATCH_LENGTH) await send();
      }
    await send();
    await this.store.put(KEY, { from: this.until, isDone: true });
  }

  private async knownUntil(): Promise<number> {
    const last = await this.store.get<{ from: number; isDone: boolean }>(KEY);
    if (!last?.isDone) return last?.from ?? 0;
    const until = new Date(this.until).toISOString();
    const { events } = await this.bus.request(listHistory, this.config.serverId, { until, limit: 1 });
    return Math.max(last.from, events[0] ? Date.parse(events[0].at) : 0);
  }
}
