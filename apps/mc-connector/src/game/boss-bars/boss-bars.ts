import { Failure, type InputOf, removeBossBar, showBossBar } from '@lodewright/contracts';
import { Bus, Handles, inBackground } from '@lodewright/service';
import type { KV } from '@nats-io/kv';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { ServerConfig } from '../../server/config/server-config.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { type Bar, barCommands, removalCommand } from './bar-commands.ts';

const KEY = 'boss-bars';
const MAX_BARS = 200;
/** A bar that nobody updates for this long has lost its owner. */
export const ABANDONED_MS = 30 * 60_000;

/**
 * Bars are saved with the world, and `bossbar list` prints their titles and not their ids. So the id of every bar
 * that may exist is stored in NATS before the bar is made, and whatever is not in use is removed at each login.
 */
@Injectable()
export class BossBars implements OnModuleDestroy {
  /** `shown` is absent when we cannot be sure what the server has. */
  private readonly inUse = new Map<string, { shown?: Bar; expiry: NodeJS.Timeout }>();
  private store?: { bucket: KV; ids: Set<string> };
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly config: ServerConfig,
    private readonly bus: Bus,
    private readonly rcon: Rcon,
  ) {
    rcon.onConnect(() => {
      for (const bar of this.inUse.values()) bar.shown = undefined;
      inBackground(
        'remove leftover boss bars',
        this.inTurn(() => this.removeUnused()),
      );
    });
  }

  async onModuleDestroy(): Promise<void> {
    const ids = [...this.inUse.keys()];
    // What cannot be removed now is still stored, and goes at the next start.
    await Promise.allSettled(ids.map((id) => this.remove({ id })));
  }

  @Handles(showBossBar)
  show(bar: InputOf<typeof showBossBar>): Promise<Record<string, never>> {
    return this.inTurn(async () => {
      if (this.rcon.isOff) return;
      const before = this.inUse.get(bar.id);
      if (!before && this.inUse.size >= MAX_BARS)
        throw new Failure('busy', `${MAX_BARS} boss bars are in use. Remove one.`);
      const commands = barCommands(bar, before?.shown);
      const { ids } = await this.stored();
      if (!ids.has(bar.id)) await this.save([...ids, bar.id]);
      else if (!before?.shown) commands.unshift(removalCommand(bar.id));

      clearTimeout(before?.expiry);
      const expiry = setTimeout(() => inBackground('remove a boss bar', this.remove(bar)), ABANDONED_MS);
      this.inUse.set(bar.id, { expiry });
      const replies = await Promise.all(commands.map((command) => this.rcon.write(command)));
      // Somebody removed it by hand; the next update makes it again.
      if (!replies.at(-1)?.startsWith('No bossbar exists')) this.inUse.set(bar.id, { shown: bar, expiry });
    });
  }

  @Handles(removeBossBar)
  remove({ id }: InputOf<typeof removeBossBar>): Promise<Record<string, never>> {
    return this.inTurn(() => {
      clearTimeout(this.inUse.get(id)?.expiry);
      this.inUse.delete(id);
      return this.removeUnused();
    });
  }

  private async removeUnused(): Promise<void> {
    const ids = [...(await this.stored()).ids];
    const unused = ids.filter((id) => !this.inUse.has(id));
    if (unused.length === 0 || this.rcon.isOff) return;
    await Promise.all(unused.map((id) => this.rcon.write(removalCommand(id))));
    await this.save(ids.filter((id) => this.inUse.has(id)));
  }

  private async stored(): Promise<{ bucket: KV; ids: Set<string> }> {
    if (this.store) return this.store;
    const bucket = await this.bus.bucket(this.config.serverId);
    const entry = await bucket.get(KEY);
    return (this.store = { bucket, ids: new Set(entry?.operation === 'PUT' ? entry.json<string[]>() : []) });
  }

  private async save(ids: string[]): Promise<void> {
    const store = await this.stored();
    await store.bucket.put(KEY, JSON.stringify(ids));
    store.ids = new Set(ids);
  }

  private async inTurn(work: () => Promise<void>): Promise<Record<string, never>> {
    const turn = this.queue.then(work);
    this.queue = turn.catch(() => undefined);
    await turn;
    return {};
  }
}
