import type { Body } from '../body/body.ts';
import type { HeldRecord } from './held-items.ts';
import type { PlacedRecord } from './placed-blocks.ts';

/** What must outlast the bot's process. The connector keeps it. */
export interface BodyRecord {
  placed: PlacedRecord;
  held: HeldRecord;
}

export class SavedState {
  private isLoaded = false;
  private timer?: NodeJS.Timeout;

  constructor(private readonly body: Body) {}

  async load(): Promise<void> {
    const { body } = this;
    const record = await body.host.ask('loadRecord', undefined);
    body.bounds.restore(record?.placed ?? []);
    if (record) body.held.restore(record.held);
    this.isLoaded = true;
  }

  /** Blocks are placed in quick runs, which one write can cover. */
  saveSoon(): void {
    this.timer ??= setTimeout(() => this.save(), 2_000);
  }

  save(): void {
    const { host, bounds, held } = this.body;
    this.timer = void clearTimeout(this.timer);
    if (this.isLoaded) host.tell('saveRecord', { placed: bounds.placed.record, held: held.record });
  }
}
