import { bucketOf } from '@lodewright/contracts';
import { jetstreamManager } from '@nats-io/jetstream';
import { type KV, Kvm } from '@nats-io/kv';
import type { NatsConnection } from '@nats-io/transport-node';
import { randomUUID } from 'node:crypto';
import { type Entry, readBackup } from './format.ts';

/** Names one bucket for as long as it lasts, so that a restore can tell the bucket that a backup was made of. */
const IDENTITY = 'bucket-id';
/** They say what a connector is doing in the game right now, which no backup can know. */
const LIVE_KEYS = new Set([IDENTITY, 'connector', 'ballot', 'boss-bars', 'forced-chunks', 'selftest-return']);
const AT_ONCE = 100;

async function keysOf(bucket: KV): Promise<string[]> {
  const keys: string[] = [];
  for await (const key of await bucket.keys()) if (!LIVE_KEYS.has(key)) keys.push(key);
  return keys;
}

async function valueOf(bucket: KV, key: string): Promise<string | undefined> {
  const entry = await bucket.get(key);
  return entry?.operation === 'PUT' ? entry.string() : undefined;
}

/** What each server's connector has stored, the undo journal above all. The values are not looked into. */
export async function* readBuckets(nats: NatsConnection): AsyncGenerator<Entry> {
  const prefix = `KV_${bucketOf('')}`;
  const servers: string[] = [];
  for await (const name of (await jetstreamManager(nats)).streams.names())
    if (name.startsWith(prefix)) servers.push(name.slice(prefix.length));
  for (const server of servers.sort()) {
    const bucket = await new Kvm(nats).open(bucketOf(server));
    let id = await valueOf(bucket, IDENTITY);
    if (id === undefined) await bucket.put(IDENTITY, (id = JSON.stringify(randomUUID())));
    yield { kind: 'bucket', server, id };
    for (const keys = await keysOf(bucket); keys.length > 0;) {
      const batch = keys.splice(0, AT_ONCE).map(async (key) => ({ key, value: await valueOf(bucket, key) }));
      for (const { key, value } of await Promise.all(batch)) if (value !== undefined) yield { kind: 'key', key, value };
    }
  }
}

/**
 * The journal describes the world, which a restore leaves as it is. So the bucket that the backup was made of keeps all
 * that it has, which is newer, and gets back what it has lost. Any other is replaced.
 */
export async function restoreBuckets(nats: NatsConnection, path: string): Promise<void> {
  let bucket: KV | undefined;
  let kept = new Set<string>();
  for await (const part of readBackup(path)) {
    if ('format' in part) continue;
    if (part.kind === 'bucket') {
      bucket = await new Kvm(nats).create(bucketOf(part.server), { history: 1 });
      kept = new Set(await keysOf(bucket));
      if ((await valueOf(bucket, IDENTITY)) === part.id) continue;
      for (const key of kept) await bucket.delete(key);
      // An earlier backup of this bucket no longer describes it.
      await bucket.delete(IDENTITY);
      kept.clear();
    } else if (part.kind === 'key' && !kept.has(part.key) && !LIVE_KEYS.has(part.key)) {
      await bucket?.put(part.key, part.value);
    }
  }
}
