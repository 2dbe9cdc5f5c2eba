import { bucketOf, EVENT_STREAM } from '@lodewright/contracts';
import { jetstreamManager } from '@nats-io/jetstream';
import { Kvm } from '@nats-io/kv';
import { nanos, type NatsConnection } from '@nats-io/transport-node';

/** How long another service waits for the stores before it says so. */
export const STORES_DUE_MS = 15_000;

const DAY_MS = 86_400_000;

/**
 * Makes the event stream and each server's bucket. Only agent-orchestrator does, since whoever may make a stream
 * can fill it from any other. One that exists is left as it is, so that an ops team can give it replicas or other limits.
 */
export async function ensureStores(connection: NatsConnection, serverIds: string[]): Promise<void> {
  const { streams } = await jetstreamManager(connection);
  const existing = new Set<string>();
  for await (const name of streams.names()) existing.add(name);
  if (!existing.has(EVENT_STREAM)) {
    await streams.add({
      name: EVENT_STREAM,
      subjects: ['lodewright.*.event.>'],
      max_age: nanos(7 * DAY_MS),
      max_bytes: 256 * 1024 * 1024,
      duplicate_window: nanos(120_000),
    });
  }
  for (const bucket of serverIds.map(bucketOf))
    if (!existing.has(`KV_${bucket}`)) await new Kvm(connection).create(bucket, { history: 1 });
}
