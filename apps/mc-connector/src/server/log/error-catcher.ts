import { errorCaught, type InputOf } from '@lodewright/contracts';
import { type Trace, TraceAssembler } from '@lodewright/minecraft';
import { Bus, Identity, inBackground, log, SettingsStore } from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { createHash, randomUUID } from 'node:crypto';
import { ServerLog } from './server-log.ts';

/** A trace ends after one or two of these without a line, and repeats within one are sent as one report. */
const BEAT_MS = 500;
const MAX_KINDS_WAITING = 200;

type Report = InputOf<typeof errorCaught>;

/** Reports the stack traces in the log. Its timer runs only while something waits. */
@Injectable()
export class ErrorCatcher implements OnModuleDestroy {
  private readonly assembler = new TraceAssembler((trace) => this.count(trace));
  private readonly counting = new Map<string, Report>();
  /** These no longer change, since a report that timed out may have arrived. */
  private unsent: Report[] = [];
  private dropped = 0;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly bus: Bus,
    private readonly identity: Identity,
    settings: SettingsStore,
    serverLog: ServerLog,
  ) {
    serverLog.onLine((text, line) => {
      if (!settings.current['error-catcher'].enabled) return;
      this.assembler.push(text, line);
      this.schedule();
    });
  }

  async onModuleDestroy(): Promise<void> {
    clearTimeout(this.timer);
    this.assembler.flush();
    await this.send().catch(() => log.warn('Could not report the last errors in the log'));
  }

  private count(trace: Trace): void {
    const known = this.counting.get(trace.signature);
    if (known) return void known.count++;
    if (this.counting.size >= MAX_KINDS_WAITING) return void this.dropped++;
    const { exception, message, source, signature } = trace;
    const fingerprint = createHash('sha256').update(signature).digest('hex').slice(0, 32);
    const report = { reportId: randomUUID(), count: 1, at: new Date().toISOString() };
    this.counting.set(signature, { ...report, fingerprint, exception, message, source, trace: trace.text() });
  }

  private schedule(): void {
    if (this.timer || !(this.assembler.isWaiting || this.counting.size > 0 || this.unsent.length > 0)) return;
    this.timer = setTimeout(() => {
      this.assembler.sweep();
      const sending = this.send().finally(() => {
        this.timer = undefined;
        this.schedule();
      });
      inBackground("report the log's errors", sending);
    }, BEAT_MS).unref();
  }

  private async send(): Promise<void> {
    if (this.dropped > 0) log.warn(`Dropped ${this.dropped} traces: over ${MAX_KINDS_WAITING} kinds came at once`);
    this.dropped = 0;
    if (this.unsent.length === 0) {
      this.unsent = [...this.counting.values()];
      this.counting.clear();
    }
    for (const report of this.unsent) {
      await this.bus.record(errorCaught, this.identity.serverId ?? '', report.reportId, report);
      this.unsent = this.unsent.filter((other) => other !== report);
    }
  }
}
