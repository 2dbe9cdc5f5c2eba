import { holderSubject } from '@lodewright/contracts';
import { type NatsConnection, RequestError } from '@nats-io/transport-node';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Gauge } from 'prom-client';
import { retryForever } from '../failures.ts';
import { log } from '../log.ts';
import type { Bus } from './bus.ts';
import { STORES_DUE_MS } from './stores.ts';

const KEY = 'connector';
const ASK_EVERY_MS = 250;
const CHECK_EVERY_MS = 2_000;
/** After a restart of NATS, the holder gets this long to be back before it is replaced. */
const SETTLE_MS = 2_000;

/** NATS says at once that nobody listens. A holder that is only slow, or frozen and not yet evicted, counts as there. */
async function isThere(connection: NatsConnection, subject: string): Promise<boolean> {
  try {
    await connection.request(subject, '', { timeout: 500 });
    return true;
  } catch (error) {
    return !(error instanceof RequestError && error.isNoResponders());
  }
}

/**
 * Resolves once this is the server's one active connector. The bucket names the holder, which answers on a subject
 * of its own for as long as it is connected. `onLost` is called if another has taken over since.
 */
export async function acquireServerLease(
  bus: Bus,
  serverId: string,
  { onStandby, onLost }: { onStandby: () => void; onLost: () => void },
): Promise<void> {
  const [own, { connection }] = [randomUUID(), bus];
  connection.subscribe(holderSubject(serverId, own), {
    callback: (error, message) => void (error ?? message.respond()),
  });
  const standing = new Gauge({
    name: 'lodewright_connector_standby',
    help: '1 while another connector serves the server',
  });
  let reconnectedAt = -Infinity;
  bus.onReconnect(() => (reconnectedAt = performance.now()));

  const take = async (mayReplace: boolean): Promise<boolean> => {
    const bucket = await bus.bucket(serverId);
    const entry = await bucket.get(KEY);
    const holder = entry?.operation === 'PUT' ? entry.string() : undefined;
    if (holder === own) return true;
    if (holder && (!mayReplace || (await isThere(connection, holderSubject(serverId, holder))))) return false;
    await bucket.put(KEY, own, { previousSeq: entry?.revision ?? 0 });
    return true;
  };
  const tryToTake = (): Promise<boolean> =>
    retryForever(
      "use the server's bucket, which agent-orchestrator makes",
      () => take(performance.now() - reconnectedAt > SETTLE_MS),
      STORES_DUE_MS,
    );
  if (!(await tryToTake())) {
    log.warn('Another connector serves this server. This one waits as its standby.');
    standing.set(1);
    onStandby();
    do await sleep(ASK_EVERY_MS);
    while (!(await tryToTake()));
    standing.set(0);
  }
  // With NATS down nobody else can take over either, so a check that fails changes nothing.
  const check = (): void =>
    void take(false).then(
      (holds) => holds || onLost(),
      () => undefined,
    );
  bus.onReconnect(check);
  setInterval(check, CHECK_EVERY_MS).unref();
}
