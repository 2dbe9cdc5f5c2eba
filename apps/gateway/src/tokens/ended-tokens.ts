import { PLATFORM, tokenEnded, tokenRevoked } from '@lodewright/contracts';
import { Bus, Handles } from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Database } from '../database.ts';

const RETRY_MS = 2_000;
/** A gateway that starts tells of these again, in case the last one died first. */
const AT_START_MS = 7 * 86_400_000;
/** Other gateways' clocks stamp revocations too. */
const OVERLAP_MS = 60_000;

/** Records each revocation durably, so that the token's rules stop whatever was down at the time. */
@Injectable()
export class EndedTokens implements OnModuleDestroy {
  private since = Date.now() - AT_START_MS;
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
      for (const { id } of tokens) await this.bus.record(tokenEnded, PLATFORM, id, { id });
      this.since = startedAt - OVERLAP_MS;
    } catch {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.tell(), RETRY_MS).unref();
    }
  }
}
