import { freeMegabytes, FULL_BELOW_MB } from '@lodewright/config';
import { lackOfSpace } from '../data-folder/disk-space.ts';

const LOOK_EVERY_MS = 1_000;
/** What nats-server logs when a write fails, if it does not hang. Either way it stores nothing until it starts again. */
export const JETSTREAM_GAVE_UP = /JetStream out of .*resources, will be DISABLED/;

/** Says when the data folder's disk runs low, and calls `recover` once there is room after it was full. */
export class DiskWatch {
  wasFull = false;
  private readonly timer = setInterval(() => this.look(), LOOK_EVERY_MS).unref();
  private wasLow = false;

  constructor(
    private readonly dataDir: string,
    private readonly warn: (line: string) => void,
    private readonly recover: () => void,
  ) {}

  stop(): void {
    clearInterval(this.timer);
  }

  private look(): void {
    const lack = lackOfSpace(this.dataDir);
    if (this.wasLow !== (lack !== undefined)) this.warn(lack ?? 'The disk has room again.');
    this.wasLow = lack !== undefined;
    if (!lack && this.wasFull) this.recover();
    this.wasFull = this.wasLow && (this.wasFull || freeMegabytes(this.dataDir) < FULL_BELOW_MB);
  }
}
