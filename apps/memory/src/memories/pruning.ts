import { inBackground, SettingsStore } from '@lodewright/service';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Database } from '../database.ts';

const HOUR_MS = 3_600_000;

/** The only thing that is ever deleted unasked: an old event of importance 1 to 3. */
@Injectable()
export class Pruning implements OnApplicationBootstrap {
  constructor(
    private readonly db: Database,
    private readonly settings: SettingsStore,
  ) {}

  onApplicationBootstrap(): void {
    this.prune();
    setInterval(() => this.prune(), HOUR_MS).unref();
  }

  private prune(): void {
    const before = new Date(Date.now() - this.settings.current.memory['event-days'] * 24 * HOUR_MS);
    const where = { kind: 'event', shelf: null, importance: { lte: 3 }, updatedAt: { lt: before } };
    inBackground('prune old events', this.db.memory.deleteMany({ where }));
  }
}
