import { PLATFORM, tokenEnded, tokenRevoked } from '@lodewright/contracts';
import { Bus, Handles } from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Database } from '../database.ts';

const RETRY_MS = 2_000;
/** Other gateways' clocks stamp revocations too. */
const OVERLAP_MS = 60_000;

/** Records each revocation durably, so that the token's rules stop whatever was down at the time. */
@Injectable()
export class EndedTokens implements OnModuleDestroy {
  /** A gateway that starts tells of all again: the last one may have died first, or a backup brought their rules back. */
  private since = 0;
  private timer = setTimeout(() => void this.tell()).unref();

  constructor(
    private readonly bus: Bus,
    private readonly db: Database,
  ) {
    bus.onReconnect(() => this.tell());
  }

  onModuleDestroy(): void {
    clearTimeout(this.timer);
  }

  @Handles(tokenRevoked)
  async tell(): Promise<void> {
    const startedAt = Date.now();
    try {
      const tokens = await this.db.token.findMany({ where: { revokedAt: { gt: new Date(this.since) } } });
      for (const { id } of tokens) await this.bus.record(tokenEnded, PLATFORM, randomUUID(), { id });
      this.since = startedAt - OVERLAP_MS;
    } catch {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.tell(), RETRY_MS).unref();
    }
  }
}
