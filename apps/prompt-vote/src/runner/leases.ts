import { log } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { Database } from '../database.ts';

const LEASE_MS = 4_000;
const RENEW_MS = 1_000;

/** Which replica acts for a server. A lease, unlike a lock, also passes on from one that hangs or is cut off. */
@Injectable()
export class Leases {
  private readonly holder = randomUUID();
  private readonly asked = new Map<string, { at: number; held: Promise<boolean> }>();

  constructor(private readonly db: Database) {}

  /** Takes or renews the lease if it can, by the database's clock. */
  hold(serverId: string): Promise<boolean> {
    const last = this.asked.get(serverId);
    const at = performance.now();
    if (last && at - last.at < RENEW_MS) return last.held;
    const held = this.claim(serverId);
    this.asked.set(serverId, { at, held });
    return held;
  }

  async releaseAll(): Promise<void> {
    if (this.asked.size === 0) return;
    await this.db.lease
      .deleteMany({ where: { holder: this.holder } })
      .catch(() => log.warn(`Could not hand over the leases. They run out in ${LEASE_MS / 1000} s.`));
  }

  private async claim(serverId: string): Promise<boolean> {
    const changed = await this.db.$executeRaw`
      INSERT INTO lodewright_vote.leases AS lease (server_id, holder, held_until)
      VALUES (${serverId}, ${this.holder}::uuid, now() + ${LEASE_MS} * interval '1 ms')
      ON CONFLICT (server_id) DO UPDATE SET holder = excluded.holder, held_until = excluded.held_until
      WHERE lease.holder = excluded.holder OR lease.held_until < now()`;
    return changed === 1;
  }
}
